from tests.support.entries import ANA, hit
from tests.support.playing import given


def test_history_gives_hit_points_over_time_and_the_date_of_full_recovery():
    history = given(ANA, hit(8, "head", endurance_roll="pass", stun_roll=1)).history("ana")
    assert [(point.entry, point.hp, point.max_hp) for point in history.points] == [(1, 36, 36), (2, 28, 36)]
    assert history.whole_at == 15 * 86400  # L14: -3 of 5 at rate 3 is whole on day 15


def test_history_pages_back_to_the_joining(play):
    gm, _ = play(ANA, *[hit(0)] * 4)
    pages = [gm.history("ana", limit=2)]
    while pages[-1].earlier:
        pages.append(gm.history("ana", limit=2, before=pages[-1].earlier))
    assert [[point.entry for point in page.points] for page in pages] == [[4, 5], [2, 3], [1]]

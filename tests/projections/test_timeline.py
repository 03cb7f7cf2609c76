import pytest

from tests.support.entries import ANA, ORC, amend, hit, rounds, void
from tests.support.playing import given

STORY = [
    {"kind": "session", "title": "One"},
    ANA,
    ORC,
    {"kind": "fight", "title": "The Ford"},
    hit(1),
    rounds(2),
    hit(8, "right-arm", endurance_roll="pass", dismembers=True, maim_roll=1),
    rounds(7),
    {"kind": "end-fight"},
    {"kind": "session", "title": "Two"},
    {"kind": "note", "text": "They bury her."},
    hit(7, character="orc"),
]


def kinds(timeline):
    return [item.kind for item in timeline.items]


def test_highlights_are_sessions_fights_notes_scars_maimings_and_deaths_in_numbered_rounds():
    items = given(*STORY).timeline().items
    assert [(item.kind, item.round) for item in items] == [
        *[("session", None), ("fight", 1), ("scar", 3), ("maiming", 3), ("death", 9), ("end-fight", 10)],
        *[("session", None), ("note", None), ("scar", None)],
    ]


def test_all_adds_hits_and_recoveries():
    timeline = given(ANA, hit(2), {"kind": "rest", "days": 2}).timeline(detail="all")
    assert [(item.kind, item.time) for item in timeline.items] == [
        ("character", 0),
        ("hit", 0),
        ("rest", 0),
        ("recovery", 86400),
    ]


@pytest.mark.parametrize("session", ["2", "two"])
def test_it_can_be_narrowed_to_a_session(session):
    assert kinds(given(*STORY).timeline(session=session)) == ["session", "note", "scar"]


def test_it_can_be_narrowed_to_a_character():
    assert {item.character for item in given(*STORY).timeline(character="Orc").items} == {None, "orc"}


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_pages_have_no_gap_and_no_repeat(limit):
    campaign, items, after = given(*STORY), [], None
    while True:
        page = campaign.timeline(detail="all", limit=limit, after=after)
        items += page.items
        if not (after := page.next):
            break
    assert items == campaign.timeline(detail="all").items


def test_a_correction_changes_the_timeline_and_items_keep_their_ids():
    campaign = given(*STORY)
    before = {item.kind: item.id for item in campaign.timeline(character="ana").items}
    campaign.record([amend(8, rounds=1), {"kind": "insert", "before": 9, "entry": rounds(20)}])
    assert {item.kind: item.id for item in campaign.timeline(character="ana").items} == before
    campaign.record(void(7))
    assert "death" not in kinds(campaign.timeline())


def test_dates_follow_the_calendar_which_can_be_edited_at_any_time():
    campaign = given({"kind": "advance", "days": 45}, {"kind": "note", "text": "x"}, start="1492-02-10 06:00")
    assert campaign.timeline().items[0].date == "26 March 1492, 06:00"  # a leap year
    campaign.edit({"calendar": {"months": [{"name": "Frost", "days": 20}, {"name": "Sun", "days": 30}], "era": "DR"}})
    assert campaign.timeline().items[0].date == "5 Sun 1493 DR, 06:00"


def test_an_affliction_that_maims_daily_is_told_once_for_each_limb_and_move_of_the_clock_with_an_id_of_its_own():
    stage = {"every": {"days": 1}, "maims": 1, "locations": ["left-arm", "right-arm"]}
    rot = {"kind": "afflict", "character": "ana", "name": "Rot", "stages": [stage]}
    items = given(ANA, rot, *[{"kind": "advance", "days": 9}] * 2).timeline().items
    assert [item.kind for item in items] == ["maiming"] * 4
    assert len({item.id for item in items}) == 4

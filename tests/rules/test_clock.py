"""C1-C4: time, its boundaries, rounding and independence."""

import pytest

from tests.rules.given import DAY, FIGHTER, HOUR, MONTH, WEEK, Fighter, Pool


@pytest.mark.parametrize(
    ("kind", "length", "seconds"),
    [
        ("advance", {"rounds": 3}, 15),
        ("advance", {"weeks": 2}, 14 * DAY),
        ("advance", {"months": 1}, 30 * DAY),
        ("advance", {"rounds": 1, "minutes": 2, "hours": 3, "days": 4}, 125 + 3 * HOUR + 4 * DAY),
        ("rest", {}, 8 * HOUR),
        ("rest", {"hours": 2}, 2 * HOUR),
    ],
)
@pytest.mark.parametrize("game", [Fighter, Pool])
def test_c1_advance_and_rest_move_the_clock_by_the_sum_given(game, kind, length, seconds):
    ida = game()
    ida.record(kind, **length)
    assert ida.campaign.overview().time == seconds


def test_c1_no_other_entry_moves_the_clock():
    ida = Fighter()
    ida.record("session", title="The ford")
    ida.record("fight")
    ida.hit("chest", 2)
    ida.do("turn")
    ida.record("end-fight")
    ida.do("exertion", days=3)
    assert ida.campaign.overview().time == 0


@pytest.mark.parametrize("pieces", [[45], [1] * 45, [5, 0, 25, 7, 8], [30, 7, 7, 1]])
def test_c1_cutting_an_advance_into_pieces_changes_nothing(pieces):
    ida = Fighter()
    ida.hit("chest", 14)
    ida.surgery("chest")
    ida.hit("left-leg", 10)
    ida.first_aid("left-leg")
    ida.hit("head", 9)

    for days in pieces:
        ida.advance(days=days)

    assert ida.hurt == {"chest": -1, "left-leg": -5}
    assert (ida.at("left-leg").max_hp, ida.deadlines) == (3, [])


def test_c1_a_rest_is_time_for_wounds_to_heal_or_bleed():
    ida = Fighter()
    hit = ida.hit("left-leg", 10)
    ida.record("rest")
    assert ida.death == ("blood-loss", hit, 20)


def test_c2_a_good_thing_happens_when_the_clock_reaches_it():
    ida = Fighter()
    ida.hit("chest", 3)
    ida.advance(hours=23, minutes=59, rounds=11)
    assert ida.hp("chest") == 4
    ida.advance(rounds=1)
    assert ida.hp("chest") == 6


def test_c2_help_at_exactly_the_deadline_is_in_time():
    ida = Fighter()
    ida.hit("left-leg", 10)
    ida.advance(rounds=4)
    ida.advance(rounds=0)
    ida.first_aid("left-leg")
    ida.advance(hours=1)
    assert ida.death is None


def test_c2_at_the_same_instant_good_comes_before_death():
    ida = Fighter()
    ida.hit("chest", 3)
    ida.advance(hours=23, minutes=59, rounds=8)
    hit = ida.hit("left-leg", 10)
    ida.advance(weeks=1)
    assert (ida.death, ida.hp("chest")) == (("blood-loss", hit, DAY), 6)


def test_c2_at_the_same_instant_death_comes_before_maiming():
    ida = Fighter()
    ida.hit("left-arm", 8)
    ida.first_aid("left-arm")
    ida.advance(days=4, hours=23, minutes=59, rounds=8)
    hit = ida.hit("left-leg", 10)
    ida.advance(days=1)
    assert (ida.death, ida.at("left-arm").maimed) == (("blood-loss", hit, 5 * DAY), 0)


def test_c2_earlier_harm_in_one_move_comes_before_a_later_death():
    ida = Pool()
    major = ida.wound(9)
    ida.advance(hours=23, minutes=30)
    fatal = ida.wound(4)
    ida.advance(days=1)
    assert (ida.death, ida.scars) == (("fatal-wound", fatal, DAY + HOUR // 2), [fatal, major])


def test_c2_of_two_deaths_at_once_the_earlier_hit_in_the_story_counts():
    ida = Fighter()
    typed_first = ida.hit("right-leg", 10)
    happened_first = ida.insert(
        typed_first, "hit", character="ida", location="left-arm", damage=8, endurance_roll="pass"
    )
    ida.advance(minutes=1)
    assert ida.death == ("blood-loss", happened_first, 20)


def test_c2_a_fatal_wound_and_going_down_tie_by_the_earlier_hit():
    ida = Pool()
    fatal = ida.wound(4)
    ida.advance(minutes=59, rounds=11)
    ida.bruise(4)
    ida.advance(minutes=1)
    assert ida.death == ("fatal-wound", fatal, HOUR)


@pytest.mark.parametrize(("con", "siz", "leg", "rate"), [(6, 4, 2, 1), (7, 4, 3, 2), (13, 13, 6, 3), (18, 12, 6, 3)])
def test_c3_fractions_round_up(con, siz, leg, rate):
    ida = Fighter(con=con, siz=siz)
    assert (ida.at("left-leg").max_hp, ida.sheet.healing_rate) == (leg, rate)


@pytest.mark.parametrize("by", ["odo", "a passing monk"])
def test_c4_by_is_only_a_label(by):
    ida = Fighter()
    ida.record("character", id="odo", **FIGHTER)
    ida.do("kill", character="odo")
    ida.hit("chest", 4, by=by)
    ida.first_aid("chest", restores=1, by=by)
    assert ida.hurt == {"chest": 4}


def test_c4_a_newcomer_lives_by_the_shared_clock_only_from_joining():
    ida = Fighter()
    ida.advance(months=1, weeks=1)
    ida.record("character", id="odo", **FIGHTER)
    ida.hit("left-leg", 10, character="odo")
    ida.advance(minutes=1)
    assert (ida.campaign.sheet("odo").death.time, ida.death) == (MONTH + WEEK + 20, None)


@pytest.mark.parametrize(
    ("length", "number"), [({"rounds": 0}, 1), ({"minutes": 59, "rounds": 11}, 720), ({"hours": 1}, None)]
)
def test_c1_a_fights_rounds_are_counted_from_one_for_an_hour(length, number):
    ida = Fighter()
    ida.record("fight")
    ida.advance(**length)
    assert ida.campaign.overview().round == number

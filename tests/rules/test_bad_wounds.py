"""L7-L11: what Serious and Major Wounds do."""

import pytest

from tests.rules.given import DAY, Fighter


@pytest.mark.parametrize(
    ("turns", "rounds", "left"),
    [(0, 0, 3), (0, 1, 3), (0, 2, 2), (0, 3, 1), (0, 4, 0), (1, 0, 2), (1, 2, 2), (2, 2, 1), (1, 3, 1), (4, 0, 0)],
)
def test_l7_a_stun_wears_off_by_turns_or_by_rounds_whichever_is_more(turns, rounds, left):
    ida = Fighter()
    ida.hit("left-arm", 4, stun_roll=3)
    ida.advance(rounds=rounds)
    for _ in range(turns):
        ida.do("turn")
    assert (ida.sheet.stunned_turns, "stunned" in ida.conditions) == (left, left > 0)


def test_l7_turns_taken_before_the_rounds_pass_are_not_counted_twice():
    ida = Fighter()
    ida.do("turn")
    ida.hit("left-arm", 4, stun_roll=3)
    ida.do("turn")
    ida.advance(rounds=2)
    assert ida.sheet.stunned_turns == 2


@pytest.mark.parametrize(("first", "second", "left"), [(1, 3, 3), (3, 1, 3), (2, 2, 2)])
def test_l7_a_new_stun_replaces_one_that_has_no_more_left(first, second, left):
    ida = Fighter()
    ida.hit("left-arm", 4, stun_roll=first)
    ida.hit("right-arm", 4, stun_roll=second)
    assert ida.sheet.stunned_turns == left


@pytest.mark.parametrize(("second", "left"), [(2, 2), (1, 1)])
def test_l7_only_a_stun_that_replaces_restarts_the_count(second, left):
    ida = Fighter()
    ida.hit("left-arm", 4, stun_roll=3)
    ida.advance(rounds=2)
    ida.hit("right-arm", 4, stun_roll=second)
    ida.advance(rounds=1)
    assert ida.sheet.stunned_turns == left


def test_l8_failing_endurance_makes_a_limb_useless_until_it_is_above_zero():
    ida = Fighter()
    ida.hit("left-arm", 5, endurance_roll="fail")
    assert "drop" in ida.last["text"].lower()
    ida.heal("left-arm", 1)
    assert (ida.at("left-arm").useless, ida.conditions) == (True, {"stunned"})
    ida.heal("left-arm", 1)
    assert not ida.at("left-arm").useless


@pytest.mark.parametrize("location", ["head", "abdomen"])
def test_l8_a_vital_wound_knocks_out_for_a_minute_per_point_that_got_through(location):
    ida = Fighter(armour=3)
    ida.hit(location, 10, endurance_roll="fail")
    ida.advance(minutes=6, rounds=11)
    assert ida.conditions == {"unconscious", "out-of-fight", "prone"}
    ida.advance(rounds=1)
    assert ida.conditions == {"out-of-fight"}


@pytest.mark.parametrize(("second", "wakes"), [(1, 7), (6, 9)])
def test_l8_the_later_waking_stands(second, wakes):
    ida = Fighter()
    ida.hit("chest", 7, endurance_roll="fail")
    ida.advance(minutes=3)
    ida.hit("chest", second, endurance_roll="fail")
    ida.advance(minutes=wakes - 4, rounds=11)
    assert "unconscious" in ida.conditions
    ida.advance(rounds=1)
    assert "unconscious" not in ida.conditions


def test_l8_out_of_the_fight_until_that_location_regains_a_hit_point():
    ida = Fighter()
    ida.hit("head", 1)
    ida.hit("chest", 12, endurance_roll="fail")
    ida.first_aid("chest")
    ida.advance(days=6)
    assert ida.conditions == {"out-of-fight"}
    ida.advance(days=1)
    assert (ida.conditions, ida.hp("chest"), ida.at("chest").useless) == (set(), -3, True)


@pytest.mark.parametrize("location", ["left-arm", "head"])
def test_l9_a_major_wound_incapacitates_with_no_stun_or_knockout(location):
    ida = Fighter()
    ida.hit(location, 10, stun_roll=3)
    assert (ida.conditions, ida.at(location).useless) == ({"bleeding", "incapacitated", "prone"}, True)


@pytest.mark.parametrize("location", ["left-arm", "right-leg", "chest", "head"])
def test_l9_failing_endurance_kills_whatever_the_location(location):
    ida = Fighter()
    hit = ida.hit(location, 14, endurance_roll="fail")
    assert ida.death == ("major-wound", hit, 0)


@pytest.mark.parametrize(
    ("location", "conditions"), [("left-arm", set()), ("left-leg", {"prone"}), ("head", {"incapacitated", "prone"})]
)
def test_l9_after_surgery_only_a_major_vital_location_incapacitates(location, conditions):
    ida = Fighter()
    ida.hit(location, 10)
    ida.surgery(location)
    assert ida.conditions == conditions


@pytest.mark.parametrize(("hp", "useless"), [(5, True), (6, False)])
def test_l9_the_location_is_useless_until_above_zero(hp, useless):
    ida = Fighter()
    ida.hit("head", 10)
    ida.heal("head", hp)
    assert (ida.at("head").useless, ida.conditions) == (useless, set())


@pytest.mark.parametrize(("rate", "seconds"), [(1, 10), (3, 30)])
def test_l10_an_untended_major_wound_kills_in_twice_the_healing_rate_in_rounds(rate, seconds):
    ida = Fighter(healing_rate=rate)
    hit = ida.hit("left-leg", 10)
    ida.advance(days=1)
    assert ida.death == ("blood-loss", hit, seconds)


def test_l10_a_further_major_wound_keeps_the_running_deadline():
    ida = Fighter()
    first = ida.hit("left-leg", 10)
    ida.advance(rounds=3)
    ida.hit("left-leg", 1)
    ida.advance(minutes=1)
    assert ida.death == ("blood-loss", first, 20)


def test_l10_a_further_major_wound_reopens_stopped_bleeding():
    ida = Fighter()
    ida.hit("left-leg", 10)
    ida.first_aid("left-leg")
    ida.advance(rounds=3)
    ida.hit("left-leg", 1)
    assert ida.deadlines == [("blood-loss", 35), ("maiming", 5 * DAY)]


def test_l10_each_location_must_be_tended():
    ida = Fighter()
    ida.hit("left-leg", 10)
    ida.advance(rounds=1)
    arm = ida.hit("left-arm", 8)
    ida.first_aid("left-leg")
    ida.advance(minutes=1)
    assert ida.death == ("blood-loss", arm, 25)


@pytest.mark.parametrize(
    ("location", "roll", "prone"), [("right-leg", "fail", True), ("right-leg", "pass", False), ("tail", "fail", False)]
)
def test_l11_a_useless_leg_makes_her_prone(location, roll, prone):
    ida = Fighter(body="tailed-biped")
    ida.hit(location, 5, endurance_roll=roll)
    assert ("prone" in ida.conditions) == prone


def test_l11_a_leg_lost_for_good_stops_making_her_prone_once_it_is_above_zero():
    ida = Fighter()
    ida.hit("left-leg", 10, dismembers=True, maim_roll=3)
    ida.heal("left-leg", 5)
    assert ida.conditions == {"prone"}
    ida.heal("left-leg", 1)
    assert (ida.conditions, ida.at("left-leg").useless) == (set(), True)

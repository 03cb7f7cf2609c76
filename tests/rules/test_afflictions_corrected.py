"""What corrections and changes of house rules do to an affliction."""

import pytest

from tests.rules.given import BY_LOCATION, MINUTE, Fighter, Pool

BURNING_ARM = {"every": {"rounds": 1}, "times": 2, "damage": 4, "locations": ["left-arm"]}
"""The second repeat, at 5 s, is a Major Wound."""


def burns(damage, times=3):
    return {"every": {"rounds": 1}, "times": times, "damage": damage, "locations": ["chest"]}


@pytest.mark.parametrize("game", [Fighter, Pool])
def test_a1_with_no_potency_there_is_nothing_to_resist_and_the_roll_is_spare(game):
    ida = game(dice="auto")
    entry = ida.do("afflict", preset="venom", resist_roll="pass")
    assert len(ida.sheet.afflictions) == 0
    ida.amend(entry, potency=None)
    assert (len(ida.sheet.afflictions), ida.pending) == (1, [])


def test_c5_the_server_rolls_for_a_stage_whose_dice_are_amended():
    ida = Fighter(dice="auto")
    entry = ida.do("afflict", name="Fire", stages=[burns("1d2")])
    ida.amend(entry, stages=[burns("1d2+10")])
    assert [total in (11, 12) for total in ida.last["set"]["rolls"]["0"]] == [True] * 3


def test_x4_new_dice_displace_the_totals_of_their_own_stage_only():
    ida = Fighter()
    entry = ida.do("afflict", name="Fire", stages=[burns("1d6", 1), burns("1d4", 1)], rolls={0: [6], 1: [3]})
    ida.advance(rounds=1)
    ida.amend(entry, stages=[burns("1d2", 1), burns("d4", 1)])
    assert (ida.hp("chest"), [roll.keys for roll in ida.sheet.pending]) == (7 - 1 - 3, [("0",)])
    ida.amend(entry, stages=[burns(2, 1)])
    assert (ida.hp("chest"), ida.pending) == (5, [])


def test_x4_totals_stay_where_the_dice_do():
    ida = Fighter()
    entry = ida.do("afflict", name="Fire", stages=[burns("1d4", 1)], rolls={0: [3]})
    ida.amend(entry, stages=[burns("1d4", 2)])
    ida.advance(rounds=2)
    assert (ida.hp("chest"), ida.sheet.pending[0].slots) == (7 - 3 - 1, (1,))


def test_a_death_is_foreseen_by_the_house_rules_in_force():
    ida = Fighter()
    entry = ida.do("afflict", name="Fire", stages=[BURNING_ARM])
    change = ida.record("rules", set=BY_LOCATION)
    assert ida.deadlines == [("blood-loss", 5 + 10 * MINUTE)]
    assert ida.campaign.sheet("ida", at=entry).deadlines[0].time == 5 + 20
    ida.void(change)
    assert ida.deadlines == [("blood-loss", 5 + 20)]


def test_x2_an_affliction_inserted_before_a_change_of_rules_is_foreseen_by_the_new_ones():
    ida = Fighter()
    change = ida.record("rules", set=BY_LOCATION)
    ida.insert(change, "afflict", character="ida", name="Fire", stages=[BURNING_ARM])
    assert ida.deadlines == [("blood-loss", 5 + 10 * MINUTE)]

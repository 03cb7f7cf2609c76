"""Ana has CON 13 and SIZ 12: 5 hit points in the head and 7 in the chest, so 10 and 14 make a Major Wound."""

import pytest

from scarbook.projections.audit.chain import RECENT_OUTCOMES
from tests.support.entries import ANA, hit, rounds
from tests.support.playing import given

ON_ANA = {"character": "ana"}
FAILS = {"endurance_roll": "fail"}
# Enough uneventful entries to push whatever came before them out of the recent ones.
YEARS_OF_PLAY = [hit(0, "left-leg"), {"kind": "advance", "days": 2}] * RECENT_OUTCOMES
AGES = pytest.mark.parametrize("between", [[], YEARS_OF_PLAY], ids=["just now", "long ago"])


def chain(*entries):
    """The links before the last, which is the entry that she died of."""
    return [link.entry for link in given(*entries).death("ana").chain][:-1]


def saves(*entries):
    return [save.text for save in given(*entries).death("ana").saves]


def test_a_save_corrects_a_later_hit_too_and_on_its_own_is_a_delay():
    campaign = given(ANA, hit(10, "head", **FAILS), hit(2, "head", **FAILS))
    report = campaign.death("ana")
    for save in report.saves:
        assert campaign.record(save.entries, dry_run=True).characters[0].alive, save.text
    assert "3 less damage on #2" in [save.text for save in report.saves]  # 7 and 2 leave -4 of 5
    [luck] = (delay for delay in report.delays if "Luck" in delay.text)
    assert luck.text == "a Luck Point on #2, but Ana then died of a Major Wound, from #3"
    assert campaign.record(luck.entries, dry_run=True).characters[0].death.entry == 3


@AGES
def test_armour_that_was_taken_off_is_in_the_chain(between):
    change = {"kind": "change", **ON_ANA, "armour": {"head": 0}}
    assert chain(ANA | {"armour": 6}, change, *between, hit(10, "head", **FAILS)) == [2]


@AGES
def test_armour_that_was_sundered_is_in_the_chain_but_not_if_it_was_elsewhere_or_mended(between):
    sunders = [hit(8, "head", effects=["sunder"]), hit(8, "chest", effects=["sunder"])]
    mended = {"kind": "change", **ON_ANA, "armour": {"head": 1}}
    assert chain(ANA | {"armour": 4}, *sunders, *between, hit(11, "head", **FAILS)) == [2]
    assert 2 not in chain(ANA | {"armour": 4}, *sunders, mended, *between, hit(11, "head", **FAILS))


@AGES
def test_with_no_luck_left_none_is_offered_and_the_point_that_was_spent_is_in_the_chain(between):
    story = [ANA | {"luck_points": 1}, {"kind": "luck", **ON_ANA}, *between, hit(10, "head", **FAILS)]
    assert chain(*story) == [2]
    assert not [text for text in saves(*story) if "Luck" in text]


def test_the_fatigue_that_halved_endurance_is_in_the_chain():
    wearied = {"kind": "fatigue", **ON_ANA, "levels": 3}
    blow = hit(10, "head", attack_roll="none", endurance_roll=40)  # under 55, but over 28
    assert chain(ANA, wearied, blow) == [2]
    assert chain(ANA, wearied, blow | {"endurance_roll": 90}) == []


@AGES
def test_a_poison_that_was_not_resisted_is_in_the_chain(between):
    poison = {"kind": "afflict", **ON_ANA, "name": "Ague", "potency": 50, "resist_roll": "fail"}
    poison["stages"] = [{"grade": "formidable"}]
    assert chain(ANA, poison, *between, hit(10, "head", attack_roll="none", endurance_roll=40)) == [2]


@AGES
def test_a_house_rule_is_in_the_chain(between):
    gentle, harsh = ({"kind": "rules", "set": {"major_wounds": rule}} for rule in ("by-location", "deadly"))
    assert chain(ANA, gentle, harsh, *between, hit(10, "right-leg", **FAILS)) == [3]


def test_a_link_from_an_earlier_fight_says_when_it_was_and_who_struck():
    ford = [
        {"kind": "fight"},
        hit(8, "head", effects=["sunder"], by="Orc", weapon="axe"),
        {"kind": "advance", "days": 30},
    ]
    old, new = given(ANA | {"armour": 4}, *ford, {"kind": "fight"}, hit(11, "head", **FAILS)).death("ana").chain
    assert (old.round, new.round) == (None, 1)
    assert old.text.endswith("From Orc's axe. That was on Day 1, 00:00.")


def test_wounds_that_matter_only_together_are_all_in_the_chain():
    assert chain(ANA, hit(2), hit(2), hit(2), hit(12, **FAILS)) == [2, 3, 4]
    assert chain(ANA, hit(2), hit(2), hit(2), hit(14, **FAILS)) == []


def test_a_hit_that_ignored_armour_says_so():
    report = given(ANA | {"armour": 6}, hit(10, "head", armour=0, **FAILS)).death("ana")
    assert "It went past 6 armour." in report.chain[0].text
    assert "the armour counting on #2" in [save.text for save in report.saves]


def test_nobody_parries_a_fall():
    report = given(ANA, hit(10, "head", by="a 15 m fall", attack_roll="none", **FAILS)).death("ana")
    assert report.text.endswith("from a 15 m fall.")
    assert report.saves and not [save for save in report.saves if "parry" in save.text]


def test_no_save_contains_another():
    bleeds = {"kind": "ruling", **ON_ANA, "location": "chest", "bleeding": True}
    assert saves(ANA, hit(1), bleeds, rounds(7)) == ["first aid before #4"]


def test_help_that_is_enough_is_offered_once_and_says_where():
    fall = {"kind": "fall", **ON_ANA, "metres": 15, "faces": [6, 6, 5], "location_rolls": [19, 1, 10]}
    assert saves(ANA, fall, rounds(60)) == ["first aid to the head, right leg and chest before #5"]


def test_a_poison_can_be_resisted_or_cured_in_time():
    venom = {"kind": "afflict", **ON_ANA, "name": "Venom", "potency": 50, "resist_roll": "fail"}
    venom["stages"] = [{"after": {"rounds": 2}, "dies": True}]
    assert saves(ANA, venom, rounds(3)) == ["resisting Venom on #2", "an end to Venom before #3"]


def test_the_gm_reads_the_notes_of_the_chain_and_players_only_that_of_a_kill():
    campaign = given(ANA, hit(10, "head", note="She slipped", **FAILS))
    assert "She slipped" in campaign.death("ana").chain[0].text
    assert "She slipped" not in str(campaign.as_players_see_it().death("ana"))
    assert "drowned" in given(ANA, {"kind": "kill", **ON_ANA, "note": "Drowned"}).death("ana").text.lower()

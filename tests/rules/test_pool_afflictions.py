"""The pool's armour, defences and penalties (Q1, Q2), its afflictions (A), and its house rule."""

import pytest

from tests.rules.given import Pool, refused


def test_q1_defences_and_then_armour_come_off_a_hit():
    ida = Pool(armour=2, defences={"fire": "half"})
    ida.do("hit", damage=9, flavour="aggravated", damage_type="fire")
    ida.do("change", armour=1, defences={})
    ida.do("hit", damage=3, flavour="superficial", damage_type="fire")
    assert ida.damage == (2, 3)


def test_q1_a_hit_that_armour_stops_deals_no_wound():
    ida = Pool(armour=4)
    ida.do("hit", damage="1d4", faces=[4])
    assert (ida.had_no_effect, ida.wounds) == (True, [])


def test_q1_stamina_may_be_negative():
    assert Pool(stamina=-10).sheet.healing_dice == "1d8"
    assert refused(Pool, stamina=-11) == [(1, "stamina")]


def test_q2_penalties_add_up_until_each_wound_is_healed():
    ida = Pool(house_rules={"wounds": {"minor": {"penalty": -1}}})
    first = ida.wound(17)
    ida.wound(14, wound={"penalty": -2})
    ida.afflict({"penalty": -4, "conditions": ["shaking"]})
    assert (ida.sheet.penalty, ida.conditions) == (-8, {"shaking"})
    ida.medicine("treat", 10, wound=first)
    assert ida.sheet.penalty == -8
    ida.advance(days=1)
    assert ida.sheet.penalty == -7


def test_medicine_may_be_unlimited():
    ida = Pool(house_rules={"medicine_limit": "none"})
    ida.gash(4)
    ida.medicine("damage", 30, faces=[1, 1])
    ida.medicine("damage", 30, faces=[1, 1])
    assert ida.damage == (4, 0)


def test_h2_a_heal_may_be_dice():
    ida = Pool()
    ida.bruise(10)
    heal = ida.do("heal", hp="2d4+1")
    assert (ida.damage, ida.pending) == ((7, 0), [(heal, "faces")])
    ida.amend(heal, faces=[4, 3])
    assert ida.damage == (2, 0)


def test_a6_an_affliction_deals_damage_but_no_wound_and_its_death_is_announced():
    ida = Pool(armour=1)
    stage = {"every": {"rounds": 1}, "damage": "1d8", "flavour": "superficial", "armour_stops": "all"}
    entry = ida.afflict(stage, rolls={0: [8, 8, 8]})
    assert ida.deadlines == [("down", 15)]
    ida.advance(minutes=1)
    assert (ida.wounds, ida.death) == ([], ("down", entry, 15))
    ida.do("revive")
    assert (ida.sheet.afflictions, ida.deadlines) == ([], [])


def test_a3_a_rest_heals_before_an_affliction_does():
    ida = Pool()
    ida.bruise(3)
    ida.gash(4)
    ida.afflict({"after": {"hours": 8}, "heals": 3})
    ida.rest(2, 1)
    assert ida.damage == (0, 1)


def test_a_rest_heals_what_an_affliction_deals_in_it():
    ida = Pool()
    ida.afflict({"after": {"hours": 9}, "damage": 5, "flavour": "superficial"})
    ida.rest(1, 1, 1, 2, hours=16)
    assert ida.pending == []
    assert ida.damage == (3, 0)  # the first faces are the first that are rolled for


def test_a4_regeneration_sleeps_at_full_health():
    ida = Pool()
    ida.gash(3)
    ida.do("afflict", preset="regeneration")
    ida.record("rest", months=1)
    assert (ida.damage, len(ida.last["events"]) < 10) == ((0, 0), True)


@pytest.mark.parametrize("part", [{"locations": "all"}, {"grade": "hard"}, {"fatigue": 1}, {"maims": 1}])
def test_the_pool_refuses_the_parts_it_does_not_have(part):
    assert refused(Pool().afflict, {"heals": 1} | part) == [(2, f"stages.0.{next(iter(part))}")]


def test_the_pool_needs_a_flavour_and_takes_no_number_to_resist():
    assert refused(Pool().afflict, {"damage": 1}) == [(2, "stages.0.flavour")]
    assert refused(Pool().afflict, {"heals": 1}, potency=50, resist_roll=20) == [(2, "resist_roll")]


@pytest.mark.parametrize("preset", ["fire", "drowning", "venom", "disease", "regeneration", "armour-spell"])
def test_a7_the_pool_has_every_preset(preset):
    ida = Pool(dice="auto")
    extra = {"fire": {"intensity": 1}, "venom": {"resist_roll": "fail"}, "disease": {"resist_roll": "fail"}}
    ida.do("afflict", preset=preset, **extra.get(preset, {}))
    assert len(ida.sheet.afflictions) == 1


def test_everyone_rests_but_those_who_are_named():
    ida = Pool()
    ida.bruise(5)
    rest = ida.rest(2, 2, not_resting=["ida"])
    assert ida.damage == (5, 0)
    ida.amend(rest, not_resting=None)
    assert ida.damage == (1, 0)


def test_c2_going_down_to_an_earlier_affliction_wins_a_tie_with_a_later_death():
    ida = Pool()
    entry = ida.do("afflict", name="Smoke", stages=[{"damage": 20, "flavour": "superficial"}])
    ida.do("afflict", name="Curse", stages=[{"after": {"rounds": 1}, "dies": True}])
    ida.advance(rounds=2)
    assert ida.death == ("down", entry, 5)


def test_going_down_again_after_healing_has_lifted_them_is_announced():
    ida = Pool()
    ida.bruise(20)
    stages = [{"after": "5 seconds", "heals": 2}, {"after": "10 seconds", "damage": 9, "flavour": "superficial"}]
    entry = ida.do("afflict", name="Bitter draught", stages=stages)
    assert ida.deadlines == [("down", 5), ("down", 15)]
    ida.advance(minutes=1)
    assert ida.death == ("down", entry, 15)

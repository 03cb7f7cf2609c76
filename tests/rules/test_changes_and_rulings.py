"""C8 and C9: changing a character, the GM's word, and newcomers with a past."""

import pytest

from scarbook.domain.errors import Malformed
from scarbook.domain.rulesets import RULESETS
from tests.rules.given import DAY, Fighter, Pool


def test_c8_a_change_applies_from_now_on():
    ida = Fighter()
    ida.hit("chest", 3)
    ida.do("change", name="Ida the Grey", armour={"chest": 2}, endurance=20)
    ida.hit("chest", 3)
    ida.hit("left-leg", 5, endurance_roll=30)
    assert (ida.sheet.name, ida.hurt) == ("Ida the Grey", {"chest": 3, "left-leg": 0})
    assert ida.at("left-leg").useless


def test_c8_a_new_healing_rate_leaves_a_running_deadline_alone():
    ida = Fighter()
    ida.hit("left-leg", 10)
    ida.do("change", healing_rate=5)
    ida.hit("right-leg", 10)
    assert ida.deadlines[:2] == [("blood-loss", 20), ("blood-loss", 50)]


@pytest.mark.parametrize(("maximum", "hp", "severity"), [(9, 3, "minor"), (6, 0, "serious"), (3, -3, "major")])
def test_c8_a_new_maximum_keeps_the_damage_with_no_test_or_bleeding(maximum, hp, severity):
    ida = Fighter()
    ida.hit("chest", 6)
    ida.do("change", max_hp={"chest": maximum})
    assert (ida.hp("chest"), ida.at("chest").severity) == (hp, severity)
    assert (ida.pending, ida.deadlines, ida.scars) == ([], [], [])


@pytest.mark.parametrize(("maximum", "conditions"), [(11, set()), (10, {"down"}), (7, {"down"}), (6, {"dead"})])
def test_c8_down_and_death_follow_from_a_new_maximum(maximum, conditions):
    ida = Pool()
    ida.gash(6)
    ida.bruise(4)
    ida.do("change", max_health=maximum)
    assert (ida.damage, ida.conditions) == ((4, 6), conditions)


def test_c8_a_larger_maximum_ends_down():
    ida = Pool()
    ida.bruise(20)
    ida.do("change", max_health=21)
    ida.advance(minutes=1)
    assert ida.conditions == set()


def test_c8_new_body_and_stamina_give_new_healing_dice():
    ida = Pool()
    ida.do("change", body=7, stamina=5)
    assert ida.sheet.healing_dice == "3d12"


@pytest.mark.parametrize(("kind", "fields"), [("change", {"max_hp": {"head": 6}}), ("ruling", {"hp": {"head": -4}})])
def test_c8_a_location_lifted_out_of_major_needs_no_surgery(kind, fields):
    ida = Fighter()
    ida.hit("head", 10)
    ida.first_aid("head")
    ida.do(kind, **fields)
    assert (ida.at("head").needs_surgery, ida.deadlines) == (False, [])


def test_c8_changes_and_rulings_reach_the_dead():
    ida = Fighter()
    ida.do("kill")
    ida.do("change", name="The late Ida")
    ida.do("ruling", location="head", hp=2)
    assert (ida.sheet.name, ida.hurt, ida.conditions) == ("The late Ida", {"head": 2}, {"dead"})


@pytest.mark.parametrize(("hp", "severity"), [(2, "minor"), (-1, "serious"), (-5, "major")])
def test_c9_a_ruling_brings_no_test_bleeding_or_scar(hp, severity):
    ida = Fighter()
    ida.do("ruling", location="left-leg", hp=hp)
    assert (ida.hurt, ida.at("left-leg").severity) == ({"left-leg": hp}, severity)
    assert (ida.pending, ida.deadlines, ida.scars, ida.sheet.stunned_turns) == ([], [], [], 0)


def test_c9_a_ruling_sets_only_what_it_names():
    ida = Fighter()
    ida.hit("left-arm", 5, endurance_roll="fail", stun_roll=2)
    ida.do("ruling", location="left-arm", useless=False)
    assert (ida.at("left-arm").useless, ida.hurt, ida.sheet.stunned_turns) == (False, {"left-arm": -1}, 2)


def test_c9_a_sound_leg_ruled_useless_does_not_make_her_prone():
    ida = Fighter()
    ida.do("ruling", location="left-leg", useless=True)
    assert (ida.at("left-leg").useless, ida.conditions) == (True, set())


def test_c9_a_ruling_can_stop_bleeding_and_add_a_scar():
    ida = Fighter()
    hit = ida.hit("left-leg", 10)
    ruling = ida.do("ruling", location="left-leg", bleeding=False, scar="A cautery mark")
    assert (ida.deadlines, ida.scars) == ([("maiming", 5 * DAY)], [hit, ruling])


@pytest.mark.parametrize("game", [Fighter, Pool])
def test_c9_tags_are_free_text_with_no_rule(game):
    ida = game()
    ida.do("ruling", tags=["dead", "Seeing double"])
    assert (list(ida.sheet.tags), ida.conditions) == (["dead", "Seeing double"], set())


@pytest.mark.parametrize(
    ("fields", "cause", "time"), [({"health": 0}, "down", 5), ({"aggravated": 20}, "aggravated", 0)]
)
def test_c9_down_and_death_follow_from_ruled_numbers(fields, cause, time):
    ida = Pool()
    ruling = ida.do("ruling", **fields)
    ida.advance(minutes=1)
    assert (ida.death, ida.wounds, ida.scars) == ((cause, ruling, time), [], [])


def test_c9_a_ruling_can_close_a_wound():
    ida = Pool()
    hit = ida.wound(4)
    ida.do("ruling", wounds=[{"entry": hit, "state": "healed"}])
    ida.advance(days=1)
    assert (ida.death, ida.wounds, ida.sheet.health) == (None, [("fatal", "healed")], 4)


def test_c9_a_newcomer_can_be_hurt_and_heals_from_joining():
    ida = Fighter(hp={"chest": 3, "head": -1})
    assert (ida.scars, ida.pending, ida.conditions) == ([], [], set())
    ida.advance(days=7)
    assert ida.hurt == {"head": 1}


def test_c9_a_location_that_starts_major_is_useless_and_needs_surgery_with_no_deadline():
    ida = Fighter(hp={"left-arm": -4})
    assert (ida.at("left-arm").useless, ida.at("left-arm").needs_surgery, ida.deadlines) == (True, True, [])
    ida.advance(months=2)
    ida.surgery("left-arm", skill=20)
    ida.advance(months=1)
    assert (ida.hurt, ida.at("left-arm").maimed) == ({"left-arm": -2}, 0)


def test_c9_a_newcomer_can_be_scarred_and_maimed():
    stump = {"id": "left-arm", "max_hp": 1, "maimed": 3, "misses": [16, 17, 18]}
    ida = Fighter(locations=[stump], scars=[{"location": "head", "text": "A brand"}], tags=["outlaw"])
    ida.hit(None, 3, location_roll=17)
    assert (ida.hurt, ida.at("left-arm").useless, ida.at("left-arm").maimed) == ({}, True, 3)
    assert (ida.scars, list(ida.sheet.tags)) == ([1], ["outlaw"])


def test_c9_a_newcomer_can_bring_damage_and_wounds_to_a_pool():
    ida = Pool(superficial=4, aggravated=7, wounds=[{"severity": "fatal"}], scars=["A burn"])
    assert (ida.sheet.health, ida.sheet.penalty, ida.scars, ida.deadlines) == (9, -3, [1], [])
    ida.medicine("treat", 22, knowledge="deep")
    ida.advance(months=1)
    assert ida.wounds == [("fatal", "healed")]


def test_c9_a_newcomer_with_no_health_is_down():
    ida = Pool(health=0)
    assert (ida.conditions, ida.deadlines) == ({"down"}, [("down", 5)])


def test_c9_a_ruled_maximum_leaves_the_hit_points_it_does_not_name():
    ida = Fighter(hp={"head": 2})
    ida.do("ruling", location="head", max_hp=3)
    assert (ida.hp("head"), ida.at("head").severity) == (2, "minor")


def test_c6_a_later_ruling_does_not_stop_a_pending_roll_being_filled_in():
    ida = Fighter()
    hit = ida.hit("left-leg", 10, dismembers=True, maim_roll=None)
    ida.do("ruling", location="left-leg", hp=3)
    ida.amend(hit, maim_roll=3)
    assert (ida.at("left-leg").max_hp, ida.hp("left-leg")) == (1, 1)


def test_one_who_joins_with_only_a_name_is_asked_for_every_number_at_once():
    with pytest.raises(Malformed) as refusal:
        RULESETS["hit-locations"].read({"kind": "character", "id": "ana"})
    assert [fault.field for fault in refusal.value.faults] == ["endurance", "con", "siz"]

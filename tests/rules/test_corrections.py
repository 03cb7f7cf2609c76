"""X2-X6: void, amend and insert."""

import pytest

from scarbook.domain.errors import Conflict
from tests.rules.given import FIGHTER, Fighter, Pool, refused


def test_x2_undoing_overkill_gives_back_only_what_it_took():
    ida = Pool(max_health=7)
    ida.gash(4)
    ida.void(ida.gash(10))
    assert (ida.damage, ida.death) == ((0, 4), None)


def test_x2_undoing_a_hit_undoes_its_knock_on_effects():
    ida = Fighter()
    ida.void(ida.hit("right-arm", 8, dismembers=True, maim_roll=2))
    arm = ida.at("right-arm")
    assert (arm.hp, arm.max_hp, arm.maimed, arm.misses, ida.scars, ida.deadlines) == (4, 4, 0, (), [], [])


def test_x2_undoing_a_capped_heal_takes_back_only_what_it_gave():
    ida = Fighter()
    ida.hit("head", 1)
    ida.void(ida.heal("head", 3))
    assert ida.hp("head") == 4


def test_x2_rewinding_and_advancing_does_not_repeat_healing():
    ida = Fighter(healing_rate=1)
    ida.hit("head", 4)
    ida.void(ida.advance(days=1))
    ida.advance(days=1)
    assert ida.hp("head") == 2


def test_x2_voiding_a_mistaken_rest_makes_the_next_hit_serious():
    ida = Fighter(healing_rate=3)
    ida.hit("head", 4)
    rest = ida.record("rest", days=1)
    hit = ida.do("hit", location="head", damage=2)
    ida.void(rest)
    assert (ida.hp("head"), ida.at("head").severity, ida.scars) == (-1, "serious", [hit])
    assert ida.pending == [(hit, "endurance_roll"), (hit, "stun_roll")]


def test_x3_voiding_a_void_is_redo_to_any_depth():
    ida = Fighter()
    latest = ida.hit("chest", 3)
    for hp in (7, 4, 7, 4):
        latest = ida.void(latest)
        assert ida.hp("chest") == hp


def test_x3_an_entry_is_void_while_any_void_in_force_names_it():
    ida = Fighter()
    hit = ida.hit("chest", 3)
    redo = ida.void(ida.void(hit))
    second_void = ida.void(hit)
    ida.void(redo)
    ida.void(second_void)
    assert ida.hurt == {}


def test_x3_voiding_a_void_entry_is_refused():
    ida = Fighter()
    hit = ida.hit("chest", 3)
    ida.void(hit)
    with pytest.raises(Conflict):
        ida.void(hit)


def test_x4_amendments_in_force_apply_in_log_order():
    ida = Fighter()
    hit = ida.hit("chest", 1)
    first, second = ida.amend(hit, damage=2, location="head"), ida.amend(hit, damage=3)
    ida.void(ida.void(first))
    assert ida.hurt == {"head": 2}
    ida.void(second)
    assert ida.hurt == {"head": 3}


def test_x4_null_removes_a_field():
    ida = Fighter()
    ida.amend(ida.hit("chest", 4, parry="half"), parry=None)
    assert ida.hurt == {"chest": 3}


def test_x4_a_map_is_replaced_whole():
    ida = Fighter(armour={"head": 3, "chest": 2})
    ida.amend(1, armour={"chest": 4})
    assert (ida.at("head").armour, ida.at("chest").armour) == (0, 4)


@pytest.mark.parametrize(("field", "value"), [("kind", "note"), ("id", "ada")])
def test_x4_kind_and_id_cannot_change(field, value):
    [(_, named)] = refused(Fighter().amend, 1, **{field: value})
    assert named.endswith(field)


def test_x4_a_hit_can_be_moved_to_someone_else():
    ida = Fighter()
    ida.record("character", id="odo", **FIGHTER)
    ida.amend(ida.hit("head", 10, endurance_roll="fail"), character="odo")
    assert (ida.hurt, ida.death, ida.campaign.sheet("odo").alive) == ({}, None, False)
    assert {change.character for change in ida.answer.changes} == {"ida", "odo"}


@pytest.mark.parametrize(
    ("typed", "amended", "hurt"),
    [
        ({"location": "head"}, {"location_roll": 11}, {"chest": 3}),
        ({"location_roll": 11}, {"location": "head"}, {"head": 1}),
        ({"location": "head", "parry": "full"}, {"attack_size": "large", "parry_size": "medium"}, {"head": 3}),
        ({"location": "head", "attack_size": "small", "parry_size": "huge"}, {"parry": "none"}, {"head": 1}),
        ({"location": "head", "attack_size": "large", "parry_size": "huge"}, {"parry_size": "medium"}, {"head": 3}),
        ({"location": "head"}, {"damage": 2}, {"head": 3}),
        ({"location": "head"}, {"damage": "2d4", "faces": [1, 2]}, {"head": 2}),
    ],
)
def test_x4_setting_a_field_drops_what_it_displaces(typed, amended, hurt):
    ida = Fighter()
    ida.amend(ida.do("hit", damage="1d6", faces=[4], **typed), **amended)
    assert ida.hurt == hurt


def test_x4_new_dice_at_the_table_need_new_faces():
    ida = Fighter()
    hit = ida.hit("head", "1d6", faces=[4])
    assert refused(ida.amend, hit, damage="1d8") == [(3, "set.faces")]


def test_x4_a_void_entry_cannot_be_amended():
    ida = Fighter()
    hit = ida.hit("chest", 3)
    ida.void(hit)
    with pytest.raises(Conflict):
        ida.amend(hit, damage=1)


def test_x4_only_story_entries_can_be_amended():
    ida = Fighter()
    amendment = ida.amend(1, endurance=60)
    assert refused(ida.amend, amendment, note="Oops") == [(3, "target")]


def test_x4_filling_in_a_pending_roll_is_not_shown_as_a_correction():
    ida = Fighter()
    hit = ida.hit("head", 10, endurance_roll=None)
    ida.amend(hit, endurance_roll="fail")
    assert not ida.campaign.death("ida").corrections
    ida.amend(hit, damage=11)
    assert len(ida.campaign.death("ida").corrections) == 1


def test_x5_an_insert_happens_directly_before_its_anchor():
    ida = Fighter()
    ida.hit("left-leg", 10)
    ida.advance(rounds=4)
    night = ida.advance(hours=8)
    ida.insert(night, "heal", character="ida", location="left-leg", hp=0)
    assert ida.death is None


def test_x5_inserts_before_one_entry_keep_their_order_even_if_it_is_void():
    ida = Fighter()
    anchor = ida.record("note", text="Dusk")
    ida.void(anchor)
    ida.insert(anchor, "hit", character="ida", location="chest", damage=4)
    ida.insert(anchor, "heal", character="ida", location="chest", hp=3)
    assert ida.hurt == {"chest": 6}


def test_x5_an_inserted_entry_goes_by_the_number_of_the_insert():
    ida = Fighter()
    hit = ida.insert(ida.advance(hours=1), "hit", character="ida", location="chest", damage=4)
    ida.amend(hit, damage=9)
    ida.insert(hit, "change", character="ida", armour=1)
    assert (ida.hurt, ida.scars) == ({"chest": -1}, [hit])
    ida.void(hit)
    assert (ida.hurt, ida.at("chest").armour) == ({}, 1)


def test_x5_a_correction_cannot_be_inserted_or_be_an_anchor():
    ida = Fighter()
    amendment = ida.amend(1, endurance=60)
    assert refused(ida.insert, amendment, "note", text="Dusk") == [(3, "before")]
    assert refused(ida.insert, 1, "void", target=amendment) == [(3, "entry.kind")]


def test_x6_a_refusal_names_the_correction_and_every_entry_it_would_strand():
    ida = Fighter()
    arm, _, other_arm = ida.hit("left-arm", 1), ida.hit("head", 1), ida.heal("right-arm", 1)
    assert refused(ida.amend, 1, body="serpent") == [(5, None), (arm, "location"), (other_arm, "location")]
    assert [entry for entry, _ in refused(ida.void, 1)] == [5, 2, 3, 4]
    assert len(ida.campaign.log()) == 4


def test_x6_void_entries_do_not_hold_a_correction_back_but_cannot_then_be_restored():
    ida = Pool()
    hit = ida.bruise(3)
    undo = ida.void(hit)
    ida.void(1)
    assert ida.campaign.sheets() == []
    assert refused(ida.void, undo) == [(5, None), (hit, "character")]


def test_x6_a_hit_cannot_be_inserted_before_its_victim_joins():
    [(entry, field)] = refused(Pool().insert, 1, "hit", character="ida", damage=1, flavour="superficial")
    assert (entry, field.split(".")[-1]) == (2, "character")


def test_x6_a_batch_is_stored_whole_or_not_at_all():
    ida = Fighter()
    hit = {"kind": "hit", "character": "ida", "location": "head", "damage": 2}
    assert refused(ida.campaign.record, [hit, hit | {"location": "tail"}]) == [(3, "location")]
    assert (ida.hurt, len(ida.campaign.log())) == ({}, 1)


def test_x6_a_batch_is_judged_entry_by_entry():
    ida = Fighter()
    hit = ida.hit("head", 2)
    voids = [{"kind": "void", "target": 1}, {"kind": "void", "target": hit}]
    assert refused(ida.campaign.record, voids) == [(3, None), (hit, "character")]
    assert ida.campaign.record(voids[::-1]).version == 4

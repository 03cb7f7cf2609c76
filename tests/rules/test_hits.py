"""L2-L4: from a blow to a wound."""

import pytest

from tests.rules.given import Fighter


@pytest.mark.parametrize(
    ("damage", "fields", "lost"),
    [
        (9, {"magic": 2, "parry": "half"}, 4),
        (9, {"magic": -3}, 4),
        (9, {"magic": -20}, 0),
        ("1d4-5", {"faces": [1], "magic": 5}, 3),
        (-4, {"magic": 5}, 3),
        (2, {}, 0),
        (1, {}, 0),
        (5, {"armour": 0}, 5),
        (5, {"armour": 4}, 1),
        (90, {}, 88),
    ],
)
def test_l2_damage_then_magic_then_parry_then_armour_with_no_step_below_zero(damage, fields, lost):
    ida = Fighter(armour=2)
    ida.hit("chest", damage, **fields)
    assert (ida.hp("chest"), ida.at("chest").armour) == (7 - lost, 2)


@pytest.mark.parametrize(("damage", "hp"), [(3, 2), (9, -4), (10, -4), (50, -4)])
def test_l2_luck_stops_one_point_short_of_major(damage, hp):
    ida = Fighter()
    ida.hit("head", damage, luck=True, dismembers=True)
    assert (ida.hp("head"), ida.deadlines, ida.at("head").maimed) == (hp, [], 0)


@pytest.mark.parametrize("hp", [-4, -7])
def test_l2_luck_cuts_damage_to_nothing_if_need_be_and_never_heals(hp):
    ida = Fighter(hp={"head": hp})
    before = ida.sheet
    ida.hit("head", 6, luck=True, endurance_roll="fail")
    assert ida.sheet == before


def test_l2_a_blow_that_armour_stops_has_no_side_effects():
    ida = Fighter(armour=4, hp={"right-arm": -9})
    before = ida.sheet
    ida.hit("right-arm", 3, dismembers=True, endurance_roll="fail")
    assert ida.sheet == before


def test_l2_a_blow_that_does_nothing_does_not_restart_healing():
    ida = Fighter()
    ida.hit("chest", 4)
    ida.advance(hours=20)
    ida.hit("chest", 9, parry="full")
    ida.advance(hours=4)
    assert ida.hp("chest") == 5


@pytest.mark.parametrize(
    ("parry", "damage", "lost"), [("full", 7, 0), ("half", 7, 4), ("half", 6, 3), ("half", 1, 1), ("none", 7, 7)]
)
def test_l3_a_parry_stops_all_half_or_nothing(parry, damage, lost):
    ida = Fighter()
    ida.hit("chest", damage, parry=parry)
    assert ida.hp("chest") == 7 - lost


@pytest.mark.parametrize(
    ("attack", "parry", "lost"),
    [
        ("small", "enormous", 0),
        ("large", "large", 0),
        ("medium", "small", 3),
        ("large", "medium", 3),
        ("huge", "large", 3),
        ("enormous", "huge", 3),
        ("large", "small", 6),
        ("enormous", "small", 6),
    ],
)
def test_l3_weapon_sizes_decide_the_parry(attack, parry, lost):
    ida = Fighter()
    ida.hit("chest", 6, attack_size=attack, parry_size=parry)
    assert ida.hp("chest") == 7 - lost


@pytest.mark.parametrize(
    ("damage", "severity", "scars"),
    [(0, "none", 0), (1, "minor", 0), (4, "minor", 0), (5, "serious", 1), (9, "serious", 1), (10, "major", 1)],
)
def test_l4_severity_follows_hit_points_and_bad_wounds_scar(damage, severity, scars):
    ida = Fighter()
    ida.hit("left-leg", damage)
    assert (ida.at("left-leg").severity, len(ida.scars)) == (severity, scars)


def test_l4_each_hit_on_a_serious_location_is_a_new_serious_wound():
    ida = Fighter()
    first = ida.hit("left-leg", 5)
    second = ida.hit("left-leg", 1, endurance_roll="fail", stun_roll=3)
    assert (ida.scars, ida.at("left-leg").useless, ida.sheet.stunned_turns) == ([first, second], True, 3)


def test_l4_a_scratch_on_a_major_location_is_a_new_major_wound():
    ida = Fighter()
    first = ida.hit("left-leg", 10)
    second = ida.hit("left-leg", 1, endurance_roll="fail")
    assert (ida.scars, ida.death) == ([first, second], ("major-wound", second, 0))

"""L1: the default body, the named ones, and a body of one's own."""

import pytest

from tests.rules.given import Fighter, Game, refused

BELL = {"id": "bell", "kind": "torso", "range": [1, 12], "max_hp": 6, "armour": 1}
STINGER = {"id": "stinger", "kind": "limb", "range": [13, 20], "max_hp": 3}


def test_l1_the_default_body_is_humanoid():
    assert [(row.id, row.kind, row.range, row.max_hp) for row in Fighter().sheet.locations] == [
        ("right-leg", "leg", (1, 3), 5),
        ("left-leg", "leg", (4, 6), 5),
        ("abdomen", "torso", (7, 9), 6),
        ("chest", "torso", (10, 12), 7),
        ("right-arm", "arm", (13, 15), 4),
        ("left-arm", "arm", (16, 18), 4),
        ("head", "head", (19, 20), 5),
    ]


def test_l1_an_arm_has_at_least_one_hit_point():
    assert [row.max_hp for row in Fighter(con=2, siz=1).sheet.locations] == [1, 1, 2, 3, 1, 1, 1]


@pytest.mark.parametrize(("armour", "worn"), [(2, [2] * 7), ({"head": 4, "chest": 3}, [0, 0, 0, 3, 0, 0, 4])])
def test_l1_armour_is_one_number_or_given_by_location(armour, worn):
    assert [row.armour for row in Fighter(armour=armour).sheet.locations] == worn


def test_l1_a_given_healing_rate_overrides_con():
    assert Fighter(healing_rate=7).sheet.healing_rate == 7


@pytest.mark.parametrize(
    "body", ["humanoid", "quadruped", "winged-biped", "tailed-biped", "dragon", "insect", "serpent"]
)
def test_l1_every_number_on_the_d20_hits_one_location_of_a_named_body(body):
    beast = Fighter(body=body, con=60, siz=60)
    for number in range(1, 21):
        beast.hit(None, 1, location_roll=number)
    rows = beast.sheet.locations
    assert [n for row in rows for n in range(row.range[0], row.range[1] + 1)] == list(range(1, 21))
    assert [row.max_hp - row.hp for row in rows] == [row.range[1] - row.range[0] + 1 for row in rows]


@pytest.mark.parametrize(
    ("body", "legs", "limbs"),
    [
        ("quadruped", 4, 0),
        ("winged-biped", 2, 2),
        ("tailed-biped", 2, 1),
        ("dragon", 4, 3),
        ("insect", 6, 0),
        ("serpent", 0, 1),
    ],
)
def test_l1_a_named_body_has_its_legs_wings_and_tail(body, legs, limbs):
    kinds = [row.kind for row in Fighter(body=body).sheet.locations]
    assert (kinds.count("leg"), kinds.count("limb"), kinds.count("head")) == (legs, limbs, 1)


def test_l1_any_body_can_be_given():
    jelly = Game({"endurance": 30, "healing_rate": 1, "locations": [BELL, STINGER | {"hp": 2}]})
    jelly.do("hit", location_roll=12, damage=3)
    assert [(row.id, row.hp) for row in jelly.sheet.locations] == [("bell", 4), ("stinger", 2)]


@pytest.mark.parametrize("change", [{"range": [14, 20]}, {"range": [12, 20]}, {"range": [20, 13]}, {"id": "bell"}])
def test_l1_a_body_must_cover_the_d20_once(change):
    [(entry, field)] = refused(Game, {"endurance": 30, "healing_rate": 1, "locations": [BELL, STINGER | change]})
    assert (entry, field.split(".")[0]) == (1, "locations")

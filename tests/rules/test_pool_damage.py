"""P1-P6 and P8: damage to a health pool, and its recovery."""

import pytest

from tests.rules.given import POOL, Pool, refused


def test_p1_health_is_the_maximum_less_both_damages_and_may_be_negative():
    ida = Pool()
    ida.gash(9)
    ida.bruise(30)
    assert (ida.sheet.health, ida.damage, ida.sheet.alive) == (-19, (30, 9), True)


@pytest.mark.parametrize(
    ("damage", "fields", "taken"),
    [
        ("1d8", {"faces": [2]}, (0, 2)),
        ("1d8+5", {"faces": [1]}, (6, 0)),
        ("2d6", {"faces": [5, 5]}, (10, 0)),
        ("1d7", {"faces": [5]}, (5, 0)),
        ("1d4+1d10", {"faces": [2, 7]}, (0, 9)),
        ("1d4+1d10", {"faces": [1, 7]}, (8, 0)),
        ("1d8-1d4", {"faces": [6, 1]}, (0, 5)),
        ("1d6-1d8", {"faces": [5, 2]}, (3, 0)),
        ("1d8", {"faces": [5], "flavour": "superficial"}, (5, 0)),
        ("1d4", {"faces": [1], "flavour": "aggravated"}, (0, 1)),
        ("1d4", {"faces": [3], "damage_type": "fire"}, (3, 0)),
    ],
)
def test_p2_a_big_die_with_no_ones_is_aggravated(damage, fields, taken):
    ida = Pool()
    ida.do("hit", damage=damage, **fields)
    assert ida.damage == taken


def test_p2_damage_with_no_dice_needs_a_flavour():
    assert refused(Pool().do, "hit", damage=4) == [(2, "flavour")]


@pytest.mark.parametrize("damage", ["1d4-4", "1d4-9"])
def test_p2_a_total_of_zero_or_less_does_nothing_at_all(damage):
    ida = Pool(superficial=6)
    before = ida.sheet
    ida.do("hit", damage=damage, faces=[4])
    assert ida.sheet == before


def test_p3_aggravated_damage_at_the_maximum_kills_at_once():
    ida = Pool()
    ida.gash(19)
    assert ida.death is None
    hit = ida.gash(1)
    assert ida.death == ("aggravated", hit, 0)


def test_p4_the_downed_die_a_round_later_whatever_hits_follow():
    ida = Pool()
    hit = ida.bruise(20)
    ida.advance(rounds=1)
    ida.bruise(3)
    assert ida.conditions == {"down"}
    ida.advance(rounds=1)
    assert ida.death == ("down", hit, 5)


@pytest.mark.parametrize(("hp", "alive"), [(2, False), (3, True)])
def test_p4_only_health_above_zero_ends_down(hp, alive):
    ida = Pool()
    ida.bruise(22)
    ida.advance(rounds=1)
    ida.do("heal", hp=hp)
    ida.advance(rounds=1)
    assert ida.sheet.alive == alive


def test_p4_a_pick_up_leaves_one_health_and_a_new_fall_has_a_new_deadline():
    ida = Pool(aggravated=12)
    ida.bruise(15)
    ida.advance(rounds=1)
    ida.do("pick-up")
    assert (ida.damage, ida.deadlines) == ((7, 12), [])
    ida.bruise(1)
    assert ida.deadlines == [("down", 10)]


@pytest.mark.parametrize(("hp", "left"), [(3, (1, 6)), (7, (0, 3)), (50, (0, 0))])
def test_p4_a_heal_removes_superficial_damage_first(hp, left):
    ida = Pool(superficial=4, aggravated=6)
    ida.do("heal", hp=hp)
    assert ida.damage == left


@pytest.mark.parametrize(
    ("maximum", "health", "penalty", "dc", "severity"),
    [
        (20, 16, 0, 10, "minor"),
        (20, 15, 0, 15, "minor"),
        (20, 14, -1, 15, "minor"),
        (20, 10, -1, 15, "minor"),
        (20, 9, -3, 22, "major"),
        (20, 5, -3, 22, "major"),
        (20, 4, -5, 30, "fatal"),
        (20, -3, -5, 30, "fatal"),
        (13, 10, 0, 10, "minor"),
        (13, 9, -1, 15, "minor"),
        (13, 7, -1, 15, "minor"),
        (13, 6, -3, 22, "major"),
        (13, 4, -3, 22, "major"),
        (13, 3, -5, 30, "fatal"),
    ],
)
def test_p5_the_band_sets_the_penalty_the_dc_and_the_grade_of_a_wound(maximum, health, penalty, dc, severity):
    ida = Pool(max_health=maximum)
    ida.wound(health)
    assert (ida.sheet.penalty, ida.sheet.medicine_dc, ida.wounds) == (penalty, dc, [(severity, "open")])


@pytest.mark.parametrize(
    ("body", "stamina", "dice"),
    [
        (-10, 0, "1d4"),
        (-7, 1, "1d4"),
        (-6, 2, "1d6"),
        (-3, 3, "2d6"),
        (-2, 4, "2d8"),
        (2, 5, "3d8"),
        (3, 6, "3d10"),
        (6, 6, "3d10"),
        (7, 9, "5d12"),
        (10, 10, "5d12"),
    ],
)
def test_p6_stamina_counts_the_healing_dice_and_body_sizes_them(body, stamina, dice):
    assert Pool(body=body, stamina=stamina).sheet.healing_dice == dice


@pytest.mark.parametrize(("hours", "left"), [(7, 12), (8, 9), (15, 9), (16, 2), (24, 0), (80, 0)])
def test_p6_each_full_eight_hours_removes_superficial_damage_with_faces_in_order(hours, left):
    ida = Pool(superficial=12, aggravated=3)
    ida.rest(1, 2, 3, 4, 5, 6, hours=hours)
    assert (ida.damage, ida.pending) == ((left, 3), [])


def test_p6_spare_hours_do_not_carry_over_and_advancing_is_not_rest():
    ida = Pool(superficial=12)
    ida.rest(8, 8, hours=6)
    ida.rest(8, 8, hours=6)
    ida.advance(days=9)
    assert ida.damage == (12, 0)


def test_p6_only_those_named_rest():
    ida = Pool(superficial=12)
    ida.record("character", id="odo", superficial=12, **POOL)
    ida.record("rest", characters=["odo"], faces={"odo": [3, 4], "ida": [8, 8]})
    assert (ida.damage, ida.campaign.sheet("odo").superficial) == ((12, 0), 5)


def test_p6_rest_comes_too_late_for_the_downed():
    ida = Pool()
    hit = ida.bruise(20)
    ida.rest(8, 8)
    assert (ida.death, ida.damage) == (("down", hit, 5), (20, 0))


def test_p6_a_face_too_big_is_refused_when_typed():
    ida = Pool(superficial=12)
    assert refused(ida.rest, 9, 1) == [(2, "faces.ida")]
    assert refused(ida.medicine, "damage", 20, faces=[9, 1]) == [(2, "faces")]
    assert refused(ida.amend, ida.rest(), faces={"ida": [9, 1]}) == [(3, "set.faces.ida")]


def test_p6_a_face_counts_as_missing_once_a_correction_shrinks_the_die():
    ida = Pool(superficial=12)
    rest = ida.rest(7, 3)
    ida.amend(1, body=-4)
    assert (ida.damage, ida.pending) == ((8, 0), [(rest, "faces")])


@pytest.mark.parametrize(
    ("aggravated", "roll", "damage"),
    [
        (4, 9, (0, 4)),
        (4, 10, (4, 0)),
        (5, 14, (0, 5)),
        (8, 15, (5, 3)),
        (11, 21, (0, 11)),
        (11, 22, (5, 6)),
        (16, 30, (5, 11)),
    ],
)
def test_p8_medicine_at_the_bands_dc_turns_aggravated_damage_superficial(aggravated, roll, damage):
    ida = Pool(aggravated=aggravated)
    ida.medicine("damage", roll, faces=[2, 3])
    assert ida.damage == damage


@pytest.mark.parametrize(
    ("kind", "fields", "aggravated"),
    [("rest", {}, 4), ("rest", {"hours": 7}, 6), ("advance", {"days": 1}, 6), ("rest", {"characters": []}, 6)],
)
def test_p8_medicine_works_once_between_full_rests(kind, fields, aggravated):
    ida = Pool(aggravated=8)
    ida.medicine("damage", 30, faces=[1, 1])
    ida.record(kind, **fields)
    ida.medicine("damage", 30, faces=[1, 1])
    assert ida.sheet.aggravated == aggravated


def test_p8_a_rest_with_nothing_to_heal_still_renews_medicine():
    ida = Pool(aggravated=2)
    ida.medicine("damage", 30, faces=[1, 1])
    ida.do("heal", hp=2)
    ida.rest()
    ida.gash(3)
    ida.medicine("damage", 30, faces=[1, 1])
    assert ida.damage == (2, 1)


def test_p8_neither_a_failure_nor_a_needless_success_uses_it_up():
    ida = Pool(superficial=1)
    ida.medicine("damage", 30, faces=[1, 1])
    ida.gash(3)
    ida.medicine("damage", 2, faces=[1, 1])
    ida.medicine("damage", 30, faces=[1, 1])
    assert ida.damage == (3, 1)

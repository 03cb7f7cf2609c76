"""L12-L14: treatment, magic and time."""

import pytest

from tests.rules.given import Fighter


@pytest.mark.parametrize(
    ("method", "damage", "hp", "needs_surgery"),
    [("first-aid", 9, -2, False), ("first-aid", 13, -8, True), ("healing", 13, -6, False), ("healing", 1, 5, False)],
)
def test_l12_success_restores_hit_points_but_first_aid_gives_none_to_a_major_location(
    method, damage, hp, needs_surgery
):
    ida = Fighter()
    ida.hit("head", damage)
    ida.first_aid("head", method=method, restores=2)
    head = ida.at("head")
    assert (head.hp, head.needs_surgery, head.bleeding) == (hp, needs_surgery, False)


def test_l12_stabilising_grants_no_hit_point():
    ida = Fighter()
    ida.hit("abdomen", 12)
    ida.first_aid("abdomen")
    assert (ida.hp("abdomen"), ida.at("abdomen").bleeding) == (-6, False)


def test_l12_failure_does_nothing_and_may_be_retried():
    ida = Fighter()
    ida.hit("head", 10)
    before = ida.sheet
    ida.surgery("head", roll=61, restores=3)
    assert ida.sheet == before
    ida.surgery("head", roll=60)
    assert (ida.deadlines, ida.hp("head")) == ([], -5)


@pytest.mark.parametrize(("location", "wakes"), [("head", True), ("chest", True), ("left-arm", False)])
def test_l13_healing_a_vital_location_ends_unconsciousness(location, wakes):
    ida = Fighter()
    ida.hit(location, 1)
    ida.hit("head", 5, endurance_roll="fail")
    ida.heal(location, 0)
    assert ("unconscious" not in ida.conditions) == wakes


@pytest.mark.parametrize(("hp", "still_major"), [(0, True), (1, True), (2, False)])
def test_l13_a_location_lifted_out_of_major_needs_no_surgery_and_is_not_maimed(hp, still_major):
    ida = Fighter()
    ida.hit("left-leg", 11)
    ida.heal("left-leg", hp)
    ida.advance(days=6)
    leg = ida.at("left-leg")
    assert (ida.death, leg.needs_surgery, leg.maimed > 0) == (None, still_major, still_major)


@pytest.mark.parametrize(("days", "hp"), [(6, -3), (7, 0), (13, 0), (14, 3), (15, 5), (99, 5)])
def test_l14_a_serious_wound_heals_by_the_week_and_a_minor_one_by_the_day(days, hp):
    ida = Fighter(healing_rate=3)
    ida.hit("head", 8)
    ida.advance(days=days)
    assert ida.hp("head") == hp


def test_l14_a_major_wound_heals_by_the_month_counted_from_surgery():
    ida = Fighter()
    ida.hit("head", 10)
    ida.first_aid("head")
    ida.advance(days=2)
    ida.surgery("head")
    ida.advance(days=29)
    assert ida.hp("head") == -5
    ida.advance(days=8)
    assert ida.hp("head") == -1


def test_l14_nothing_heals_after_a_new_major_wound_until_new_surgery():
    ida = Fighter()
    ida.hit("head", 10)
    ida.surgery("head")
    ida.hit("head", 1)
    ida.first_aid("head")
    ida.advance(months=6)
    assert ida.hp("head") == -6


def test_l14_a_damaging_hit_restarts_only_its_own_locations_period():
    ida = Fighter()
    ida.hit("chest", 3)
    ida.hit("head", 3)
    ida.advance(hours=12)
    ida.hit("chest", 1)
    ida.advance(hours=12)
    assert ida.hurt == {"chest": 3, "head": 4}
    ida.advance(hours=12)
    assert ida.hurt == {"chest": 5, "head": 4}


@pytest.mark.parametrize(("healed", "days", "hp"), [(1, 4, 1), (3, 0, 1), (3, 1, 3)])
def test_l14_a_heal_restarts_the_period_only_if_it_changes_the_severity(healed, days, hp):
    ida = Fighter()
    ida.hit("chest", 9)
    ida.advance(days=3)
    ida.heal("chest", healed)
    ida.advance(days=days)
    assert ida.hp("chest") == hp


def test_l14_a_second_surgery_does_not_restart_the_month():
    ida = Fighter()
    ida.hit("head", 12)
    ida.surgery("head")
    ida.advance(days=20)
    ida.surgery("head")
    ida.advance(days=10)
    assert (ida.hp("head"), ida.at("head").maimed) == (-5, 0)


@pytest.mark.parametrize(
    ("kind", "fields", "hp"), [("ruling", {"hp": {"chest": 1}}, 3), ("change", {"max_hp": {"chest": 9}}, 3)]
)
def test_l14_any_entry_that_changes_the_severity_starts_an_unmarked_period(kind, fields, hp):
    ida = Fighter()
    ida.hit("chest", 8)
    ida.do("exertion", rolls=[3])
    ida.advance(days=2)
    ida.do(kind, **fields)
    ida.advance(days=1)
    assert ida.hp("chest") == hp


@pytest.mark.parametrize(("roll", "gain"), [(1, 1), (2, 0), (3, 0)])
def test_l14_exertion_cuts_every_hurt_locations_gain_but_never_below_zero(roll, gain):
    ida = Fighter(hp={"chest": 1, "head": 1})
    ida.do("exertion", rolls=[roll])
    ida.advance(days=1)
    assert ida.hurt == {"chest": 1 + gain, "head": 1 + gain}


def test_l14_a_period_is_marked_once_by_its_first_exertion():
    ida = Fighter(healing_rate=4, hp={"chest": -5})
    ida.do("exertion", days=3, rolls=[1, 3, 3])
    ida.do("exertion", rolls=[2])
    ida.advance(weeks=1)
    assert ida.hp("chest") == -2


def test_l14_an_exertion_at_the_end_of_a_period_marks_the_next():
    ida = Fighter(con=60, siz=60, healing_rate=4, hp={"chest": 1})
    ida.do("exertion", days=3, rolls=[1, 2, 3])
    ida.advance(days=4)
    assert ida.hp("chest") == 1 + 3 + 2 + 1 + 4


def test_l14_a_new_hit_clears_the_mark():
    ida = Fighter(hp={"chest": 3})
    ida.do("exertion", rolls=[3])
    ida.hit("chest", 1)
    ida.advance(days=1)
    assert ida.hp("chest") == 4


def test_l14_days_of_exertion_reach_wounds_taken_later():
    ida = Fighter()
    ida.do("exertion", days=2, rolls=[3, 1])
    ida.advance(hours=12)
    ida.hit("chest", 6)
    ida.advance(days=2)
    assert ida.hp("chest") == 4


def test_l14_of_two_exertions_at_one_instant_the_earlier_entry_marks_the_period():
    ida = Fighter(healing_rate=3, hp={"chest": 1})
    ida.do("exertion", days=2, rolls=[3, 1])
    ida.do("exertion", days=2, rolls=[1, 3])
    ida.advance(days=2)
    assert ida.hp("chest") == 3

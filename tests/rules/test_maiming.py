"""L15: what is lost for good."""

import pytest

from tests.rules.given import DAY, Fighter


def bandaged(**fields):
    ida = Fighter()
    ida.hit("left-leg", 10, **fields)
    ida.first_aid("left-leg")
    return ida


def test_l15_a_dismembering_major_wound_maims_at_once_and_still_needs_surgery():
    ida = Fighter()
    ida.hit("left-leg", 10, dismembers=True, maim_roll=2)
    leg = ida.at("left-leg")
    assert (leg.maimed, leg.max_hp, leg.hp, leg.needs_surgery) == (2, 1, -5, True)
    assert ida.deadlines == [("blood-loss", 20)]


def test_l15_a_lesser_wound_cannot_dismember():
    ida = Fighter()
    ida.hit("left-leg", 9, dismembers=True)
    assert (ida.at("left-leg").maimed, ida.at("left-leg").misses) == (0, ())


@pytest.mark.parametrize(
    ("skill", "wait", "maimed"),
    [
        (40, {"days": 2}, 0),
        (40, {"days": 2, "rounds": 1}, 2),
        (41, {"days": 3}, 0),
        (100, {"days": 5}, 0),
        (0, {"rounds": 1}, 2),
    ],
)
def test_l15_surgery_maims_if_it_is_too_late_for_the_healers_skill(skill, wait, maimed):
    ida = bandaged(maim_roll=2)
    ida.advance(**wait)
    ida.surgery("left-leg", skill=skill)
    ida.advance(days=9)
    assert (ida.at("left-leg").maimed, ida.at("left-leg").needs_surgery) == (maimed, False)


def test_l15_late_surgery_maims_before_it_restores():
    ida = bandaged()
    ida.advance(days=4)
    ida.surgery("left-leg", restores=20)
    assert (ida.hp("left-leg"), ida.at("left-leg").max_hp) == (3, 3)


def test_l15_five_days_without_surgery_maim_once_and_it_is_still_needed():
    ida = bandaged()
    ida.advance(days=20)
    leg = ida.at("left-leg")
    assert (leg.max_hp, leg.needs_surgery, leg.misses) == (3, True, ())
    ida.surgery("left-leg")
    assert (ida.at("left-leg").max_hp, len(ida.scars)) == (3, 1)


def test_l15_a_running_clock_keeps_its_time_and_its_roll():
    ida = bandaged(maim_roll=1)
    ida.advance(days=3)
    ida.hit("left-leg", 1, maim_roll=3)
    ida.first_aid("left-leg")
    assert ida.deadlines == [("maiming", 5 * DAY)]
    ida.advance(days=9)
    assert (ida.at("left-leg").maimed, ida.at("left-leg").max_hp) == (1, 3)


def test_l15_a_major_wound_after_the_clock_ran_out_starts_another():
    ida = bandaged()
    ida.advance(days=6)
    ida.hit("left-leg", 1)
    assert ("maiming", 11 * DAY) in ida.deadlines


def test_l15_a_dismembering_hit_uses_its_own_roll_and_stops_the_clock():
    ida = bandaged(maim_roll=3)
    ida.hit("left-leg", 1, dismembers=True, maim_roll=1)
    ida.first_aid("left-leg")
    ida.advance(days=9)
    assert (ida.at("left-leg").maimed, ida.at("left-leg").max_hp) == (1, 3)


def test_l15_a_maim_entry_leaves_the_clock_alone():
    ida = bandaged()
    ida.do("maim", location="left-leg", roll=1)
    assert ida.deadlines == [("maiming", 5 * DAY)]


@pytest.mark.parametrize(
    ("maximum", "roll", "left"), [(6, 1, 4), (7, 1, 4), (6, 2, 2), (7, 2, 2), (7, 3, 1), (2, 2, 1), (1, 1, 1)]
)
def test_l15_the_loss_rounds_up_and_leaves_at_least_one(maximum, roll, left):
    ida = Fighter(max_hp={"chest": maximum})
    ida.do("maim", location="chest", roll=roll)
    assert (ida.at("chest").max_hp, ida.hp("chest"), ida.at("chest").severity) == (left, left, "none")


def test_l15_a_location_made_major_by_maiming_brings_nothing_new_and_heals_by_the_month():
    ida = Fighter(hp={"chest": -3})
    ida.do("maim", location="chest", roll=2)
    chest = ida.at("chest")
    assert (chest.hp, chest.severity, chest.needs_surgery, chest.bleeding) == (-3, "major", False, False)
    assert (ida.scars, ida.pending, ida.conditions) == ([], [], {"incapacitated", "prone"})
    ida.advance(days=30)
    assert ida.hp("chest") == -1


def test_l15_a_second_maiming_cuts_the_reduced_maximum_and_the_worst_roll_shows():
    ida = Fighter(max_hp={"chest": 18})
    ida.do("maim", location="chest", roll=2)
    ida.do("maim", location="chest", roll=1)
    assert (ida.at("chest").max_hp, ida.at("chest").maimed) == (4, 2)


@pytest.mark.parametrize(
    ("location", "roll", "useless"),
    [("left-arm", 3, True), ("left-leg", 3, True), ("tail", 3, True), ("left-arm", 2, False), ("head", 3, False)],
)
def test_l15_a_limb_maimed_with_a_three_is_useless_for_good(location, roll, useless):
    ida = Fighter(body="tailed-biped")
    ida.do("maim", location=location, roll=roll)
    ida.heal(location, 9)
    assert ida.at(location).useless == useless


@pytest.mark.parametrize(
    ("body", "location", "roll", "misses"),
    [
        ("humanoid", "right-arm", 1, (15,)),
        ("humanoid", "right-arm", 2, (14, 15)),
        ("humanoid", "left-leg", 3, (4, 5, 6)),
        ("humanoid", "head", 3, ()),
        ("dragon", "tail", 1, ()),
        ("dragon", "tail", 2, (2,)),
    ],
)
def test_l15_a_dismembered_limb_loses_the_top_of_its_range(body, location, roll, misses):
    ida = Fighter(body=body)
    ida.hit(location, 10, dismembers=True, maim_roll=roll)
    assert ida.at(location).misses == misses


@pytest.mark.parametrize(
    ("kind", "fields", "misses"),
    [
        ("maim", {"roll": 2}, ()),
        ("maim", {"roll": 2, "dismembers": True}, (17, 18)),
        ("maim", {"roll": 2, "dismembers": True, "misses": [16]}, (16,)),
        ("maim", {"roll": 2, "dismembers": True, "misses": []}, ()),
        ("ruling", {"misses": [16, 18]}, (16, 18)),
    ],
)
def test_l15_a_maim_or_ruling_may_list_the_misses(kind, fields, misses):
    ida = Fighter()
    ida.do(kind, location="left-arm", **fields)
    assert ida.at("left-arm").misses == misses


def test_l15_a_lesser_second_dismembering_gives_no_numbers_back():
    ida = Fighter()
    ida.do("maim", location="left-arm", roll=2, dismembers=True)
    ida.do("maim", location="left-arm", roll=1, dismembers=True)
    assert ida.at("left-arm").misses == (17, 18)


@pytest.mark.parametrize(
    ("aim", "hp"), [({"location_roll": 18}, 2), ({"location_roll": 17}, 1), ({"location": "left-arm"}, 1)]
)
def test_l15_a_lost_number_misses_but_a_named_location_never_does(aim, hp):
    ida = Fighter()
    ida.do("maim", location="left-arm", roll=1, dismembers=True)
    ida.do("hit", damage=1, **aim)
    assert ida.hp("left-arm") == hp

"""C5 with `dice: table`: what must be given, and what may wait."""

import pytest

from tests.rules.given import Fighter, Pool, refused


@pytest.mark.parametrize(
    ("game", "kind", "fields", "missing"),
    [
        (Fighter, "hit", {"damage": 3}, "location"),
        (Fighter, "hit", {"location": "head", "damage": "1d6"}, "faces"),
        (Fighter, "treatment", {"location": "head", "method": "healing", "skill": 40}, "roll"),
        (Fighter, "maim", {"location": "head"}, "roll"),
        (Pool, "hit", {"damage": "2d8"}, "faces"),
        (Pool, "treatment", {"aim": "treat"}, "roll"),
    ],
)
def test_c5_what_an_entry_is_must_be_given(game, kind, fields, missing):
    assert refused(game().do, kind, **fields) == [(2, missing)]


@pytest.mark.parametrize(
    ("damage", "fields"), [(4, []), (5, ["endurance_roll", "stun_roll"]), (10, ["endurance_roll"])]
)
def test_c5_only_the_rolls_a_wound_needs_are_pending(damage, fields):
    ida = Fighter()
    hit = ida.do("hit", location="head", damage=damage)
    assert ida.pending == [(hit, field) for field in fields]
    assert sorted(roll.field for roll in ida.campaign.pending()) == fields


def test_c5_a_pending_roll_counts_as_its_least_effect():
    ida = Fighter()
    ida.do("hit", location="head", damage=6)
    assert (ida.conditions, ida.sheet.stunned_turns) == ({"stunned"}, 1)


def test_c5_a_pending_roll_is_listed_until_it_is_filled_in():
    ida = Fighter()
    hit = ida.do("hit", location="head", damage=10)
    ida.first_aid("head")
    ida.advance(days=2)
    assert ida.pending == [(hit, "endurance_roll")]

    ida.amend(hit, endurance_roll="fail")

    assert (ida.pending, ida.death) == ([], ("major-wound", hit, 0))


def test_c5_a_maiming_roll_is_needed_only_at_the_maiming():
    ida = Fighter()
    hit = ida.hit("left-leg", 10, maim_roll=None)
    ida.first_aid("left-leg")
    ida.advance(days=5)
    assert ida.pending == []
    ida.advance(rounds=1)
    assert (ida.pending, ida.at("left-leg").maimed) == ([(hit, "maim_roll")], 1)


def test_c5_exertion_rolls_are_needed_when_their_periods_end_and_listed_once():
    ida = Fighter()
    ida.hit("chest", 6)
    work = ida.do("exertion", days=2)
    ida.advance(hours=23)
    assert ida.pending == []
    ida.advance(hours=25)
    assert (ida.pending, ida.hp("chest")) == ([(work, "rolls")], 3)


def test_c5_an_exertion_whose_period_never_ends_is_never_pending():
    ida = Fighter()
    ida.hit("chest", 2)
    ida.do("exertion")
    ida.heal("chest", 2)
    ida.advance(days=3)
    assert ida.pending == []


def test_c5_missing_healing_dice_show_one_until_filled_in():
    ida = Pool()
    ida.bruise(12)
    rest = ida.rest(5)
    assert (ida.pending, ida.damage) == ([(rest, "faces")], (6, 0))
    ida.amend(rest, faces={"ida": [5, 4]})
    assert (ida.pending, ida.damage) == ([], (3, 0))


@pytest.mark.parametrize(("roll", "wanted", "damage"), [(9, False, (0, 4)), (10, True, (2, 2))])
def test_c5_medicine_needs_its_dice_only_if_it_succeeds(roll, wanted, damage):
    ida = Pool()
    ida.gash(4)
    care = ida.medicine("damage", roll)
    assert (ida.pending, ida.damage) == ([(care, "faces")] * wanted, damage)


def test_c5_spare_rolls_are_kept_for_a_correction_that_needs_them():
    ida = Fighter()
    hit = ida.hit("left-leg", 1, endurance_roll="fail", stun_roll=3)
    ida.amend(hit, damage=5)
    assert (ida.pending, ida.sheet.stunned_turns, ida.at("left-leg").useless) == ([], 3, True)


def test_c5_a_roll_that_a_correction_makes_needless_is_no_longer_pending():
    ida = Fighter()
    hit = ida.do("hit", location="head", damage=6)
    ida.amend(hit, damage=2)
    assert (ida.pending, ida.campaign.pending()) == ([], [])

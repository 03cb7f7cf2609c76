"""L5 and L6: skill rolls, and Endurance against the attack."""

import pytest

from tests.rules.given import Fighter


@pytest.mark.parametrize(
    ("skill", "roll", "succeeds"),
    [
        (40, 40, True),
        (40, 41, False),
        (0, 5, True),
        (0, 6, False),
        (150, 95, True),
        (150, 96, False),
        (100, 100, False),
    ],
)
def test_l5_a_roll_succeeds_at_or_under_the_skill_but_the_ends_are_fixed(skill, roll, succeeds):
    ida = Fighter()
    ida.hit("chest", 3)
    ida.first_aid("chest", skill=skill, roll=roll, restores=1)
    assert ida.hp("chest") == 4 + succeeds


@pytest.mark.parametrize(
    ("endurance", "roll", "attack_skill", "attack_roll", "passes"),
    [
        pytest.param(50, 51, 70, 20, False, id="a failed roll loses"),
        pytest.param(50, 50, 70, 49, True, id="the higher roll wins"),
        pytest.param(50, 30, 70, 31, False, id="the lower roll loses"),
        pytest.param(50, 30, 70, 30, True, id="a tie goes to the victim"),
        pytest.param(50, 30, 20, 60, False, id="the attack succeeds whatever its skill"),
        pytest.param(50, 5, 70, 60, True, id="a critical beats a success"),
        pytest.param(50, 6, 70, 60, False, id="just short of a critical"),
        pytest.param(51, 6, 70, 60, True, id="the critical range rounds up"),
        pytest.param(50, 45, 61, 7, False, id="a success loses to a critical"),
        pytest.param(50, 45, 60, 7, True, id="the attack is just short of a critical"),
        pytest.param(50, 4, 70, 5, False, id="the lower critical loses"),
        pytest.param(50, 5, 70, 4, True, id="the higher critical wins"),
        pytest.param(50, 30, 120, 15, True, id="within the reduced Endurance"),
        pytest.param(50, 31, 120, 15, False, id="over the reduced Endurance"),
        pytest.param(50, 4, 120, 15, False, id="the victim's critical range shrinks"),
        pytest.param(50, 25, 120, 11, True, id="the attacker's critical range shrinks"),
        pytest.param(130, 50, 70, 5, True, id="the victim's excess comes off the attacker"),
        pytest.param(130, 11, 70, 40, False, id="the victim's excess comes off the victim"),
        pytest.param(130, 96, 70, 40, False, id="96 always fails"),
        pytest.param(10, 5, 150, 11, False, id="an automatic success is not a critical"),
        pytest.param(50, 50, None, "none", True, id="unopposed success"),
        pytest.param(50, 51, None, "none", False, id="unopposed failure"),
        pytest.param(50, 45, 140, "none", True, id="unopposed, so no skill comes off"),
        pytest.param(0, "pass", 90, 1, True, id="the table says pass"),
        pytest.param(99, "fail", None, "none", False, id="the table says fail"),
    ],
)
def test_l6_endurance_is_opposed_by_the_attack(endurance, roll, attack_skill, attack_roll, passes):
    ida = Fighter(endurance=endurance)
    ida.hit("left-leg", 10, endurance_roll=roll, attack_skill=attack_skill, attack_roll=attack_roll)
    assert (ida.sheet.alive, ida.pending) == (passes, [])


@pytest.mark.parametrize(
    ("roll", "attack_roll", "pending", "passes"),
    [
        (30, None, ["attack_roll"], True),
        (60, None, [], False),
        ("pass", None, [], True),
        (30, 10, ["attack_skill"], True),
        (30, 1, ["attack_skill"], True),
        (8, 9, ["attack_skill"], False),
        (30, 11, [], True),
        (60, 3, [], False),
        (None, 3, ["endurance_roll"], True),
    ],
)
def test_l6_the_attack_is_pending_only_against_a_number_that_succeeds(roll, attack_roll, pending, passes):
    ida = Fighter()
    hit = ida.hit("left-leg", 10, endurance_roll=roll, attack_roll=attack_roll)
    assert (ida.sheet.alive, ida.pending) == (passes, [(hit, field) for field in pending])


def test_l6_an_attack_skill_over_100_counts_for_nothing_while_its_roll_is_pending():
    ida = Fighter()
    hit = ida.hit("left-leg", 10, endurance_roll=45, attack_skill=140)
    assert (ida.sheet.alive, ida.pending) == (True, [(hit, "attack_roll")])

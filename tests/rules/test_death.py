"""C6, C7, L16, P11: entries with no effect, death and coming back."""

import pytest

from tests.rules.given import DAY, HOUR, Fighter, Pool


@pytest.mark.parametrize(
    ("game", "kind", "fields"),
    [
        (Fighter, "hit", {"location": "head", "damage": 9}),
        (Fighter, "heal", {"location": "head", "hp": 1}),
        (Fighter, "maim", {"location": "head", "roll": 2}),
        (Fighter, "exertion", {}),
        (Fighter, "kill", {}),
        (Pool, "hit", {"damage": "1d8", "faces": [8]}),
        (Pool, "pick-up", {}),
        (Pool, "treatment", {"aim": "damage", "roll": 30}),
    ],
)
def test_c6_an_entry_on_the_dead_is_stored_with_no_effect(game, kind, fields):
    ida = game()
    ida.do("kill")
    before = ida.sheet
    assert ida.do(kind, **fields) == 3
    assert ida.had_no_effect
    assert ida.last["events"][0]["why"]
    assert ida.sheet == before


@pytest.mark.parametrize(
    ("game", "kind", "fields"),
    [
        (Fighter, "treatment", {"location": "head", "method": "healing", "skill": 50, "roll": 9}),
        (Fighter, "revive", {}),
        (Pool, "heal", {"hp": 2}),
        (Pool, "pick-up", {}),
        (Pool, "treatment", {"aim": "treat", "roll": 30}),
    ],
)
def test_c6_care_for_the_sound_has_no_effect(game, kind, fields):
    ida = game()
    ida.do(kind, **fields)
    assert ida.had_no_effect


def test_c6_a_hit_on_the_dead_takes_effect_once_the_death_is_undone():
    ida = Fighter()
    poison = ida.do("kill")
    ida.hit("chest", 3)
    ida.void(poison)
    assert ida.hurt == {"chest": 4}


def test_c7_the_dead_do_not_heal_and_nothing_falls_due():
    ida = Fighter()
    ida.hit("chest", 8, stun_roll=3)
    ida.hit("left-leg", 10)
    ida.advance(rounds=1)
    poison = ida.do("kill")
    ida.advance(months=3)
    assert (ida.death, ida.conditions, ida.deadlines) == (("killed", poison, 5), {"dead"}, [])
    assert (ida.hurt, ida.at("left-leg").maimed) == ({"chest": -1, "left-leg": -5}, 0)


def test_c7_the_dead_gain_nothing_from_rest_and_their_wounds_stand_still():
    ida = Pool()
    ida.wound(9)
    ida.do("kill")
    ida.rest(8, 8, days=2)
    assert (ida.sheet.health, ida.scars, ida.pending) == (9, [], [])


def test_c7_a_killing_hit_leaves_its_wound_scar_and_maiming():
    ida = Fighter()
    hit = ida.hit("left-arm", 9, endurance_roll="fail", dismembers=True, maim_roll=3)
    arm = ida.at("left-arm")
    assert (ida.sheet.alive, ida.scars, arm.hp, arm.maimed) == (False, [hit], -5, 3)


def test_c7_a_killing_hit_on_a_pool_leaves_its_wound_and_scar():
    ida = Pool()
    hit = ida.do("hit", damage="1d20", faces=[20])
    assert (ida.death, ida.wounds, ida.scars) == (("aggravated", hit, 0), [("fatal", "open")], [hit])


def test_c7_scars_outlast_healing_and_death():
    ida = Fighter()
    hit = ida.hit("head", 5, scar="A notched ear")
    ida.heal("head", 5)
    ida.do("kill")
    ida.do("revive")
    assert [(scar.entry, scar.location, scar.text) for scar in ida.sheet.scars] == [(hit, "head", "A notched ear")]


def test_l16_revive_ends_bleeding_stun_and_unconsciousness_but_keeps_the_wounds():
    ida = Fighter()
    ida.hit("head", 6, endurance_roll="fail", stun_roll=3)
    ida.hit("left-arm", 8)
    ida.do("kill")
    ida.do("revive")
    assert ida.conditions == {"incapacitated", "out-of-fight", "prone"}
    assert (ida.hurt, ida.at("left-arm").needs_surgery) == ({"head": -1, "left-arm": -4}, True)


def test_l16_healing_periods_start_afresh_and_earlier_exertion_is_over():
    ida = Fighter()
    ida.hit("chest", 6)
    ida.do("exertion", days=3, rolls=[3, 3, 3])
    ida.advance(hours=20)
    ida.do("kill")
    ida.do("revive")
    ida.advance(hours=23)
    assert ida.hp("chest") == 1
    ida.advance(hours=25)
    assert ida.hp("chest") == 5


def test_l16_the_maiming_clock_restarts_with_the_old_roll():
    ida = Fighter()
    ida.hit("left-leg", 10, maim_roll=2)
    ida.advance(days=9)
    ida.do("revive")
    assert ida.deadlines == [("maiming", 14 * DAY)]
    ida.advance(days=6)
    assert ida.at("left-leg").maimed == 2


def test_l16_surgery_is_late_or_not_by_the_restarted_clock():
    ida = Fighter()
    ida.hit("left-leg", 10)
    ida.advance(days=9)
    ida.do("revive")
    ida.surgery("left-leg", skill=20)
    assert ida.at("left-leg").maimed == 0


def test_l16_the_wound_that_killed_outright_still_needs_surgery():
    ida = Fighter()
    ida.hit("chest", 14, endurance_roll="fail")
    ida.advance(days=1)
    ida.do("revive")
    assert (ida.at("chest").needs_surgery, ida.deadlines) == (True, [("maiming", 6 * DAY)])


def test_l16_a_limb_already_lost_starts_no_maiming_clock():
    ida = Fighter()
    ida.hit("left-arm", 8, dismembers=True)
    ida.advance(days=1)
    ida.do("revive")
    assert (ida.at("left-arm").needs_surgery, ida.deadlines) == (True, [])


@pytest.mark.parametrize(
    ("superficial", "aggravated", "left"), [(15, 8, (11, 8)), (3, 25, (0, 19)), (0, 20, (0, 19)), (4, 2, (4, 2))]
)
def test_p11_revive_removes_superficial_damage_first_until_health_is_one(superficial, aggravated, left):
    ida = Pool()
    ida.bruise(superficial)
    ida.gash(aggravated)
    ida.do("kill")
    ida.do("revive")
    ida.advance(minutes=1)
    assert (ida.death, ida.damage) == (None, left)


def test_p11_open_major_and_fatal_wounds_are_stabilised():
    ida = Pool()
    for health in (15, 9, 4):
        ida.wound(health)
    ida.advance(hours=2)
    ida.do("revive")
    assert (ida.wounds, ida.deadlines) == ([("minor", "open"), ("major", "stabilised"), ("fatal", "stabilised")], [])


def test_p11_a_healing_wound_starts_its_time_afresh():
    ida = Pool()
    ida.wound(15)
    ida.medicine("treat", 10)
    ida.advance(hours=20)
    ida.do("kill")
    ida.do("revive")
    ida.advance(hours=23)
    assert ida.wounds == [("minor", "healing")]
    ida.advance(hours=1)
    assert (ida.wounds, ida.campaign.overview().time) == ([("minor", "healed")], 44 * HOUR)

"""House rules, set at creation or changed in play (C8), and L17."""

import pytest

from tests.rules.given import BY_LOCATION, DAY, HOUR, MINUTE, Fighter, Pool, refused


def test_c1_month_days_sets_the_month_of_the_clock_and_of_healing():
    ida = Fighter(house_rules={"month_days": 10})
    ida.hit("chest", 20)
    ida.surgery("chest")
    ida.advance(months=2)
    assert (ida.campaign.overview().time, ida.hp("chest")) == (20 * DAY, -9)


def test_c8_a_new_month_leaves_a_running_period_its_time():
    ida = Fighter()
    ida.hit("chest", 20)
    ida.surgery("chest")
    ida.record("rules", set={"month_days": 10})
    ida.advance(days=29)
    assert ida.hp("chest") == -13
    ida.advance(days=11)
    assert ida.hp("chest") == -9


def test_x2_correcting_a_change_of_month_moves_everything_after_it():
    ida = Fighter()
    ida.advance(months=1)
    rules = ida.record("rules", set={"month_days": 10})
    ida.hit("chest", 30)
    ida.surgery("chest")
    ida.advance(months=1, days=20)

    ida.amend(rules, set={"month_days": 5})
    assert (ida.campaign.overview().time, ida.hp("chest")) == (55 * DAY, -13)
    ida.void(rules)
    assert (ida.campaign.overview().time, ida.hp("chest")) == (80 * DAY, -21)


def test_x2_a_forgotten_change_of_month_redates_a_death():
    ida = Pool()
    voyage = ida.advance(months=2)
    poison = ida.do("kill")
    ida.insert(voyage, "rules", set={"month_days": 28})
    assert ida.death == ("killed", poison, 56 * DAY)


def test_c8_new_maim_days_apply_only_to_later_wounds():
    ida = Fighter(house_rules={"maim_days": 2})
    ida.hit("left-leg", 10)
    ida.record("rules", set={"maim_days": 9})
    ida.hit("right-leg", 10)
    assert ida.deadlines[2:] == [("maiming", 2 * DAY), ("maiming", 9 * DAY)]


def test_c8_a_rules_entry_keeps_the_house_rules_it_does_not_name():
    ida = Fighter(house_rules=BY_LOCATION)
    ida.record("rules", set={"maim_days": 1})
    ida.hit("left-leg", 10, endurance_roll="fail")
    assert ida.deadlines == [("blood-loss", 10 * MINUTE), ("maiming", DAY)]


def test_c8_gentler_rules_do_not_raise_the_dead():
    ida = Fighter()
    hit = ida.hit("left-leg", 10, endurance_roll="fail")
    ida.record("rules", set=BY_LOCATION)
    assert ida.death == ("major-wound", hit, 0)


def test_p9_house_rules_change_only_the_wound_terms_they_name():
    ida = Pool(house_rules={"wounds": {"fatal": {"worsens_after": {"hours": 3}}}})
    ida.wound(4)
    ida.record("rules", set={"wounds": {"fatal": {"dc": 25}}})
    ida.wound(2)
    assert ida.deadlines == [("fatal-wound", 3 * HOUR)] * 2
    assert ida.sheet.wounds[1].dc == 25


def test_p9_a_new_duration_replaces_the_old_one_whole():
    ida = Pool(house_rules={"wounds": {"fatal": {"worsens_after": {"minutes": 10}}}})
    ida.wound(4)
    assert ida.deadlines == [("fatal-wound", 10 * MINUTE)]


@pytest.mark.parametrize(
    ("game", "rule", "value"),
    [(Fighter, "month_days", 0), (Fighter, "major_wounds", "gentle"), (Fighter, "wounds", {}), (Pool, "maim_days", 3)],
)
def test_c6_an_impossible_house_rule_is_refused(game, rule, value):
    assert refused(game, house_rules={rule: value}) == [(None, f"house_rules.{rule}")]
    assert refused(game().record, "rules", set={rule: value}) == [(2, f"set.{rule}")]


@pytest.mark.parametrize(("roll", "unconscious"), [("pass", False), ("fail", True)])
def test_l17_a_major_wound_to_a_limb_bleeds_slowly_and_does_not_kill_outright(roll, unconscious):
    ida = Fighter(house_rules=BY_LOCATION)
    hit = ida.hit("left-arm", 8, endurance_roll=roll)
    ida.advance(minutes=10)
    assert (ida.death, "unconscious" in ida.conditions) == (None, unconscious)
    ida.advance(rounds=1)
    assert ida.death == ("blood-loss", hit, 10 * MINUTE)


@pytest.mark.parametrize(("location", "roll"), [("left-arm", "fail"), ("abdomen", "pass")])
def test_l17_the_victim_wakes_only_when_that_location_is_tended(location, roll):
    ida = Fighter(house_rules=BY_LOCATION)
    ida.hit("head", 1)
    ida.hit(location, 12, endurance_roll=roll)
    ida.heal("head", 1)
    ida.first_aid(location, roll="fail")
    assert "unconscious" in ida.conditions
    ida.first_aid(location)
    assert ida.conditions == {"incapacitated", "prone"}


@pytest.mark.parametrize(("roll", "cause", "time"), [("pass", "blood-loss", 20), ("fail", "major-wound", 0)])
def test_l17_a_vital_location_stays_deadly(roll, cause, time):
    ida = Fighter(house_rules=BY_LOCATION)
    hit = ida.hit("head", 10, endurance_roll=roll)
    ida.advance(minutes=1)
    assert ida.death == (cause, hit, time)


def test_l17_revive_wakes_the_victim():
    ida = Fighter(house_rules=BY_LOCATION)
    ida.hit("head", 10)
    ida.advance(minutes=1)
    ida.do("revive")
    assert ida.conditions == {"incapacitated", "prone"}


def test_c6_a_rules_entry_that_sets_nothing_is_refused():
    [(entry, field)] = refused(Fighter().record, "rules", set={"month_days": None})
    assert (entry, field.split(".")[0]) == (2, "set")


def test_c8_a_wound_treated_after_a_change_of_month_heals_in_the_new_month():
    ida = Pool()
    ida.wound(4)
    ida.record("rules", set={"month_days": 10})
    ida.medicine("treat", 22, knowledge="deep")
    ida.advance(months=1)
    assert ida.wounds == [("fatal", "healed")]

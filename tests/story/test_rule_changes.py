"""X7, on two campaigns that release 0.1.0 wrote. Ana is entry 1 of each.

severed: 2 a note on her; 3 her left arm is dismembered with a 1; 4 it is healed. Before R1, she could use it again.
woken: 2 a blow to the head knocks her out; 3 First Aid restores 1. Before R2, that put her back in the fight.
"""

import pytest

from scarbook.domain.errors import RulesChanged
from scarbook.store import Scarbook
from tests.support.entries import amend, hit, rounds, void
from tests.support.released import written_before_rule_changes


@pytest.fixture
def old(tmp_path):
    with Scarbook(written_before_rule_changes(tmp_path / "old.db")) as book:
        yield book


def arm_is_useless(campaign, **when):
    return next(at.useless for at in campaign.sheet("ana", **when).locations if at.id == "left-arm")


def out_of_fight(campaign):
    return "out-of-fight" in campaign.sheet("ana").conditions


def test_stored_events_stand_and_verify_only_reports_the_change(old):
    assert not arm_is_useless(old.campaign("severed"))
    assert not out_of_fight(old.campaign("woken"))
    assert old.verify("severed") == old.verify("woken") == []
    for id in ("severed", "woken"):
        [change] = old.rule_changes(id)
        assert "entry 3" in change


@pytest.mark.parametrize(
    "correction",
    [amend(3, note="An axe"), amend(1, endurance=60), {"kind": "insert", "before": 3, "entry": hit(1, "head")}],
)
def test_r1_is_shown_and_asked_before_a_correction_brings_it_in(old, correction):
    campaign = old.campaign("severed")
    with pytest.raises(RulesChanged) as refusal:
        campaign.record(correction)
    assert [fault.entry for fault in refusal.value.faults if not fault.unrecorded] == [3]
    assert "Ana" in refusal.value.faults[1].cause
    assert (campaign.overview().version, arm_is_useless(campaign)) == (4, False)
    campaign.record(correction, accept_rule_changes=True)
    assert arm_is_useless(campaign)
    assert not arm_is_useless(campaign, known_at=4)
    assert old.verify("severed") == old.rule_changes("severed") == []


def test_r2_is_shown_and_asked_and_only_once(old):
    campaign = old.campaign("woken")
    with pytest.raises(RulesChanged, match="entry 3: Ana"):
        campaign.record(amend(2, stun_roll=2), dry_run=True)
    assert not out_of_fight(campaign)
    campaign.record(amend(2, stun_roll=2), accept_rule_changes=True)
    assert out_of_fight(campaign)
    campaign.record(amend(2, stun_roll=3))


def test_a_correction_that_does_not_reach_the_old_outcome_leaves_it_alone(old):
    campaign = old.campaign("severed")
    campaign.record([amend(2, text="Ana scouts the ford"), hit(1, "head"), rounds(1), amend(6, damage=2), void(7)])
    assert not arm_is_useless(campaign)


@pytest.mark.parametrize("correction", [void(3), amend(3, damage=1)])
def test_a_correction_that_takes_the_old_outcome_away_is_not_asked_about(old, correction):
    old.campaign("severed").record(correction)
    assert old.campaign("severed").sheet("ana").scars == ()


def test_redo_does_not_slip_the_new_rule_in(old):
    campaign = old.campaign("severed")
    campaign.record(void(3))
    with pytest.raises(RulesChanged):
        campaign.record(void(5))
    with pytest.raises(RulesChanged):
        old.campaign("woken").record([void(3), void(4)])

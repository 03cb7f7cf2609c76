import pytest

from scarbook.conformance import check_death_reports
from scarbook.domain.errors import NotFound
from scarbook.domain.rulesets import RULESETS
from scarbook.projections.audit.markdown import death_markdown
from tests.support import chance
from tests.support.entries import ANA, KESH, amend, hit, pool_hit, rounds, void
from tests.support.playing import given

AID = {"kind": "treatment", "character": "ana", "location": "chest", "method": "first-aid", "skill": 45, "by": "Bo"}
# 7 - 4 - 10 is -7 of 7: just Major. She bleeds for 6 rounds from round 2.
BLEEDING = [
    ANA,
    {"kind": "fight", "title": "The Ford"},
    hit(4),
    hit(2, "head"),
    rounds(1),
    hit(10, attack_roll=31, endurance_roll=44, by="a troll", weapon="club"),
    rounds(2),
    AID | {"roll": 71},
    rounds(4),
    rounds(1),
]


def test_the_chain_holds_what_contributed_and_nothing_else():
    report = given(*BLEEDING).death("ana")
    assert (
        report.text == "Ana bled to death in round 8 of \"The Ford\", from a troll's club, after Bo's first aid failed."
    )
    assert [(link.round, link.entry) for link in report.chain] == [(1, 3), (2, 6), (4, 8)]
    assert (report.cause, report.entry, report.time) == ("blood-loss", 6, 35)
    assert report.chain[-1].text == "Chest: Bo's First Aid failed: 71 against 45."


def test_a_wound_that_had_healed_is_not_in_the_chain():
    report = given(ANA, hit(2), {"kind": "rest", "days": 1}, hit(14, endurance_roll="fail")).death("ana")
    assert [link.entry for link in report.chain] == [4]


def test_each_save_is_the_smallest_of_its_kind_and_reading_them_writes_nothing():
    campaign = given(*BLEEDING)
    texts = [save.text for save in campaign.death("ana").saves]
    assert {"a Luck Point on #6", "1 less damage on #6", "45 or under on #8", "first aid by round 8"} <= set(texts)
    assert campaign.overview().version == len(BLEEDING)


def test_a_save_that_only_trades_one_death_for_another_brings_the_help_it_needs():
    report = given(ANA, hit(20, endurance_roll="fail"), rounds(9)).death("ana")
    texts = [save.text for save in report.saves]
    assert "passing Endurance on #2, and first aid before #3" in texts
    assert "7 less damage on #2" in texts  # 13 leaves -6 of 7


def test_it_tells_who_corrected_what_and_whether_they_lived_as_first_typed():
    campaign = given(ANA, hit(3), hit(1, "head"), amend(3, damage=2), amend(2, damage=14) | {"note": "misread"})
    campaign.record(amend(2, endurance_roll="fail"))  # filling in a pending roll is no correction
    report = campaign.death("ana")
    assert [(c.number, c.author, c.note) for c in report.corrections] == [(5, "owner", "misread")]
    assert report.lived_as_first_typed is True


def test_a_voided_treatment_is_a_correction_that_touched_the_chain():
    report = given(ANA, hit(14, endurance_roll="pass"), AID | {"roll": 5}, rounds(9), void(3)).death("ana")
    assert ([c.number for c in report.corrections], report.lived_as_first_typed) == ([5], True)


def test_missing_rolls_are_listed():
    assert [(p.entry, p.field) for p in given(ANA, hit(14), rounds(7)).death("ana").pending] == [(2, "endurance_roll")]


def test_deaths_before_a_revive_stay_readable():
    again = {"kind": "revive", "character": "ana"}
    campaign = given(ANA, hit(14, endurance_roll="fail"), again, {"kind": "kill", "character": "ana"}, again)
    assert [(death.cause, death.entry) for death in campaign.death("ana").deaths] == [("major-wound", 2), ("killed", 4)]
    assert (campaign.death("ana").cause, campaign.death("ana", entry=2).cause) == ("killed", "major-wound")
    assert campaign.death("ana").saves[0].entries == [void(4)]


def test_the_living_have_no_report_but_their_scars_can_be_traced():
    campaign = given(ANA, hit(4), hit(1, "head"), hit(4))
    with pytest.raises(NotFound):
        campaign.death("ana")
    assert [link.entry for link in campaign.trace("ana", campaign.sheet("ana").scars[0].entry).chain] == [2, 4]


@pytest.mark.parametrize(
    ("story", "cause", "chain", "save"),
    [
        ([pool_hit("2d6", [5, 5]), pool_hit("2d6", [5, 5]), rounds(2)], "down", [2, 3], "a pick-up before #4"),
        (
            [pool_hit("1d4", [2]), pool_hit(9, flavour="aggravated"), pool_hit(11, flavour="aggravated")],
            "aggravated",
            [3, 4],
            "1 less damage on #4",
        ),
        ([pool_hit("1d6+10", [6]), {"kind": "advance", "hours": 2}], "fatal-wound", [2], "1 less damage on #2"),
    ],
)
def test_every_cause_in_the_health_pool_is_explained(story, cause, chain, save):
    report = given(KESH, *story, ruleset="health-pool").death("kesh")
    assert (report.cause, [link.entry for link in report.chain]) == (cause, chain)
    assert save in [found.text for found in report.saves]


def test_users_text_stays_text_in_markdown():
    text = death_markdown(given(ANA | {"name": "<b>*A*\n# x"}, hit(14, endurance_roll="fail")).death("ana"))
    assert text.startswith(r"## \<b\>\*A\* \# x died")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_save_leaves_them_alive_and_the_chain_holds_every_entry_that_the_death_needed(ruleset):
    reports = [report for seed in range(30) for report in check_death_reports(chance.PLAYS[ruleset], seed)]
    assert len(reports) > 20
    assert all(1 <= len(report.saves) <= 10 for report in reports)
    with_a_real_save = [report for report in reports if report.saves[0].entries[0]["kind"] != "void"]
    assert len(with_a_real_save) / len(reports) >= 0.9

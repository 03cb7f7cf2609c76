"""A death report's claims hold when they are put to the real store."""

from random import Random

from scarbook.conformance.random_play import CHARACTERS, RandomPlay, record_if_allowed
from scarbook.conformance.violation import Violation
from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.projections.audit.report import DeathReport
from scarbook.store import Campaign, Scarbook

# Voiding these would prevent many a death, but nobody would call them its cause.
_BACKGROUND = ("character", "advance", "rest", "session")


def check_death_reports(play: RandomPlay, seed: int) -> list[DeathReport]:
    """Gives the reports that it checked, so that a test can see that there were some."""
    play.check_readable()
    dice = Random(seed)
    with Scarbook() as book:
        campaign = book.create({"id": "deadly", "ruleset": play.ruleset})
        campaign.record([play.join(dice, id) for id in CHARACTERS])
        for entry in (play.entry(dice) for _ in range(60)):
            if entry["kind"] not in ("kill", "revive"):
                record_if_allowed(campaign, entry)
        reports = [campaign.death(sheet.id) for sheet in campaign.sheets() if not sheet.alive]
        for report in reports:
            _check_saves(campaign, report)
            _check_chain(campaign, report)
        return reports


def _check_saves(campaign: Campaign, report: DeathReport) -> None:
    for save in report.saves:
        if not _lives(campaign, report, save.entries):
            raise Violation(f"{report.character} is dead even with {save.text}")
        for other in report.saves:
            if other is not save and all(entry in save.entries for entry in other.entries):
                raise Violation(f"{save.text!r} contains {other.text!r}")
    for delay in report.delays:
        if _lives(campaign, report, delay.entries):
            raise Violation(f"{delay.text!r} is listed as a delay, but {report.character} lives")


def _check_chain(campaign: Campaign, report: DeathReport) -> None:
    linked = {link.entry for link in report.chain}
    for number, logged in enumerate(campaign.log(limit=1000), 1):
        if number in linked or logged["kind"] in _BACKGROUND:
            continue
        try:
            lives = _lives(campaign, report, [{"kind": "void", "target": number}])
        except Malformed, Conflict:
            continue
        if lives:
            raise Violation(f"{report.character} lives without #{number}, which is not in the chain {sorted(linked)}")


def _lives(campaign: Campaign, report: DeathReport, corrections: list[Fields]) -> bool:
    changed = campaign.record(corrections, dry_run=True).characters
    return any(sheet.alive for sheet in changed if sheet.id == report.character)

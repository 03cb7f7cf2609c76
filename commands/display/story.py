"""The clock, the log, pending rolls and reports."""

from collections.abc import Iterator, Sequence

from scarbook.commands.display.columns import columns
from scarbook.commands.rolls import words_for
from scarbook.projections.audit.report import DeathReport, Trace
from scarbook.projections.description.models import RulesetDescription
from scarbook.projections.log import LogEntry
from scarbook.projections.overview import Overview
from scarbook.projections.party import Fitness
from scarbook.projections.sheets.queries import WantedRoll


def clock(campaign: Overview) -> str:
    title = f" of {campaign.fight.title}" if campaign.fight and campaign.fight.title else ""
    return f"{campaign.name}: {campaign.date}" + (f", round {campaign.round}{title}" if campaign.round else "")


def party(members: Sequence[Fitness]) -> list[str]:
    rows = [(member.name, ", ".join([*member.hurts, *member.conditions]), member.text) for member in members]
    return columns(rows) or ["The party has nobody in it."]


def log(entries: Sequence[LogEntry]) -> Iterator[str]:
    for entry in entries:
        now = entry["now"] if "now" in entry and entry["kind"] != "insert" else None
        mark = "(void) " if entry["void"] else "(as corrected) " if now else ""
        yield f"#{entry['number']} {mark}{now['text'] if now else entry['text']}"


def pending(ruleset: RulesetDescription, rolls: Sequence[WantedRoll]) -> list[str]:
    lines = []
    for roll in rolls:
        described = ruleset.rolls.get(roll.field)
        meanwhile = f"; counts as {described.counts_as}" if described else ""
        lines.append(f"#{roll.entry} {roll.name}: {roll.field} ({answers(ruleset, roll)}), {roll.why}{meanwhile}")
    return lines or ["No roll is pending."]


def answers(ruleset: RulesetDescription, roll: WantedRoll) -> str:
    """Such as `1d100, pass, fail, luck`."""
    words = words_for(ruleset, roll)
    return ", ".join([roll.die, *words] if roll.die else words or ["a number"])


def report(found: Trace) -> Iterator[str]:
    yield found.text
    for link in found.chain:
        yield f"{f'R{link.round} ' if link.round else ''}#{link.entry}  {link.text}"
    if isinstance(found, DeathReport):
        yield from found.summary
    else:
        yield from (f"#{change.number} by {change.author}: {change.text}" for change in found.corrections)

"""A death report's sentences."""

from scarbook.domain.model.character import Character, Pending
from scarbook.domain.story.records import Outcome
from scarbook.projections.audit.corrections import ChainCorrection
from scarbook.projections.audit.saves import Prospects
from scarbook.projections.audit.what_if import Fatality
from scarbook.projections.reader import Reader
from scarbook.projections.wording import entries
from scarbook.projections.wording.phrases import at_most, field_words, sentence, spaced, whose
from scarbook.projections.wording.telling import has_failed


def headline(reader: Reader, character: Character, death: Fatality, source: Outcome, chain: list[Outcome]) -> str:
    """Such as `Ana bled to death in round 8 of "The Ford", from a troll's club, after Bo's treatment failed.`"""
    fight = reader.fight_before(death.outcome.position)
    round = fight.round_at(death.time) if fight else None
    title = f'"{fight.title}"' if fight and fight.title else "the fight"
    when = f"in round {round} of {title}" if round else f"on {reader.settings.almanac.shown(death.time)}"
    how, dealt_by = reader.how_they_died(death.event, death.outcome.story_entry)
    care = _failed_care(reader, [link for link in chain if link.position > source.position])
    return f"{reader.name(character, death.outcome.position)} {how} {when}{dealt_by}{care}."


def _failed_care(reader: Reader, links: list[Outcome]) -> str:
    for link in reversed(links):
        if has_failed(link.events) and reader.audience.reads(link.story_entry.number):
            fields = reader.audience.fields(link.story_entry)
            by, care = fields.get("by"), spaced(fields.get("method", "treatment"))
            return f", after {whose(by and reader.label(by, link.story_entry), care)} failed"
    return ""


def link_text(reader: Reader, outcome: Outcome, source: Outcome) -> str:
    entry, audience = outcome.story_entry, reader.audience
    if not audience.reads_outcome(outcome) or (entry.track == "rules" and not audience.sees_all):
        return "Something only the GM knows."
    if entry.track == "rules":
        return entries.headline(entry.fields, 0)
    before = reader.work().character_before(outcome.character, outcome.position)
    note = entry.fields.get("note") if audience.sees_all and entry.kind != "kill" else None  # a kill tells its own
    dealer = reader.dealt_by(entry) if entry.kind == "hit" else ""
    parts = (
        at_most(entries.sentences(reader.clauses(outcome, dice=True))),
        f"{sentence(dealer.lstrip(', '))}." if dealer and dealer != reader.dealt_by(source.story_entry) else "",
        reader.view.rolled(entry.fields),
        reader.view.causes.remark(outcome, before) if before else "",
        f"Note: {note}" if note else "",
    )
    return " ".join(part for part in parts if part)


def summary(
    name: str, corrections: list[ChainCorrection], lived: bool | None, pending: list[Pending], prospects: Prospects
) -> list[str]:
    corrected = " ".join(map(_correction, corrections)) or "nothing."
    first_typed = "" if lived is None else f" As first typed, {name} {'lived' if lived else 'died too'}."
    missing = ", ".join(f"{field_words(roll.field)} of #{roll.entry}" for roll in pending) or "none"
    lines = [f"Corrected: {corrected}{first_typed} Rolls missing: {missing}."]
    if prospects.saves:
        lines.append(f"{name} would have lived with: {'; '.join(save.text for save in prospects.saves)}.")
    if prospects.delays:
        lines.append(f"{name} would have lasted longer with: {'; '.join(delay.text for delay in prospects.delays)}.")
    return lines


def _correction(correction: ChainCorrection) -> str:
    why = f" ({correction.note})" if correction.note else ""
    return f"#{correction.number} by {correction.author} on {correction.recorded_at[:10]}{why}: {correction.text}"

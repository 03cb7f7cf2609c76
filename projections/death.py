"""Why a character died, or bears a scar: the chain of entries, and the corrections that touched it."""

from itertools import takewhile

from msgspec import Struct

from scarbook.domain.character import Death, Pending
from scarbook.domain.errors import NotFound, quoted
from scarbook.domain.events import Died
from scarbook.domain.story import BEGINNING, Logged, Position, Step, fold_back
from scarbook.projections.phrases import at_most
from scarbook.projections.reader import Reader
from scarbook.projections.saves import WhatIf
from scarbook.projections.timeline import dealt_by
from scarbook.projections.view import Save
from scarbook.projections.words import clauses, correction_headline, sentences


class Link(Struct, frozen=True):
    entry: int
    time: int
    round: int | None
    text: str


class Touch(Struct, frozen=True):
    """A correction that touched the chain."""

    number: int
    target: int
    """The story entry it comes down to."""
    author: str
    recorded_at: str
    note: str | None
    text: str


class Trace(Struct, frozen=True, kw_only=True):
    character: str
    entry: int
    text: str
    chain: list[Link]
    corrections: list[Touch]
    pending: list[Pending]
    """Rolls of the chain that nobody has made."""


class DeathReport(Trace, frozen=True, kw_only=True):
    cause: str
    time: int
    date: str
    lived_as_first_typed: bool | None
    """Whether undoing `corrections` would prevent this death; none if there are none, or they cannot be undone."""
    saves: list[Save]
    summary: list[str]
    """The corrections, missing rolls and saves in sentences."""
    deaths: list[Death]
    """Every death of this character. Ask for an earlier one by its `entry`."""


def death_report(reader: Reader, id: str, entry: int | None = None) -> DeathReport:
    character = reader.character(id, numbers=True)
    deaths = [(step, _death_in(step)) for step in reader.shelf.deaths(id)]
    if not (matching := [(step, death) for step, death in deaths if entry in (None, death.entry)]):
        raise NotFound(f"{quoted(id)} has not died" + (f" of entry {entry}" if entry else ""), "character")
    fatal, death = matching[-1]
    source = _step(reader, id, death.entry)
    between = takewhile(lambda step: step.position < fatal.position, reader.shelf.steps(id, source.position))
    later = [
        step
        for step in between
        if step.position > source.position and reader.view.later_cause(step, source, death.cause)
    ]
    chain = [*([] if death.cause == "killed" else _earlier_causes(reader, source)), source, *later]
    corrections = _corrections(reader, [*chain, fatal])
    what_if, name = WhatIf(reader, fatal), reader.name(character)
    lived = what_if.lives_without(corrections) if all(_may_read(reader, c) for c in corrections) else None
    saves = what_if.saves([step for step in reversed(chain) if reader.audience.reads(step.beat.number)], source)
    fight, date = reader.fight_before(fatal.position), reader.settings.almanac.shown(death.time)
    round = fight.round_at(death.time) if fight else None
    title = f'"{fight.title}"' if fight and fight.title else "the fight"
    when = f"in round {round} of {title}" if round else f"on {date}"
    touches, pending = _touches(reader, corrections), _pending(character.pending, chain)
    return DeathReport(
        character=id,
        entry=death.entry,
        text=f"{name} {reader.view.deaths.get(death.cause, 'was killed')} {when}{dealt_by(reader, source.beat)}.",
        chain=[_link(reader, step) for step in chain],
        corrections=touches,
        pending=pending,
        cause=death.cause,
        time=death.time,
        date=date,
        lived_as_first_typed=lived,
        saves=saves,
        summary=_summary(name, touches, lived, pending, saves),
        deaths=[death for _, death in deaths],
    )


def trace(reader: Reader, id: str, entry: int) -> Trace:
    """A scar or a wound carries the `entry` to ask for."""
    character, source = reader.character(id, numbers=True), _step(reader, id, entry)
    chain, date = [*_earlier_causes(reader, source), source], reader.settings.almanac.shown(source.beat.time)
    return Trace(
        character=id,
        entry=entry,
        text=f"What befell {reader.name(character)} on {date}{dealt_by(reader, source.beat)}.",
        chain=[_link(reader, step) for step in chain],
        corrections=_touches(reader, _corrections(reader, chain)),
        pending=_pending(character.pending, chain),
    )


def _death_in(step: Step) -> Death:
    died = next(event for event in step.events if isinstance(event, Died))
    return Death(died.cause, died.source, step.beat.time + died.offset)


def _step(reader: Reader, id: str, entry: int) -> Step:
    if 1 <= entry <= reader.shelf.version:
        for step in reader.shelf.steps_at([reader.shelf.logged(entry).position]):
            if step.character == id and step.beat.number == entry:
                return step
    raise NotFound(f"entry {entry} did nothing to {quoted(id)}", "entry")


def _earlier_causes(reader: Reader, source: Step) -> list[Step]:
    shelf, id = reader.shelf, source.character
    if not (before := fold_back(shelf.steps(id, source.position, backwards=True))[0]):
        return []
    marked = takewhile(lambda step: step.position < source.position, shelf.all_steps(BEGINNING, id, highlights=True))
    causes = reader.view.earlier_causes(before, source, shelf.steps(id, source.position, backwards=True), marked)
    return [step for _, step in sorted({step.position: step for step in causes}.items())]


def _link(reader: Reader, step: Step) -> Link:
    beat, fight = step.beat, reader.fight_before(step.position)
    if reader.audience.reads(beat.number):
        text = at_most(sentences(clauses(reader.view, reader.events(step), dice=True)))
        text = f"{text} {reader.view.rolled(beat.entry)}".rstrip()
    else:
        text = "Something only the GM knows."
    return Link(beat.number, beat.time, fight.round_at(beat.time) if fight else None, text)


def _corrections(reader: Reader, steps: list[Step]) -> list[Logged]:
    """Those made to these entries, and those that changed what these entries did."""
    shelf, id = reader.shelf, steps[0].character
    positions: set[Position] = {step.position for step in steps}
    entries = {step.beat.number for step in steps}
    nearby = shelf.corrections_between(min(positions), max(positions))
    restating = [shelf.logged(step.recorded_by) for step in steps if step.recorded_by != step.beat.number]

    def touches(correction: Logged) -> bool:
        first, digests = correction.wrote.get(id, (1, []))
        written = shelf.stream(id, first - 1, first - 1 + len(digests)) if digests else []
        return correction.position in positions or any(recorded.entry in entries for recorded in written)

    candidates = {correction.number: correction for correction in (*nearby, *restating) if not correction.fills}
    return [correction for _, correction in sorted(candidates.items()) if touches(correction)]


def _may_read(reader: Reader, correction: Logged) -> bool:
    return reader.audience.sees_all or (reader.audience.reads(correction.root) and not correction.entry.get("secret"))


def _touches(reader: Reader, corrections: list[Logged]) -> list[Touch]:
    touches, text = [], reader.audience.text
    for correction in corrections:
        if _may_read(reader, correction):
            note = correction.entry.get("note")
            # What an amendment set may be another character's numbers, which are the GM's.
            headline = correction_headline(correction.entry, fills=False)
            words = headline if reader.audience.sees_all else f"#{correction.root} was corrected."
            touches.append(
                Touch(
                    correction.number,
                    correction.root,
                    text(correction.author),
                    correction.recorded_at,
                    note and text(note),
                    words,
                )
            )
    return touches


def _pending(pending: tuple[Pending, ...], chain: list[Step]) -> list[Pending]:
    entries = {step.beat.number for step in chain}
    return [roll for roll in pending if roll.entry in entries]


def _summary(
    name: str, touches: list[Touch], lived: bool | None, pending: list[Pending], saves: list[Save]
) -> list[str]:
    corrected = " ".join(
        f"#{t.number} by {t.author} on {t.recorded_at[:10]}{f' ({t.note})' if t.note else ''}: {t.text}"
        for t in touches
    )
    first_typed = "" if lived is None else f" As first typed, {name} {'lived' if lived else 'died too'}."
    missing = ", ".join(f"{roll.field} of #{roll.entry}" for roll in pending)
    lines = [f"Corrected: {corrected or 'nothing.'}{first_typed} Rolls missing: {missing or 'none'}."]
    return [*lines, f"{name} would have lived with: {'; '.join(save.text for save in saves)}."] if saves else lines

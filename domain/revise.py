"""Carrying a correction through the story: the clock after it, then the characters it can touch (X2, X6)."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.character import Character
from scarbook.domain.clock import HouseRules
from scarbook.domain.entries import Entry, Move
from scarbook.domain.errors import Fault, Malformed, ScarbookError
from scarbook.domain.intake import Change
from scarbook.domain.redecide import MOST_FAULTS, Moves, Redecision, Write
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story import END, Beat, Position
from scarbook.domain.table import Table

Fate = tuple[Character | None, Character | None]
"""A character before and after a correction."""


class Focus(Struct, frozen=True):
    """For a what-if: follow one character, and only so far."""

    character: str
    until: Position


def timed(ruleset: Ruleset[Any, Any], beats: Iterable[Beat], time: int, rules: HouseRules) -> Iterator[Beat]:
    """The same beats with their times worked out afresh, from this time and these house rules."""
    for beat in beats:
        seconds, track = 0, beat.track
        if track == "rules":
            rules = ruleset.changed(rules, beat.entry["set"])
        elif track == "clock":
            # Only `months` depends on anything but the entry itself.
            seconds = beat.seconds if beat.seconds and "months" not in beat.entry else _length(ruleset, beat, rules)
        yield Beat(beat.position, beat.number, time, seconds, beat.entry)
        time += seconds


def _length(ruleset: Ruleset[Any, Any], beat: Beat, rules: HouseRules) -> int:
    try:
        move = ruleset.read(beat.entry)
        return move.seconds(rules) if isinstance(move, Move) else 0
    except ScarbookError as error:
        raise error.in_entry(beat.number) from None


def revise(table: Table, change: Change, write: Write, focus: Focus | None) -> tuple[list[Fate], int]:
    """Returns whom it changed, and how many entries had to be looked at again."""
    position, was, resolved = change.logged.position, change.was, change.resolved
    try:
        now = None if resolved.void else table.ruleset.read(resolved.entry)
        if now:
            now.check_complete()
    except Malformed as error:
        raise _would_break(error.in_entry(resolved.number).faults, change) from None
    previous, rules = next(table.beats(position, backwards=True), None), table.rules_at(position)
    time = previous.end if previous else 0
    beat = (
        next(timed(table.ruleset, [Beat(position, resolved.number, 0, 0, resolved.entry)], time, rules))
        if now
        else None
    )
    table.story.put(position, beat)
    local = (was.reach(rules) if was else None) == (now.reach(rules) if now else None)
    visited = 0 if local else _retime(table, position, time, rules)
    faults: list[Fault] = []
    fates: list[Fate] = []
    moves, entries = Moves(table, position), [entry for entry in (was, now) if entry]
    for id in [focus.character] if focus else _touched(table, position, entries, local):
        life = table.life(id)
        redecision, before = Redecision(table, life, position, moves, write, may_settle=local), life.character
        redecision.run(beat, focus.until if focus else END)
        if life.character != before:
            fates.append((before, life.character))
        faults, visited = faults + redecision.faults, visited + redecision.visited
        if len(faults) >= MOST_FAULTS:
            break
    if faults:
        raise _would_break(faults, change)
    return fates, visited


def _retime(table: Table, position: Position, time: int, rules: HouseRules) -> int:
    table.reread_rules()
    later, table.time = list(table.beats(position)), time
    for old, new in zip(later, timed(table.ruleset, later, time, rules), strict=True):
        if (old.time, old.seconds) != (new.time, new.seconds):
            table.story.put(new.position, new)
        table.time = new.end
    return len(later)


def _touched(table: Table, position: Position, entries: list[Entry], local: bool) -> list[str]:
    ids = {id for entry in entries for id in entry.named}
    if not local:
        ids |= table.astir_since(position)
    elif any(isinstance(entry, Move) for entry in entries):
        ids |= set(table.archive.stepping(position, position))
        ids |= {life.id for life in table.lives.values() if position in life.steps.changed}
    return sorted(ids)


def _would_break(faults: list[Fault], change: Change) -> Malformed:
    """X6. A fault in what was just typed is the correction's own."""
    own = {"amend": "set", "insert": "entry"}.get(change.logged.entry["kind"])
    typed = [replace(fault, entry=None) for fault in faults if own and fault.entry == change.resolved.number]
    if own and typed:
        return Malformed(typed).under(own)
    numbers = ", ".join(str(number) for number in sorted({fault.entry or 0 for fault in faults}))
    return Malformed([Fault(f"this would leave other entries malformed ({numbers}); correct those first"), *faults])

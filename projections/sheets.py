"""Sheets: now, `at` a story entry, and as they were `known_at` an entry of the log."""

from bisect import bisect_left
from collections.abc import Callable

from msgspec import Struct

from scarbook.domain.character import Character
from scarbook.domain.errors import Malformed, NotFound, quoted
from scarbook.domain.story import BEGINNING, END, Position, anchor, fold_back, just_after, position_of
from scarbook.projections import replay
from scarbook.projections.reader import Reader
from scarbook.projections.sheet import Glimpse


class WantedRoll(Struct, frozen=True):
    character: str
    name: str
    entry: int
    field: str
    die: str | None
    """Such as `1d3` or `2d10`; none for a number that is not rolled."""
    why: str


def sheet(reader: Reader, id: str, at: int | None = None, known_at: int | None = None) -> Glimpse:
    if at is None and known_at is None:
        return reader.audience.sheet(reader.view, reader.character(id))
    if found := _of_the_past(reader, [id], at, known_at):
        return found[0]
    reader.character(id)
    raise NotFound(f"{quoted(id)} had not joined by then", "character")


def sheets(
    reader: Reader, at: int | None = None, known_at: int | None = None, *, present: bool = False
) -> list[Glimpse]:
    """`present` leaves out the NPCs of fights that have ended, and whoever died before the latest fight began."""
    everyone = reader.shelf.ids if known_at is None else reader.shelf.every_id
    ids = _present(reader) if present else everyone()
    if at is not None or known_at is not None:
        return _of_the_past(reader, ids, at, known_at)
    return [reader.audience.sheet(reader.view, character) for character in map(reader.visible, ids) if character]


def pending(reader: Reader) -> list[WantedRoll]:
    characters = filter(None, map(reader.visible, reader.shelf.with_pending_rolls()))
    wanted = [
        WantedRoll(c.id, reader.name(c), p.entry, p.field, f"{len(p.slots) or 1}d{p.sides}" if p.sides else None, p.why)
        for c in characters
        if reader.audience.counts(c)
        for p in c.pending
    ]
    return sorted(wanted, key=lambda roll: roll.entry)


def _present(reader: Reader) -> list[str]:
    def latest(kind: str) -> tuple[Position, int]:
        fights = reader.shelf.beats(END, "fight", backwards=True)
        return next(((beat.position, beat.time) for beat in fights if beat.entry["kind"] == kind), (BEGINNING, 0))

    (ended, _), (begun, time) = latest("end-fight"), latest("fight")
    here = filter(None, map(reader.visible, reader.shelf.present(ended, begun)))
    return [c.id for c in here if not c.death or c.death.time >= time]  # the fight before may never have been ended


def _of_the_past(reader: Reader, ids: list[str], at: int | None, known_at: int | None) -> list[Glimpse]:
    shelf, audience = reader.shelf, reader.audience
    newest = shelf.version if known_at is None else known_at
    if not 0 <= newest <= shelf.version:
        raise Malformed(f"there is no entry {known_at}: the newest is {shelf.version}", "known_at")
    if at is not None and not 0 <= at <= newest:
        raise Malformed(f"there is no entry {at}: the newest {'was' if known_at else 'is'} {newest}", "at")
    then = filter(None, map(_as_known(reader, newest, END if at is None else _after(reader, at)), ids))
    return [
        audience.sheet(reader.view, character, None if audience.sees_all else shelf.standing(character.id).character)
        for character in then
        if audience.sees(character)
    ]


def _after(reader: Reader, number: int) -> Position:
    """A void or an amendment has no place in the story, so it stands for the moment it was recorded."""
    logged = reader.shelf.logged(number) if number else None
    return just_after(logged.position if logged and logged.in_story else position_of(number))


def _as_known(reader: Reader, newest: int, until: Position) -> Callable[[str], Character | None]:
    """What no later correction has touched comes from the index; only the rest is rebuilt from the log."""
    shelf = reader.shelf
    touched = shelf.earliest_corrected(newest) if newest < shelf.version else None
    first = min(anchor(touched), newest + 1) if touched else newest + 1
    start = just_after(position_of(first - 1))
    beats = {}
    if first <= newest and start < until:
        previous = next(shelf.beats(start, backwards=True), None)
        rules, log = reader.table().rules_at(start), shelf.log(first - 1, newest)
        story = replay.story(reader.settings.game, log, start, previous.end if previous else 0, rules)
        beats = {beat.number: beat for beat in story if beat.position < until}

    def version_before(id: str, entry: int) -> int:
        versions = range(shelf.standing(id).version)
        return bisect_left(versions, entry, key=lambda version: shelf.stream(id, version, version + 1)[0].recorded_by)

    def as_known(id: str) -> Character | None:
        character = fold_back(shelf.steps(id, min(start, until), backwards=True))[0]
        if beats:
            after = version_before(id, first)
            for step in replay.steps(id, shelf.stream(id, after, version_before(id, newest + 1)), after + 1, beats):
                character = step.applied(character)
        return character

    return as_known

"""Checking a stored campaign against itself, and rebuilding its projections."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.character import Character
from scarbook.domain.errors import Conflict, Damaged, ScarbookError
from scarbook.domain.events import Event
from scarbook.domain.redecide import Moves, Redecision
from scarbook.domain.story import BEGINNING, Beat, Logged, Step
from scarbook.domain.table import Life, Table, checkpoint_due
from scarbook.projections import replay
from scarbook.store import rows
from scarbook.store.db import schema
from scarbook.store.db.database import Database, Row
from scarbook.store.heads import Head, Heads, bump_edition
from scarbook.store.shelf import StoredShelf
from scarbook.store.tampering import first_tampered


class Rebuilt(Struct):
    log: list[Logged]
    beats: list[Beat]
    steps: dict[str, list[Step]]
    characters: dict[str, Character | None]


def rebuilt(shelf: StoredShelf) -> Rebuilt:
    """The whole campaign from its log and its characters' streams, with no index and no rules."""
    settings, log = shelf.head.settings, shelf.log(0, shelf.version)
    beats = replay.story(settings.game, log, BEGINNING, 0, settings.first_rules)
    by_number, result = {beat.number: beat for beat in beats}, Rebuilt(log, beats, {}, {})
    for id in {id: None for logged in log for id in logged.wrote}:
        steps = result.steps[id] = replay.steps(id, shelf.stream(id, 0, 2**62), 1, by_number)
        character = None
        for step in steps:
            character = step.applied(character)
        result.characters[id] = character
    return result


def verify(database: Database, id: str) -> list[str]:
    with database.snapshot():
        if tampered := first_tampered(database, id):
            return [tampered]
        # Heads of its own, so that nothing is taken from this process's memory.
        shelf = StoredShelf(database, Heads(database).current(id))
        whole = rebuilt(shelf)
        try:
            stale = list(_stale(shelf, whole))
        except (ScarbookError, AttributeError, KeyError, TypeError) as error:
            stale = [f"a projection cannot be read ({error})"]
        return [f"{problem}; scarbook rebuild mends this" for problem in stale] or list(
            _decided_otherwise(shelf, whole)
        )


def rebuild(database: Database, heads: Heads, id: str) -> None:
    with database.snapshot():
        if tampered := first_tampered(database, id):
            raise Damaged(f"{id} cannot be rebuilt, because {tampered}; restore it from a backup")
        head = heads.current(id)
        whole = rebuilt(StoredShelf(database, head))
    tables = _rows(head, whole) | {
        schema.STEPS: [rows.step_row(id, s) for steps in whole.steps.values() for s in _with_checkpoints(steps)]
    }
    with database.transaction():
        time = whole.beats[-1].end if whole.beats else 0
        if not database.rows(
            "UPDATE heads SET time = ? WHERE campaign = ? AND hash = ? RETURNING 1", time, id, head.hash
        ):
            raise Conflict(f"{id} was written to while it was being rebuilt; try again")
        bump_edition(database, id)
        for table in schema.PROJECTIONS:
            for page in database.scan(table, id):
                database.remove(table, [row[: table.key] for row in page])
            database.put(table, tables[table])


def _rows(head: Head, whole: Rebuilt) -> dict[schema.Table, list[Row]]:
    id, corrected = head.settings.id, replay.families(head.settings.game, whole.log)
    secrets = [(e.number, e.entry) for e in whole.log if e.position not in corrected and e.entry.get("secret")]
    secrets += [(resolved.number, resolved.entry) for resolved in corrected.values() if resolved.secret]
    return {
        schema.STORY: [rows.beat_row(id, beat) for beat in whole.beats],
        schema.STEPS: [rows.step_row(id, step) for steps in whole.steps.values() for step in steps],
        schema.CHARACTERS: [rows.character_row(id, *pair) for pair in whole.characters.items()],
        schema.WAITING: [row for now in whole.characters.values() if (row := rows.waiting_row(id, now))],
        schema.CORRECTIONS: [
            (id, e.position, e.number) for e in whole.log if not e.in_story or e.entry["kind"] == "insert"
        ],
        schema.SECRETS: [rows.secret_row(id, *secret) for secret in secrets],
    }


def _with_checkpoints(steps: list[Step]) -> Iterator[Step]:
    character, unchecked = None, 0
    for step in steps:
        character, unchecked = step.applied(character), unchecked + len(step.events)
        if checkpoint_due(character, unchecked):
            step, unchecked = replace(step, checkpoint=character), 0
        yield step


def _stale(shelf: StoredShelf, whole: Rebuilt) -> Iterator[str]:
    if shelf.time != (whole.beats[-1].end if whole.beats else 0):
        yield "the campaign's clock differs from its story"
    checkpoints = {}
    for table, expected in _rows(shelf.head, whole).items():
        stored = [row for page in shelf.database.scan(table, shelf.campaign) for row in page]
        if table is schema.STEPS:
            checkpoints = {row[1:3]: row[-1] for row in stored if row[-1]}
            stored = [(*row[:-1], None) for row in stored]
        if differing := set(stored) ^ set(expected):
            first = min(row[1 : table.key] for row in differing)
            yield f"the projection {table.name} differs from the stored events at {first}"
    for id, steps in whole.steps.items():
        character = None
        for step in steps:
            character = step.applied(character)
            if (kept := checkpoints.get((id, step.position))) and shelf.mapper.checkpoint(kept) != character:
                yield f"the checkpoint of {id} at entry {step.beat.number} differs from the stored events"
                break
        if shelf.standing(id).character != whole.characters[id]:
            yield f"the sheet of {id} differs from the stored events"


def _decided_otherwise(shelf: StoredShelf, whole: Rebuilt) -> Iterator[str]:
    """Where today's rules would not make the stored events of the same entries."""
    differing: list[int] = []

    def note(life: Life, beat: Beat, events: list[Event], supersedes: bool) -> int:
        differing.append(beat.number)
        return 0

    for id, steps in whole.steps.items():
        if steps:
            table, start = Table(shelf, shelf.head.settings.game), steps[0].position
            Redecision(table, table.life(id), start, Moves(table, start), note, may_settle=False).run(steps[0].beat)
            if differing:
                yield f"today's rules would decide entry {differing[0]} otherwise for {id}; the stored events stand"
                differing.clear()

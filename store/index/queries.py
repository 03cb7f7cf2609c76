"""One campaign's rows of the index, read as story entries, outcomes and checkpoints."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, islice, repeat
from operator import attrgetter

import msgspec

from scarbook.domain.errors import Damaged
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.model.events import Event
from scarbook.domain.story.aggregate import Checkpoint
from scarbook.domain.story.positions import Position, number_at
from scarbook.domain.story.records import Logged, Outcome, StoryEntry
from scarbook.store.index import tables
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import decoded, holding, mapper_for, stream_of
from scarbook.store.persistence.tables import Index, Row, Table

BLOCK_DIGITS = 6
NEWEST = 2**62
"""As known at any entry that there will ever be."""
_PAGE_SIZES = (16, 64, 256, 1024)
_FIELDS = msgspec.json.Decoder(Fields)
_STORY_COLUMNS = f"""position, story.time + COALESCE((
    SELECT block_shifts.seconds FROM block_shifts
    WHERE block_shifts.campaign = story.campaign AND block = substr(story.position, 1, {BLOCK_DIGITS})
), 0), story.seconds, story.entry"""
_OUTCOME_COLUMNS = f"""character_id, first_version, last_version, recorded_by, (
    SELECT 1 FROM checkpoints WHERE checkpoints.campaign = outcomes.campaign
    AND checkpoints.character_id = outcomes.character_id AND checkpoints.position = outcomes.position LIMIT 1
), {_STORY_COLUMNS}"""
_CHECKPOINT_COLUMNS = "position, since, time, state"
# Joins are LEFT because that holds both databases to the order written, which is the only good one.
_WITH_STORY = "LEFT JOIN story USING (campaign, position)"
_COUNTS_AT = """state IS NOT NULL AND since = (
    SELECT MAX(since) FROM checkpoints other WHERE other.campaign = checkpoints.campaign
    AND other.character_id = checkpoints.character_id AND other.position = checkpoints.position AND other.since <= {}
)"""
_LAST_CHECKPOINT = f"""COALESCE((
    SELECT position FROM checkpoints WHERE checkpoints.campaign = column1 AND checkpoints.character_id = column2
    AND {_COUNTS_AT.format(NEWEST)} ORDER BY position DESC LIMIT 1
), '')"""
"""For `select_each`, where the key is a character."""


def paged[T](page: Callable[[T | None, int], list[T]]) -> Iterator[T]:
    """`page` reads so many items beyond the last one read. Most walks stop early, so pages start small."""
    last = None
    for size in chain(_PAGE_SIZES, repeat(_PAGE_SIZES[-1])):
        items = page(last, size)
        yield from items
        if len(items) < size:
            return
        last = items[-1]


class Queries:
    """Each `where` follows the campaign's own condition, and may end with an order and a limit."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self.campaign = database, settings.id
        self._mapper, self._kinds = mapper_for(settings.ruleset), settings.game.kinds

    def select(
        self, columns: str, table: Table, where: str, *values: object, by: Index | None = None, join: str = ""
    ) -> list[Row]:
        source = f"{self._database.walking(table, by)} {join}"
        query = f"SELECT {columns} FROM {source} WHERE campaign = ? AND {_condition(by)} AND {where}"
        return self._database.rows(query, self.campaign, *values)

    def select_each(
        self,
        columns: str,
        table: Table,
        key: str,
        wanted: Collection[str],
        *,
        where: str = "TRUE",
        by: Index | None = None,
        join: str = "",
    ) -> list[Row]:
        """The rows whose `key` is one of these. Given IN, PostgreSQL may read through the whole campaign."""
        if not wanted:
            return []
        pairs = [(self.campaign, value) for value in set(wanted)]
        matches = f"{table.name}.campaign = column1 AND {table.name}.{key} = column2 AND {_condition(by)} AND {where}"
        query = f"""SELECT {table.name}.campaign, {columns} FROM (VALUES {", ".join(["(?, ?)"] * len(pairs))}) wanted
            LEFT JOIN {self._database.walking(table, by)} ON {matches} {join}"""
        return [row[1:] for row in self._database.rows(query, *chain.from_iterable(pairs)) if row[0]]

    def column(self, column: str, table: Table, where: str, *values: object, by: Index | None = None) -> list[str]:
        return [value for (value,) in self.select(column, table, where, *values, by=by)]

    def log(self, after: int, last: int, word: str = "") -> list[Logged]:
        rows = self._database.stored_events([(self.campaign, after + 1, last)])
        return self._mapper.log(holding(word, rows) if word else rows)

    def log_entries(self, numbers: list[Row]) -> list[Logged]:
        """In order."""
        stretches = [(self.campaign, number, number) for (number,) in sorted(numbers)]
        return self._mapper.log(self._database.stored_events(stretches))

    def story_entries(self, where: str, *values: object, by: Index | None = None) -> list[StoryEntry]:
        return [self._story_entry(*row) for row in self.select(_STORY_COLUMNS, tables.STORY, where, *values, by=by)]

    def story_entries_at(self, positions: Collection[Position]) -> list[StoryEntry]:
        """In story order."""
        rows = self.select_each(_STORY_COLUMNS, tables.STORY, "position", positions)
        return [self._story_entry(*row) for row in sorted(rows)]

    def outcomes(self, where: str, *values: object, by: Index | None = None) -> list[Outcome]:
        """In story order."""
        return self._outcomes(self.select(_OUTCOME_COLUMNS, tables.OUTCOMES, where, *values, by=by, join=_WITH_STORY))

    def outcomes_at(self, positions: Collection[Position]) -> list[Outcome]:
        by = tables.OUTCOMES_BY_POSITION
        rows = self.select_each(_OUTCOME_COLUMNS, tables.OUTCOMES, "position", positions, by=by, join=_WITH_STORY)
        return self._outcomes(rows)

    def outcomes_from_last_checkpoints(self, ids: Collection[str]) -> list[Outcome]:
        where = f"outcomes.position >= {_LAST_CHECKPOINT}"
        return self._outcomes(
            self.select_each(_OUTCOME_COLUMNS, tables.OUTCOMES, "character_id", ids, where=where, join=_WITH_STORY)
        )

    def last_checkpoints(self, ids: Collection[str]) -> dict[str, Checkpoint]:
        columns, where = (
            f"character_id, {_CHECKPOINT_COLUMNS}",
            f"position = {_LAST_CHECKPOINT} AND {_COUNTS_AT.format(NEWEST)}",
        )
        rows = self.select_each(columns, tables.CHECKPOINTS, "character_id", ids, where=where)
        return {id: self._checkpoint(*row) for id, *row in rows}

    def events(self, spans: Sequence[Row]) -> list[list[Event]]:
        """For each character, first version and last version: those events."""
        stretches = [(stream_of(self.campaign, id), first, last) for id, first, last in spans]
        events = (recorded.event for recorded in self._mapper.events(self._database.stored_events(stretches)))
        return [list(islice(events, last - first + 1)) for _, first, last in spans]

    def checkpoint_before(self, id: str, position: Position, known_at: int = NEWEST) -> Checkpoint | None:
        where = "position < ? ORDER BY position DESC, since DESC LIMIT 1"
        return next(iter(self._checkpoints(id, known_at, where, position)), None)

    def checkpoints_in_force(self, id: str) -> Iterator[Checkpoint]:
        where = "position > ? ORDER BY position, since LIMIT ?"
        return paged(lambda last, size: self._checkpoints(id, NEWEST, where, last.position if last else "", size))

    def _outcomes(self, rows: list[Row]) -> list[Outcome]:
        rows.sort()  # by stream and version, so that neighbours' events are read as one stretch
        outcomes = []
        for row, events in zip(rows, self.events([row[:3] for row in rows]), strict=True):
            id, first, _, recorded_by, has_checkpoint, *story = row
            story_entry = self._story_entry(*story)
            outcomes.append(Outcome(id, story_entry, events, first, recorded_by, None, bool(has_checkpoint)))
        return sorted(outcomes, key=attrgetter("story_entry.position", "character"))

    def _checkpoints(self, id: str, known_at: int, where: str, *values: object) -> list[Checkpoint]:
        where = f"character_id = ? AND {_COUNTS_AT.format('?')} AND {where}"
        rows = self.select(_CHECKPOINT_COLUMNS, tables.CHECKPOINTS, where, id, known_at, *values)
        return [self._checkpoint(*row) for row in rows]

    def _checkpoint(self, position: Position, since: int, time: int, state: bytes) -> Checkpoint:
        return Checkpoint(position, since, time, self._mapper.checkpoint(state))

    def _story_entry(self, position: Position, time: int, seconds: int, entry: bytes) -> StoryEntry:
        fields = decoded(_FIELDS, entry)
        if not (form := self._kinds.get(fields.get("kind", ""))):
            raise Damaged(f"entry {number_at(position)} is of no kind that this ruleset has: run scarbook verify")
        return StoryEntry(position, number_at(position), time, seconds, fields, form)


def _condition(index: Index | None) -> str:
    """A partial index is used only by a query that repeats its condition."""
    return (index and index.where) or "TRUE"

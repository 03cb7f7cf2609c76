"""The stored campaign as the rules read it: short walks along an index, a page at a time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scarbook.domain.errors import Damaged
from scarbook.domain.story.aggregate import AggregateState, Checkpoint, folded
from scarbook.domain.story.positions import BEGINNING, END, Position, anchor, just_after
from scarbook.domain.story.records import Logged, Outcome, StoryEntry, Track, shifted
from scarbook.domain.story.repository import Occasion, PastOutcome, RulesByPosition
from scarbook.domain.story.timing import rules_after
from scarbook.store.index import tables
from scarbook.store.index.head import Head
from scarbook.store.index.queries import NEWEST, Queries, paged
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import mapper_for, stream_of
from scarbook.store.persistence.tables import Index, Row

PAST_COLUMNS = "position, first_version, last_version, recorded_by"
_FORWARDS = "position >= ? ORDER BY position LIMIT ?"
_BACKWARDS = "position < ? ORDER BY position DESC LIMIT ?"
# Not EXISTS, which PostgreSQL would turn into a join that walks every outcome.
_LAST_OUTCOME = """(
    SELECT MAX(position) FROM outcomes WHERE outcomes.campaign = story.campaign AND character_id = story.joins
)"""
_FIRST_OUTCOME = """(
    SELECT MIN(position) FROM outcomes own
    WHERE own.campaign = outcomes.campaign AND own.character_id = outcomes.character_id
)"""


class SqlStoryRepository:
    def __init__(self, database: Database, head: Head) -> None:
        self.database, self.head, self.campaign = database, head, head.settings.id
        self.version, self.time, self.hash = head.version, head.time, head.hash
        self.mapper = mapper_for(head.settings.ruleset)
        self.queries = Queries(database, head.settings)

    def logged(self, number: int) -> Logged:
        for logged in self.queries.log(number - 1, number):
            return logged
        raise Damaged(f"entry {number} is missing from the database: run scarbook verify")

    def corrections(self, position: Position) -> list[Logged]:
        found = self.queries.log_entries(self.queries.select("number", tables.CORRECTIONS, "position = ?", position))
        return [logged for logged in found if not logged.in_story]

    def story_entries(
        self, start: Position, track: Track | None = None, *, backwards: bool = False
    ) -> Iterator[StoryEntry]:
        where = _BACKWARDS if backwards else _FORWARDS

        def page(last: StoryEntry | None, size: int) -> list[StoryEntry]:
            bound = _beyond(last.position, backwards=backwards) if last else start
            if track:
                return self.queries.story_entries(
                    f"track = '{track}' AND {where}", bound, size, by=tables.STORY_BY_TRACK
                )
            return self.queries.story_entries(where, bound, size)

        return paged(page)

    def story_entries_at(self, positions: Sequence[Position]) -> list[StoryEntry]:
        return self.queries.story_entries_at(positions)

    def house_rules(self) -> RulesByPosition:
        if self.head.house_rules is None:
            settings = self.head.settings
            changes = self.story_entries(BEGINNING, "rules")
            self.head.house_rules = rules_after(settings.game, [(BEGINNING, settings.first_rules)], changes)
        return self.head.house_rules

    def outcomes(self, character: str, start: Position, *, backwards: bool = False) -> Iterator[Outcome]:
        return self._back_by_checkpoints(character, start) if backwards else self._walk(character, start)

    def deaths(self, character: str) -> list[Outcome]:
        return self.queries.outcomes("character_id = ?", character, by=tables.DEATHS_BY_CHARACTER)

    def replaced_by(self, correction: Logged, character: str) -> list[PastOutcome]:
        if character not in correction.wrote:
            return []
        where = "character_id = ? AND position >= ? AND replaced_by = ?"
        values = character, correction.position, correction.number
        return self._past(character, self.queries.select(PAST_COLUMNS, tables.REPLACED_OUTCOMES, where, *values))

    def aggregate_state(self, character: str) -> AggregateState:
        if known := self.head.aggregate_states.get(character):
            return known
        version = self.database.last_version(stream_of(self.campaign, character))
        if not version:
            return AggregateState()
        state = self.head.aggregate_states[character] = folded(self.outcomes(character, END, backwards=True), version)
        return state

    def ids(self, *, party_only: bool = False) -> list[str]:
        if party_only:
            return self.queries.column("id", tables.CHARACTERS, "TRUE", by=tables.PARTY)
        return self.queries.column("joins", tables.STORY, "TRUE ORDER BY position", by=tables.STORY_JOINS)

    def ids_starting(self, prefix: str) -> list[str]:
        where = "id BETWEEN ? AND ? AND joined IS NOT NULL"
        return self.queries.column("id", tables.CHARACTERS, where, prefix, prefix + "\U0010ffff")

    def due(self, until: int | None) -> dict[str, int]:
        return dict(self.queries.select("id, due", tables.WAITING, "due <= ?", NEWEST if until is None else until))

    def wanting(self, occasion: Occasion) -> list[str]:
        return self.queries.column("id", tables.WAITING, f"wants_{occasion} = 1")

    def with_outcomes(self, start: Position, last: Position) -> list[str]:
        return self._characters_of("position BETWEEN ? AND ?", start, last)

    def spanning(self, position: Position) -> list[str]:
        """Looks through the joinings before it or the outcomes after it, whichever are likely to be fewer."""
        if anchor(position) < self.version * 7 // 8:
            where = f"position < ? AND {_LAST_OUTCOME} >= ?"
            return self.queries.column("joins", tables.STORY, where, position, position, by=tables.STORY_JOINS)
        return self._characters_of(f"position >= ? AND {_FIRST_OUTCOME} < ?", position, position)

    def _characters_of(self, where: str, *values: object, by: Index = tables.OUTCOMES_BY_POSITION) -> list[str]:
        # With DISTINCT the planner would walk each character's outcomes from their first.
        return list(set(self.queries.column("character_id", tables.OUTCOMES, where, *values, by=by)))

    def _walk(
        self, character: str, start: Position, by: Index | None = None, *, backwards: bool = False
    ) -> Iterator[Outcome]:
        where = _BACKWARDS if backwards else _FORWARDS

        def page(last: Outcome | None, size: int) -> list[Outcome]:
            bound = _beyond(last.position, backwards=backwards) if last else start
            found = self.queries.outcomes(f"character_id = ? AND {where}", character, bound, size, by=by)
            return found[::-1] if backwards else found

        return paged(page)

    def _back_by_checkpoints(self, character: str, before: Position) -> Iterator[Outcome]:
        """A page ends at each checkpoint, where a fold would stop."""
        while before:
            checkpoint = self.queries.checkpoint_before(character, before)
            start = checkpoint.position if checkpoint else BEGINNING
            page = self.queries.outcomes(
                "character_id = ? AND position >= ? AND position < ?", character, start, before
            )
            yield from back_to(checkpoint, page)
            before = start

    def _past(self, character: str, rows: list[Row]) -> list[PastOutcome]:
        """Of rows with `PAST_COLUMNS`, in story order."""
        rows.sort()
        events = self.queries.events([(character, first, last) for _, first, last, _ in rows])
        return [
            PastOutcome(position, own, first, recorded_by)
            for (position, first, _, recorded_by), own in zip(rows, events, strict=True)
        ]


def back_to(checkpoint: Checkpoint | None, outcomes: list[Outcome]) -> Iterator[Outcome]:
    """One character's outcomes from the checkpoint's own on, backwards, with the checkpoint in its place."""
    if checkpoint and outcomes:
        moved = shifted(checkpoint.character, outcomes[0].story_entry.time - checkpoint.time)
        outcomes = [replace(outcomes[0], checkpoint=moved), *outcomes[1:]]
    return reversed(outcomes)


def _beyond(position: Position, *, backwards: bool) -> Position:
    return position if backwards else just_after(position)

"""The further look-ups that readers make in a stored campaign."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

import msgspec

from scarbook.domain import limits
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Recorded
from scarbook.domain.story.aggregate import Checkpoint
from scarbook.domain.story.positions import BEGINNING, END, Position
from scarbook.domain.story.records import Logged, Outcome, StoryEntry, fold_back
from scarbook.domain.story.repository import PastOutcome
from scarbook.projections.audience import Secrets
from scarbook.store.access.tables import TOKENS
from scarbook.store.index import tables
from scarbook.store.index.log_terms import candidates
from scarbook.store.index.queries import paged
from scarbook.store.index.secrets import read_secrets
from scarbook.store.index.story_repository import PAST_COLUMNS, SqlStoryRepository, back_to
from scarbook.store.persistence.mapper import decoded, stream_of

_CHARACTERS_AT_ONCE = 200
_ENTRIES_AT_ONCE = 128
_WHO = msgspec.json.Decoder(Character)
_JOINING = f"""COALESCE((
    SELECT MIN(position) FROM outcomes WHERE outcomes.campaign = characters.campaign AND character_id = id
), '{END}')"""
_LAST_OUTCOME = (
    "(SELECT MAX(position) FROM outcomes WHERE outcomes.campaign = characters.campaign AND character_id = id)"
)
_NAMES_THEM = """(
    SELECT track FROM story WHERE story.campaign = outcomes.campaign AND story.position = outcomes.position
) IS NULL"""
_NOT_AN_NPC = "(SELECT npc FROM characters WHERE characters.campaign = outcomes.campaign AND id = character_id) = 0"


class SqlReadRepository(SqlStoryRepository):
    def log(self, after: int, last: int, word: str = "") -> list[Logged]:
        return self.queries.log(after, last, word)

    def log_with(self, term: str, after: int, last: int, *, backwards: bool) -> Iterator[Logged]:
        numbers = candidates(self.queries, term, after, last, backwards=backwards)
        while page := [(number,) for number in islice(numbers, _ENTRIES_AT_ONCE)]:
            found = self.queries.log_entries(page)
            yield from reversed(found) if backwards else found

    def stream(self, character: str, after: int, last: int) -> list[Recorded]:
        return self.mapper.events(self.database.stored_events([(stream_of(self.campaign, character), after + 1, last)]))

    def who(self, id: str) -> Character | None:
        if known := self.head.aggregate_states.get(id):
            return known.character
        self.look_up([id])
        return self._who[id]

    def characters(self, ids: Sequence[str]) -> Iterator[Character | None]:
        # A whole cast is not remembered: it is mostly the long dead, and would push out those in play.
        if len(ids) <= _CHARACTERS_AT_ONCE:
            yield from (self.aggregate_state(id).character for id in ids)
            return
        for start in range(0, len(ids), _CHARACTERS_AT_ONCE):
            some, outcomes = ids[start : start + _CHARACTERS_AT_ONCE], defaultdict(list)
            checkpoints = self.queries.last_checkpoints(some)
            for outcome in self.queries.outcomes_from_last_checkpoints(some):
                outcomes[outcome.character].append(outcome)
            yield from (fold_back(back_to(checkpoints.get(id), outcomes[id]))[0] for id in some)

    def outcomes_at(self, positions: Sequence[Position]) -> list[Outcome]:
        return self._with_subjects(self.queries.outcomes_at(positions))

    def all_outcomes(self, start: Position, character: str | None, *, highlights: bool) -> Iterator[Outcome]:
        if character:
            return self._walk(character, start, tables.HIGHLIGHTS_BY_CHARACTER if highlights else None)
        index = tables.HIGHLIGHTS_BY_POSITION if highlights else tables.OUTCOMES_BY_POSITION
        where = "(position, character_id) > (?, ?) ORDER BY position, character_id LIMIT ?"

        def page(last: Outcome | None, size: int) -> list[Outcome]:
            after = (last.position, last.character) if last else (start, "")
            return self._with_subjects(self.queries.outcomes(where, *after, size, by=index))

        return paged(page)

    def lasting(self, character: str, before: Position) -> Iterator[Outcome]:
        return self._walk(character, before, tables.LASTING_BY_CHARACTER, backwards=True)

    def known_at(self, character: str, before: Position, entry: int) -> tuple[Checkpoint | None, list[PastOutcome]]:
        checkpoint = self.queries.checkpoint_before(character, before, entry)
        where = "character_id = ? AND position >= ? AND position < ? AND recorded_by <= ?"
        values = character, checkpoint.position if checkpoint else BEGINNING, before, entry
        rows = self.queries.select(PAST_COLUMNS, tables.OUTCOMES, where, *values)
        rows += self.queries.select(
            PAST_COLUMNS, tables.REPLACED_OUTCOMES, f"{where} AND replaced_by > ?", *values, entry
        )
        return checkpoint, self._past(character, rows)

    def retimed_since(self, entry: int, before: Position) -> list[Position]:
        where = "number > ? AND position < ?"
        return sorted(
            set(self.queries.column("position", tables.CORRECTIONS, where, entry, before, by=tables.RETIMINGS))
        )

    def corrections_at(self, positions: Sequence[Position]) -> list[Logged]:
        found = self.queries.log_entries(self.queries.select_each("number", tables.CORRECTIONS, "position", positions))
        return [logged for logged in found if not logged.in_story]

    def corrections_between(self, start: Position, last: Position) -> list[Logged]:
        numbers = self.queries.select("number", tables.CORRECTIONS, "position BETWEEN ? AND ?", start, last)
        return self.queries.log_entries(numbers)

    def sessions_before(self, position: Position) -> int:
        where = "track = 'session' AND position < ?"
        [(count,)] = self.queries.select("COUNT(*)", tables.STORY, where, position, by=tables.STORY_BY_TRACK)
        return int(count)

    def sessions_from(self, place: int) -> list[StoryEntry]:
        where = "track = 'session' ORDER BY position LIMIT 2 OFFSET ?"
        positions = self.queries.column("position", tables.STORY, where, place - 1, by=tables.STORY_BY_TRACK)
        return self.story_entries_at(positions)

    def party_around(self, position: Position) -> list[str]:
        where = f"{_LAST_OUTCOME} >= ? AND {_JOINING} < ?"
        spanning = self.queries.column("id", tables.CHARACTERS, where, position, position, by=tables.PLAYER_CHARACTERS)
        return self._joining_order({*spanning, *self.ids(party_only=True)})

    def present(self, since: Position, fallen_since: Position) -> list[str]:
        named = self._characters_of(f"position > ? AND {_NAMES_THEM}", since)
        died = f"position > ? AND died = 1 AND {_NOT_AN_NPC}"
        fallen = self._characters_of(died, fallen_since, by=tables.HIGHLIGHTS_BY_POSITION)
        return self._joining_order({*named, *fallen, *self.ids(party_only=True)})

    def every_id(self) -> list[str]:
        return [id for _, id in sorted(self.queries.select(f"{_JOINING}, id", tables.CHARACTERS, "TRUE"))]

    def urgent(self) -> list[str]:
        return self.queries.column("id", tables.CHARACTERS, "TRUE", by=tables.URGENT)

    def everyone(self) -> dict[str, Character]:
        rows = self.queries.select("id, who", tables.CHARACTERS, "joined IS NOT NULL")
        found = {id: decoded(_WHO, who) for id, who in rows}
        self._who.update(found)
        return found

    def ids_spelt_with(self, letters: Collection[str]) -> list[str]:
        where = " AND ".join(["name IS NOT NULL", *["name LIKE ?"] * len(letters)])
        return self.queries.column("id", tables.CHARACTERS, where, *(f"%{each}%" for each in letters))

    def ids_beside(self, id: str, *, backwards: bool) -> Iterator[str]:
        def page(last: str | None, size: int) -> list[str]:
            beyond = "<" if backwards and last else "<=" if backwards else ">"
            where = f"id {beyond} ? AND joined IS NOT NULL ORDER BY id {'DESC' * backwards} LIMIT ?"
            return self.queries.column("id", tables.CHARACTERS, where, last or id, size)

        return paged(page)

    def look_up(self, ids: Iterable[str]) -> None:
        if wanted := {id for id in ids if id not in self._who}:
            found: dict[str, bytes | None] = dict(self.queries.select_each("id, who", tables.CHARACTERS, "id", wanted))
            self._who.update((id, decoded(_WHO, who) if (who := found.get(id)) else None) for id in wanted)

    def has_token(self, id: str) -> bool:
        if id not in self.head.tokens and self.queries.select("1", TOKENS, "id = ?", id):
            self.head.tokens.add(id)
        return id in self.head.tokens

    def secrets(self) -> Secrets:
        if not self.head.secrets:
            self.head.secrets = read_secrets(self.queries)
        return self.head.secrets

    @cached_property
    def _who(self) -> dict[str, Character | None]:
        return {}

    def _with_subjects(self, outcomes: list[Outcome]) -> list[Outcome]:
        """Whoever reads these will ask `who` of each, so that is looked up for all at once."""
        self.look_up(each.character for each in outcomes if each.character not in self.head.aggregate_states)
        return outcomes

    def _joining_order(self, ids: set[str]) -> list[str]:
        if len(ids) > limits.PAGE:
            return [id for id in self.ids() if id in ids]
        return [id for _, id in sorted(self.queries.select_each(f"{_JOINING}, id", tables.CHARACTERS, "id", ids))]

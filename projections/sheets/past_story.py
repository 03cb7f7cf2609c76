"""The story as it was known when an earlier entry was the newest (X7)."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story.corrections import first_typed, resolve
from scarbook.domain.story.positions import BEGINNING, END, Position, just_after, number_at, position_of
from scarbook.domain.story.records import Outcome, StoryEntry, shifted
from scarbook.domain.story.repository import RulesByPosition
from scarbook.domain.story.shifts import Shifts
from scarbook.domain.story.timing import follows_the_rules, placed, rules_after, rules_at
from scarbook.projections.read_repository import ReadRepository


def void_entry(repository: ReadRepository, game: Ruleset[Any, Any], position: Position) -> StoryEntry:
    """As first typed. It takes no time now, and stands where the entry before it ends."""
    fields = first_typed(repository.logged(number_at(position)))
    previous = next(repository.story_entries(position, backwards=True), None)
    time = previous.end if previous else 0
    return StoryEntry(position, number_at(position), time, 0, fields, game.kinds[fields["kind"]])


class PastStory:
    """The index keeps the outcomes and checkpoints that corrections replaced. Only the times must be worked out."""

    def __init__(self, repository: ReadRepository, settings: Settings, newest: int) -> None:
        self._repository, self._game, self._newest = repository, settings.game, newest
        self._end = just_after(position_of(newest))
        self.shifts = self._shifts_back()
        """From the times that entries have now to those they had then."""

    def outcomes(self, character: str, before: Position = END) -> Iterator[Outcome]:
        """Backwards, with checkpoints. Their entries have the times they had then, and the fields they have now."""
        before = min(before, self._end)
        while before:
            checkpoint, found = self._repository.known_at(character, before, self._newest)
            in_force = self._in_force([past.position for past in found])
            for past in reversed(found):
                now = in_force.get(past.position) or void_entry(self._repository, self._game, past.position)
                story_entry = self._as_timed_then(now)
                outcome = Outcome(character, story_entry, past.events, past.first, past.recorded_by)
                if checkpoint and checkpoint.position == past.position:
                    moved = shifted(checkpoint.character, story_entry.time - checkpoint.time)
                    outcome = replace(outcome, checkpoint=moved)
                yield outcome
            before = checkpoint.position if checkpoint else BEGINNING

    def _shifts_back(self) -> Shifts:
        repository, shifts = self._repository, Shifts()
        corrected = repository.retimed_since(self._newest, self._end)
        if not corrected:
            return shifts
        then = {position: self._fields_then(position) for position in corrected}
        house_rules = self._house_rules_then(then)
        if house_rules != repository.house_rules():
            moves = takewhile(lambda move: move.position < self._end, repository.story_entries(BEGINNING, "clock"))
            then = {move.position: move.fields for move in moves if follows_the_rules(move)} | then
        in_force = self._in_force(list(then))
        for position, fields in sorted(then.items()):
            was = placed(self._game, position, fields, 0, rules_at(house_rules, position)).seconds if fields else 0
            shifts.add(position, was - (in_force[position].seconds if position in in_force else 0))
        return shifts

    def _house_rules_then(self, corrected: dict[Position, Fields | None]) -> RulesByPosition:
        now = self._repository.house_rules()
        then = {change.position: change.fields for change in self._repository.story_entries(BEGINNING, "rules")}
        changes = [
            placed(self._game, position, fields, 0, now[0][1])
            for position, fields in sorted((then | corrected).items())
            if fields and fields["kind"] == "rules"
        ]
        return rules_after(self._game, now[:1], changes)

    def _fields_then(self, position: Position) -> Fields | None:
        """None if the entry was void, or was inserted later."""
        if number_at(position) > self._newest:
            return None
        family = [logged for logged in self._repository.corrections(position) if logged.number <= self._newest]
        resolved = resolve(self._game, self._repository.logged(number_at(position)), family)
        return None if resolved.void else resolved.entry

    def _in_force(self, positions: list[Position]) -> dict[Position, StoryEntry]:
        return {story_entry.position: story_entry for story_entry in self._repository.story_entries_at(positions)}

    def _as_timed_then(self, story_entry: StoryEntry) -> StoryEntry:
        if not self.shifts:
            return story_entry
        start, end = self.shifts.at(story_entry.position), self.shifts.at(just_after(story_entry.position))
        return replace(story_entry, time=story_entry.time + start, seconds=story_entry.seconds + end - start)

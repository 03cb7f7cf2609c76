"""X7: telling what a correction changes from what only the rules' newer code changes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from scarbook.domain.errors import Conflict, Fault, Malformed, RulesChanged
from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import HouseRules
from scarbook.domain.model.events import Event
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story.positions import BEGINNING, Position
from scarbook.domain.story.records import Outcome, StoryEntry
from scarbook.domain.story.repository import PastOutcome
from scarbook.domain.story.story_change import StoryChange
from scarbook.domain.story.timing import rules_at
from scarbook.domain.story.unit_of_work import UnitOfWork

MOST_LISTED = 20


class RuleChange(Struct, frozen=True):
    """What one entry did to one character, and what today's code makes of the very same entry."""

    character: str
    name: str
    entry: int
    stored: list[Event]
    decided: list[Event]

    @property
    def lost(self) -> list[Event]:
        return [event for event in self.stored if event not in self.decided]

    @property
    def gained(self) -> list[Event]:
        return [event for event in self.decided if event not in self.stored]


class UnacceptedChanges(RulesChanged):
    """Keeps the changes, for a projection to tell in the ruleset's own words."""

    def __init__(self, changes: list[RuleChange], ruleset: Ruleset[Any, Any]) -> None:
        self.changes = changes
        opening = "the rules have changed since this was played, so this correction would change more than it says"
        summary = " ".join([f"{opening}. Accept the rule changes to go ahead.", *ruleset.changes.values()])
        listed = [Fault(f"it would come out differently for {c.name}", entry=c.entry) for c in changes[:MOST_LISTED]]
        super().__init__([Fault(summary), *listed])


class RuleChangeFinder:
    """Asked of each outcome that a correction restates for one character. Adds to `found`."""

    def __init__(self, work: UnitOfWork, change: StoryChange, id: str, found: list[RuleChange]) -> None:
        self._work, self._change, self._id, self._found = work, change, id, found

    def check(self, was: Character | None, story_entry: StoryEntry, old: Outcome | None, events: list[Event]) -> None:
        """`was` is the character before this entry, in the story as it stood. `events` are about to replace `old`."""
        name = was.name if was else self._id
        for stored, decided in self._comparisons(was, story_entry, old, events):
            change = RuleChange(self._id, name, story_entry.number, stored, decided)
            if not self._work.ruleset.same_events(stored, decided) and _shows_in(change, events):
                self._found.append(change)
                return

    def _comparisons(
        self, was: Character | None, story_entry: StoryEntry, old: Outcome | None, events: list[Event]
    ) -> Iterator[tuple[list[Event], list[Event]]]:
        """Pairs of stored and newly decided events that the same code would make equal."""
        change, position, ruleset = self._change, story_entry.position, self._work.ruleset
        uncorrected = change.was if position == change.position else story_entry.shifted(-change.shifts.at(position))
        if uncorrected:
            rules = rules_at(change.former_rules, position)
            yield old.events if old else [], _decided(ruleset, self._id, was, uncorrected, rules)
        # Undoing a correction should bring back what that replaced. Within one version, a difference is no rule's.
        undone = self._undone.get(position)
        if undone and undone.events != events and self._decided_by_older_code(undone.recorded_by):
            yield undone.events, events

    def _decided_by_older_code(self, entry: int) -> bool:
        work = self._work
        return entry <= work.repository.version and work.logged(entry).rules < work.ruleset.version

    @cached_property
    def _undone(self) -> dict[Position, Outcome | PastOutcome]:
        """If the correction voids another: the outcomes that the other one replaced."""
        work, correction = self._work, self._change.logged
        target = correction.entry["target"] if correction.kind == "void" else correction.root
        if target == correction.root:
            return {}
        if target > work.repository.version:
            return {old.position: old for old, by in work.aggregate(self._id).replaced if by == target}
        return {old.position: old for old in work.repository.replaced_by(work.logged(target), self._id)}


def first_rule_change(work: UnitOfWork, id: str) -> RuleChange | None:
    """The first outcome of a character that today's code would decide otherwise."""
    character = None
    for outcome in work.repository.outcomes(id, BEGINNING):
        decided = _decided(work.ruleset, id, character, outcome.story_entry, work.rules_at(outcome.position))
        character = outcome.applied(character)
        if not work.ruleset.same_events(outcome.events, decided):
            return RuleChange(id, character.name, outcome.story_entry.number, outcome.events, decided)
    return None


def _decided(
    ruleset: Ruleset[Any, Any], id: str, character: Character | None, story_entry: StoryEntry, rules: HouseRules
) -> list[Event]:
    try:
        return ruleset.decide(id, character, story_entry.content, story_entry.number, story_entry.time, rules).events
    except Malformed, Conflict:
        return []


def _shows_in(change: RuleChange, events: Sequence[Event]) -> bool:
    """False where the new code only alters kinds of event that the corrected entry no longer makes."""
    altered = set(map(type, change.lost))
    if not altered or altered != set(map(type, change.gained)):
        return True
    return not altered.isdisjoint(map(type, events))

"""The seam between the book-keeping and a game's rules."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar

from scarbook.domain.errors import Conflict, Malformed, unknown
from scarbook.domain.inputs.common import COMMON_ENTRIES, Enter, Kill, Note, Retire, Revive, Rules, Session
from scarbook.domain.inputs.entries import Entry, Join
from scarbook.domain.inputs.fields import field_name, word
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.moves import Move, Rest
from scarbook.domain.model.character import Character, Presence
from scarbook.domain.model.clock import HouseRules, Timer
from scarbook.domain.model.decision import Decision
from scarbook.domain.model.events import Died, Event, Mentioned, PresenceSet, Rested


class Ruleset[C: Character, R: HouseRules](ABC):
    name: ClassVar[str]
    version: ClassVar[int] = 1
    """X7: stored with every write. Raise it when the same entries would come out differently."""
    changes: ClassVar[Mapping[int, str]] = {}
    """What each version after the first changed, in a sentence for the GM."""
    event_upcasts: ClassVar[Mapping[str, Callable[[Fields], Fields]]] = {}
    """By an event's old tag: makes its fields, `type` included, those of the next shape. They chain."""
    entry_upcasts: ClassVar[Mapping[int, Callable[[Fields], Fields]]] = {}
    """By version: rewrites an entry recorded under an earlier one (corrections too). They chain, in order."""
    entries: ClassVar[tuple[type[Entry], ...]]
    """Its own kinds, which may extend a common one."""
    events: ClassVar[tuple[type[Event], ...]]
    for_the_dead: ClassVar[frozenset[str]] = frozenset({"change", "ruling", "revive", "note"})
    character: type[C]
    house_rules: type[R]

    @abstractmethod
    def join(self, decision: Decision[C, R], entry: Any) -> None:
        """Bring a character in. The first event must create them."""

    def check(self, character: C, entry: Any) -> None:
        """Refuse an entry that makes no sense for this character, living or dead (C6)."""

    @abstractmethod
    def play(self, decision: Decision[C, R], entry: Any) -> None:
        """Decide one of the ruleset's own entries."""

    @abstractmethod
    def revive(self, decision: Decision[C, R]) -> None: ...

    @abstractmethod
    def fall_due(self, decision: Decision[C, R], timer: Timer) -> None:
        """Decide what a timer brings. The events must stop or restart it, or kill. With none, it just lapses."""

    def rest(self, decision: Decision[C, R], entry: Any, until: int) -> None:
        """What resting does beyond letting time pass."""

    def begin_session(self, decision: Decision[C, R]) -> None:
        """What a new session does for a character who `wants_session`."""

    def change_rules(self, decision: Decision[C, R], rules: R) -> None:
        """What new house rules do at once for a character who `wants_rules`."""

    def same_events(self, stored: Sequence[Event], decided: Sequence[Event]) -> bool:
        """X7: whether today's code decides an entry as it was stored, apart from facts that were not recorded then."""
        return list(stored) == list(decided)

    @cached_property
    def kinds(self) -> dict[str, type[Entry]]:
        return {entry.model_fields["kind"].default: entry for entry in (*COMMON_ENTRIES, *self.entries)}

    def read(self, data: object) -> Entry:
        if isinstance(data, Entry):
            data = data.fields()
        if not isinstance(data, dict):
            raise Malformed("an entry must be a map of fields, such as {kind: hit, ...}")
        if type(kind := data.get("kind")) is str and kind in self.kinds:
            return self.kinds[kind].read(data)
        key = next((key for key in data if field_name(key) == "kind"), None)
        if key is None:
            raise Malformed(f"is required: one of {', '.join(self.kinds)}", "kind")
        if (kind := str(word(data[key]))) not in self.kinds:
            raise Malformed(unknown(f"kind of {self.name} entry", kind, self.kinds), "kind")
        return self.kinds[kind].read({**data, key: kind})

    def changed(self, rules: R, changes: Fields) -> R:
        """The house rules after a `rules` entry."""
        return self.house_rules.read(self.merged(rules, self.house_rules.read(changes).fields()))

    def merged(self, rules: R, given: Fields) -> Fields:
        """The fields of the house rules, with changes that have been checked already."""
        return _merged(rules.model_dump(mode="json", exclude_none=True), given)

    def decide(self, id: str, character: C | None, entry: Entry, number: int, now: int, rules: R) -> Decision[C, R]:
        """character + entry -> events. There are none if the entry does not concern the character."""
        decision: Decision[Any, R] = Decision(character, number, now, rules)
        named = id in entry.named
        if character is None:
            if named and isinstance(entry, Join):
                self.join(decision, entry)
                if entry.prepared:
                    decision.add(PresenceSet("prepared"))
            elif named:
                raise Malformed(f"no character {id!r} has joined by then", "character")
        elif isinstance(entry, Move):
            self._pass_time(decision, entry, named)
        elif named:
            self._act(decision, entry)
        elif isinstance(entry, Session) and character.wants_session:
            self.begin_session(decision)
        elif isinstance(entry, Rules) and character.wants_rules:
            self.change_rules(decision, self.changed(rules, entry.set))
        return decision

    def _pass_time(self, decision: Decision[C, R], entry: Move, named: bool) -> None:
        seconds = entry.length(decision.rules)
        if decision.character.death:
            if named:
                decision.no_effect("dead")
            return
        if isinstance(entry, Rest) and (named or entry.includes(decision.character)):
            decision.add(Rested(seconds))
            self.rest(decision, entry, decision.began + seconds)
        decision.pass_to(decision.began + seconds, self.fall_due)

    def _act(self, decision: Decision[C, R], entry: Entry) -> None:
        character = decision.character
        if isinstance(entry, Join):
            raise Conflict(f"the id {character.id!r} is taken, by entry {character.entry}", "id")
        self.check(character, entry)
        if type(entry) in (Enter, Retire):
            _set_presence(decision, "active" if type(entry) is Enter else "retired")
        elif character.death and entry.kind not in self.for_the_dead:
            decision.no_effect("dead")
        elif type(entry) is Note:
            decision.add(Mentioned())
        elif type(entry) is Kill:
            decision.add(Died("killed", decision.entry))
        elif type(entry) is not Revive:
            self.play(decision, entry)
        elif character.death:
            self.revive(decision)
        else:
            decision.no_effect("not dead")
        if not decision.events:
            decision.no_effect("nothing changes")


def _set_presence[C: Character, R: HouseRules](decision: Decision[C, R], presence: Presence) -> None:
    was = decision.character.presence
    # Retiring must not make known a foe whom the players never met.
    if was == presence or (was, presence) == ("prepared", "retired"):
        decision.no_effect("already on screen" if presence == "active" else "already off screen")
    else:
        decision.add(PresenceSet(presence))


def _merged(rules: Fields, given: Fields, depth: int = 2) -> Fields:
    """A table of rules, such as `wounds`, changes cell by cell; a cell, such as a duration, is replaced whole."""
    return rules | {
        key: _merged(rules.get(key, {}), value, depth - 1) if depth and isinstance(value, dict) else value
        for key, value in given.items()
    }

"""Events that every ruleset has. A tag is a stored name: it never changes, and nor does a default.

`apply` is the only way a character changes. It holds no rule and never fails.
"""

from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.model.character import Character, Death, Pending, Presence, Rename, Scar


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", gc=False):
    offset: int = 0
    """Seconds after its entry began, so that correcting an earlier `advance` restates nothing."""

    highlight: ClassVar[bool] = False
    lasting: ClassVar[bool] = False
    """It alters for good what later rules read, so a death long after may depend on it."""

    def apply(self, character: Any, entry: int, now: int) -> Any:
        return character


class NoEffect(Event, frozen=True, tag="no-effect"):
    why: str


class Mentioned(Event, frozen=True, tag="mentioned"):
    """A note names the character."""


class Rested(Event, frozen=True, tag="rested"):
    seconds: int


class Renamed(Event, frozen=True, tag="renamed"):
    name: str

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        renames = (*character.renames, Rename(entry, character.name, self.name))
        return replace(character, name=self.name, renames=renames)


class PresenceSet(Event, frozen=True, tag="presence-set"):
    presence: Presence

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        return replace(character, presence=self.presence)


class Lapsed(Event, frozen=True, tag="lapsed"):
    """A timer ran out, and the rules had nothing to make of it."""

    what: str
    subject: str | int | None = None

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        return character.stopping(self.what, self.subject)


class Tagged(Event, frozen=True, tag="tagged"):
    tags: tuple[str, ...]

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        return replace(character, tags=self.tags, tagged_by=entry)


class RollWanted(Event, frozen=True, tag="roll-wanted"):
    source: int
    field: str
    sides: int | None
    why: str
    slots: tuple[int, ...] = ()
    keys: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()
    group: int | None = None

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        pending = character.pending
        if self.slots:  # only a list can be wanted twice
            for index, item in enumerate(pending):
                if (item.entry, item.field, item.keys) == (self.source, self.field, self.keys):
                    slots = tuple(dict.fromkeys(item.slots + self.slots))
                    grown = replace(item, slots=slots, dice=item.dice + self.dice)
                    return replace(character, pending=(*pending[:index], grown, *pending[index + 1 :]))
        wanted = Pending(self.source, self.field, self.sides, self.why, self.slots, self.keys, self.dice, self.group)
        return replace(character, pending=(*pending, wanted))


class Scarred(Event, frozen=True, tag="scarred"):
    source: int
    text: str
    location: str | None = None
    nth: int = 0
    """Tells apart the scars of one entry."""

    highlight: ClassVar[bool] = True

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        return replace(character, scars=(*character.scars, Scar(self.source, self.location, self.text)))


class Died(Event, frozen=True, tag="died"):
    cause: str
    source: int

    highlight: ClassVar[bool] = True

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        return replace(character, death=Death(self.cause, self.source, now))


class Revived(Event, frozen=True, tag="revived"):
    """Nothing that ran before the death runs on: the events that follow start what should."""

    highlight: ClassVar[bool] = True

    def apply[C: Character](self, character: C, entry: int, now: int) -> C:
        return replace(character, death=None, timers=())


COMMON_EVENTS = (NoEffect, Mentioned, Rested, Renamed, Tagged, RollWanted, Scarred, Died, Revived, PresenceSet, Lapsed)


class Superseded(Event, frozen=True, tag="superseded"):
    """X7: the earlier events of this entry no longer count. Any that replace them follow."""


class Recorded(Struct, frozen=True, gc=False):
    """An event at its place in a character's stream."""

    entry: int
    """The story entry it came of."""
    recorded_by: int
    """The log entry that wrote it: the same one, or a correction."""
    event: Event

"""The other entries that every ruleset has, and the list of them all."""

from collections.abc import Hashable
from typing import Annotated, Literal

from pydantic import Field

from scarbook.domain.inputs.corrections import Amend, Insert, Void
from scarbook.domain.inputs.entries import Entry, OnCharacter, OnCharacters
from scarbook.domain.inputs.fields import Label, Slug, Text
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.moves import Advance, Rest
from scarbook.domain.model.clock import HouseRules


class Note(Entry):
    """Text for the timeline."""

    kind: Literal["note"] = "note"
    text: Label
    character: Slug | None = None

    @property
    def named(self) -> tuple[str, ...]:
        return (self.character,) if self.character else ()


class Session(Entry):
    """Starts a chapter of the timeline."""

    kind: Literal["session"] = "session"
    title: Label

    def reach(self, rules: HouseRules) -> Hashable:
        return self.kind  # it gives everyone their Luck back (K5)


class Fight(Entry):
    """Starts a fight, whose rounds are numbered from 1."""

    kind: Literal["fight"] = "fight"
    title: Text | None = None


class EndFight(Entry):
    """Ends the fight."""

    kind: Literal["end-fight"] = "end-fight"
    title: Text | None = None


class Rules(Entry):
    """Changes house rules from now on. Deadlines already running keep their time."""

    kind: Literal["rules"] = "rules"
    set: Annotated[Fields, Field(min_length=1)]

    def reach(self, rules: HouseRules) -> Hashable:
        return repr(self.set)


class Kill(OnCharacter):
    """A death that the rules do not cover, such as an execution."""

    kind: Literal["kill"] = "kill"


class Revive(OnCharacter):
    """Brings the dead back."""

    kind: Literal["revive"] = "revive"


class Enter(OnCharacters):
    """Brings on a character who was prepared, or brings back one who retired."""

    kind: Literal["enter"] = "enter"


class Retire(OnCharacters):
    """Takes a character off screen. Their sheet and their past stay, and time still passes for them."""

    kind: Literal["retire"] = "retire"


COMMON_ENTRIES: tuple[type[Entry], ...] = (
    Advance,
    Rest,
    Note,
    Session,
    Fight,
    EndFight,
    Rules,
    Kill,
    Revive,
    Enter,
    Retire,
    Void,
    Amend,
    Insert,
)

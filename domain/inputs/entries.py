"""What every entry is: what the table says happened, and how it is completed as it is typed."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from itertools import count, islice
from typing import Annotated, Any, ClassVar, Literal, Self

from msgspec import Struct
from pydantic import Field, model_validator

from scarbook.domain import limits
from scarbook.domain.errors import Malformed, unknown
from scarbook.domain.inputs.fields import WHOLE, DiceMode, EntryNumber, Few, Label, Slug, Text
from scarbook.domain.inputs.form import Fields, Form, invalid
from scarbook.domain.model.clock import HouseRules
from scarbook.domain.model.dice import Roll


class EntryContext(Struct, frozen=True):
    """The campaign at the place where a new entry will stand."""

    character: Callable[[str], Any]
    """The character with this id, if there is one."""
    ids: Callable[[str], Collection[str]]
    """The ids that are taken and start with this."""
    rules: Any
    now: int
    roll: Roll | None = None
    """None unless the entry's dice are the server's."""
    time_of: Callable[[str], int] | None = None
    """Reads a date in the campaign's calendar as game seconds."""

    def check_known(self, ids: Iterable[str], field: str) -> None:
        for id in ids:
            if not self.character(id):
                raise Malformed(unknown("character", id, self.ids("")), field)


class Entry(Form):
    kind: str
    note: Text | None = None
    """A remark; on a correction, the reason."""
    secret: bool = False
    """Hides the entry's content from players."""
    dice: DiceMode | None = None
    """Who rolls what is left out, overriding the campaign's choice."""
    group: EntryNumber | None = None
    """Set by Scarbook on entries that were made together: the number of the first."""

    displaces: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    """X4: the fields dropped when an amendment sets this one."""
    dice_of: ClassVar[Mapping[str, str]] = {}
    """C5: the rolls that `dice: auto` makes when an amendment sets this field."""
    consequence_rolls: ClassVar[frozenset[str]] = frozenset()

    def fields(self) -> Fields:
        return {"kind": self.kind, **super().fields()}

    def fields_but(self, *left_out: str) -> Fields:
        return {field: value for field, value in self.fields().items() if field not in left_out}

    @classmethod
    def displaced(cls, entry: Fields, changes: Fields) -> set[str]:
        """X4: the fields of the entry that these changes drop. Removing a field displaces nothing."""
        return {field for name, value in changes.items() if value is not None for field in cls.displaces.get(name, ())}

    def written_out(self, context: EntryContext) -> Fields | None:
        """The entry with what is copied in as it is typed, such as a weapon's dice. No correction copies again."""
        return None

    def expanded(self, context: EntryContext) -> list[Fields] | None:
        """The ordinary entries that it is recorded as, if it stands for several (G1)."""
        return None

    @property
    def named(self) -> tuple[str, ...]:
        """The characters that must exist for the entry to stand."""
        return ()

    @property
    def rolls_for(self) -> tuple[str, ...]:
        """The characters whose dice it carries."""
        return self.named

    def reach(self, rules: HouseRules) -> Hashable:
        """What it does to characters it does not name. A correction that keeps this touches only its own."""
        return None

    def omitted_rolls(self, roll: Roll, characters: list[Any], rules: Any) -> Fields:
        """The rolls that were left out, made (C5)."""
        return {}

    def rolls_kept_from(self, was: Self) -> Fields:
        """C5: what an amendment displaced, where the dice themselves are the same and must not be rolled again."""
        return {}

    def roll_path(self, field: str, character: str) -> tuple[str, ...]:
        """Where it keeps that character's rolls."""
        return (field,)

    def check_complete(self) -> None:
        """Refuse the entry if it lacks a roll that says what it is (C5)."""

    def check_new(self, before: Fields) -> None:
        """For a check that came after such entries could be stored, which an exported journal is spared."""

    def check_typed(self, character: Any, before: Fields) -> None:
        """Checks made only of what has just been typed, never of an entry that is decided again."""


class OnCharacter(Entry):
    character: Slug

    @property
    def named(self) -> tuple[str, ...]:
        return (self.character,)


class OnCharacters(Entry):
    """About one character, or the same for each of several."""

    character: Slug | None = None
    characters: Annotated[Few[Slug], Field(min_length=1)] | None = None
    """Several in place of `character`, each recorded as an entry of its own."""

    @property
    def named(self) -> tuple[str, ...]:
        return (self.character,) if self.character else tuple(self.characters or ())

    def expanded(self, context: EntryContext) -> list[Fields] | None:
        return self.one_each(context, self.fields()) if self.characters else None

    def one_each(self, context: EntryContext, fields: Fields) -> list[Fields]:
        context.check_known(self.named, "characters" if self.characters else "character")
        shared = {field: value for field, value in fields.items() if field != "characters"}
        return [shared | {"character": id} for id in self.named]

    def check_complete(self) -> None:
        if self.characters:
            raise only_when_new("characters")

    @model_validator(mode="after")
    def _says_whom(self) -> Self:
        if not self.character and not self.characters:
            raise invalid("character", "is required")
        if self.character and self.characters:
            raise invalid("characters", "give character or characters, not both")
        if self.characters and len(set(self.characters)) < len(self.characters):
            raise invalid("characters", "names the same character twice")
        return self


class Join(Entry):
    kind: Literal["character"] = "character"
    id: Slug
    name: Label | None = None
    npc: bool = False
    """Players see an NPC's state but not its numbers."""
    count: Annotated[int, Field(ge=1, le=limits.REQUEST_ENTRIES), WHOLE] | None = None
    """Adds this many under the next free ids (`goblin-1`, ...), each as an entry of its own."""
    prepared: bool = False
    """Ready for later: off screen, and unseen by players until an `enter`."""

    @property
    def named(self) -> tuple[str, ...]:
        return (self.id,)

    def expanded(self, context: EntryContext) -> list[Fields] | None:
        if not self.count:
            return None
        if len(self.id) > limits.SLUG - 7:
            raise Malformed("is too long to be numbered", "id")
        taken, fields = set(context.ids(f"{self.id}-")), self.fields_but("count")
        free = islice((n for n in count(1) if f"{self.id}-{n}" not in taken), self.count)
        return [fields | {"id": f"{self.id}-{n}", "name": f"{self.name or self.id} {n}"} for n in free]

    def check_complete(self) -> None:
        if self.count:
            raise Malformed("is only for characters who join now", "count")


def missing_roll(field: str, what: str) -> Malformed:
    return Malformed(f"is required: give {what}, or set dice to auto", field)


def only_when_new(field: str) -> Malformed:
    return Malformed("is only for an entry as it is first recorded, not for a correction", field)

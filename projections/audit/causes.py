"""The seam between the death report and what one ruleset knows of how people die.

A ruleset only makes suggestions here. None reaches a report until a what-if has proved it.
"""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.story.records import Outcome

FieldPath = tuple[str, ...]
"""A field of a `change` entry, and for a map its key: `("armour", "head")`."""


class Save(Struct, frozen=True):
    """Corrections that would prevent a death."""

    text: str
    entries: list[Fields]


class SaveOption(Struct, frozen=True):
    """One kind of save, at sizes from 1 to `most`. The smallest that works is kept."""

    of_size: Callable[[int], Save]
    most: int = 1


class Suspect(Struct, frozen=True):
    """An entry that the death depended on, if these corrections prevent it."""

    entry: int
    what_if: list[Fields]


def first_of(saves: list[Save]) -> SaveOption:
    return SaveOption(lambda size: saves[size - 1], len(saves))


def just(text: str, entry: Fields) -> SaveOption:
    return first_of([Save(text, [entry])])


def amend(outcome: Outcome, **changes: object) -> Fields:
    return {"kind": "amend", "target": outcome.story_entry.number, "set": changes}


def void(number: int) -> Fields:
    return {"kind": "void", "target": number}


def insert(before: int, entry: Fields) -> Fields:
    return {"kind": "insert", "before": before, "entry": entry}


class Causes[C: Character]:
    def save_options(self, outcome: Outcome, before: C) -> Iterable[SaveOption]:
        """How this entry could have gone otherwise at the table, besides less damage."""
        return ()

    def rescue(self, character: C, source: int) -> Save | None:
        """The entries that would stop the death that entry `source` has set running."""
        return None

    def open_wounds(self, before: C, source: Outcome, earlier: Iterator[Outcome]) -> Iterable[Outcome]:
        """The earlier harm that `source` added to. `earlier` runs backwards: read no more of it than is needed."""
        return ()

    def lasting_values(self, character: C) -> dict[FieldPath, object]:
        """What a `change` entry can set, and a death may depend on: armour, a maximum."""
        return {}

    def running(self, character: C) -> Iterable[tuple[int, Fields]]:
        """What is still at work on them, such as a disease: the entry that began each, and one that would end it."""
        return ()

    def suspects(self, source: Outcome, before: C, lasting: Iterable[Outcome]) -> Iterable[Suspect]:
        """Entries that mattered though no rule reads them, as spent Luck does. `lasting` runs backwards."""
        return ()

    def remark(self, outcome: Outcome, before: C) -> str:
        """What a link's arithmetic does not show, such as the armour that a hit ignored."""
        return ""

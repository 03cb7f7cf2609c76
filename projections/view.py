"""The seam between the projections and how one ruleset is shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Generic

from msgspec import Struct

from scarbook.domain.events import C, Event
from scarbook.domain.form import Fields
from scarbook.domain.story import Step
from scarbook.projections.sheet import Glimpse, Sheet


class Save(Struct, frozen=True):
    """Corrections that would prevent a death."""

    text: str
    entries: list[Fields]


class Way(Struct, frozen=True):
    """One kind of save, at sizes from 1 to `most`. The smallest that works is kept."""

    of_size: Callable[[int], Save]
    most: int = 1


def first_of(saves: list[Save]) -> Way:
    return Way(lambda size: saves[size - 1], len(saves))


def just(text: str, entry: Fields) -> Way:
    return first_of([Save(text, [entry])])


def amend(step: Step, **changes: object) -> Fields:
    return {"kind": "amend", "target": step.beat.number, "set": changes}


class Recovery(Struct, frozen=True):
    time: int | None
    text: str


class View(ABC, Generic[C]):
    shapes: ClassVar[tuple[type[Glimpse], ...]]
    """Its sheet and its glimpse, for the API's documentation."""
    deaths: ClassVar[dict[str, str]]
    """By cause: what they did, as in `bled to death`."""

    treatment: ClassVar[type[Event]]
    """The event whose `by` is a healer."""

    @abstractmethod
    def sheet(self, character: C) -> Sheet: ...

    @abstractmethod
    def glimpse(self, character: C) -> Glimpse:
        """With no numbers: what players get of an NPC."""

    @abstractmethod
    def words(self, event: Event) -> str | None:
        """An event's arithmetic; none for plain book-keeping."""

    @abstractmethod
    def seen(self, event: Event) -> str | None:
        """The same with no numbers."""

    @abstractmethod
    def vigour(self, character: C) -> tuple[int, int]:
        """Hit points or health in all, now and at most."""

    @abstractmethod
    def recovery(self, character: C, now: int, rules: Any) -> Recovery:
        """When they will be whole if nothing more befalls them."""

    @abstractmethod
    def earlier_causes(
        self, before: C, source: Step, earlier: Iterable[Step], marked: Iterable[Step]
    ) -> Iterator[Step]:
        """The steps before `source` that added to it. `earlier` runs backwards; `marked` holds the highlights."""

    @abstractmethod
    def later_cause(self, step: Step, source: Step, cause: str) -> bool:
        """Whether a step between the source and the death had a part in it."""

    @abstractmethod
    def ways(self, step: Step, entry: Any) -> Iterator[Way]:
        """How an entry of a death's chain might have gone otherwise."""

    @abstractmethod
    def rescue(self, character: C) -> Save | None:
        """The entries that would stop every deadline now running towards death."""

    def without_skill(self, treatment: Event) -> Event:
        """A treatment, less the healer's own numbers."""
        return treatment

    def rolled(self, entry: Fields) -> str:
        """The dice of an entry, where its events do not show them."""
        return ""

    def lasting_harm(self, character: C) -> dict[str, int]:
        """Maimings: how many each part has had."""
        return {}

    def highlight(self, event: Event) -> str:
        """What the character did or suffered, for a highlight that is the ruleset's own."""
        return self.words(event) or ""

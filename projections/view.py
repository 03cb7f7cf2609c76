"""The seam between the projections and how one ruleset is shown."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Event
from scarbook.projections.audit.causes import Causes
from scarbook.projections.sheets.sheet import PublicSheet, Sheet
from scarbook.projections.wording.telling import Telling


class Recovery(Struct, frozen=True):
    time: int | None
    text: str


class View[C: Character](ABC):
    shapes: ClassVar[tuple[type[PublicSheet], ...]]
    """Its sheet and its public sheet, for the API's documentation."""
    deaths: ClassVar[dict[str, str]]
    """By cause: what they did, as in `bled to death`."""

    public: ClassVar[Mapping[type, Collection[str]]] = {}
    """The fields of events and sheet rows that are the rules' own facts. See docs/engineer/writing-a-ruleset.md."""
    felt: ClassVar[frozenset[str]] = frozenset(
        {"character", "change", "ruling", "hit", "heal", "treatment", "maim", "exertion", "revive", "advance", "rest"}
    )
    """The kinds of entry whose countdowns and wanted rolls a player gets even when the entry is secret."""
    derived: ClassVar[frozenset[str]] = frozenset()
    """Sheet fields that follow from others, and so are left out of what a correction is said to change."""

    telling: ClassVar[Telling] = Telling()
    causes: Causes[C]

    @abstractmethod
    def sheet(self, character: C) -> Sheet: ...

    @abstractmethod
    def public_sheet(self, character: C) -> PublicSheet:
        """With no numbers: what players get of an NPC."""

    @abstractmethod
    def words(self, event: Event) -> str | None:
        """An event's arithmetic; none for plain book-keeping."""

    @abstractmethod
    def seen(self, event: Event) -> str | None:
        """The same with no numbers."""

    @abstractmethod
    def hit_points(self, character: C) -> tuple[int, int]:
        """Hit points or health in all, now and at most."""

    @abstractmethod
    def recovery(self, character: C, now: int, rules: Any) -> Recovery:
        """When they will be whole if nothing more befalls them."""

    def death(self, cause: str) -> str:
        return self.deaths.get(cause, "was killed")

    def rolled(self, entry: Fields) -> str:
        """The dice of an entry, where its events do not show them."""
        return ""

    def lasting_harm(self, character: C) -> dict[str, int]:
        """Maimings: how many each part has had."""
        return {}

    def highlight(self, event: Event) -> str:
        """What the character did or suffered, for a highlight that is the ruleset's own."""
        return self.words(event) or ""

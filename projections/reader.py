"""One consistent reading of a campaign, for one audience."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from msgspec import Struct

from scarbook.domain.character import Character
from scarbook.domain.clock import HOUR, ROUND
from scarbook.domain.errors import Forbidden, NotFound, quoted, unknown
from scarbook.domain.events import Event, Recorded
from scarbook.domain.fields import as_id
from scarbook.domain.settings import Settings
from scarbook.domain.story import Archive, Beat, Logged, Position, Step
from scarbook.domain.table import Table
from scarbook.projections.audience import Audience
from scarbook.projections.views import VIEWS
from scarbook.projections.words import told


class Shelf(Archive, Protocol):
    """The archive, with the look-ups that only readers need."""

    @property
    def hash(self) -> str: ...
    def log(self, after: int, last: int) -> list[Logged]: ...
    def stream(self, character: str, after: int, last: int) -> list[Recorded]: ...
    def who(self, id: str) -> Character | None:
        """Sure to have only their name, `npc` and `entry`, which takes no fold."""

    def beats_at(self, positions: Sequence[Position]) -> list[Beat]: ...
    def steps_at(self, positions: Sequence[Position]) -> list[Step]: ...
    def all_steps(self, start: Position, character: str | None, *, highlights: bool) -> Iterator[Step]: ...
    def deaths(self, character: str) -> list[Step]: ...
    def corrections_at(self, positions: Sequence[Position]) -> list[Logged]: ...
    def corrections_between(self, start: Position, last: Position) -> list[Logged]:
        """Inserts too."""

    def earliest_corrected(self, after: int) -> Position | None:
        """The first position touched by a correction that was recorded after this entry."""

    def sessions_before(self, position: Position) -> int: ...
    def present(self, since: Position, fallen_since: Position) -> list[str]:
        """The living party, those of it who have fallen, and anyone an entry has named, in the order they joined."""

    def every_id(self) -> list[str]:
        """Those whose joining was voided too."""

    def with_pending_rolls(self) -> list[str]: ...

    def secret_characters(self) -> list[str]: ...


class Fight(Struct, frozen=True):
    entry: int
    title: str | None
    time: int

    def round_at(self, time: int) -> int | None:
        """Counting stops after an hour: that fight was just never ended."""
        return (time - self.time) // ROUND + 1 if time - self.time < HOUR else None


class Reader:
    def __init__(self, shelf: Shelf, settings: Settings, audience: Audience) -> None:
        self.shelf, self.settings, self.audience = shelf, settings, audience
        self.view = VIEWS[settings.ruleset]
        self._named: dict[str, Character | None] = {}

    def table(self) -> Table:
        return Table(self.shelf, self.settings.game)

    def visible(self, id: str) -> Character | None:
        character = self.shelf.standing(id).character
        return character if character and self.audience.sees(character) else None

    def named(self, id: str) -> Character | None:
        """As `visible`, for telling of someone whose sheet is not needed."""
        if id not in self._named:
            character = self.shelf.who(id)
            self._named[id] = character if character and self.audience.sees(character) else None
        return self._named[id]

    def character(self, id: str, *, numbers: bool = False) -> Character:
        """A hidden character is answered exactly as one that does not exist."""
        if not (character := self.visible(id)):
            known = self.shelf.ids() if self.audience.sees_all else ()
            raise NotFound(unknown("character", id, known), "character")
        if numbers and not self.audience.counts(character):
            raise Forbidden(f"{quoted(id)} is an NPC, whose numbers are the GM's", "character")
        return character

    def concerns_the_visible(self, beat: Beat) -> bool:
        """False for an entry, such as a note, about a hidden character."""
        return "character" not in beat.entry or bool(self.named(beat.entry["character"]))

    def name(self, character: Character) -> str:
        return self.audience.name(character.name)

    def label(self, by: str) -> str:
        id = as_id(by)
        character = self.named(id) if id else None
        return self.name(character) if character else self.audience.text(by)

    def events(self, step: Step) -> list[Event]:
        return self.audience.events(self.view, step.events, step.beat.number, self.shelf.who)

    def told(self, step: Step, events: Sequence[Event] | None = None) -> str:
        """Empty where this audience is told nothing."""
        character = self.named(step.character)
        if not character or not self.audience.reads(step.beat.number):
            return ""
        shown = self.audience.events(self.view, events or step.events, step.beat.number, self.shelf.who)
        return told(self.view, self.name(character), shown, numbers=self.audience.counts(character))

    def beat(self, number: int) -> Beat | None:
        return next(iter(self.shelf.beats_at([self.shelf.logged(number).position])), None)

    def title(self, beat: Beat) -> str | None:
        title = beat.entry.get("title")
        return self.audience.text(title) if title and self.audience.reads(beat.number) else None

    def fight_begun_by(self, beat: Beat | None) -> Fight | None:
        begins = beat and beat.entry["kind"] == "fight" and self.audience.reads(beat.number)
        return Fight(beat.number, self.title(beat), beat.time) if beat and begins else None

    def fight_before(self, position: Position) -> Fight | None:
        return self.fight_begun_by(next(self.shelf.beats(position, "fight", backwards=True), None))

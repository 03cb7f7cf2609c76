"""X1: the log as recorded, and the story that is left in force."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, Protocol

from msgspec import Struct

from scarbook.domain.character import Character
from scarbook.domain.clock import HouseRules
from scarbook.domain.events import Event
from scarbook.domain.form import Fields

Position = str
"""A place in the story. Positions sort in story order and never change."""
BEGINNING: Position = ""
END: Position = "z"
_WIDTH = 8
RulesByPosition = list[tuple[Position, HouseRules]]
"""The first house rules, and those in force after each `rules` entry."""

Track = Literal["clock", "rules", "session", "fight", "note"]
"""The kinds of entry that can be looked up on their own, however much lies between them."""
TRACKS: dict[str, Track] = {
    "advance": "clock",
    "rest": "clock",
    "rules": "rules",
    "session": "session",
    "fight": "fight",
    "end-fight": "fight",
    "note": "note",
}


class Logged(Struct, frozen=True, omit_defaults=True, gc=False):
    """An entry as the log keeps it."""

    number: int
    position: Position
    """Of the story entry that it is, or that it comes down to."""
    entry: Fields
    recorded_at: str = ""
    author: str = ""
    rules: int = 0
    """X7: the version of the rules' code that decided it."""
    fills: bool = False
    """An amendment that only fills in pending rolls: ordinary play (X4)."""
    text: str = ""
    """What the table was told."""
    wrote: dict[str, tuple[int, list[str]]] = {}
    """By character: the version of the first event it wrote, and a digest of each."""
    hash: str = ""
    request: str = ""
    """Tells this write from an identical one by another server, when a commit's reply is lost."""

    @property
    def root(self) -> int:
        """The story entry that it is, or that it comes down to."""
        return int(self.position[-_WIDTH - 1 : -1], 16)

    @property
    def in_story(self) -> bool:
        """False for a void or an amendment."""
        return self.root == self.number


class Beat(Struct, frozen=True, gc=False):
    """An entry in force, as amended, at its place and time."""

    position: Position
    number: int
    time: int
    seconds: int
    entry: Fields

    @property
    def end(self) -> int:
        return self.time + self.seconds

    @property
    def track(self) -> Track | None:
        return TRACKS.get(self.entry["kind"])


class Step(Struct, frozen=True, gc=False):
    """The events in force that one beat made on one character."""

    character: str
    beat: Beat
    events: list[Event]
    first: int
    """The version of the first of them in the character's stream."""
    recorded_by: int
    checkpoint: Character | None = None
    """The character just after it, kept now and then so that no fold is long."""

    @property
    def position(self) -> Position:
        return self.beat.position

    def applied(self, character: Any) -> Any:
        number, time = self.beat.number, self.beat.time
        for event in self.events:
            character = event.apply(character, number, time + event.offset)
        return character


class Standing(Struct, frozen=True):
    """A character's aggregate now. One whose joining was voided keeps its stream."""

    character: Character | None = None
    version: int = 0
    unchecked: int = 0
    """Events since the last checkpoint."""


class Archive(Protocol):
    """What is stored of a campaign, at one version. `backwards` reads what lies before a position, nearest first."""

    @property
    def version(self) -> int: ...
    @property
    def time(self) -> int: ...
    def logged(self, number: int) -> Logged: ...
    def corrections(self, position: Position) -> list[Logged]:
        """The voids and amendments that come down to the entry at this position."""

    def beats(self, start: Position, track: Track | None = None, *, backwards: bool = False) -> Iterator[Beat]: ...
    def house_rules(self) -> RulesByPosition: ...
    def steps(self, character: str, start: Position, *, backwards: bool = False) -> Iterator[Step]: ...
    def standing(self, character: str) -> Standing: ...
    def ids(self, *, party_only: bool = False) -> list[str]:
        """The characters in the order they joined; or just the living who are not NPCs."""

    def due(self, until: int | None) -> dict[str, int]: ...
    def wanting_rest(self) -> list[str]: ...
    def stepping(self, start: Position, last: Position) -> list[str]:
        """The characters with a step from `start` to `last`."""


def position_of(number: int) -> Position:
    return f"{number:08x}z"


def inserted_before(position: Position, number: int) -> Position:
    """X5: digits sort before `z`, and a later insert's digits after an earlier one's."""
    return position[:-1] + position_of(number)


def just_after(position: Position) -> Position:
    return position + "z"


def depth(position: Position) -> int:
    return len(position) // _WIDTH - 1


def anchor(position: Position) -> int:
    """The oldest entry that this position hangs on."""
    return int(position[:_WIDTH], 16)


def fold_back(steps: Iterable[Step]) -> tuple[Character | None, int]:
    """The character after the first of these steps, which run backwards, and the events since a checkpoint."""
    character, recent = None, []
    for step in steps:
        if character := step.checkpoint:
            break
        recent.append(step)
    for step in reversed(recent):
        character = step.applied(character)
    return character, sum(len(step.events) for step in recent)

"""X1: the log as recorded, and the story that is left in force."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.inputs.entries import Entry
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Event
from scarbook.domain.story.positions import Position, number_at
from scarbook.domain.story.stored import as_stored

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
    by_player: bool = False
    """A player typed it, so its text gives nothing away."""

    @property
    def kind(self) -> str:
        kind: str = self.entry["kind"]
        return kind

    @property
    def conceals(self) -> bool:
        """Whether it may hide something from players."""
        entry = self.entry
        if entry.get("secret") or entry.get("prepared"):
            return True
        inner = entry.get("set") or entry.get("entry")  # what an amendment or an insert carries
        return bool(inner and (inner.get("secret") or inner.get("prepared")))

    @property
    def root(self) -> int:
        """The story entry that it is, or that it comes down to."""
        return number_at(self.position)

    @property
    def in_story(self) -> bool:
        """False for a void or an amendment."""
        return self.entry["kind"] not in ("void", "amend")


class StoryEntry(Struct, frozen=True, dict=True):
    """An entry in force, as amended, at its place and time."""

    position: Position
    number: int
    time: int
    seconds: int
    fields: Fields
    """As stored. `content` is the same, typed."""
    form: type[Entry]

    @cached_property
    def content(self) -> Entry:
        """Built only when asked for: most readers want just the events."""
        return as_stored(self.form, self.fields)

    @property
    def kind(self) -> str:
        kind: str = self.fields["kind"]
        return kind

    @property
    def end(self) -> int:
        return self.time + self.seconds

    @property
    def track(self) -> Track | None:
        return TRACKS.get(self.kind)

    def shifted(self, seconds: int) -> StoryEntry:
        return replace(self, time=self.time + seconds) if seconds else self


class Outcome(Struct, frozen=True, gc=False):
    """The events in force that one story entry made on one character."""

    character: str
    story_entry: StoryEntry
    events: list[Event]
    first: int
    """The version of the first of them in the character's stream."""
    recorded_by: int
    checkpoint: Character | None = None
    """The character just after it, kept now and then so that no fold is long. Only a walk backwards reads it."""
    has_checkpoint: bool = False
    """Known to a walk forwards too."""

    @property
    def position(self) -> Position:
        return self.story_entry.position

    @property
    def last(self) -> int:
        return self.first + len(self.events) - 1

    def applied(self, character: Any) -> Any:
        return applied(character, self.events, self.story_entry.number, self.story_entry.time)

    def at(self, story_entry: StoryEntry) -> Outcome:
        """The same events under their story entry as it now stands, perhaps at another time."""
        seconds, checkpoint = story_entry.time - self.story_entry.time, self.checkpoint
        return replace(self, story_entry=story_entry, checkpoint=shifted(checkpoint, seconds))


def applied(character: Any, events: Iterable[Event], entry: int, time: int) -> Any:
    for event in events:
        character = event.apply(character, entry, time + event.offset)
    return character


def shifted(character: Character | None, seconds: int) -> Character | None:
    return character.shifted(seconds) if character and seconds else character


def fold_back(outcomes: Iterable[Outcome]) -> tuple[Character | None, int]:
    """The character after the first of these outcomes, which run backwards, and the events since a checkpoint."""
    character, recent = None, []
    for outcome in outcomes:
        if character := outcome.checkpoint:
            break
        recent.append(outcome)
    for outcome in reversed(recent):
        character = outcome.applied(character)
    return character, sum(len(outcome.events) for outcome in recent)

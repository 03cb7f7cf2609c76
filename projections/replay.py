"""A whole campaign from its log and its stored events alone, with no index and no rules, in little memory."""

from array import array
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Protocol

import msgspec
from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Event, Recorded, Superseded
from scarbook.domain.story.corrections import resolve
from scarbook.domain.story.positions import Position, anchor, number_at, position_of
from scarbook.domain.story.records import Logged, StoryEntry, applied
from scarbook.domain.story.shifts import Shifts
from scarbook.domain.story.timing import placed, rules_changed

_PAGE = 2000
# Everything is gone through twice. About 30 MB each of entries and of events are kept, and the rest is read again.
_LOG_PAGES_KEPT = 25
_EVENT_PAGES_KEPT = 100
_POSITION = attrgetter("position")


class Streams(Protocol):
    @property
    def version(self) -> int: ...
    def log(self, after: int, last: int) -> list[Logged]: ...
    def stream(self, character: str, after: int, last: int) -> list[Recorded]: ...


class Span(Struct, gc=False):
    """Where the events of one outcome lie in their character's stream."""

    entry: int
    position: Position
    first: int
    last: int
    recorded_by: int
    replaced_by: int | None = None


ReplayedOutcome = tuple[Span, list[Event], int, Character]
"""An outcome's place, its events and its time, and the character just after it."""


class CorrectionAt(Struct, frozen=True, gc=False):
    position: Position
    number: int
    kind: str
    """Of the story entry that it comes down to."""


class Replay:
    def __init__(
        self, streams: Streams, settings: Settings, on_page: Callable[[list[Logged]], None] | None = None
    ) -> None:
        """`on_page` is shown each page of the log once, which spares its owner reading the log again."""
        self._streams, self._settings, self._on_page = streams, settings, on_page
        self.corrections: list[CorrectionAt] = []
        self.concealing: list[int] = []
        self.stream_lengths: dict[str, int] = {}
        self._corrected: dict[int, bytes | None] = {}
        """What each corrected or inserted entry has come to, packed. None if it is void."""
        self._inserted: dict[int, Position] = {}
        self.times = array("q")
        """By entry number, once the story has been read. A void entry has the time that it would have."""
        self._kept_pages: dict[int, list[tuple[int, Position, Fields]]] = {}
        self._read_backwards()

    def story(self) -> Iterator[StoryEntry]:
        game, time, rules = self._settings.game, 0, self._settings.first_rules
        times = array("q", bytes(8 * (self._streams.version + 1)))
        for number, position, fields in self._positions():
            times[number] = time
            if fields is None:
                continue
            story_entry = placed(game, position, fields, time, rules)
            time = story_entry.end
            if story_entry.track == "rules":
                rules = rules_changed(game, rules, story_entry)
            yield story_entry
        self.times = times

    def position(self, number: int) -> Position:
        return self._inserted.get(number) or position_of(number)

    def character(self, id: str) -> CharacterReplay:
        if not self.times:
            deque(self.story(), maxlen=0)
        return CharacterReplay(self, self._streams, id)

    def now(self, id: str) -> Character | None:
        last = deque(self.character(id).outcomes(), maxlen=1)
        return next((character for *_, character in last), None)

    def _read_backwards(self) -> None:
        """Backwards, an entry's corrections are all met before it is, and can be forgotten as soon as it is."""
        families: dict[Position, list[Logged]] = defaultdict(list)
        for after in reversed(range(0, self._streams.version, _PAGE)):
            page = self._streams.log(after, after + _PAGE)
            if self._on_page:
                self._on_page(page)
            if after < _LOG_PAGES_KEPT * _PAGE:
                self._kept_pages[after] = _placed_entries(page)
            for logged in reversed(page):
                for id, (first, digests) in logged.wrote.items():
                    if id not in self.stream_lengths:
                        self.stream_lengths[id] = first + len(digests) - 1
                if logged.conceals:
                    self.concealing.append(logged.number)
                if (kind := logged.kind) in ("void", "amend"):
                    families[logged.position].append(Logged(logged.number, logged.position, logged.entry))
                elif kind == "insert" or logged.position in families:
                    self._resolve(logged, families.pop(logged.position, [])[::-1])

    def _resolve(self, root: Logged, family: list[Logged]) -> None:
        resolved = resolve(self._settings.game, root, family)
        self._corrected[root.number] = None if resolved.void else msgspec.json.encode(resolved.entry)
        if root.kind == "insert":
            self._inserted[root.number] = root.position
            family = [root, *family]
        self.corrections += [CorrectionAt(root.position, each.number, resolved.entry["kind"]) for each in family]

    def _positions(self) -> Iterator[tuple[int, Position, Fields | None]]:
        """In story order, each with what stands there."""
        inserted_before: dict[int, list[Position]] = defaultdict(list)
        for position in sorted(self._inserted.values()):
            inserted_before[anchor(position)].append(position)
        for after in range(0, self._streams.version, _PAGE):
            page = self._kept_pages.pop(after, None) or _placed_entries(self._streams.log(after, after + _PAGE))
            for number, position, entry in page:
                if number in inserted_before:
                    yield from self._as_corrected(inserted_before[number])
                if entry["kind"] in ("void", "amend", "insert"):
                    continue
                if number in self._corrected:
                    yield from self._as_corrected([position])
                else:
                    yield number, position, entry

    def _as_corrected(self, positions: list[Position]) -> Iterator[tuple[int, Position, Fields | None]]:
        for position in positions:
            packed = self._corrected[number := number_at(position)]
            yield number, position, msgspec.json.decode(packed) if packed else None


def _placed_entries(page: list[Logged]) -> list[tuple[int, Position, Fields]]:
    return [(logged.number, logged.position, logged.entry) for logged in page]


class CharacterReplay:
    def __init__(self, replay: Replay, streams: Streams, id: str) -> None:
        self._times = replay.times
        self._page = lru_cache(_EVENT_PAGES_KEPT)(lambda page: streams.stream(id, page * _PAGE, (page + 1) * _PAGE))
        self.replaced: list[Span] = []
        spans: dict[int, Span] = {}
        for start in range(0, replay.stream_lengths[id], _PAGE):
            for version, recorded in enumerate(self._page(start // _PAGE), start + 1):
                entry = recorded.entry
                if type(recorded.event) is Superseded:
                    self.replaced.append(spans.pop(entry))
                    self.replaced[-1].replaced_by = recorded.recorded_by
                elif entry in spans:
                    spans[entry].last = version
                else:
                    spans[entry] = Span(entry, replay.position(entry), version, version, recorded.recorded_by)
        self.in_force = sorted(spans.values(), key=_POSITION)

    def _events(self, span: Span) -> list[Event]:
        page, start = divmod(span.first - 1, _PAGE)
        wanted = span.last - span.first + 1
        found = self._page(page)[start : start + wanted]
        for later in range(page + 1, (span.last - 1) // _PAGE + 1):
            found += self._page(later)[: wanted - len(found)]
        return [recorded.event for recorded in found]

    def outcomes(self) -> Iterator[ReplayedOutcome]:
        """Those in force, in story order."""
        return self._folded(self.in_force, Shifts())

    def outcomes_known_at(self, entry: int, shifts: Shifts) -> Iterator[ReplayedOutcome]:
        """Those that were in force when that entry was the newest. `shifts` lead to the times they had then."""
        spans = [
            span
            for span in chain(self.in_force, self.replaced)
            if span.recorded_by <= entry and (span.replaced_by is None or span.replaced_by > entry)
        ]
        return self._folded(sorted(spans, key=_POSITION), shifts)

    def _folded(self, spans: list[Span], shifts: Shifts) -> Iterator[ReplayedOutcome]:
        character, moved = None, bool(shifts)
        for span in spans:
            events = self._events(span)
            time = self._times[span.entry] + (shifts.at(span.position) if moved else 0)
            character = applied(character, events, span.entry, time)
            yield span, events, time, character

"""NPCs as players last saw them.

From a secret entry about an NPC until the next public entry that names it, players see it as it was, and hear nothing
of what the clock does to it. The same holds from a secret correction until the next public entry.
"""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any

from scarbook.domain.inputs.settings import Settings
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Recorded
from scarbook.domain.story.corrections import first_typed
from scarbook.domain.story.positions import END, Position, just_after
from scarbook.domain.story.records import TRACKS, Logged, Outcome
from scarbook.projections.audience.audiences import Audience
from scarbook.projections.audience.secret import is_secret_correction
from scarbook.projections.read_repository import ReadRepository
from scarbook.projections.sheets.past_story import PastStory

_STREAM_PAGE = 64
_NAME_NOBODY = ("clock", "rules", "session")


class Sightings:
    def __init__(self, repository: ReadRepository, settings: Settings, audience: Audience) -> None:
        self._repository, self._audience, self._secrets = repository, audience, audience.secrets
        self._settings, self._held = settings, dict[str, PastStory | None]()

    def concerns(self, id: str) -> bool:
        """Whether what the audience knows of this character may differ from what is so."""
        if id not in self._secrets.concerned and not self._secrets.moves:
            return False
        character = self._repository.who(id)
        return not character or not self._audience.counts(character)

    def last_seen(self, id: str, until: Position = END, known_at: int | None = None) -> Character | None:
        return self._last_sighting(id, until, known_at)[1]

    def shows(self, outcome: Outcome) -> bool:
        if not self.concerns(outcome.character):
            return True
        return self._last_sighting(outcome.character, just_after(outcome.position), None)[0] == outcome.position

    def seen_since(self, id: str, position: Position) -> bool:
        """Whether anything has been done to it in public since then."""
        recent = takewhile(lambda outcome: outcome.position > position, self._backwards(id, END, None))
        return any(not outcome.story_entry.track and not self._secrets.hides(outcome) for outcome in recent)

    def caught_up_since(self, id: str, entry: int) -> bool:
        """Whether, since that entry was the newest, it was first seen or a secret correction of it came to show."""
        if not self.concerns(id):
            return False
        if held_from := self._first_unseen_correction(id, entry):
            return held_from != self._first_unseen_correction(id)
        return not self.last_seen(id, known_at=entry) and bool(self.last_seen(id))

    def outcomes(self, in_force: Iterable[Outcome], start: Position, only: str | None = None) -> Iterator[Outcome]:
        """Those from `start` on that the audience knows of, given those that are in force."""
        if not self._secrets.corrected:
            return iter(in_force)
        held = (
            past.outcomes(id)
            for id in self._secrets.corrected_since(start)
            if only in (None, id) and (past := self._held_at(id))
        )
        as_they_were = (reversed(list(takewhile(lambda outcome: outcome.position >= start, back))) for back in held)
        others = (outcome for outcome in in_force if not self._held_at(outcome.character))
        return merge(others, *as_they_were, key=attrgetter("position", "character"))

    def _held_at(self, id: str) -> PastStory | None:
        """While a secret correction is the latest word on an NPC: the story as it was before that."""
        if id not in self._secrets.corrected or not self.concerns(id):
            return None
        if id not in self._held:
            since = self._first_unseen_correction(id)
            self._held[id] = PastStory(self._repository, self._settings, since - 1) if since else None
        return self._held[id]

    def _last_sighting(
        self, id: str, until: Position, known_at: int | None
    ) -> tuple[Position | None, Character | None]:
        latest: tuple[Position | None, Character | None] = None, None
        for outcome, character in _with_states(self._backwards(id, until, known_at)):
            if self._secrets.hides(outcome) or not self._audience.sees(character):
                latest = None, None
                continue
            if not latest[1]:
                latest = outcome.position, character
            if outcome.story_entry.track not in _NAME_NOBODY:
                break
        return latest

    def _backwards(self, id: str, until: Position, known_at: int | None) -> Iterable[Outcome]:
        if known_at is None:
            past = self._held_at(id)
        else:
            unseen = self._first_unseen_correction(id, known_at)
            past = PastStory(self._repository, self._settings, unseen - 1 if unseen else known_at)
        return past.outcomes(id, until) if past else self._repository.outcomes(id, until, backwards=True)

    def _first_unseen_correction(self, id: str, known_at: int | None = None) -> int | None:
        if id not in self._secrets.corrected:
            return None
        first = None
        for number, _ in groupby(self._stream_backwards(id), attrgetter("recorded_by")):
            if known_at is None or number <= known_at:
                logged = self._repository.logged(number)
                if is_secret_correction(logged):
                    first = number
                elif self._names_in_public(logged):
                    break
        return first

    def _names_in_public(self, logged: Logged) -> bool:
        root = logged if logged.in_story else self._repository.logged(logged.root)
        kind = first_typed(root)["kind"]
        secret = self._secrets.entries.get(root.number)
        return not (secret and secret.hides(logged.number)) and TRACKS.get(kind) not in _NAME_NOBODY

    def _stream_backwards(self, id: str) -> Iterator[Recorded]:
        for last in range(self._repository.aggregate_state(id).version, 0, -_STREAM_PAGE):
            yield from reversed(self._repository.stream(id, max(0, last - _STREAM_PAGE), last))


def _with_states(backwards: Iterable[Outcome]) -> Iterator[tuple[Outcome, Character]]:
    """Each outcome with the character just after it, still backwards."""
    stretch: list[Outcome] = []
    for outcome in backwards:
        stretch.append(outcome)
        if outcome.checkpoint:
            yield from _folded(stretch)
            stretch = []
    yield from _folded(stretch)


def _folded(stretch: list[Outcome]) -> Iterator[tuple[Outcome, Character]]:
    character: Any = None
    states: list[tuple[Outcome, Character]] = []
    for outcome in reversed(stretch):
        character = outcome.checkpoint or outcome.applied(character)
        states.append((outcome, character))
    return reversed(states)

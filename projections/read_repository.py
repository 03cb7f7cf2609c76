"""What projections need to read of a stored campaign."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Protocol

from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Recorded
from scarbook.domain.story.aggregate import Checkpoint
from scarbook.domain.story.positions import Position
from scarbook.domain.story.records import Logged, Outcome, StoryEntry
from scarbook.domain.story.repository import PastOutcome, StoryRepository
from scarbook.projections.audience.secrets import Secrets


class ReadRepository(StoryRepository, Protocol):
    """The repository, with the look-ups that only readers need."""

    @property
    def hash(self) -> str: ...
    def log(self, after: int, last: int, word: str = "") -> list[Logged]:
        """Given a case-folded word, it may leave out the entries that lack it."""

    def log_with(self, term: str, after: int, last: int, *, backwards: bool) -> Iterator[Logged]:
        """Those entries of this stretch that have the term, and perhaps others."""

    def stream(self, character: str, after: int, last: int) -> list[Recorded]: ...
    def who(self, id: str) -> Character | None:
        """Sure to have only their name, renames, `npc`, `entry` and presence, which takes no fold."""

    def characters(self, ids: Sequence[str]) -> Iterator[Character | None]:
        """Each as they are now. For many, this is quicker than asking one by one."""

    def outcomes_at(self, positions: Sequence[Position]) -> list[Outcome]: ...
    def all_outcomes(self, start: Position, character: str | None, *, highlights: bool) -> Iterator[Outcome]: ...
    def lasting(self, character: str, before: Position) -> Iterator[Outcome]:
        """Those with an event that is `lasting`, nearest first."""

    def known_at(self, character: str, before: Position, entry: int) -> tuple[Checkpoint | None, list[PastOutcome]]:
        """As when that entry was the newest: the nearest checkpoint, and the outcomes from its own on."""

    def retimed_since(self, entry: int, before: Position) -> list[Position]:
        """The moves of the clock and changes of house rules that were corrected or inserted after that entry."""

    def corrections_at(self, positions: Sequence[Position]) -> list[Logged]: ...
    def corrections_between(self, start: Position, last: Position) -> list[Logged]:
        """Inserts too."""

    def sessions_before(self, position: Position) -> int: ...
    def sessions_from(self, place: int) -> list[StoryEntry]:
        """The session at this place, from 1, and the one after it."""

    def party_around(self, position: Position) -> list[str]:
        """Everyone who was in the party just before this position, and a few others, in the order they joined."""

    def present(self, since: Position, fallen_since: Position) -> list[str]:
        """The living party, those of it who have fallen, and anyone an entry has named, in the order they joined."""

    def every_id(self) -> list[str]:
        """Those whose joining was voided too."""

    def urgent(self) -> list[str]:
        """Those with a countdown or a wanted roll."""

    def everyone(self) -> dict[str, Character]:
        """As `who`, by id."""

    def ids_spelt_with(self, letters: Collection[str]) -> list[str]:
        """Those whose id and names, former ones too, hold each of these between them."""

    def ids_beside(self, id: str, *, backwards: bool) -> Iterator[str]:
        """In the alphabet: those after this one, or it and those before."""

    def look_up(self, ids: Iterable[str]) -> None:
        """For one who is about to ask `who` of each of these."""

    def secrets(self) -> Secrets: ...

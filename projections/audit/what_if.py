"""Trying corrections on one death. Each is recorded in a draft, which is then dropped."""

from itertools import islice

from msgspec import Struct, json

from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.events import Died, Revived
from scarbook.domain.story.draft import Draft
from scarbook.domain.story.positions import BEGINNING, END, Position
from scarbook.domain.story.records import Outcome
from scarbook.domain.story.revise import Focus
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.reader import Reader

FOLLOWED_AFTER_REVIVAL = 200
"""Outcomes. Following a revived character for ever would make an old death's report slower every year."""


class Fatality(Struct, frozen=True):
    """A death, at its place in the story."""

    outcome: Outcome
    event: Died

    @classmethod
    def of(cls, outcome: Outcome) -> Fatality:
        return cls(outcome, next(event for event in outcome.events if isinstance(event, Died)))

    @property
    def source(self) -> int:
        return self.event.source

    @property
    def time(self) -> int:
        return self.outcome.story_entry.time + self.event.offset

    def comes_after(self, other: Fatality) -> bool:
        return (self.outcome.position, self.time) > (other.outcome.position, other.time)


class Trial(Struct, frozen=True):
    """The story as some corrections would leave it."""

    work: UnitOfWork
    death: Fatality | None

    def prevents(self, death: Fatality) -> bool:
        """Whether they live, or die later and in another way."""
        then = self.death
        return not then or (
            then.comes_after(death) and (then.source, then.event.cause) != (death.source, death.event.cause)
        )

    def escapes(self, death: Fatality) -> bool:
        """Whether they live, or die no sooner and of another entry altogether."""
        return not self.death or (self.death.source != death.source and not death.comes_after(self.death))


class WhatIf:
    def __init__(self, reader: Reader, death: Fatality, deaths: list[Fatality]) -> None:
        """`deaths` are all of the character's, in order."""
        self.reader, self.death, self.character = reader, death, death.outcome.character
        earlier = [other for other in deaths if death.comes_after(other)]
        self._since = self._revival_after(earlier[-1]) if earlier else BEGINNING
        self._until = self._revival_after(death)
        if self._until != END and death is deaths[-1]:
            later = islice(reader.repository.outcomes(self.character, self._until), FOLLOWED_AFTER_REVIVAL, None)
            self._until = next((outcome.position for outcome in later), END)
        self._tried: dict[bytes, Trial | None] = {}

    def tried(self, corrections: list[Fields]) -> Trial | None:
        """None if they would be refused."""
        key = json.encode(corrections)
        if key not in self._tried:
            self._tried[key] = self._trial(corrections)
        return self._tried[key]

    def prevented_by(self, corrections: list[Fields]) -> bool:
        trial = self.tried(corrections)
        return trial is not None and trial.prevents(self.death)

    def _trial(self, corrections: list[Fields]) -> Trial | None:
        draft = Draft(self.reader.work(), focus=Focus(self.character, self._until))
        try:
            for correction in corrections:
                draft.record(draft.work.ruleset.read(correction))
        except Malformed, Conflict:
            return None
        deaths = (death for death in draft.work.deaths(self.character) if self._since < death.position < self._until)
        first = next(deaths, None)
        return Trial(draft.work, Fatality.of(first) if first else None)

    def _revival_after(self, death: Fatality) -> Position:
        later = self.reader.repository.all_outcomes(death.outcome.position, self.character, highlights=True)
        return next((outcome.position for outcome in later if Revived() in outcome.events), END)

"""The course of an affliction. What it does to the character is in the ruleset's own events, which do not name it."""

from typing import Any, Literal

from msgspec.structs import replace

from scarbook.domain.afflictions.state import BEGINS, DIES, ENDS, HARMS, HEALS, TIMERS, Afflictable, Affliction, Terms
from scarbook.domain.model.clock import Rank, Timer
from scarbook.domain.model.events import Event


class AfflictionEvent(Event, frozen=True):
    source: int
    """The `afflict` entry."""
    name: str


class ResistanceTested(AfflictionEvent, frozen=True, tag="resistance-tested"):
    resisted: bool
    potency: int
    roll: int | str | None = None
    skill: int | None = None
    potency_roll: int | None = None


class Afflicted(AfflictionEvent, frozen=True, tag="afflicted"):
    terms: Terms

    def apply[A: Afflictable](self, character: A, entry: int, now: int) -> A:
        affliction = Affliction(self.source, self.name, self.terms, character.next_order, character.threats)
        lasts, timers = self.terms.lasts, list(character.timers)
        if lasts:
            timers.append(Timer(now + lasts, Rank.GOOD, ENDS, self.source, self.source, order=-1))
        for index, stage in enumerate(self.terms.stages):
            if not lasts or stage.after < lasts:
                time, subject = now + stage.after, affliction.subject(index)
                timers.append(Timer(time, Rank.GOOD, BEGINS, subject, self.source, affliction.order + index))
                if stage.dies:
                    timers.append(Timer(time, Rank.DEATH, DIES, subject, self.source))
        return replace(character, afflictions=(*character.afflictions, affliction), timers=tuple(timers))


class StageEvent(AfflictionEvent, frozen=True):
    stage: int

    def due_in[A: Afflictable](self, character: A, part: str, time: int) -> A:
        affliction, rank = character.affliction(self.source), Rank.GOOD if part == HEALS else Rank.HARM
        subject, order = affliction.subject(self.stage), affliction.order + self.stage
        return character.starting(Timer(time, rank, part, subject, self.source, order))


class StageBegan(StageEvent, frozen=True, tag="stage-began"):
    conditions: tuple[str, ...] = ()
    grade: str = "standard"
    armour: int = 0
    penalty: int = 0

    def apply[A: Afflictable](self, character: A, entry: int, now: int) -> A:
        affliction = character.affliction(self.source)
        stage = affliction.terms.stages[self.stage]
        character = character.with_affliction(self.source, begun=(*affliction.begun, self.stage))
        character = character.stopping(BEGINS, affliction.subject(self.stage))
        if stage.heals:
            character = self.due_in(character, HEALS, now)
        return self.due_in(character, HARMS, now) if stage.harms else character


class Repeated(StageEvent, frozen=True, tag="repeated"):
    """The healing or the harm of a stage falls due."""

    part: str
    nth: int | None = None
    """From 1. A stage without end is not counted."""
    again_in: int | None = None

    def apply[A: Afflictable](self, character: A, entry: int, now: int) -> A:
        affliction = character.affliction(self.source)
        if self.nth:
            repeats = affliction.repeats | {f"{self.stage} {self.part}": self.nth}
            character = character.with_affliction(self.source, repeats=repeats)
        if self.again_in:
            return self.due_in(character, self.part, now + self.again_in)
        return character.stopping(self.part, affliction.subject(self.stage))


class RegenerationSet(StageEvent, frozen=True, tag="regeneration-set"):
    """A4: healing without end next falls due so soon; or, with nothing to heal, it sleeps."""

    again_in: int | None = None

    def apply[A: Afflictable](self, character: A, entry: int, now: int) -> A:
        if self.again_in:
            return self.due_in(character, HEALS, now + self.again_in)
        return character.stopping(HEALS, character.affliction(self.source).subject(self.stage))


class AfflictionEnded(AfflictionEvent, frozen=True, tag="affliction-ended"):
    how: Literal["over", "cured"] = "over"

    def apply[A: Afflictable](self, character: A, entry: int, now: int) -> A:
        afflictions = tuple(each for each in character.afflictions if each.entry != self.source)
        timers = tuple(t for t in character.timers if t.entry != self.source or t.what not in TIMERS)
        return replace(character, afflictions=afflictions, timers=timers)


class RulesNoted(Event, frozen=True, tag="rules-noted"):
    """The house rules changed while afflictions ran, and with them where those lead."""

    house_rules: dict[str, Any]

    def apply[A: Afflictable](self, character: A, entry: int, now: int) -> A:
        for affliction in character.afflictions:
            terms = replace(affliction.terms, house_rules=self.house_rules)
            character = character.with_affliction(affliction.entry, terms=terms)
        return character


EVENTS = (RulesNoted, ResistanceTested, Afflicted, StageBegan, Repeated, RegenerationSet, AfflictionEnded)

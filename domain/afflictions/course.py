"""How an affliction runs (A1-A5), whatever the ruleset. A ruleset says what healing and harm do to its characters."""

from abc import ABC, abstractmethod
from typing import Any

from scarbook.domain.afflictions import events as ev
from scarbook.domain.afflictions.entries import Afflict, Cure
from scarbook.domain.afflictions.state import (
    BEGINS,
    DIES,
    ENDS,
    HEALS,
    TIMERS,
    Afflictable,
    Affliction,
    Stage,
    stage_of,
)
from scarbook.domain.errors import PastLimit
from scarbook.domain.inputs.names import folded
from scarbook.domain.model.clock import HouseRules, Timer
from scarbook.domain.model.decision import Decision
from scarbook.domain.model.dice import parse_dice
from scarbook.domain.model.events import Died, RollWanted

MOST_STAGES = 100
"""Of all the afflictions that one character has at once."""


class Course[A: Afflictable, R: HouseRules](ABC):
    @abstractmethod
    def is_whole(self, character: A, stage: Stage) -> bool:
        """Whether the stage has nothing to heal."""

    @abstractmethod
    def heal(self, decision: Decision[A, R], stage: Stage) -> None: ...

    @abstractmethod
    def harm(self, decision: Decision[A, R], affliction: Affliction, stage: Stage, rolled: int) -> None:
        """One repeat's damage, fatigue and maiming. `rolled` is the total of whichever of them is dice."""

    def resists(self, decision: Decision[A, R], entry: Any) -> bool:
        """A1, by the table's word."""
        if entry.resist_roll is None:
            decision.want(decision.entry, "resist_roll", entry.resist_die, f"resisting {entry.name}")
        resisted: bool = entry.resist_roll != "fail"
        decision.add(ev.ResistanceTested(decision.entry, entry.name, resisted, entry.potency, entry.resist_roll))
        return resisted

    def afflict(self, decision: Decision[A, R], entry: Afflict) -> None:
        terms = entry.terms(decision.rules)
        running = sum(len(affliction.terms.stages) for affliction in decision.character.afflictions)
        if running + len(terms.stages) > MOST_STAGES:
            raise PastLimit(f"one character's afflictions are limited to {MOST_STAGES} stages at once", "stages")
        if entry.potency is None or not self.resists(decision, entry):
            decision.add(ev.Afflicted(decision.entry, entry.name or "", terms))

    def cure(self, decision: Decision[A, R], entry: Cure) -> None:
        named = [each for each in decision.character.afflictions if folded(each.name) == folded(entry.name)]
        for affliction in named:
            decision.add(ev.AfflictionEnded(affliction.entry, affliction.name, "cured"))
        if not named:
            decision.no_effect("no affliction of that name")

    def end_all(self, decision: Decision[A, R]) -> None:
        for affliction in decision.character.afflictions:
            decision.add(ev.AfflictionEnded(affliction.entry, affliction.name))

    def fall_due(self, decision: Decision[A, R], timer: Timer) -> None:
        """For one of `TIMERS`."""
        affliction = decision.character.affliction(timer.entry)
        if timer.what == ENDS:
            decision.add(ev.AfflictionEnded(affliction.entry, affliction.name))
        elif timer.what == DIES:
            decision.add(Died("affliction", affliction.entry))
        elif timer.what == BEGINS:
            stage = affliction.terms.stages[stage_of(timer)]
            lasting = stage.conditions, stage.grade, stage.armour, stage.penalty
            decision.add(ev.StageBegan(affliction.entry, affliction.name, stage_of(timer), *lasting))
        else:
            self._repeat(decision, affliction, stage_of(timer), timer.what)

    def settle(self, decision: Decision[A, R]) -> None:
        """A4, after anything has happened: wake healing that has work again, and end what has run its course."""
        for affliction in decision.character.afflictions:
            character, terms = decision.character, affliction.terms
            for index in affliction.begun:
                stage = terms.stages[index]
                asleep = stage.times is None and not character.timer(HEALS, affliction.subject(index))
                if asleep and not self.is_whole(character, stage):
                    decision.add(ev.RegenerationSet(affliction.entry, affliction.name, index, stage.every))
            open_ended = any(stage.lasting or stage.times is None for stage in terms.stages)
            if not open_ended and not any(t.entry == affliction.entry and t.what in TIMERS for t in character.timers):
                decision.add(ev.AfflictionEnded(affliction.entry, affliction.name))

    def _repeat(self, decision: Decision[A, R], affliction: Affliction, index: int, part: str) -> None:
        stage, done = affliction.terms.stages[index], affliction.repeated(index, part)
        if stage.times is None and self.is_whole(decision.character, stage):
            decision.add(ev.RegenerationSet(affliction.entry, affliction.name, index))
            return
        nth = None if stage.times is None else done + 1
        again_in = stage.every if nth is None or nth != stage.times else None
        decision.add(ev.Repeated(affliction.entry, affliction.name, index, part, nth, again_in))
        if part == HEALS:
            self.heal(decision, stage)
        else:
            self.harm(decision, affliction, stage, _rolled(decision, affliction, index, done))


def _rolled[A: Afflictable, R: HouseRules](
    decision: Decision[A, R], affliction: Affliction, index: int, repeat: int
) -> int:
    """A5: a total that is missing is pending, and counts as the least possible."""
    stage = affliction.terms.stages[index]
    dice = stage.damage if isinstance(stage.damage, str) else stage.fatigue
    if not isinstance(dice, str):
        return 0
    total = stage.rolls[repeat] if repeat < len(stage.rolls) else None
    if total is None:
        why = f"{dice} {'damage' if dice == stage.damage else 'fatigue'} from {affliction.name}"
        decision.add(RollWanted(affliction.entry, "rolls", None, why, (repeat,), (str(index),), (dice,)))
        total = parse_dice(dice).least
    return max(0, total)

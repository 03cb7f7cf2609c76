"""The working of one entry on one character: each event applies at once, so the next rule reads its result."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from scarbook.domain import limits
from scarbook.domain.errors import PastLimit
from scarbook.domain.inputs.marks import Marks
from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import HouseRules, Timer
from scarbook.domain.model.dice import parse_dice
from scarbook.domain.model.events import Event, Lapsed, NoEffect, Renamed, RollWanted, Scarred, Tagged

_ORDER = attrgetter("time", "rank", "order")


def too_many_events() -> PastLimit:
    return PastLimit(f"one request is limited to {limits.ROLLS_AND_EVENTS:,} new rolls and events")


class Decision[C: Character, R: HouseRules]:
    __slots__ = ("began", "character", "entry", "events", "now", "rules")

    def __init__(self, character: C, entry: int, now: int, rules: R) -> None:
        self.character = character
        self.entry = entry
        self.began = self.now = now
        self.rules = rules
        self.events: list[Event] = []

    def add(self, event: Event) -> None:
        if self.now != self.began:
            event = replace(event, offset=self.now - self.began)
            if len(self.events) > limits.ROLLS_AND_EVENTS:
                raise too_many_events()
        self.events.append(event)
        self.character = event.apply(self.character, self.entry, self.now)

    def no_effect(self, why: str) -> None:
        self.add(NoEffect(why))

    def if_earlier(self, source: int) -> int | None:
        """For an event that names its source only when that is not the entry being decided."""
        return None if source == self.entry else source

    def want(self, source: int, field: str, sides: int | None, why: str, group: int | None = None) -> None:
        """C5: list a single roll as pending, once however many rules need it."""
        pending = self.character.pending
        # This entry's own are the newest, so a long list of old ones need not be searched.
        known = pending[-len(self.events) :] if source == self.entry else pending
        if not any(roll.entry == source and roll.field == field for roll in known):
            self.add(RollWanted(source, field, sides, why, group=group))

    def rolled(self, face: int | None, source: int, field: str, sides: int, why: str, group: int | None = None) -> int:
        """C5: a die that was left out shows 1 until someone fills it in."""
        if face is None:
            self.want(source, field, sides, why, group)
        return face or 1

    def total(self, amount: int | str, faces: Sequence[int] | None, why: str) -> int:
        """A number, or the total of dice whose `faces` are pending if left out."""
        if isinstance(amount, int):
            return amount
        dice = parse_dice(amount)
        if not faces:
            each = tuple(f"1d{abs(sides)}" for sides in dice.sides)
            sides = abs(dice.sides[0]) if len(set(each)) == 1 else None
            self.add(RollWanted(self.entry, "faces", sides, why, tuple(range(len(each))), dice=() if sides else each))
        return max(0, dice.total(faces or [1] * len(dice.sides)))

    def rename(self, name: str | None) -> None:
        if name and name != self.character.name:
            self.add(Renamed(name))

    def mark(self, marks: Marks, location: str | None = None) -> None:
        if marks.tags is not None:
            self.add(Tagged(tuple(marks.tags)))
        scars = [(scar.text, scar.location or location) for scar in marks.scars or ()]
        for nth, (text, place) in enumerate([*scars, (marks.scar, location)] if marks.scar else scars):
            self.add(Scarred(self.entry, text, place, nth))

    def pass_to(
        self, time: int, fall_due: Callable[[Decision[C, R], Timer], None], *, repeats_wait: bool = False
    ) -> None:
        """C2: let what falls due on the way happen, in order. Nothing falls due for the dead (C7).

        `repeats_wait` holds back the repeats that are due at `time` itself, which come after a rest's healing (A3).
        """
        while self.character.timers and not self.character.death:
            timer = min(self.character.timers, key=_ORDER)
            if timer.due > time or (repeats_wait and timer.time == time and timer.order > 0):
                break
            self.now, decided = timer.time, len(self.events)
            fall_due(self, timer)
            if len(self.events) == decided:
                self.add(Lapsed(timer.what, timer.subject))
        self.now = time

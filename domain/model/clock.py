"""Game time (C1), and what waits for it (C2)."""

from enum import IntEnum
from typing import Any, Self

from msgspec import Struct
from pydantic import (
    ModelWrapValidatorHandler,
    model_validator,
)

from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.fields import Positive
from scarbook.domain.inputs.form import Fields, Form
from scarbook.domain.model.dice import Amount, Roll, parse_dice
from scarbook.domain.model.durations import parse_duration

ROUND = 5
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
YEAR = 365 * DAY
NIGHT = 8 * HOUR
LONGEST_MOVE = limits.MOVE_YEARS * 36_525 * DAY // 100


def ceil_div(dividend: int, divisor: int) -> int:
    """C3: fractions round up."""
    return -(-dividend // divisor)


class HouseRules(Form):
    month_days: Positive = 30
    """Days in a month, for `months` and for healing."""

    @property
    def unusual(self) -> Fields:
        """Those that are not at their defaults."""
        return self.model_dump(mode="json", exclude_defaults=True, exclude_none=True)


class Duration(Form):
    """Each unit is a number, or dice that are rolled as the entry is typed."""

    seconds: Amount = 0
    rounds: Amount = 0
    """Rounds of 5 seconds."""
    minutes: Amount = 0
    hours: Amount = 0
    days: Amount = 0
    weeks: Amount = 0
    months: Amount = 0
    years: Amount = 0
    """Years of 365 days."""

    @property
    def may_be_bare(self) -> bool:
        return False

    @model_validator(mode="wrap")
    @classmethod
    def _may_be_words(cls, data: Any, read: ModelWrapValidatorHandler[Self]) -> Self:
        """Such as `1d6 hours`."""
        return read(parse_duration(data) if isinstance(data, str) else data)

    @model_validator(mode="after")
    def _says_how_long(self) -> Self:
        if not self.has_length and not self.may_be_bare:
            raise ValueError(f"say how long: any of {', '.join(Duration.model_fields)}")
        return self

    @property
    def has_length(self) -> bool:
        return not self.model_fields_set.isdisjoint(_UNITS)

    @property
    def is_nothing(self) -> bool:
        return not any(getattr(self, unit) for unit in _UNITS)

    @property
    def unrolled(self) -> dict[str, str]:
        """The units that are still dice."""
        return {unit: amount for unit in _UNITS if isinstance(amount := getattr(self, unit), str)}

    def rolled(self, roll: Roll) -> Fields:
        dice = {unit: parse_dice(amount) for unit, amount in self.unrolled.items()}
        return {unit: max(0, each.total(each.roll(roll))) for unit, each in dice.items()}

    def check_rolled(self, field: str = "") -> None:
        for unit, dice in self.unrolled.items():
            place = f"{field}.{unit}".lstrip(".")
            raise Malformed(f"is {dice} {unit}: give what that showed, or set dice to auto", place)

    def length(self, rules: HouseRules) -> int:
        """In seconds."""
        seconds = 0
        for unit in self.model_fields_set & _UNITS.keys():
            if isinstance(amount := getattr(self, unit), str):
                self.check_rolled()
            seconds += int(amount) * (rules.month_days * DAY if unit == "months" else _UNITS[unit])
        return seconds

    def plus(self, other: Duration) -> Fields:
        """The fields of both together. Neither may hold dice."""
        sums = {unit: int(getattr(self, unit)) + int(getattr(other, unit)) for unit in _UNITS}
        return {unit: amount for unit, amount in sums.items() if amount} or {"seconds": 0}


_UNITS = {
    "seconds": 1,
    "rounds": ROUND,
    "minutes": MINUTE,
    "hours": HOUR,
    "days": DAY,
    "weeks": WEEK,
    "months": 0,
    "years": YEAR,
}


def in_units(seconds: int) -> Fields:
    """The fields of a duration of just that length, whatever the house rules."""
    fields = {}
    for unit in ("years", "days", "hours", "minutes", "seconds"):
        fields[unit], seconds = divmod(seconds, _UNITS[unit])
    return {unit: amount for unit, amount in fields.items() if amount} or {"seconds": 0}


class Rank(IntEnum):
    """The order of things due at the same instant (C2)."""

    GOOD = 0
    EFFORT = 1
    DEATH = 2
    HARM = 3
    LAPSE = 4
    """Something useful runs out, as a ward does."""


THREATS = (Rank.DEATH, Rank.HARM)


class Timer(Struct, frozen=True, array_like=True):
    """Something that will happen to a character unless an entry prevents it."""

    time: int
    rank: Rank
    what: str
    subject: str | int | None
    """The location, wound or exertion it belongs to."""
    entry: int
    """The entry that set it running."""
    order: int = 0
    """Settles ties within a rank, lowest first (A3). Only what repeats has one above 0."""

    @property
    def is_deadline(self) -> bool:
        """Whether sheets count down to it. Single repeats are not listed."""
        return self.rank in THREATS and not self.order

    @property
    def due(self) -> int:
        """Good things happen when the clock reaches their time, bad ones only when it passes."""
        return self.time + (self.rank >= Rank.DEATH)

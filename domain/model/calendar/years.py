"""Counting days in a calendar. Any date is reached in a few steps, however far off it is."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate

from msgspec import Struct

from scarbook.domain.model.calendar.definition import Calendar, LeapYears, Month
from scarbook.domain.model.clock import ceil_div

_REAL_MONTHS = {
    "January": 31, "February": 28, "March": 31, "April": 30, "May": 31, "June": 30,
    "July": 31, "August": 31, "September": 30, "October": 31, "November": 30, "December": 31,
}  # fmt: skip


class Date(Struct, frozen=True):
    year: int
    month: int = 0
    """An index of `Years.months`, so festivals count."""
    day: int = 1


class Years:
    def __init__(self, calendar: Calendar, *, real: bool = False, year_zero: bool = True) -> None:
        self.calendar, self.real, self._year_zero = calendar, real, year_zero
        self.months: Sequence[Month] = calendar.months
        self.numbered = [index for index, month in enumerate(self.months) if not month.festival]
        """The months that have a number, from month 1."""
        leap_lengths = (month.days if month.leap_days is None else month.leap_days for month in self.months)
        self._leap_starts = [0, *accumulate(leap_lengths)]
        self._common_starts = [0, *accumulate(month.days for month in self.months)]
        self._mean_length = self._days_before(_LONG_RUN) / _LONG_RUN
        self.date = lru_cache(4)(self._date)  # a timeline asks for the same day again and again

    def length(self, year: int, month: int) -> int:
        starts = self._month_starts(year)
        return starts[month + 1] - starts[month]

    def has(self, date: Date) -> bool:
        return 1 <= date.day <= self.length(date.year, date.month)

    def day_number(self, date: Date) -> int:
        number = self._days_before(date.year) + self._month_starts(date.year)[date.month] + date.day - 1
        return number if self._year_zero or date.year < 0 else number - self._days_before(1)

    def _date(self, number: int) -> Date:
        if number >= 0 and not self._year_zero:
            number += self._days_before(1)
        year = self._year_of(number)
        day, starts = number - self._days_before(year), self._month_starts(year)
        month = bisect_right(starts, day) - 1
        return Date(year, month, day - starts[month] + 1)

    def _year_of(self, number: int) -> int:
        guess, reach = int(number / self._mean_length), 1
        while not self._days_before(guess - reach) <= number < self._days_before(guess + reach):
            reach *= 2
        nearby = range(guess - reach, guess + reach)
        return nearby[bisect_right(nearby, number, key=self._days_before) - 1]

    def _month_starts(self, year: int) -> list[int]:
        return self._leap_starts if self._leaps_before(year + 1) > self._leaps_before(year) else self._common_starts

    def _days_before(self, year: int) -> int:
        """Since the first day of year 0."""
        common, leap = self._common_starts[-1], self._leap_starts[-1]
        return year * common + (self._leaps_before(year) - self._leaps_before(0)) * (leap - common)

    def _leaps_before(self, year: int) -> int:
        if not (rule := self.calendar.leap_years):
            return 0
        since = year - rule.including
        excepted = ceil_div(since, rule.except_every) if rule.except_every else 0
        restored = ceil_div(since, rule.unless_every) if rule.unless_every else 0
        return ceil_div(since, rule.every) - excepted + restored


_LONG_RUN = 40_000


@cache
def real_years(*, year_zero: bool = False) -> Years:
    """The Gregorian calendar, in which -44 is 44 BC and AD 1 follows 1 BC.

    Leap years go by the number as written, BC too. So every date is also one that JavaScript has in that year.
    """
    # Not validated: building the validators would slow every command's start.
    months = [
        Month.model_construct(name=name, days=days, leap_days=29 if name == "February" else None)
        for name, days in _REAL_MONTHS.items()
    ]
    leap_years = LeapYears.model_construct(every=4, except_every=100, unless_every=400)
    return Years(Calendar.model_construct(months=months, leap_years=leap_years), real=True, year_zero=year_zero)


def years_of(calendar: Calendar | None) -> Years:
    return Years(calendar) if calendar else real_years()

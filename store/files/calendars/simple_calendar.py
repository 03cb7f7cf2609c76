"""Simple Calendar's files: an export, of either version, or one of its predefined calendars."""

from typing import Annotated, Literal

from pydantic import AliasChoices, Field

from scarbook.domain.errors import Fault, Malformed, quoted
from scarbook.domain.inputs.fields import Count, Few, Label, Number, Text
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.clock import DAY, HOUR, MINUTE
from scarbook.store.files.calendars.shared import GREGORIAN, FoundCalendar, Time, Year, calendar, month
from scarbook.store.files.foreign import Foreign


class _Month(Foreign):
    name: Label
    numberOfDays: Count
    numberOfLeapYearDays: Count | None = None
    numericRepresentationOffset: Number = 0
    intercalary: bool = False


class _LeapYear(Foreign):
    rule: Literal["none", "gregorian", "custom"] = "none"
    customMod: Count = 0
    startingYear: Year = 0

    def leap_years(self) -> Fields | None:
        if self.rule == "gregorian":
            return GREGORIAN | {"including": self.startingYear % 400 or None}
        if self.rule == "custom" and self.customMod:
            return {"every": self.customMod, "including": self.startingYear % self.customMod or None}
        return None


class _Year(Foreign):
    numericRepresentation: Year = 1
    prefix: Text = ""
    postfix: Text = ""


class _Date(Foreign):
    year: Year
    month: Number
    day: Number
    seconds: Annotated[float, Field(ge=0, lt=10**9)] = 0


class _Calendar(Foreign):
    months: Few[_Month] = Field(validation_alias=AliasChoices("months", "monthSettings"))
    leapYear: _LeapYear | None = Field(None, validation_alias=AliasChoices("leapYear", "leapYearSettings"))
    year: _Year | None = Field(None, validation_alias=AliasChoices("year", "yearSettings"))
    time: Time | None = Field(None, validation_alias=AliasChoices("time", "timeSettings"))
    currentDate: _Date | None = None


def recognises(data: Fields) -> bool:
    return "currentDate" in data or "exportVersion" in data or isinstance(data.get("calendar"), dict)


def read(data: Fields) -> FoundCalendar:
    given = _Calendar.read(_only_calendar(data))
    faults = (given.time or Time()).inexact() + [
        Fault(f"{quoted(one.name)} numbers its days from {offset + 1}, and Scarbook's months begin at 1", "months")
        for one in given.months
        if (offset := one.numericRepresentationOffset)
    ]
    if faults:
        raise Malformed(faults)
    year, leap_years = given.year or _Year(), (given.leapYear or _LeapYear()).leap_years()
    months = [
        month(
            one.name,
            one.numberOfDays,
            one.numberOfLeapYearDays if leap_years and one.numberOfLeapYearDays is not None else one.numberOfDays,
            festival=one.intercalary,
        )
        for one in given.months
    ]
    today = _today(given, data) or str(year.numericRepresentation)
    return FoundCalendar(calendar(months, leap_years, year.prefix, year.postfix), today)


def _only_calendar(data: Fields) -> object:
    calendars = data.get("calendars")
    if not isinstance(calendars, list):
        return data.get("calendar", data)
    if not calendars:
        raise Malformed("is empty: export again, with one calendar in it", "calendars")
    if len(calendars) > 1:
        names = ", ".join(quoted(one.get("name")) for one in calendars[:10] if isinstance(one, dict))
        raise Malformed(f"holds {len(calendars)} calendars, and a campaign has one: export one of {names}", "calendars")
    return calendars[0]


def _today(given: _Calendar, data: Fields) -> str | None:
    if not (date := given.currentDate):
        return None
    if "monthSettings" in data:  # the first version counts months and days from 1, and leaves festivals out
        months, index, day = [one for one in given.months if not one.intercalary], date.month - 1, date.day
    else:
        months, index, day = given.months, date.month, date.day + 1
    if not 0 <= index < len(months):
        return None
    second = int(date.seconds) % DAY
    # Whole minutes, so that the clock's rounds of 5 seconds meet every later time of day.
    return f"{day} {months[index].name} {date.year} {second // HOUR:02}:{second % HOUR // MINUTE:02}"

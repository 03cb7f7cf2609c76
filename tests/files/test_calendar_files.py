import json

import pytest

from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.model.clock import DAY
from scarbook.store import Scarbook
from scarbook.store.files.calendars.formats import read_calendar


def simple_month(name, days, leap_days, intercalary=False):
    return {"name": name, "numberOfDays": days, "numberOfLeapYearDays": leap_days, "intercalary": intercalary}


SIMPLE = {
    "name": "Vale",
    "currentDate": {"year": 301, "month": 1, "day": 0, "seconds": 3727},
    "leapYear": {"rule": "custom", "customMod": 4, "startingYear": 1},
    "months": [
        simple_month("Sowing", 30, 30),
        simple_month("Bonfire", 1, 1, intercalary=True),
        simple_month("Moot", 0, 1, intercalary=True),
        simple_month("Reaping", 30, 31),
    ],
    "time": {"hoursInDay": 24, "minutesInHour": 60, "secondsInMinute": 60},
    "year": {"numericRepresentation": 301, "prefix": "", "postfix": " VR"},
}
SIMPLE_VERSION_1 = {
    "currentDate": {"year": 301, "month": 2, "day": 5, "seconds": 0},
    "leapYearSettings": SIMPLE["leapYear"],
    "monthSettings": SIMPLE["months"],
    "yearSettings": SIMPLE["year"],
}
STARS = {
    "id": "vale",
    "year": {"epoch": 0, "currentYear": 301, "suffix": " VR"},
    "leapYear": {"rule": "custom", "interval": 4, "offset": 1, "month": "Reaping", "extraDays": 1},
    "months": [{"name": "Sowing", "days": 30}, {"name": "Reaping", "days": 30}],
    "intercalary": [
        {"name": "Moot", "before": "Reaping", "leapYearOnly": True},
        {"name": "Bonfire", "after": "Sowing"},
    ],
}


def almanac(file, start=None):
    return Settings.resolved({"id": "c"}).edited(read_calendar(json.dumps(file).encode("utf-8-sig"), start)).almanac


@pytest.mark.parametrize(
    "file", [{"calendar": SIMPLE}, {"exportVersion": 2, "calendars": [SIMPLE]}, SIMPLE_VERSION_1, STARS]
)
def test_both_tools_give_the_same_festivals_and_leap_years(file):
    leap, common = almanac(file, "Bonfire 301"), almanac(file, "Bonfire 302")
    assert [leap.day(days * DAY) for days in (1, 32, 33)] == ["Moot 301 VR", "31 Reaping 301 VR", "1 Sowing 302 VR"]
    assert [common.day(days * DAY) for days in (1, 31)] == ["1 Reaping 302 VR", "1 Sowing 303 VR"]


@pytest.mark.parametrize(
    ("file", "today"),
    [
        ({"calendar": SIMPLE}, "Bonfire 301 VR, 01:02"),
        (SIMPLE_VERSION_1, "5 Reaping 301 VR, 00:00"),
        (STARS, "1 Sowing 301 VR, 00:00"),
    ],
)
def test_a_campaign_with_no_start_takes_the_files_date(file, today):
    assert almanac(file).shown(0) == today


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ({"calendar": SIMPLE | {"time": {"hoursInDay": 25}}}, "time.hoursInDay: is 25"),
        (STARS | {"time": {"secondsInMinute": 100}}, "time.secondsInMinute: is 100"),
        (
            {"calendar": SIMPLE | {"months": [SIMPLE["months"][0] | {"numericRepresentationOffset": 1}]}},
            "'Sowing' numbers its days from 2",
        ),
        ({"calendar": SIMPLE | {"leapYear": {"rule": "lunar"}}}, "leapYear.rule"),
        ({"exportVersion": 2, "calendars": [SIMPLE, SIMPLE | {"name": "Hill"}]}, "one of 'Vale', 'Hill'"),
        ({"exportVersion": 2, "calendars": []}, "calendars: is empty"),
        (STARS | {"intercalary": [{"name": "Lost", "after": "Never"}]}, "'Lost' must come before or after"),
        (STARS | {"leapYear": {"rule": "gregorian", "month": "Never"}}, "lengthens 'Never'"),
        ({"id": "x", "baseCalendar": "vale", "variants": {}}, "only variants of 'vale'"),
        ({"static_data": {}}, "no tool that Scarbook knows"),
    ],
)
def test_what_cannot_be_held_exactly_is_refused_by_name(file, cause):
    with pytest.raises(Malformed, match=cause):
        almanac(file)


def test_a_campaign_takes_a_calendar_and_advances_to_its_next_leap_day():
    campaign = Scarbook().create({"id": "c", "start": "0302-02-28"})
    campaign.import_calendar(json.dumps(STARS).encode())
    campaign.record([{"kind": "advance", "to": "Moot noon"}, {"kind": "note", "text": "They meet."}])
    [item] = campaign.timeline().items
    # 3 days to the new year, two years of 61, then Sowing and Bonfire.
    assert (item.date, item.time) == ("Moot 305 VR, 12:00", (3 + 2 * 61 + 31) * DAY + DAY // 2)

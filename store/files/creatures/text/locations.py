"""The hit locations of a stat block."""

import re
from typing import get_args

from msgspec import Struct

from scarbook.domain.hit_locations.bodies import BodyName, body
from scarbook.domain.inputs.names import as_id
from scarbook.store.files.creatures.creature import Location
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.text.lines import CHARACTERISTIC
from scarbook.store.files.creatures.words import kind_of

_RANGE = r"(?<![\w/+.-])(?P<low>\d\d?)(?: ?- ?(?P<high>\d\d?))?"
_NAME = r"(?P<name>[^\W\d_](?:[^\W\d_]|[ '/-](?=[^\W\d_])|[.] ?| \([^\W\d_]+\)){0,40}(?: ?#?\d\d?(?=[\s:(]))?)"
_GAP = r"[\s:.,()]{1,4}"
_SLASHED = r"(?P<first>\d{1,3}|-) ?/ ?(?P<second>\d{1,3})(?![\w/])"
_LABELLED = r"(?:(?P<order>[AH]P):? ?(?P<first>\d{1,3}|-)[\s,/]{1,3}[AH]P:? ?(?P<second>\d{1,3}))"
_COLUMNS = r"(?P<first>\d{1,3}|-)\s(?P<second>\d{1,3}|-)(?=$|\t[^\d-])"
_ROWS = [
    re.compile(f"{place}{_GAP}{points}")
    for place in (f"{_RANGE}{_GAP}{_NAME}", f"(?<![^\\W\\d_]){_NAME}{_GAP}{_RANGE}")
    for points in (_SLASHED, _LABELLED, _COLUMNS)
]
_UNRANGED_ROWS = [re.compile(f"(?<![^\\W\\d_]){_NAME}{_GAP}{points}") for points in (_SLASHED, _LABELLED)]
_NOT_A_LOCATION = re.compile(
    rf"move(ment)?|(action|magic|luck|hit) points|initiative|armou?r|range|{CHARACTERISTIC}", re.IGNORECASE
)
_AP, _HP = r"(?:ap|armou?r(?: points)?|pa|rp|kp)", r"(?:hp|hit points|p[gv]|tp)"
_HEADER = re.compile(rf"\b(?:(?P<armour_first>{_AP}[\s/]{{1,3}}{_HP})|{_HP}[\s/]{{1,3}}{_AP})\b", re.IGNORECASE)
_OF_WEAPONS = re.compile(r"\b(?:weapons?|reach|size)\b", re.IGNORECASE)


class Row(Struct, frozen=True):
    name: str
    range: tuple[int, int] | None
    points: tuple[int, int]
    """Armour and hit points, in the order written."""
    armour_first: bool | None


def rows(line: str) -> list[Row]:
    for pattern in (*_ROWS, *_UNRANGED_ROWS):
        found = [_row(match) for match in pattern.finditer(line) if not _NOT_A_LOCATION.fullmatch(match["name"])]
        # With no roll beside it, only its name shows that a row is a location.
        if found := [row for row in found if row.range or kind_of(row.name)]:
            return found
    return []


def _row(match: re.Match[str]) -> Row:
    parts = match.groupdict()
    low, order = parts.get("low"), parts.get("order")
    first, second = (0 if parts[part] == "-" else int(parts[part]) for part in ("first", "second"))
    span = (int(low), int(parts["high"] or low)) if low else None
    return Row(parts["name"], span, (first, second), order == "AP" if order else None)


def locations(found: list[Row], lines: list[str], ask: Asker) -> list[Location]:
    """All of the armour is given as worn."""
    ranged = [row for row in found if row.range] or _with_usual_ranges(found)
    armour_first = _armour_first(ranged, lines, ask)
    return [
        Location(row.name, row.range, row.points[1], row.points[0])
        if (armour_first if row.armour_first is None else row.armour_first)
        else Location(row.name, row.range, row.points[0], row.points[1])
        for row in ranged
        if row.range
    ]


def usual_body(con: int, siz: int, ask: Asker) -> list[Location]:
    names = get_args(BodyName)
    chosen = ask.choice("body", "No table of hit locations was found. Which body has it?", names)
    armour = ask.number("armour", "How many points of armour has it on each location?")
    return [Location(at.id, at.range, at.max_hp, armour) for at in body(names[names.index(chosen)], con, siz)]


def _with_usual_ranges(found: list[Row]) -> list[Row]:
    """If these are exactly the locations of one of the named bodies."""
    by_id = {as_id(row.name): row for row in found}
    for name in get_args(BodyName):
        usual = body(name, 1, 1)
        if len(found) == len(usual) and all(at.id in by_id for at in usual):
            return [Row(at.id, at.range, by_id[at.id].points, by_id[at.id].armour_first) for at in usual]
    return []


def _armour_first(found: list[Row], lines: list[str], ask: Asker) -> bool:
    if all(row.armour_first is not None for row in found):
        return True
    for line in lines:
        if not _OF_WEAPONS.search(line) and (header := _HEADER.search(line)):
            return bool(header["armour_first"])
    # No location has 0 hit points.
    first_has_0, second_has_0 = (any(row.points[nth] == 0 for row in found) for nth in (0, 1))
    if first_has_0 != second_has_0:
        return first_has_0
    first, second = found[0].points
    text = f"No heading says which number of {found[0].name} {first}/{second} is armour. Which comes first?"
    return ask.choice("first-number", text, ["armour", "hit-points"]) == "armour"

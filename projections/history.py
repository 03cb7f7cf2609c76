"""One character's life, step by step, for a chart and a slider."""

from itertools import islice

from msgspec import Struct

from scarbook.domain.story import END, fold_back
from scarbook.projections.reader import Reader


class Point(Struct, frozen=True):
    entry: int
    """Ask for the sheet `at` this to see them then."""
    time: int
    date: str
    hp: int
    max_hp: int
    text: str


class History(Struct, frozen=True):
    points: list[Point]
    """The latest steps of the story, oldest first."""
    whole_at: int | None
    """When they will have fully recovered, if nothing more befalls them."""
    recovery: str
    deaths: int


def history(reader: Reader, id: str, limit: int) -> History:
    now, shelf, almanac = reader.character(id, numbers=True), reader.shelf, reader.settings.almanac
    steps = list(islice(shelf.steps(id, END, backwards=True), limit))[::-1]
    character, points = fold_back(shelf.steps(id, steps[0].position, backwards=True))[0], []
    for step in steps:
        character, end = step.applied(character), step.beat.end
        points.append(
            Point(step.beat.number, end, almanac.shown(end), *reader.view.vigour(character), reader.told(step))
        )
    deaths = len(shelf.deaths(id))
    if now.death:
        return History(points, None, "Dead.", deaths)
    recovery = reader.view.recovery(now, shelf.time, reader.table().rules_at(END))
    date = f" {almanac.shown(recovery.time)}." if recovery.time and recovery.time > shelf.time else ""
    return History(points, recovery.time, recovery.text + date, deaths)

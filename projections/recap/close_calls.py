"""Blows that nearly killed, help that came in time, and help that failed."""

from collections.abc import Iterator

from scarbook.domain.errors import ScarbookError
from scarbook.domain.inputs.blows import Blow
from scarbook.domain.model.character import Character
from scarbook.projections.reader import Reader
from scarbook.projections.recap.english import number, times
from scarbook.projections.recap.moments import TURNING_POINT, Mention, Moment, Scene, doer
from scarbook.projections.wording.phrases import span, whose

_CLOSE = (1, 2)
"""Points of damage."""


def close_calls(reader: Reader, scene: Scene, fatal: set[int]) -> dict[tuple[int, str], str]:
    """For each of the party who came through, the closest, by the key of its blow."""
    closest: dict[str, tuple[int, Moment, str]] = {}
    for blow in scene.moments:
        survived = not blow.after.death and blow.story_entry.number not in fatal
        if blow.of_the_party and survived and blow.fields.get("kind") == "hit":
            for points in _CLOSE:
                if (fate := _fate(reader, blow, points)) and points < closest.get(blow.after.id, (points + 1,))[0]:
                    text = f"{number(points)} more point{'s' * (points > 1)} would have {fate}"
                    closest[blow.after.id] = points, blow, text
    return {blow.key: text for _, blow, text in closest.values()}


def care(reader: Reader, scene: Scene) -> Iterator[Mention]:
    """Only what was done for those of the party whose lives hung on it."""
    failures: dict[tuple[str, str], list[tuple[Moment, str]]] = {}
    for moment in scene.moments:
        if not moment.of_the_party or not moment.fields or moment.story_entry.track:
            continue
        if moment.fields["kind"] == "hit" or not (danger := _dangers(reader, moment.before)):
            continue
        attempt = reader.view.telling.attempt(moment.fields, moment.events)
        helper = doer(reader, moment.story_entry)
        own = helper == moment.name
        help, left = whose(helper, "own " * own + attempt.what), _dangers(reader, moment.after)
        odds = f" ({attempt.odds})" if attempt.odds and reader.events(moment.outcome) == moment.events else ""
        if attempt.failed:
            failures.setdefault((help, moment.name), []).append((moment, odds))
        elif not left and not moment.after.death and moment.fields["kind"] not in ("ruling", "change"):
            deadlines = [time for time in danger.values() if time is not None]
            spare = min(deadlines) - moment.story_entry.time if deadlines else None
            saved = f"saved {moment.name}" + ("" if spare is None else f" with {_in_words(spare)} to spare")
            yield Mention(moment.outcome.position, TURNING_POINT + 2, help, saved, "saved", moment.name)
    for (help, patient), tries in failures.items():
        moment, odds = tries[-1]
        failed = f"failed{times(len(tries))}{odds if len(tries) == 1 else ''}"
        at, subject = moment.outcome.position, help if help.startswith(f"{patient}'s own ") else f"{help} on {patient}"
        yield Mention(at, TURNING_POINT, subject, failed, "failed", patient, understood=f"{help} {failed}")


def _in_words(seconds: int) -> str:
    """Such as `two rounds` or `an hour`: the larger unit is enough."""
    count, unit, *_ = span(seconds).split()
    if count == "1":
        return f"{'an' if unit == 'hour' else 'a'} {unit}"
    return f"{number(int(count)) if count.isdecimal() else count} {unit}"


def _dangers(reader: Reader, character: Character) -> dict[str, int | None]:
    """What will kill them if nobody helps, and when, if that is known."""
    sheet = reader.view.sheet(reader.audience.outlook(reader.view, character))
    deadlines = reversed(sheet.deadlines)
    dangers: dict[str, int | None] = {d.what: d.time for d in deadlines if d.what in reader.view.deaths}
    return dangers or {condition: None for condition in sheet.conditions if condition == "dying"}


def _fate(reader: Reader, blow: Moment, points: int) -> str | None:
    """What so many more points would have done, by deciding the same hit again."""
    game, story_entry = reader.settings.game, blow.story_entry
    damage = blow.fields.get("damage")
    if not issubclass(game.kinds["hit"], Blow) or damage is None:
        return None
    try:
        harder = game.read(
            blow.fields | {"damage": damage + points if isinstance(damage, int) else f"{damage}+{points}"}
        )
        rules = reader.work().rules_at(story_entry.position)
        then = game.decide(blow.after.id, blow.before, harder, story_entry.number, story_entry.time, rules).character
    except ScarbookError:  # the damage was at its limit already
        return None
    if then.death:
        return f"killed {blow.name}"
    return f"left {blow.name} dying" if _dangers(reader, then) and not _dangers(reader, blow.after) else None

"""The log, a character's stream of events, and what a live feed says of each entry."""

from collections import defaultdict
from typing import Any

from msgspec import Struct, to_builtins

from scarbook.domain.corrections import resolve
from scarbook.domain.entries import CORRECTIONS
from scarbook.domain.errors import NotFound, unknown
from scarbook.domain.events import Event, Superseded
from scarbook.domain.form import Fields
from scarbook.domain.story import Beat, Logged, Position, Step
from scarbook.projections.phrases import at_most
from scarbook.projections.reader import Reader
from scarbook.projections.words import headline

ADDED_BY_SERVER = (
    "number",
    "recorded_at",
    "author",
    "hash",
    "text",
    "events",
    "rules_version",
    "fills",
    "void",
    "voided_by",
    "now",
)


class News(Struct, frozen=True, omit_defaults=True):
    """One entry on the live feed. A secret one is only its number, and whose sheets to read again."""

    number: int
    characters: list[str]
    kind: str | None = None
    text: str | None = None
    corrects: int | None = None
    """The story entry that a correction changed. Filling in a roll is no correction."""


def as_recorded(logged: Logged) -> Fields:
    """The entry's own fields with the server's beside them, so that it can be posted again as it is."""
    stamp = {"number": logged.number, "recorded_at": logged.recorded_at, "author": logged.author}
    return {**stamp, **logged.entry}


def shown_event(event: Event, **place: object) -> Fields:
    fields: Fields = to_builtins(event)
    fields.update(place)
    return fields


def log(reader: Reader, after: int, limit: int) -> list[Fields]:
    """Each entry as recorded; `now` is what a story entry has since become, where that differs."""
    shelf = reader.shelf
    page = shelf.log(after, after + limit)
    positions = list({logged.position for logged in page})
    families: dict[Position, list[Logged]] = defaultdict(list)
    for correction in shelf.corrections_at(positions):
        families[correction.position].append(correction)
    voided = {
        at: resolve(reader.settings.game, shelf.logged(family[0].root), family).voided
        for at, family in families.items()
    }
    beats, steps = _in_force(reader, positions)
    items = []
    for logged in page:
        item: dict[str, Any] = as_recorded(logged) | {"text": logged.text, "hash": logged.hash, "fills": logged.fills}
        item["rules_version"] = logged.rules
        out = voided.get(logged.position, frozenset())
        item["void"] = logged.number in out
        if item["void"]:
            voids = (c for c in families[logged.position] if c.entry["kind"] == "void" and c.number not in out)
            item["voided_by"] = [void.number for void in voids if void.entry["target"] == logged.number]
        if logged.in_story and (beat := beats.get(logged.position)):
            restated = any(step.recorded_by != logged.number for step in steps[beat.position])
            if restated or beat.entry != logged.entry or len(steps[beat.position]) != len(logged.wrote):
                item["now"] = {"entry": beat.entry, "text": _text(reader, beat, steps[beat.position])}
        items.append(item)
    return items


def news(reader: Reader, after: int, limit: int) -> list[News]:
    page, audience = reader.shelf.log(after, after + limit), reader.audience
    if audience.sees_all:
        return [News(item.number, list(item.wrote), item.entry["kind"], item.text, _corrects(item)) for item in page]
    beats, steps = _in_force(reader, [logged.position for logged in page])
    items = []
    for logged in page:
        kind, beat = logged.entry["kind"], beats.get(logged.position)
        characters = [id for id in logged.wrote if reader.named(id)]
        if (
            not audience.reads(logged.root)
            or logged.entry.get("secret")
            or (logged.wrote and not characters and kind not in ("advance", "rest"))
        ):
            items.append(News(logged.number, characters))
            continue
        text = _text(reader, beat, steps[beat.position]) if beat else ""
        if kind in CORRECTIONS and not logged.fills:
            text = f"#{logged.root} was corrected. {text}" if beat else f"#{logged.root} was taken back."
        items.append(News(logged.number, characters, kind, text.strip(), _corrects(logged)))
    return items


def events(reader: Reader, id: str, after: int, limit: int) -> list[Fields]:
    """A stretch of the aggregate's stream. `version` pages it."""
    shelf = reader.shelf
    if not (version := shelf.standing(id).version):
        raise NotFound(unknown("character", id, shelf.ids()), "character")
    page = shelf.stream(id, after, min(version, after + limit))
    positions = [shelf.logged(number).position for number in {recorded.entry for recorded in page}]
    in_force = {step.beat.number: step for step in shelf.steps_at(positions) if step.character == id}
    shown = []
    for number, recorded in enumerate(page, after + 1):
        event, step = recorded.event, in_force.get(recorded.entry)
        counts = step is not None and number >= step.first
        place = {"version": number, "entry": recorded.entry, "recorded_by": recorded.recorded_by}
        time = step.beat.time + event.offset if step and counts else None
        shown.append(shown_event(event, **place, time=time, superseded=not counts and type(event) is not Superseded))
    return shown


def _corrects(logged: Logged) -> int | None:
    return logged.root if logged.entry["kind"] in CORRECTIONS and not logged.fills else None


def _in_force(reader: Reader, positions: list[Position]) -> tuple[dict[Position, Beat], dict[Position, list[Step]]]:
    steps: dict[Position, list[Step]] = defaultdict(list)
    for step in reader.shelf.steps_at(positions):
        steps[step.position].append(step)
    return {beat.position: beat for beat in reader.shelf.beats_at(positions)}, steps


def _text(reader: Reader, beat: Beat, steps: list[Step]) -> str:
    if not reader.audience.sees_all and (beat.track == "rules" or not reader.concerns_the_visible(beat)):
        return ""
    own = reader.audience.text(headline(beat.entry, beat.seconds))
    return at_most([text for text in (own, *map(reader.told, steps)) if text])

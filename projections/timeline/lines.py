"""The timeline's sentences for one story entry, and for what it did to one character."""

import re
from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import MINUTE
from scarbook.domain.model.events import Died, Event, Revived, Scarred
from scarbook.domain.story.records import Outcome, StoryEntry
from scarbook.projections.audience.redaction import source_of
from scarbook.projections.reader import Reader
from scarbook.projections.wording.phrases import spaced

_KINDS = {"died": "death", "scarred": "scar", "maimed": "maiming", "revived": "revival"}
_NUMBERED = re.compile(r"(?P<sort>.+?)[\s#-]*\d+")


class Line(Struct, frozen=True):
    id: str
    kind: str
    text: str
    entry: int
    time: int
    character: str | None


def minor_foe(character: Character, name: str) -> str | None:
    """What an NPC who is known only by a number is one of: `Broo`, for Broo 3."""
    numbered = _NUMBERED.fullmatch(name) if character.npc else None
    return numbered["sort"] if numbered else None


def lines_of_story_entry(reader: Reader, story_entry: StoryEntry, only: str | None) -> Iterator[Line]:
    kind, about = story_entry.kind, reader.audience.fields(story_entry).get("character")
    unwanted = (kind == "note" and only and about != only) or (kind == "advance" and story_entry.seconds < MINUTE)
    if not unwanted and reader.tells(story_entry) and (text := reader.headline(story_entry)):
        yield Line(f"{kind}-{story_entry.number}", kind, text, story_entry.number, story_entry.time, about)


def lines_of_outcome(reader: Reader, outcome: Outcome, *, everything: bool, minor: bool) -> Iterator[Line]:
    """`minor`: with the scars and maimings of minor foes, and those from the blow that kills a foe."""
    story_entry, id, character = outcome.story_entry, outcome.character, reader.subject(outcome)
    number, name = story_entry.number, reader.name(character, outcome.position)
    if everything:
        kind = "recovery" if story_entry.track == "clock" else story_entry.kind
        for offset, events in groupby(outcome.events, attrgetter("offset")):
            plain = [event for event in events if not event.highlight]
            if plain and (text := reader.told(outcome, plain)):
                yield Line(f"{kind}-{number}-{id}-{offset}", kind, text, number, story_entry.time + offset, id)
    slain = character.npc and any(isinstance(event, Died) for event in outcome.events)
    with_marks = minor or not (slain or minor_foe(character, name))
    said = set[tuple[int, str]]()
    for index, event in enumerate(outcome.events):
        wanted = event.highlight and (with_marks or isinstance(event, Died | Revived))
        if wanted and (shown := reader.shown(character, story_entry, event)):
            tag, source = str(event.__struct_config__.tag), source_of(event, number)
            kind, text = _KINDS.get(tag, tag), f"{name} {highlight(reader, shown, story_entry)}."
            nth, time = getattr(event, "nth", 0), story_entry.time + event.offset
            if _may_repeat(reader, event, source):
                if (source, text) in said:  # once for a long rest, and not for each of its days
                    continue
                said.add((source, text))
                nth = f"{number}-{index}"
            yield Line(f"{kind}-{source}-{id}-{nth}", kind, text, source, time, id)


def _may_repeat(reader: Reader, event: Event, source: int) -> bool:
    """An affliction can maim again and again. Its scars are numbered, and it kills once."""
    cause = None if isinstance(event, Died | Revived | Scarred) else reader.story_entry(source)
    return cause is not None and cause.kind == "afflict"


def highlight(reader: Reader, event: Event, during: StoryEntry) -> str:
    """What the character did or suffered."""
    if isinstance(event, Died):
        return "".join(reader.how_they_died(event, during))
    if isinstance(event, Revived):
        return "was brought back to life"
    number = source_of(event, during.number)
    source = during if number == during.number else reader.story_entry(number)
    if not isinstance(event, Scarred):
        return reader.view.highlight(event) + reader.dealt_by(source)
    typed = source and reader.was_typed(event.text, reader.audience.fields(source))
    described = f" ({event.text})" if typed else ""  # the rules' own wording adds nothing
    where = f" on the {spaced(event.location)}" if event.location else ""
    return f"was scarred{where}{reader.dealt_by(source)}{described}"

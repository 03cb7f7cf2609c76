"""Entries and their events in words."""

from collections.abc import Callable, Container, Sequence
from typing import Any

from scarbook.domain.afflictions.events import ResistanceTested
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model import events as ev
from scarbook.domain.story.records import StoryEntry
from scarbook.projections.view import View
from scarbook.projections.wording.fields import FieldWording
from scarbook.projections.wording.phrases import at_most, field_words, sentence, spaced, span

Clause = tuple[str, str]
"""Where, if that needs saying, and what."""
_COMMON = frozenset((*ev.COMMON_EVENTS, ev.Superseded))
_MOST_LINES = 40
_PRESENCES = {"prepared": "Is ready off screen.", "active": "Enters.", "retired": "Retires from the scene."}


def clauses(
    view: View[Any],
    events: Sequence[ev.Event],
    *,
    unnumbered: Container[int] = (),
    dice: bool = False,
    death: Callable[[ev.Died], str] | None = None,
) -> list[Clause]:
    """Each event that is worth a mention, with its location wherever that changes.

    `unnumbered` holds the `id()` of those whose numbers are left out.
    """
    found, last = [], None
    previous: ev.Event | None = None
    for event in events:
        text: str | None
        numbers, location = id(event) not in unnumbered, None
        if type(event) is ev.Died:
            text = sentence(f"{death(event) if death else view.death(event.cause)}.")
        elif type(event) in _COMMON:
            text = _common(event, numbers)
        elif type(previous) is ev.RollWanted and isinstance(event, ResistanceTested) and numbers:
            text = f"{event.name} does not take hold for now."
        elif text := view.words(event) if numbers else view.seen(event):
            location = getattr(event, "location", None)
        previous = event
        if text and location and location != last:
            roll = getattr(event, "d20", None) if dice else None
            found.append((spaced(location) + (f" (d20: {roll})" if roll else ""), text))
            last = location
        elif text and not (type(event) is ev.RollWanted and ("", text) in found[-3:]):
            found.append(("", text))
    return found


def sentences(found: Sequence[Clause]) -> list[str]:
    return [sentence(f"{place}: {text}" if place else text) for place, text in found]


def told(name: str, found: Sequence[Clause], source: str = "") -> str:
    """Such as `Ana, left leg, from Orc's axe: 17 + 2 magic, half parried, - 2 armour = 8. 5 -> -3, Serious.`"""
    if not found:
        return ""
    place, text = found[0]
    opening = f"{name}{f', {place}' if place else ''}{source}: {text}".lstrip()
    if len(found) == 1:
        return opening
    *said, last = opening, *sentences(found[1:])
    return f"{at_most(said)} {last}"  # the last may be a death, and is never cut


def joined(story_entry: StoryEntry | None, lines: Sequence[str]) -> str:
    """All that is said of one entry. What the clock does to each character is a line of its own."""
    said = list(filter(None, lines))
    return at_most(said, _MOST_LINES, between="\n") if story_entry and story_entry.track == "clock" else at_most(said)


def _common(event: ev.Event, numbers: bool) -> str | None:
    match event:
        case ev.RollWanted() if numbers:
            return f"Pending: {'its dice' if event.field == 'rolls' else field_words(event.field)} (#{event.source})."
        case ev.Scarred():
            return "A scar."
        case ev.PresenceSet():
            return _PRESENCES[event.presence]
        case ev.NoEffect():
            return f"No effect: {event.why}." if numbers else "No effect."
        case ev.Revived():
            return "Brought back to life."
        case ev.Renamed():
            return f"Now called {event.name}."
        case ev.Tagged() if numbers:
            return f"Tags: {', '.join(event.tags) or 'none'}."
    return None


def headline(entry: Fields, seconds: int) -> str:
    """What an entry says for itself, apart from its events."""
    title = f": {entry['title']}" if entry.get("title") else "."
    match entry["kind"]:
        case "advance":
            return f"The clock moves on {span(seconds)}."
        case "rest":
            return f"A rest of {span(seconds)}."
        case "note":
            return str(entry["text"])
        case "session":
            return f"Session{title}"
        case "fight":
            return f"A fight begins{title}"
        case "end-fight":
            return f"The fight ends{title}"
        case "rules":
            return f"House rules: {FieldWording({}).fields(entry['set'], 'house_rules')}."
    return ""

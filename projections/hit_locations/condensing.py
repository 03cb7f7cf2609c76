"""What a move of the clock did to one fighter, with its repeats added up."""

from collections.abc import Sequence

from msgspec.structs import replace

from scarbook.domain.hit_locations import events as ev
from scarbook.domain.model.clock import HOUR
from scarbook.domain.model.events import Event

_PASS_IN_MINUTES = (ev.StunEnded, ev.WardEnded, ev.StoodUp)
_MOST_MOVES = 3
_HARM = (ev.Harmed, ev.Wounded)


def condensed(events: Sequence[Event], seconds: int) -> Sequence[Event]:
    """Each run of the same thing becomes one event. Harm stands where it began, before what came of it."""
    kept: dict[int, Event] = {}
    ends: dict[object, int] = {}
    for nth, event in enumerate(events):
        if seconds >= HOUR and isinstance(event, _PASS_IN_MINUTES):
            continue
        kept[nth] = event
        if run := _run_of(event):
            for ended in _runs_ended_by(event):
                ends.pop(ended, None)
            if (place := ends.get(run)) is None:
                ends[run] = nth
            elif isinstance(event, _HARM):
                kept[place] = _added(kept[place], kept.pop(nth))
            else:
                kept[nth], ends[run] = _added(kept.pop(place), event), nth
    return _without_seesaws(list(kept.values()))


def _without_seesaws(events: list[Event]) -> list[Event]:
    """A location that was hurt and healed by turns, as under fire and regeneration, gets one change in all."""
    moves: dict[str, list[ev.HpMoved]] = {}
    for event in events:
        if isinstance(event, ev.HpMoved):
            moves.setdefault(event.location, []).append(event)
    seesaws = {location: found for location, found in moves.items() if len(found) > _MOST_MOVES}
    kept: list[Event] = []
    for event in events:
        if not isinstance(event, ev.HpMoved | ev.Harmed) or event.location not in seesaws:
            kept.append(event)
        elif isinstance(event, ev.HpMoved) and event is seesaws[event.location][-1]:
            before = seesaws[event.location][0].before
            kept.append(ev.HpMoved(event.location, before, event.hp, event.severity, offset=event.offset))
    return kept


def _run_of(event: Event) -> object:
    match event:
        case ev.HpMoved() | ev.Harmed():
            return type(event), event.location
        case ev.Fatigued():
            return event.cause, event.levels > 0
        case ev.Exerted() if event.marks:
            return ev.Exerted
    return None


def _runs_ended_by(event: Event) -> list[object]:
    """Sums would not add up across something else that moves the same hit points."""
    if not isinstance(event, ev.HpMoved | ev.Harmed):
        return []
    alike = _HARM if isinstance(event, _HARM) else (type(event),)
    return [(kind, event.location) for kind in (*_HARM, ev.Healed, ev.Recovered) if kind not in alike]


def _added(earlier: Event, later: Event) -> Event:
    match earlier, later:
        case ev.Recovered(), ev.Recovered():
            return replace(later, before=earlier.before, strain=earlier.strain + later.strain)
        case ev.HpMoved(), ev.HpMoved():
            return replace(later, before=earlier.before)
        case ev.Harmed(), ev.Harmed():
            sums = {field: getattr(earlier, field) + getattr(later, field) for field in ("damage", "dealt", "armour")}
            return replace(later, **sums)
        case ev.Fatigued(), ev.Fatigued():
            return replace(later, levels=earlier.levels + later.levels)
        case ev.Exerted(), ev.Exerted():
            return replace(later, marks=tuple(dict.fromkeys(earlier.marks + later.marks)))
    return later

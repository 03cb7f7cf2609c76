"""A stretch of one character's stored events. It is the GM's alone."""

from typing import cast

from scarbook.domain.model.events import Superseded
from scarbook.projections.log.shapes import StreamEvent, event_fields
from scarbook.projections.reader import Reader


def events(reader: Reader, id: str, after: int, limit: int) -> list[StreamEvent]:
    """`after` is an event's `version`."""
    repository, newest = reader.repository, reader.stream_length(id)
    page = repository.stream(id, after, min(newest, after + limit))
    positions = [repository.logged(number).position for number in {recorded.entry for recorded in page}]
    in_force = {o.story_entry.number: o for o in repository.outcomes_at(positions) if o.character == id}
    shown = []
    for version, recorded in enumerate(page, after + 1):
        event, outcome = recorded.event, in_force.get(recorded.entry)
        time = outcome.story_entry.time + event.offset if outcome and version >= outcome.first else None
        place = {"version": version, "entry": recorded.entry, "recorded_by": recorded.recorded_by, "time": time}
        superseded = time is None and type(event) is not Superseded
        shown.append(cast(StreamEvent, event_fields(event) | place | {"superseded": superseded}))
    return shown

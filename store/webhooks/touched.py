"""Which entries' lines a stretch of the log may have changed for players, so that a webhook need compare no others."""

from collections.abc import Iterator

from scarbook.domain.inputs.corrections import CORRECTIONS
from scarbook.domain.story.corrections import first_typed
from scarbook.domain.story.positions import Position, anchor, number_at
from scarbook.domain.story.records import Logged, Outcome
from scarbook.projections.audience.redaction import source_of
from scarbook.projections.reader import Reader
from scarbook.projections.timeline import items as timeline
from scarbook.store.persistence.database import Database

_SAY_WHO_SOMEONE_IS = ("character", "change", "enter")


def touched_entries(database: Database, campaign: str, reader: Reader, after: int, through: int) -> set[int]:
    stretch = reader.repository.log(after, through)
    touched = {logged.root for logged in stretch}
    # To hide, reveal or rename someone changes lines whose events stand, and other characters' lines too.
    known_otherwise = [*_newly_seen(reader, stretch, after)]
    for correction in (logged for logged in stretch if logged.kind in CORRECTIONS):
        of_its_target = reader.repository.outcomes_at([correction.position])
        touched.update(_consequences(reader, correction, of_its_target))
        known_otherwise += _retold_from(reader, correction, of_its_target)
    if known_otherwise:
        differing = _not_as_announced(database, campaign, reader, min(known_otherwise))
        touched.update(entry for entry in differing if entry <= through)
    return touched


def _consequences(reader: Reader, correction: Logged, of_its_target: list[Outcome]) -> Iterator[int]:
    """The entries that it had decided again, and those with a death or a scar that traces to its target."""
    repository, position = reader.repository, correction.position
    for id, (first, digests) in correction.wrote.items():
        yield from (recorded.entry for recorded in repository.stream(id, first - 1, first - 1 + len(digests)))
    for outcome in of_its_target:
        if not outcome.story_entry.track:
            for later in repository.all_outcomes(position, outcome.character, highlights=True):
                if correction.root in map(source_of, later.events):
                    yield later.story_entry.number


def _newly_seen(reader: Reader, stretch: list[Logged], after: int) -> Iterator[Position]:
    """The joinings of those who came on screen, or of whom players learnt what had been kept from them."""
    entered = {id for logged in stretch if logged.kind == "enter" for id in logged.wrote}
    for id in {id for logged in stretch for id in logged.wrote}:
        if id in entered or reader.sightings.caught_up_since(id, after):
            yield from _joinings(reader, id)


def _retold_from(reader: Reader, correction: Logged, of_its_target: list[Outcome]) -> Iterator[Position]:
    of_identity = first_typed(reader.repository.logged(correction.root))["kind"] in _SAY_WHO_SOMEONE_IS
    for id in {*correction.wrote, *(outcome.character for outcome in of_its_target)}:
        if of_identity:
            yield from _joinings(reader, id)
        elif reader.sightings.concerns(id):
            yield from [correction.position] if reader.named(id) else _joinings(reader, id)


def _joinings(reader: Reader, id: str) -> Iterator[Position]:
    """The first that was recorded, which may be void, and the one in force."""
    repository = reader.repository
    yield from (repository.logged(recorded.entry).position for recorded in repository.stream(id, 0, 1))
    if character := repository.who(id):
        yield repository.logged(character.entry).position


def _not_as_announced(database: Database, campaign: str, reader: Reader, since: Position) -> set[int]:
    query = "SELECT during, item, text FROM announced WHERE campaign = ? AND during >= ?"
    announced = {tuple(row) for row in database.rows(query, campaign, anchor(since))}
    in_force = timeline.items(reader, timeline.Filter(after=str(number_at(since))))
    return {entry for entry, _, _ in announced ^ {(item.at, item.id, item.text) for item in in_force}}

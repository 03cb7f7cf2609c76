"""Comparing the index with the stored events, and the stored events with today's rules."""

from collections import Counter
from collections.abc import Iterable, Iterator

from scarbook.domain.story.positions import Position, number_at
from scarbook.domain.story.records import shifted
from scarbook.domain.story.rule_changes import first_rule_change
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.replay import Replay
from scarbook.store.index import tables
from scarbook.store.index.blocks import block_of
from scarbook.store.index.log_terms import expected_terms
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.index.rebuild import Rebuild
from scarbook.store.persistence.tables import Row, Table

_ANY_WILL_DO = (tables.BLOCK_SHIFTS, tables.CHECKPOINTS)
"""Their rows depend on how the campaign came to be, so they are checked by what they mean."""


def differences(repository: SqlReadRepository) -> Iterator[str]:
    rebuild, expected = Rebuild(repository, to_check=True), Counter[Table]()
    for table, rows in rebuild.pages():
        expected[table] += _fingerprint(rows)
    expected[tables.LOG_TERMS] = _fingerprint(expected_terms(repository.queries))
    if repository.time != rebuild.time:
        yield "the campaign's clock differs from its story"
    for table in tables.TABLES:
        if table not in _ANY_WILL_DO and _fingerprint(_stored(repository, table)) != expected[table]:
            yield f"the index table {table.name} differs from the stored events"
    for id in rebuild.replay.stream_lengths:
        if position := _false_checkpoint(repository, rebuild.replay, id):
            yield f"the checkpoint of {id} at entry {number_at(position)} differs from the stored events"


def rule_changes(repository: SqlReadRepository) -> Iterator[str]:
    """Where today's rules would not make the stored events of the same entries."""
    work = UnitOfWork(repository, repository.head.settings.game)
    for id in repository.ids():
        if change := first_rule_change(work, id):
            yield f"today's rules would decide entry {change.entry} otherwise for {id}; the stored events stand"


def _fingerprint(rows: Iterable[Row]) -> int:
    """The same for the same rows in any order, so that neither side need be kept."""
    return sum(map(hash, rows))


def _stored(repository: SqlReadRepository, table: Table) -> Iterator[Row]:
    rows = (row for page in repository.database.scan(table, repository.campaign) for row in page)
    if table is not tables.STORY:
        return rows
    shifts: dict[str, int] = dict(repository.queries.select("block, seconds", tables.BLOCK_SHIFTS, "TRUE"))
    return (
        (campaign, position, time + shifts.get(block_of(position), 0), *rest)
        for campaign, position, time, *rest in rows
    )


def _false_checkpoint(repository: SqlReadRepository, replay: Replay, id: str) -> Position | None:
    """Of those that count now. One that a correction replaced serves only `known_at`, and is not checked."""
    checkpoints = repository.queries.checkpoints_in_force(id)
    kept = next(checkpoints, None)
    for span, _, time, character in replay.character(id).outcomes() if kept else ():
        if kept and kept.position == span.position:
            if shifted(kept.character, time - kept.time) != character:
                break
            kept = next(checkpoints, None)
    return kept.position if kept else None

"""Copying between databases, for a backup or a move."""

from contextlib import closing
from pathlib import Path

from scarbook.domain.errors import Damaged, Unavailable
from scarbook.store.files.atomic import new_file
from scarbook.store.persistence import schema
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import campaign_of
from scarbook.store.persistence.sqlite import SQLite
from scarbook.store.recording.settings import campaign_ids, taken
from scarbook.store.upkeep.migration import KEPT_TABLES, open_database, rebuild_indexes
from scarbook.store.upkeep.restoring import discard_unfinished, unfinished
from scarbook.store.upkeep.tampering import first_tampered


def copy_installation(source: Database, target: Database) -> list[str]:
    """Every campaign, as of one moment, or none."""
    ids = _copy_and_index(source, target)
    _report(_damaged_originals(source, target, ids))
    return ids


def backup(source: Database, file: Path) -> list[str]:
    """The file gets its name only once it has been closed, opened again and checked."""
    with new_file(file) as draft:
        with closing(open_database(draft)) as target:
            assert isinstance(target, SQLite)
            ids = _copy_and_index(source, target)
            target.checkpoint()
        with closing(open_database(draft)) as reopened:
            if reopened.rows("PRAGMA quick_check") != [("ok",)] or campaign_ids(reopened) != ids:
                raise Unavailable(f"{file} was not written: the copy did not read back whole")
            damaged = _damaged_originals(source, reopened, ids)
    _report(damaged)
    return ids


def _copy_and_index(source: Database, target: Database) -> list[str]:
    """The index is made afresh, so that no fault in it is handed on."""
    with target.transaction():
        with source.snapshot():
            ids = campaign_ids(source)
            if clashes := set(ids).intersection(campaign_ids(target)):
                raise taken(min(clashes))
            for id in unfinished(target).intersection(ids):
                discard_unfinished(target, id)
            _copy(source, target)
        target.put(schema.CAMPAIGNS, [(id, b"", "") for id in ids])  # marked as damaged, until they are rebuilt
        rebuild_indexes(target, ids)
    return ids


def _copy(source: Database, target: Database) -> None:
    left_out = unfinished(source)
    for table in (schema.EVENTS, *KEPT_TABLES):
        for page in source.scan(table):
            target.put(table, [row for row in page if campaign_of(row[0]) not in left_out], replace=False)


def _damaged_originals(source: Database, copy: Database, ids: list[str]) -> list[str]:
    damaged = []
    for id in ids:
        if problem := first_tampered(copy, id):
            if not first_tampered(source, id):
                raise Unavailable(f"the copy of {id} did not read back whole: {problem}")
            damaged.append(f"{id}: {problem}")
    return damaged


def _report(damaged: list[str]) -> None:
    """The copy is kept, since one damaged campaign must not cost the others their backup."""
    if damaged:
        raise Damaged(f"everything was copied, but the original is damaged ({'; '.join(damaged)})")

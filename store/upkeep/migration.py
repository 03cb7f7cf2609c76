"""Opening a database: setting up an empty one, or bringing an old one up to date, whole or not at all."""

import logging
from collections.abc import Callable
from pathlib import Path

from scarbook.domain.errors import Unavailable
from scarbook.domain.rulesets import RULESETS
from scarbook.store.access import tables as access
from scarbook.store.index import tables as index
from scarbook.store.persistence import schema
from scarbook.store.persistence.application import connect
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.schema import FORMAT, FORMATS
from scarbook.store.upkeep import format1
from scarbook.store.upkeep.index_version import index_version
from scarbook.store.upkeep.rebuilding import UNREADABLE, rebuild_index

KEPT_TABLES = (*schema.TABLES, *access.TABLES)
MIGRATIONS: dict[int, Callable[[Database], None]] = {1: format1.migrate}
"""From each format to the next. Tables that are then missing are created, and the index is rebuilt."""
_log = logging.getLogger("scarbook")


def open_database(where: str | Path) -> Database:
    database = connect(where)
    try:
        with database.snapshot():
            ready = _stored_format(database) == FORMAT and not _with_stale_index(database)
            ready = ready and {table.name for table in (*KEPT_TABLES, *index.TABLES)}.issubset(database.table_names())
        if not ready:
            with database.schema_transaction():
                _bring_up_to_date(database)
    except BaseException:
        database.close()
        raise
    return database


def rebuild_indexes(database: Database, ids: list[str]) -> None:
    """A campaign that cannot be read stays marked as damaged, and does not keep the others shut."""
    for id in ids:
        try:
            rebuild_index(database, id)
        except Unavailable:
            raise
        except UNREADABLE as error:
            _log.warning("The index of %s cannot be rebuilt: %s", id, error)


def _bring_up_to_date(database: Database) -> None:
    found = _stored_format(database)  # again: another process may have got here first
    database.application.recorder.create_table()  # type: ignore[attr-defined]
    if found is not None and found < FORMAT:
        copy = database.keep_copy(f".format-{found}")
        kept = f" The old one is kept as {copy}." if copy else ""
        _log.warning("Upgrading the database from format %d to %d.%s", found, FORMAT, kept)
        for old in range(found, FORMAT):
            MIGRATIONS[old](database)
    existing = database.table_names()
    for table in (FORMATS, *KEPT_TABLES, *index.TABLES):
        if table.name not in existing:
            database.create(table)
        elif table in index.TABLES:  # a later version of the index may have more of them
            database.create_indexes(table)
    database.put(FORMATS, [(FORMAT,)])
    rebuild_indexes(database, _with_stale_index(database))


def _stored_format(database: Database) -> int | None:
    """None for an empty database. Refuses, before anything is written, what this version must not touch."""
    existing = database.table_names()
    if FORMATS.name not in existing:
        if taken := {table.name for table in (schema.EVENTS, *KEPT_TABLES, *index.TABLES)}.intersection(existing):
            raise Unavailable(f"this is not a Scarbook database: it has a table {min(taken)!r} of its own")
        return None
    [(found,)] = database.rows(f"SELECT MAX(version) FROM {FORMATS.name}")
    if found != FORMAT and found not in MIGRATIONS:
        raise Unavailable(f"the database has format {found}, and this Scarbook reads format {FORMAT}: upgrade Scarbook")
    return int(found)


def _with_stale_index(database: Database) -> list[str]:
    """Those whose ruleset is not installed here are left for a process that has it."""
    stale = []
    for (version,) in database.rows("SELECT DISTINCT COALESCE(index_version, '') FROM campaigns"):
        ruleset = version.partition(":")[0]
        if not version or (ruleset in RULESETS and version != index_version(ruleset)):
            query = "SELECT campaign FROM campaigns WHERE COALESCE(index_version, '') = ?"
            stale += [id for (id,) in database.rows(query, version)]
    return stale

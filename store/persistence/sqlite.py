"""SQLite: a write-ahead log, synced in full. Any number of processes may share the file."""

import math
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, ClassVar

from eventsourcing.persistence import ConnectionPoolClosedError, ConnectionUnavailableError, InfrastructureFactory
from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteApplicationRecorder, SQLiteDatastore, SQLiteFactory
from eventsourcing.utils import Environment

from scarbook.domain.errors import Unavailable
from scarbook.store.files.atomic import new_file
from scarbook.store.persistence import sql
from scarbook.store.persistence.database import Collision, Database, Stretch, ThreadState, marks
from scarbook.store.persistence.recorder import RowRecorder
from scarbook.store.persistence.sqlite_pool import CHECKPOINT_PAGES, Pool
from scarbook.store.persistence.tables import ColumnType, Index, Row, Table

MEMORY = ":memory:"
LOCK_WAIT = 30.0
OLDEST_SQLITE = (3, 35)  # for RETURNING
_ROWS_AT_ONCE = 100
_OWNER_ONLY = 0o600  # the file holds the GM's secrets
_POOL_CAUSES: dict[type[Exception], str] = {
    ConnectionUnavailableError: "it stayed locked by another writer",
    ConnectionPoolClosedError: "it has been closed",
}
_ERRORS = (sqlite3.Error, ConnectionUnavailableError, ConnectionPoolClosedError)


class SQLite(Database, SQLiteDatastore):
    local = True
    column_types: ClassVar[dict[ColumnType, str]] = {"text": "TEXT", "bigint": "INTEGER", "bytea": "BLOB"}

    def __init__(self, path: str) -> None:
        self.path = path if path == MEMORY else str(Path(path).expanduser().absolute())
        super().__init__(self.path, originator_id_type="text")
        self._thread = ThreadState()
        # One connection writes, so this process's writers queue for it, and its cache of pages stays good.
        self._writer = Pool(self.path, keep=1, most=1, busy_wait=0)
        self.pool = self._writer if path == MEMORY else Pool(self.path, keep=8, most=1000, busy_wait=LOCK_WAIT)
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Unavailable(f"Scarbook needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}")
        try:
            if path != MEMORY and not (file := Path(self.path)).exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.touch(_OWNER_ONLY)
        except OSError as error:
            raise self._translated(error) from error

    def snapshot(self, *, for_write: bool = False) -> AbstractContextManager[Any]:
        return nullcontext() if self._thread.connection else self._begun(self.pool, "BEGIN", LOCK_WAIT)

    def transaction(self, *, commit: bool = True, patient: bool = True) -> AbstractContextManager[Any]:  # type: ignore[override]
        if connection := self._thread.connection:
            return nullcontext(connection.cursor())
        if not commit:
            return self._begun(self.pool, "BEGIN", LOCK_WAIT)
        # The library's begin deferred, and fail at once if another process writes first.
        return self._of_any_size() if patient else self._begun(self._writer, "BEGIN IMMEDIATE", 0)

    @contextmanager
    def schema_transaction(self) -> Iterator[None]:
        self._alone("PRAGMA journal_mode = WAL")
        with self._begun(self._writer, "BEGIN IMMEDIATE", math.inf):
            yield

    def rows(self, query: str, *values: object) -> list[Row]:
        joined = self._thread.connection
        try:
            connection: Any = joined or self.pool.get_connection(LOCK_WAIT)
            try:
                found: list[Row] = connection.sqlite.execute(query, values).fetchall()
            finally:
                if not joined:
                    self.pool.put_connection(connection)
        except _ERRORS as error:
            raise self._translated(error) from error
        return found

    def put(self, table: Table, rows: Sequence[Row], *, replace: bool = True) -> None:
        # Each statement gives up the interpreter's lock and must win it back, while holding the database's.
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = rows[start : start + _ROWS_AT_ONCE]
            self._thread.connection.sqlite.execute(_inserting(table, replace, len(some)), [*chain.from_iterable(some)])

    def remove(self, table: Table, keys: Sequence[Row]) -> None:
        where = " AND ".join(f"{column} = ?" for column in table.key)
        self._thread.connection.sqlite.executemany(f"DELETE FROM {table.name} WHERE {where}", keys)

    def walking(self, table: Table, index: Index | None) -> str:
        # With no statistics SQLite prefers the primary key, and would scan the whole campaign.
        return f"{table.name} INDEXED BY {index.name}" if index else table.name

    def close(self) -> None:
        self.pool.close()
        self._writer.close()

    def table_names(self) -> list[str]:
        return [name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]

    def column_names(self, table: Table) -> list[str]:
        return [name for (name,) in self.rows("SELECT name FROM pragma_table_info(?)", table.name)]

    def create(self, table: Table) -> None:
        self.rows(f"{sql.create_table(table, self.column_types)} WITHOUT ROWID")
        self.create_indexes(table)

    def keep_copy(self, suffix: str) -> Path:
        file = Path(self.path + suffix)
        with new_file(file, replace=True) as draft, closing(sqlite3.connect(self.path)) as source:
            draft.touch(_OWNER_ONLY)
            with closing(sqlite3.connect(draft)) as copy:
                source.backup(copy)
        return file

    def checkpoint(self) -> None:
        """Moves the write-ahead log into the file. Closing does that too, but keeps quiet if it fails."""
        self._alone("PRAGMA wal_checkpoint(TRUNCATE)")

    def _alone(self, pragma: str) -> None:
        """Runs what cannot be part of a transaction."""
        with self._begun(self._writer, pragma, math.inf):
            pass

    def _select_stretches(self, stretches: list[Stretch]) -> list[Row]:
        found = []
        for start in range(0, len(stretches), _ROWS_AT_ONCE):
            some = stretches[start : start + _ROWS_AT_ONCE]
            found += self.rows(_selecting(len(some)), *chain.from_iterable(some))
        return found

    @contextmanager
    def _of_any_size(self) -> Iterator[Any]:
        """Checkpointing a large transaction takes as long as writing it did, so the next writer goes first."""
        with self._begun(self._writer, "BEGIN IMMEDIATE", LOCK_WAIT) as cursor:
            connection = self._thread.connection
            pages = connection.pages
            yield cursor
            if large := connection.pages - pages > CHECKPOINT_PAGES // 4:
                connection.commit_without_checkpoint()
        if large:
            with suppress(Unavailable):  # it is stored, and a later commit tries again
                self.rows("PRAGMA wal_checkpoint(PASSIVE)")

    @contextmanager
    def _begun(self, pool: Any, begin: str, patience: float) -> Iterator[Any]:
        try:
            connection = pool.get_connection(min(patience, LOCK_WAIT))
            try:
                _insist(connection.sqlite, begin, patience)
                self._thread.connection = connection
                yield connection.cursor()
                connection.commit()
            finally:
                self._thread.connection = None
                try:
                    connection.rollback()
                finally:
                    pool.put_connection(connection)
        except _ERRORS as error:
            if isinstance(error, ConnectionUnavailableError) and not patience:
                raise Collision from error
            raise self._translated(error) from error

    def _translated(self, error: Exception) -> Exception:
        if isinstance(error, sqlite3.IntegrityError):
            return Collision()
        cause = getattr(error, "strerror", None) or _POOL_CAUSES.get(type(error), error)
        hint = "; the disk may be full" if getattr(error, "sqlite_errorname", "").startswith("SQLITE_IOERR") else ""
        return Unavailable(f"the database {Path(self.path).name} cannot be used: {cause}{hint}")


class Recorder(RowRecorder, SQLiteAggregateRecorder):
    def construct_create_table_statements(self) -> list[str]:
        """The library's other table, with a rowid: a commit's events share the last page, whatever their stream."""
        return SQLiteApplicationRecorder(self.datastore).create_table_statements


class Factory(SQLiteFactory):
    aggregate_recorder_class = Recorder

    def __init__(self, env: Environment) -> None:
        InfrastructureFactory.__init__(self, env)
        self.datastore = SQLite(env[self.SQLITE_DBNAME])


def _insist(connection: sqlite3.Connection, statement: str, patience: float) -> None:
    """SQLite's own wait for a lock sleeps ever longer, so that a busy neighbour would always get there first."""
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute(statement).fetchall()
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            if not patience:
                raise Collision from error
            if time.monotonic() > deadline:
                raise
        time.sleep(0.002)


@cache
def _inserting(table: Table, replace: bool, rows: int) -> str:
    values = ", ".join([f"({marks(table.columns)})"] * rows)
    # Any failure rolls the whole transaction back, so SQLite need not keep a journal for undoing one statement.
    return f"INSERT OR FAIL INTO {table.name} VALUES {values} {sql.on_conflict(table) if replace else ''}"


@cache
def _selecting(stretches: int) -> str:
    values = ", ".join(f"({place}, ?, ?, ?)" for place in range(stretches))
    return f"""WITH wanted (place, stream, low, high) AS (VALUES {values})
        SELECT topic, state FROM wanted CROSS JOIN stored_events
        WHERE originator_id = stream AND originator_version BETWEEN low AND high ORDER BY place, originator_version"""

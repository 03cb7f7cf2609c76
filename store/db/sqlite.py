"""SQLite: a write-ahead log, synced in full. Any number of processes may share the file."""

import sqlite3
import threading
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from eventsourcing.sqlite import SQLiteAggregateRecorder, SQLiteDatastore

from scarbook.domain.errors import Unavailable
from scarbook.store.db.database import Collision, Database, Row, marks
from scarbook.store.db.schema import Column, Table

MEMORY = ":memory:"
LOCK_WAIT = 30.0


class _Joined(SQLiteDatastore):
    """Lends the recorder the transaction in progress, so that events and their index commit as one."""

    def __init__(self, thread: threading.local) -> None:
        super().__init__(MEMORY, originator_id_type="text")
        self._thread = thread

    def transaction(self, *, commit: bool) -> AbstractContextManager[Any]:  # type: ignore[override]
        cursor = self._thread.connection.cursor()
        cursor.row_factory = sqlite3.Row
        return nullcontext(cursor)


class SQLite(Database):
    local = True
    _types: ClassVar[dict[Column, str]] = {"text": "TEXT", "bigint": "INTEGER", "bytea": "BLOB"}
    _table_options = "WITHOUT ROWID"

    def __init__(self, path: str | Path) -> None:
        super().__init__()
        self._in_memory = path == MEMORY
        self.path = MEMORY if self._in_memory else str(Path(path).expanduser().absolute())
        self._readers: deque[sqlite3.Connection] = deque()
        self._writing = threading.Lock()
        self._events = self.recorder = SQLiteAggregateRecorder(_Joined(self._thread))
        try:
            if not self._in_memory and not (file := Path(self.path)).exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.touch(0o600)  # it holds the GM's secrets
            # The writer never sleeps inside SQLite: `_insist` decides how long to wait.
            self._writer = self._connect(timeout=0)
            with self.snapshot():
                ready = self._is_set_up()
            self._insist("PRAGMA synchronous = FULL", LOCK_WAIT)
            self._insist("PRAGMA journal_mode = WAL", LOCK_WAIT)
        except (OSError, sqlite3.Error) as error:
            raise self._unavailable(error) from error
        if not ready:
            self._set_up()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        if self._in_memory:
            with self.transaction():
                yield
            return
        try:
            try:
                connection = self._readers.pop()
            except IndexError:
                connection = self._connect(timeout=5)
            self._thread.connection = connection
            try:
                connection.execute("BEGIN")
                yield
            finally:
                connection.rollback()
                self._readers.append(connection)
        except sqlite3.Error as error:
            raise self._unavailable(error) from error

    @contextmanager
    def transaction(self, *, patient: bool = True) -> Iterator[None]:
        if not (self._writing.acquire(timeout=LOCK_WAIT) if patient else self._writing.acquire(blocking=False)):
            raise Unavailable("the database stayed locked by another writer") if patient else Collision
        try:
            self._thread.connection = self._writer
            self._insist("BEGIN IMMEDIATE", LOCK_WAIT if patient else 0)
            try:
                yield
                self._writer.commit()
            finally:
                self._writer.rollback()
        except sqlite3.IntegrityError as error:
            raise Collision from error
        except sqlite3.Error as error:
            raise self._unavailable(error) from error
        finally:
            self._writing.release()

    def rows(self, query: str, *values: object) -> list[Row]:
        found: list[Row] = self._thread.connection.execute(query, values).fetchall()
        return found

    def put(self, table: Table, rows: Sequence[Row], *, replace: bool = True) -> None:
        self._thread.connection.executemany(_inserting(table, replace), rows)

    def remove(self, table: Table, keys: Sequence[Row]) -> None:
        where = " AND ".join(f"{column} = ?" for column in table.key_columns)
        self._thread.connection.executemany(f"DELETE FROM {table.name} WHERE {where}", keys)

    def walking(self, table: str, index: int) -> str:
        # With no statistics SQLite prefers the primary key, and would scan the whole campaign.
        return f"{table} INDEXED BY {table}_{index}" if index else table

    def close(self) -> None:
        while self._readers:
            self._readers.pop().close()
        self._writer.close()

    def _tables(self) -> list[str]:
        return [name for (name,) in self.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]

    def _lock_schema(self) -> None:
        """The transaction already has the file to itself."""

    def _create_event_table(self) -> None:
        self._events.create_table()

    def _connect(self, timeout: float) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout, isolation_level=None, check_same_thread=False, cached_statements=256)

    def _insist(self, statement: str, patience: float) -> None:
        deadline = time.monotonic() + patience
        while True:
            try:
                self._writer.execute(statement)
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                    raise
                if not patience:
                    raise Collision from error
                if time.monotonic() > deadline:
                    raise
            time.sleep(0.002)

    def _unavailable(self, error: Exception) -> Unavailable:
        return Unavailable(
            f"the database {Path(self.path).name} cannot be used: {getattr(error, 'strerror', None) or error}"
        )


@cache
def _inserting(table: Table, replace: bool) -> str:
    return f"INSERT INTO {table.name} VALUES ({marks(list(table.columns))}) {table.replacing if replace else ''}"

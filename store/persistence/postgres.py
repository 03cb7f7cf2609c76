"""PostgreSQL: any number of servers on one database, with no lock that spans campaigns."""

import atexit
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import Any, ClassVar

import msgspec
import psycopg
from eventsourcing.persistence import InfrastructureFactory, PersistenceError
from eventsourcing.postgres import PostgresAggregateRecorder, PostgresDatastore, PostgresFactory
from eventsourcing.utils import Environment
from psycopg.rows import tuple_row

from scarbook.store.persistence import postgres_session as session
from scarbook.store.persistence import sql
from scarbook.store.persistence.database import Database, Stretch, ThreadState
from scarbook.store.persistence.recorder import RowRecorder
from scarbook.store.persistence.tables import ColumnType, Row, Table

CONNECTION_WAIT = 1.5
"""With the wait for a reply, this keeps the answer to a request under 5 seconds when the database is away."""
CONNECTIONS = 12
READERS = 8
"""The other connections are kept for writes."""
_ROWS_AT_ONCE = 2000
_SCHEMA_LOCK = 0x5CA2B00C
_STRETCHES = """
    SELECT topic, state FROM jsonb_array_elements(%s::jsonb) WITH ORDINALITY wanted (r, place), LATERAL (
        SELECT * FROM stored_events WHERE originator_id = r->>0
        AND originator_version BETWEEN (r->>1)::bigint AND (r->>2)::bigint OFFSET 0
    ) found ORDER BY place, originator_version"""
_FROM_JSON = {"text": "r->>{}", "bigint": "(r->>{})::bigint", "bytea": "decode(r->>{}, 'base64')"}


class Postgres(Database, PostgresDatastore):
    local = False
    column_types: ClassVar[dict[ColumnType, str]] = {"text": 'text COLLATE "C"', "bigint": "bigint", "bytea": "bytea"}

    def __init__(self, url: str) -> None:
        given = session.parameters(url)
        super().__init__(
            **{name: given.get(name, "") for name in ("dbname", "host", "port", "user", "password")},
            connect_timeout=CONNECTION_WAIT,
            max_overflow=CONNECTIONS - 1,
            schema=session.checked_schema(given),
            originator_id_type="text",
        )
        self.pool.kwargs, self.pool.connection_class = given, session.Connection  # with `sslmode` and the like
        self.pool.reconnect_timeout = 1  # backing off for minutes would delay recovery
        self._thread, self._readers = ThreadState(), threading.Semaphore(READERS)
        atexit.register(self.pool.close, timeout=1)  # any later, Python refuses to join the pool's threads

    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        return session.configure

    def get_connection(self) -> AbstractContextManager[Any]:  # type: ignore[override]
        """The recorder gets the transaction in progress. So it never retries a commit whose reply was lost."""
        return nullcontext(self._thread.connection) if self._thread.connection else self._borrowed()

    @contextmanager
    def snapshot(self, *, for_write: bool = False) -> Iterator[None]:
        if self._thread.connection:
            yield
            return
        begin = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with nullcontext() if for_write else self._readers, self._borrowed(begin):
            yield

    @contextmanager
    def transaction(self, *, commit: bool = True, patient: bool = True) -> Iterator[Any]:
        if connection := self._thread.connection:
            yield connection.cursor()
            return
        self.register_type_adapters()  # another process may have set the database up since the recorder was made
        if patient:
            with self._borrowed("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 2000") as connection:
                yield connection.cursor()
                if not commit:
                    connection.rollback()
        else:  # in a pipeline it is one round trip, but cannot read its own results
            with self._borrowed() as connection, connection.pipeline():
                connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
                yield connection.cursor()
                connection.execute("COMMIT")

    @contextmanager
    def schema_transaction(self) -> Iterator[None]:
        with self._borrowed("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = 0") as connection:
            connection.reply_wait = None
            try:
                self.rows("SELECT pg_advisory_xact_lock(?)", _SCHEMA_LOCK)
                self.register_type_adapters()  # whoever had the lock may have created the recorder's type
                yield
                connection.commit()
            finally:
                connection.reply_wait = session.REPLY_WAIT

    def rows(self, query: str, *values: object) -> list[Row]:
        if connection := self._thread.connection:
            return _run(connection, query.replace("?", "%s"), values)
        with self.snapshot(for_write=True):
            return self.rows(query, *values)

    def put(self, table: Table, rows: Sequence[Row], *, replace: bool = True) -> None:
        self._with_rows(_inserting(table, replace), rows)

    def remove(self, table: Table, keys: Sequence[Row]) -> None:
        columns = ", ".join(table.key)
        self._with_rows(f"DELETE FROM {table.name} WHERE ({columns}) IN ({_given_rows(table, table.key)})", keys)

    def close(self) -> None:
        if hasattr(self, "pool"):  # there is none if connecting failed
            atexit.unregister(self.pool.close)
            self.pool.close(timeout=1)

    def table_names(self) -> list[str]:
        return [name for (name,) in self.rows("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")]

    def column_names(self, table: Table) -> list[str]:
        query = "SELECT attname FROM pg_attribute WHERE attrelid = to_regclass(?) AND attnum > 0"
        return [name for (name,) in self.rows(query, table.name)]

    def create(self, table: Table) -> None:
        self.rows(sql.create_table(table, self.column_types))
        self.create_indexes(table)
        # A campaign that is newer than the statistics would look like one row, and be scanned whole.
        self.rows(f"ALTER TABLE {table.name} ALTER {table.key[0]} SET STATISTICS 0")

    def keep_copy(self, suffix: str) -> None:
        """Copies of a PostgreSQL database are its operator's to make."""

    def _select_stretches(self, stretches: list[Stretch]) -> list[Row]:
        with self.snapshot():
            return self._with_rows(_STRETCHES, stretches)

    def _with_rows(self, query: str, rows: Sequence[Row]) -> list[Row]:
        """Runs a statement that takes rows as JSON, which is several times quicker to make than psycopg's arrays."""
        found = []
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = msgspec.json.encode(rows[start : start + _ROWS_AT_ONCE]).decode()
            found += _run(self._thread.connection, query, [some])
        return found

    @contextmanager
    def _borrowed(self, begin: str | None = None) -> Iterator[Any]:
        """A connection for the calling thread. The pool commits what was begun on it, or rolls it back."""
        deadline = time.monotonic() + 0.4
        try:
            while True:
                with super().get_connection() as connection:
                    try:
                        if begin:
                            connection.execute(begin.encode(), prepare=False)
                    except psycopg.OperationalError:
                        # After a restart of the database every pooled connection is dead, as only using one shows.
                        if connection.closed and time.monotonic() < deadline:
                            self.pool.drain()
                            continue
                        raise
                    self._thread.connection = connection
                    try:
                        yield connection
                    finally:
                        self._thread.connection = None
                    return
        except PersistenceError as error:
            raise session.translated(error.__cause__ or error) from error


class Recorder(RowRecorder, PostgresAggregateRecorder):
    def create_table(self) -> None:
        """The library lets creating its type fail if it is there, which would spoil the transaction around it."""
        if self.stored_event_type_name not in self.datastore.psycopg_type_adapters:
            super().create_table()
        else:
            with self.datastore.transaction() as cursor:
                cursor.execute(self.sql_create_statements[self.create_table_statement_index])


class Factory(PostgresFactory):
    aggregate_recorder_class = Recorder

    def __init__(self, env: Environment) -> None:
        InfrastructureFactory.__init__(self, env)
        self.datastore = Postgres(env["POSTGRES_URL"])


def _run(connection: session.Connection, query: str, values: Sequence[object]) -> list[Row]:
    try:
        cursor = connection.cursor(row_factory=tuple_row, binary=True).execute(query, values)
        return cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else []
    except psycopg.Error as error:
        raise session.translated(error) from error


def _given_rows(table: Table, columns: Sequence[str]) -> str:
    values = [_FROM_JSON[table.columns[column]].format(place) for place, column in enumerate(columns)]
    return f"SELECT {', '.join(values)} FROM jsonb_array_elements(%s::jsonb) r"


@cache
def _inserting(table: Table, replace: bool) -> str:
    rows = _given_rows(table, list(table.columns))
    return f"INSERT INTO {table.name} {rows} {sql.on_conflict(table) if replace else ''}"

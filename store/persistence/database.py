"""What Scarbook adds to eventsourcing's datastores: its own tables, and transactions that the calling thread joins."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence, Sized
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from scarbook.store.persistence import sql
from scarbook.store.persistence.tables import ColumnType, Index, Table
from scarbook.store.persistence.tables import Row as Row

if TYPE_CHECKING:
    from scarbook.store.persistence.application import CampaignApplication

Stretch = tuple[str, int, int]
"""A stream, and the first and last versions that are wanted of it."""


class Collision(Exception):
    """Another writer got there first, or holds a lock. Nothing was stored, so trying again is safe."""


class ThreadState(threading.local):
    connection: Any = None
    """The calling thread's, while it is in a snapshot or a transaction."""


class Database(ABC):
    """A snapshot or transaction that begins inside another is part of it."""

    application: CampaignApplication
    local: ClassVar[bool]
    """Whether a small read is quicker than handing it to a thread, and never waits on a network."""
    column_types: ClassVar[dict[ColumnType, str]]

    @abstractmethod
    def snapshot(self, *, for_write: bool = False) -> AbstractContextManager[Any]:
        """Reads in here all see one moment. One `for_write` never waits behind other readers."""

    @abstractmethod
    def transaction(self, *, commit: bool = True, patient: bool = True) -> AbstractContextManager[Any]:
        """Durable when it ends. One that is not patient collides rather than wait, and can read only if `local`."""

    @abstractmethod
    def schema_transaction(self) -> AbstractContextManager[None]:
        """For one process at a time, however long each takes."""

    @abstractmethod
    def rows(self, query: str, *values: object) -> list[Row]:
        """Runs a statement, with `?` for each value. One that writes needs a transaction."""

    @abstractmethod
    def put(self, table: Table, rows: Sequence[Row], *, replace: bool = True) -> None:
        """Without `replace`, a key that is taken collides."""

    @abstractmethod
    def remove(self, table: Table, keys: Sequence[Row]) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def table_names(self) -> list[str]: ...

    @abstractmethod
    def column_names(self, table: Table) -> list[str]: ...

    @abstractmethod
    def create(self, table: Table) -> None: ...

    @abstractmethod
    def keep_copy(self, suffix: str) -> Path | None:
        """Where the database is a file: leave a copy beside it, of what has been committed."""

    @abstractmethod
    def _select_stretches(self, stretches: list[Stretch]) -> list[Row]:
        """The topic and state of each stored event in these stretches, in that order."""

    def walking(self, table: Table, index: Index | None) -> str:
        """The table's name, for a query that must walk this index, or with None its primary key."""
        return table.name

    def create_indexes(self, table: Table) -> None:
        for index in table.indexes:
            self.rows(sql.create_index(table, index))

    def scan(self, table: Table, first: str | None = None, *, size: int = 5000) -> Iterator[list[Row]]:
        """In pages, in the order of the key: every row, or those whose first column has this value."""
        where, values, key = "TRUE", tuple[str, ...](), table.key
        if first is not None:
            where, values, key = f"{key[0]} = ?", (first,), key[1:]
        select = f"SELECT {', '.join(table.columns)} FROM {table.name} WHERE {where}"
        order = f"ORDER BY {', '.join(table.key)} LIMIT {size}"
        page = self.rows(f"{select} {order}", *values)
        while page:
            yield page
            if len(page) < size:
                return
            page = self.rows(f"{select} AND ({', '.join(key)}) > ({marks(key)}) {order}", *table.key_of(page[-1]))

    def stored_events(self, stretches: Sequence[Stretch]) -> list[Row]:
        """Topic and state, in the order asked for: the recorder's own objects would cost more than decoding does."""
        joined: list[Stretch] = []
        for stream, first, last in stretches:
            if joined and joined[-1][0] == stream and joined[-1][2] + 1 == first:
                first = joined.pop()[1]
            joined.append((stream, first, last))
        if len(joined) != 1:
            return self._select_stretches(joined) if joined else []
        query = """SELECT topic, state FROM stored_events
            WHERE originator_id = ? AND originator_version BETWEEN ? AND ? ORDER BY originator_version"""
        return self.rows(query, *joined[0])

    def last_version(self, stream: str) -> int:
        """0 for a stream with no events."""
        [(version,)] = self.rows("SELECT MAX(originator_version) FROM stored_events WHERE originator_id = ?", stream)
        return int(version or 0)


def marks(values: Sized) -> str:
    return ", ".join("?" * len(values))

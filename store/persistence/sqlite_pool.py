"""eventsourcing's pool of SQLite connections, opened so that a commit survives a power cut."""

import sqlite3
from typing import Any

from eventsourcing.sqlite import SQLiteConnection, SQLiteConnectionPool, SQLiteCursor

CHECKPOINT_PAGES = 8000
_CHECKPOINTING = f"wal_autocheckpoint = {CHECKPOINT_PAGES}"
_SETTINGS = (
    "page_size = 2048",  # of a new file: a hit changes a dozen pages, a few bytes in each
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS a plain fsync leaves the commit in the drive's cache
    _CHECKPOINTING,
    f"journal_size_limit = {64 * 2**20}",
)


class Connection(SQLiteConnection):
    def __init__(self, sqlite: sqlite3.Connection) -> None:
        super().__init__(sqlite, max_age=None)
        self.sqlite = sqlite

    def cursor(self) -> SQLiteCursor:
        """The recorder reads columns by name. Scarbook's own queries take plain tuples, which are quicker."""
        cursor: Any = self.sqlite.cursor()
        cursor.row_factory = sqlite3.Row
        return SQLiteCursor(cursor)

    @property
    def pages(self) -> int:
        return int(self.sqlite.execute("PRAGMA page_count").fetchall()[0][0])

    def commit_without_checkpoint(self) -> None:
        self.sqlite.execute("PRAGMA wal_autocheckpoint = 0").fetchall()
        try:
            self.commit()
        finally:
            self.sqlite.execute(f"PRAGMA {_CHECKPOINTING}").fetchall()


class Pool(SQLiteConnectionPool):
    def __init__(self, path: str, *, keep: int, most: int, busy_wait: float) -> None:
        super().__init__(db_name=path, pool_size=keep, max_overflow=most - keep)
        self._busy_wait = busy_wait

    def _create_connection(self) -> Connection:
        """The library's reads a path as a URI, caches one statement, and writes to a file before it is known."""
        sqlite = sqlite3.connect(self.db_name, isolation_level=None, check_same_thread=False, cached_statements=256)
        try:
            for setting in (*_SETTINGS, f"busy_timeout = {self._busy_wait * 1000:.0f}"):
                sqlite.execute(f"PRAGMA {setting}")
        except sqlite3.Error:
            sqlite.close()
            raise
        return Connection(sqlite)

"""Where each campaign's log ends. Every use first asks the database whether what is remembered is still true."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import msgspec
from cachetools import LRUCache
from msgspec import Struct

from scarbook.domain.errors import Damaged, Malformed, NotFound, quoted
from scarbook.domain.inputs.settings import Settings
from scarbook.store.index.head import Head as Head
from scarbook.store.persistence.database import Database, marks
from scarbook.store.persistence.tables import Row
from scarbook.store.upkeep.index_version import index_version

CACHED_CHARACTERS = 20_000
CACHED_OF_ONE_CAMPAIGN = 2_000
"""Each write copies its campaign's, and a long restore would gather every character there has been."""


class HeadRow(Struct, frozen=True, gc=False):
    campaign: str
    version: int
    time: int
    hash: str
    edition: int
    """Goes up when anything but the log changes. A write that was decided in an earlier edition collides."""
    held_until: int
    """Until this time, in milliseconds, other writers leave the campaign to one whose write is slow to decide."""

    @property
    def row(self) -> Row:
        return msgspec.structs.astuple(self)


def no_such_campaign(id: str) -> NotFound:
    return NotFound(f"there is no campaign {quoted(id)}", "campaign")


def bump_edition(database: Database, campaign: str) -> HeadRow:
    """Inside a transaction, this also holds off the campaign's other writers."""
    for row in database.rows("UPDATE heads SET edition = edition + 1 WHERE campaign = ? RETURNING *", campaign):
        return HeadRow(*row)
    raise no_such_campaign(campaign)


def read_settings(campaign: str, stored: bytes) -> Settings:
    try:
        return Settings.read(msgspec.json.decode(stored))
    except (Malformed, TypeError, msgspec.DecodeError) as error:
        raise Damaged(f"the settings of {campaign} cannot be read ({error}): run scarbook verify") from error


class _ReadAhead(threading.local):
    def __init__(self) -> None:
        self.rows: dict[str, HeadRow] = {}


class Heads:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[str, Head] = LRUCache(
            CACHED_CHARACTERS, lambda head: min(CACHED_CHARACTERS, 4 + len(head.aggregate_states))
        )
        self._lock, self._ahead = threading.Lock(), _ReadAhead()

    def current(self, id: str) -> Head:
        for row in [read] if (read := self._ahead.rows.get(id)) else self.rows([id]):
            return self.at(row)
        raise no_such_campaign(id)

    @contextmanager
    def read_ahead(self, ids: Sequence[str]) -> Iterator[None]:
        """A snapshot in which these campaigns' heads have been read already, by one query."""
        with self._database.snapshot():
            self._ahead.rows = {row.campaign: row for row in self.rows(ids)}
            try:
                yield
            finally:
                self._ahead.rows = {}

    def rows(self, ids: Sequence[str]) -> list[HeadRow]:
        return [
            HeadRow(*row) for row in self._database.rows(f"SELECT * FROM heads WHERE campaign IN ({marks(ids)})", *ids)
        ]

    def at(self, row: HeadRow) -> Head:
        with self._lock:
            known = self._cache.get(row.campaign)
        if known and known.edition == row.edition:
            if known.hash == row.hash:
                return known
            settings, tokens = known.settings, known.tokens
        else:
            settings, tokens = self.stored_settings(row.campaign), set()
        head = Head(
            settings=settings, edition=row.edition, version=row.version, time=row.time, hash=row.hash, tokens=tokens
        )
        self.keep(head)
        return head

    def keep(self, head: Head) -> None:
        if len(head.aggregate_states) > CACHED_OF_ONE_CAMPAIGN:
            head.aggregate_states = {}  # those still in play are soon loaded again
        with self._lock:
            self._cache[head.settings.id] = head

    def reweigh(self, head: Head) -> None:
        """After a reader has loaded more of its characters."""
        with self._lock:
            if self._cache.get(head.settings.id) is head:
                self._cache[head.settings.id] = head

    def stored_settings(self, id: str) -> Settings:
        query = "SELECT settings, index_version FROM campaigns WHERE campaign = ?"
        for stored, indexed in self._database.rows(query, id):
            settings = read_settings(id, stored)
            if indexed != index_version(settings.ruleset):
                raise Damaged(f"the index of {id} does not fit this Scarbook: restart it, or run scarbook verify")
            return settings
        raise Damaged(f"the settings of {id} are missing: run scarbook verify")

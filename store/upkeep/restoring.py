"""Bringing a campaign in from a scratch database, in short transactions, so that SQLite's other writers go on.

It is whole or absent all the same: a campaign exists by its rows in `campaigns` and `heads`, which come last. Until
then a row in `unfinished_restores` says whose the other rows are. Whoever next wants the id discards them, and so stops
their restore if it still runs.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from secrets import token_hex

from scarbook.domain.errors import ScarbookError
from scarbook.store.index import tables as index
from scarbook.store.persistence.database import Collision, Database
from scarbook.store.persistence.mapper import stream_of
from scarbook.store.persistence.schema import CAMPAIGNS, EVENTS, HEADS, UNFINISHED_RESTORES
from scarbook.store.persistence.tables import Row, Table
from scarbook.store.recording.settings import taken

ROWS_AT_ONCE = 1000
# Events are found again by their characters, whose rows therefore come before them and go after them.
_TABLES = (*index.TABLES, EVENTS)


class _Claim:
    def __init__(self, database: Database, campaign: str) -> None:
        self.database, self.campaign, self.token = database, campaign, token_hex(8)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Refused once the claim has passed to another."""
        query = "UPDATE unfinished_restores SET claim = claim WHERE campaign = ? AND claim = ? RETURNING claim"
        with _transaction(self.database, self.campaign):
            if not self.database.rows(query, self.campaign, self.token):
                raise taken(self.campaign)
            yield

    def release(self) -> None:
        self.database.remove(UNFINISHED_RESTORES, [(self.campaign,)])


def bring_in(scratch: Database, database: Database, id: str) -> None:
    """`scratch` holds this one campaign, just played, so its index is sure to be right."""
    discard_unfinished(database, id)
    claim = _Claim(database, id)
    [opening] = next(scratch.scan(EVENTS, id, size=1))
    with _transaction(database, id):
        database.put(EVENTS, [opening], replace=False)  # which collides with any other campaign of this id
        database.put(UNFINISHED_RESTORES, [(id, claim.token)], replace=False)
    try:
        for table in _TABLES:
            for page in scratch.scan(table, size=ROWS_AT_ONCE):
                with claim.transaction():
                    database.put(table, [row for row in page if row != opening], replace=False)
        with claim.transaction():
            for table in (CAMPAIGNS, HEADS):
                database.put(table, next(scratch.scan(table)), replace=False)
            claim.release()
    except BaseException:
        with suppress(ScarbookError):
            _discard(claim)
        raise


def unfinished(database: Database) -> set[str]:
    return {id for (id,) in database.rows("SELECT campaign FROM unfinished_restores")}


def discard_unfinished(database: Database, id: str) -> None:
    if id in unfinished(database):
        claim, query = _Claim(database, id), "UPDATE unfinished_restores SET claim = ? WHERE campaign = ? RETURNING 1"
        with _transaction(database, id):
            is_ours = database.rows(query, claim.token, id)
        if is_ours:
            _discard(claim)


def _discard(claim: _Claim) -> None:
    database, id = claim.database, claim.campaign
    streams = [id, *(stream_of(id, character) for _, character in _keys(database, index.CHARACTERS, id))]
    events = chain.from_iterable(_keys(database, EVENTS, stream) for stream in streams)
    _remove(claim, EVENTS, (key for key in events if key != (id, 0)))
    for table in index.TABLES:
        _remove(claim, table, _keys(database, table, id))
    with claim.transaction():
        database.remove(EVENTS, [(id, 0)])
        claim.release()


@contextmanager
def _transaction(database: Database, id: str) -> Iterator[None]:
    try:
        with database.transaction():
            yield
    except Collision:
        raise taken(id) from None


def _keys(database: Database, table: Table, first: str) -> Iterator[Row]:
    return map(table.key_of, chain.from_iterable(database.scan(table, first)))


def _remove(claim: _Claim, table: Table, keys: Iterator[Row]) -> None:
    while some := list(islice(keys, ROWS_AT_ONCE)):
        with claim.transaction():
            claim.database.remove(table, some)

"""Lets a write that is slow to decide land beside quick ones from other processes, which would always overtake it.

A hold is a time in the campaign's head. It locks nothing, so other campaigns go on, and it lapses if its process dies.
"""

import time
from contextlib import suppress

from scarbook.domain.errors import Unavailable
from scarbook.store.index.heads import HeadRow
from scarbook.store.persistence.database import Collision, Database

_SLOW = 0.05
_PAUSE = 0.005


class Hold:
    def __init__(self, database: Database, campaign: str) -> None:
        self._database, self._campaign = database, campaign
        self._until, self._slowest = 0, 0.0

    @staticmethod
    def is_anothers(row: HeadRow, own: Hold | None) -> bool:
        return row.held_until > _now() and not (own and own._until == row.held_until)

    def before_retry(self, took: float) -> None:
        """After an attempt that took so many seconds, and was overtaken or found the campaign held."""
        self._slowest = max(self._slowest, took)
        if self._slowest < _SLOW:
            time.sleep(_PAUSE)
            return
        # The new edition stops writes that are already on their way.
        query = """UPDATE heads SET held_until = ?, edition = edition + 1
            WHERE campaign = ? AND (held_until <= ? OR held_until = ?) RETURNING held_until"""
        with suppress(Collision), self._database.transaction():
            until = _now(1 + 3 * self._slowest)
            if self._database.rows(query, until, self._campaign, _now(), self._until):
                self._until = until
                return
        time.sleep(_SLOW)

    def release(self) -> None:
        """A commit has done this already, but a refusal has not."""
        if self._until:
            query = "UPDATE heads SET held_until = 0 WHERE campaign = ? AND held_until = ?"
            with suppress(Collision, Unavailable), self._database.transaction():
                self._database.rows(query, self._campaign, self._until)


def _now(plus: float = 0) -> int:
    return int((time.time() + plus) * 1000)

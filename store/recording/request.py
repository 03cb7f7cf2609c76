"""What a caller asks to have recorded, and how a retry of it is recognised."""

import json
from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any

from msgspec import Struct

from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.fields import word
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.log import ADDED_BY_SERVER
from scarbook.store.access.roles import Caller
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.tables import Row

Compose = Callable[[UnitOfWork], tuple[Sequence[object], Any]]
"""Makes a request's entries from the campaign as it is at the moment of writing, and a report for the answer."""
_LIST = (list, tuple)


class Request(Struct, frozen=True):
    campaign: str
    caller: Caller
    body: object
    """One entry or a list; or, with `compose`, whatever tells this request from another."""
    dry_run: bool = False
    key: str | None = None
    if_version: int | None = None
    compose: Compose | None = None
    together: bool = False
    """The entries are one group, which is undone as one."""
    accept_rule_changes: bool = False
    author: str | None = None
    """The player who proposed it, if the caller only accepts it."""
    within_commit: Callable[[int], None] | None = None
    """Is given the new version inside the write's transaction, and may refuse it. Only for `Writer.write`."""

    @property
    def listed(self) -> bool:
        return isinstance(self.body, _LIST)

    def entries(self, work: UnitOfWork) -> tuple[Sequence[object], Any]:
        if self.compose:
            return self.compose(work)
        if self.body == []:
            raise Malformed("a list of entries must have at least one")
        return self.body if isinstance(self.body, _LIST) else [self.body], None


class Receipt(Struct, frozen=True):
    """Finds the answer that a request with the same `Idempotency-Key` was given."""

    campaign: str
    key: str
    fingerprint: str

    @classmethod
    def of(cls, campaign: str, caller: Caller, key: str, body: object) -> Receipt:
        limits.check_nesting(body)
        return cls(
            campaign,
            sha256(f"{caller.id} {key}".encode(errors="replace")).hexdigest(),
            sha256(json.dumps(body, sort_keys=True, default=repr).encode()).hexdigest(),
        )

    def earlier_answer(self, database: Database) -> bytes | None:
        query = "SELECT fingerprint, answer FROM requests WHERE campaign = ? AND request = ?"
        for fingerprint, answer in database.rows(query, self.campaign, self.key):
            if fingerprint != self.fingerprint:
                raise Malformed("was already used for a different request", "Idempotency-Key")
            return bytes(answer)
        return None

    def row(self, answer: bytes) -> Row:
        """For the table `requests`."""
        return self.campaign, self.key, self.fingerprint, answer


def as_typed(data: object) -> object:
    """An answered or exported entry may be sent again: what the server added to it is dropped."""
    if not isinstance(data, dict) or "number" not in data:
        return data
    return {
        key: value
        for key, value in data.items()
        if key not in ADDED_BY_SERVER or (key == "text" and word(data.get("kind")) == "note")
    }

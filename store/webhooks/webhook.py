"""A campaign's Discord webhook: where it points, how far it has got, and which server is posting for it."""

import time
from typing import Annotated

from msgspec import Struct
from msgspec.structs import astuple
from pydantic import Field

from scarbook.domain.errors import NotFound
from scarbook.domain.inputs.form import Form
from scarbook.projections.reader import Reader
from scarbook.projections.timeline import items as timeline
from scarbook.store.access.roles import ONLOOKER
from scarbook.store.access.tables import ANNOUNCED, WEBHOOKS
from scarbook.store.index.heads import Heads
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.tables import Row
from scarbook.store.webhooks.notices import Announced, Notice, notices
from scarbook.store.webhooks.problems import Problems
from scarbook.store.webhooks.touched import touched_entries

LEASE = 30
_ENTRIES_AT_ONCE = 200
_ENTRIES_PER_MILLISECOND = 10


class WebhookTarget(Form):
    url: Annotated[str, Field(max_length=500)]
    """From Discord's channel settings. It is a secret, and is never shown again."""


class WebhookState(Struct, frozen=True):
    delivered: int
    """Everything up to this entry has been announced."""
    stopped: bool
    problem: str | None


class Owed(Struct, frozen=True):
    url: str
    notices: list[Notice]
    through: int
    problems: Problems


def campaigns_owing(database: Database) -> list[str]:
    query = """SELECT campaign FROM webhooks JOIN heads USING (campaign)
        WHERE delivered < version AND stopped = 0 AND not_before <= ?"""
    with database.snapshot():
        return [campaign for (campaign,) in database.rows(query, _now())]


class Webhook:
    def __init__(self, database: Database, heads: Heads, campaign: str) -> None:
        self._database, self._heads, self._campaign = database, heads, campaign

    def point_at(self, url: str) -> WebhookState:
        """A new webhook announces what happens from now on. Replacing the URL of one loses nothing."""
        database, campaign = self._database, self._campaign
        with database.snapshot():
            reader, exists = self._reader(), database.rows("SELECT 1 FROM webhooks WHERE campaign = ?", campaign)
            so_far = () if exists else timeline.items(reader, timeline.Filter())
            past = [astuple(Announced(campaign, item.id, item.at, item.text, posted=0)) for item in so_far]
        with database.transaction():
            if exists:
                # What the old URL has answered, or is about to, must neither delay nor stop a new one.
                unclaim = "UPDATE webhooks SET holder = NULL, not_before = 0 WHERE campaign = ? AND url <> ?"
                database.rows(unclaim, campaign, url)
                database.rows(
                    "UPDATE webhooks SET url = ?, stopped = 0, problem = NULL WHERE campaign = ?", url, campaign
                )
            else:
                database.put(WEBHOOKS, [(campaign, url, reader.repository.version, 0, None, None, 0)])
                database.put(ANNOUNCED, past)
        return self.state()

    def state(self) -> WebhookState:
        delivered, stopped, problem = self._row("delivered, stopped, problem")
        return WebhookState(delivered, bool(stopped), Problems.read(problem).text("; "))

    def url(self) -> str:
        return str(self._row("url")[0])

    def remove(self) -> None:
        self.state()
        with self._database.transaction():
            for table in (WEBHOOKS, ANNOUNCED):
                self._database.rows(f"DELETE FROM {table.name} WHERE campaign = ?", self._campaign)

    def claim(self, holder: str) -> Owed | None:
        """Only one server at a time gets it: for `LEASE` seconds, and time to read the whole timeline if need be."""
        query = f"""UPDATE webhooks SET holder = ?, not_before = ? + (
                SELECT version / {_ENTRIES_PER_MILLISECOND} FROM heads WHERE heads.campaign = webhooks.campaign
            )
            WHERE campaign = ? AND not_before <= ? AND stopped = 0 RETURNING url, delivered, problem"""
        with self._database.transaction():
            claimed = self._database.rows(query, holder, _now(LEASE), self._campaign, _now())
        for url, delivered, problem in claimed:
            with self._database.snapshot():
                reader = self._reader()
                through = min(reader.repository.version, delivered + _ENTRIES_AT_ONCE)
                entries = touched_entries(self._database, self._campaign, reader, delivered, through)
                owed = list(notices(self._database, self._campaign, reader, entries))
                return Owed(url, owed, through, Problems.read(problem).retrying(entries))
        return None

    def posted(self, holder: str, sent: list[Notice]) -> bool:
        """Whether the claim still holds."""
        standing = [astuple(notice.announced) for notice in sent if not notice.retracts]
        retracted = [(self._campaign, notice.announced.item) for notice in sent if notice.retracts]
        with self._database.transaction():
            self._database.put(ANNOUNCED, standing)
            self._database.remove(ANNOUNCED, retracted)
            return self._update(holder, not_before=_now(LEASE))

    def release(
        self, holder: str, problems: Problems, *, through: int | None = None, wait: float = 0, stop: bool = False
    ) -> None:
        progress = {} if through is None else {"delivered": through}
        with self._database.transaction():
            self._update(holder, not_before=_now(wait), problem=problems.text("\n"), stopped=int(stop), **progress)

    def _row(self, columns: str) -> Row:
        with self._database.snapshot():
            self._heads.current(self._campaign)  # refuses a campaign that is not there
            for row in self._database.rows(f"SELECT {columns} FROM webhooks WHERE campaign = ?", self._campaign):
                return row
        raise NotFound("this campaign has no webhook")

    def _update(self, holder: str, **changes: object) -> bool:
        settings = ", ".join(f"{name} = ?" for name in changes)
        query = f"UPDATE webhooks SET {settings} WHERE campaign = ? AND holder = ? RETURNING 1"
        return bool(self._database.rows(query, *changes.values(), self._campaign, holder))

    def _reader(self) -> Reader:
        repository = SqlReadRepository(self._database, self._heads.current(self._campaign))
        return Reader(repository, repository.head.settings, ONLOOKER.audience(repository))


def _now(plus: float = 0) -> int:
    return int((time.time() + plus) * 1000)

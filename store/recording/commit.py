"""A draft made ready to save: its entries and events, hash-chained, and the rows that must agree with them."""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import lru_cache
from operator import attrgetter
from random import Random

from msgspec import Raw, Struct
from msgspec.structs import replace

from scarbook.domain.model.events import Recorded
from scarbook.domain.story.draft import Draft, Written
from scarbook.projections.audience import Secrets
from scarbook.store.index.changes import changes
from scarbook.store.index.head import head_after
from scarbook.store.index.heads import HeadRow
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence import chain, schema
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import ENTRY_TOPIC, DomainEvent, encode, stream_of
from scarbook.store.persistence.tables import RowChanges

_IDS = Random()


class Stamp(Struct, frozen=True):
    recorded_at: str
    author: str
    by_player: bool = False


def stamped(moment: datetime) -> str:
    return moment.isoformat().replace("+00:00", "Z")


def now() -> str:
    return _second(int(time.time()))


@lru_cache(1)
def _second(epoch: int) -> str:
    return stamped(datetime.fromtimestamp(epoch, UTC))


class Commit:
    """Make it in the snapshot in which the draft was decided."""

    def __init__(
        self,
        repository: SqlReadRepository,
        draft: Draft,
        stamps: Sequence[Stamp],
        texts: Sequence[str],
        secrets: Secrets,
    ) -> None:
        self.campaign, self._topics = repository.campaign, repository.mapper.topics
        self.texts, self._rules_version = list(texts), draft.work.ruleset.version
        self._request = f"{_IDS.getrandbits(64):016x}"
        self.entries: list[DomainEvent] = []
        self.events: list[DomainEvent] = []
        hash = repository.hash
        for written, stamp, text in zip(draft.written, stamps, texts, strict=True):
            hash = self._add(written, stamp, text, hash)
        self.rows = changes(repository, draft, secrets)
        self.head = head = head_after(repository.head, draft, hash, secrets)
        self.rows.put(schema.HEADS, HeadRow(self.campaign, head.version, head.time, hash, head.edition, 0).row)

    def _add(self, written: Written, stamp: Stamp, text: str, previous: str) -> str:
        number = written.logged.number
        wrote: dict[str, tuple[int, list[str]]] = {}
        for revision in written.revisions:
            stream = stream_of(self.campaign, revision.character)
            _, digests = wrote.setdefault(revision.character, (revision.first, []))
            for version, event in enumerate(revision.events, revision.first):
                topic, state = self._topics[type(event)], encode(Recorded(revision.entry, number, event))
                self.events.append(DomainEvent(stream, version, topic, Raw(state)))
                digests.append(chain.digest(topic, state))
        logged = replace(
            written.logged,
            recorded_at=stamp.recorded_at,
            author=stamp.author,
            by_player=stamp.by_player,
            rules=self._rules_version,
            text=text,
            wrote=wrote,
            request=self._request,
        )
        hash, linked = chain.linked(logged, previous)
        self.entries.append(DomainEvent(self.campaign, number, ENTRY_TOPIC, linked))
        return hash


class _PendingEvents(Struct):
    """What `save()` collects events from. Given them one by one, it would test the type of each, which is slow."""

    id: str
    version: int
    events: list[DomainEvent]

    def collect_events(self) -> list[DomainEvent]:
        return self.events


def save(database: Database, commits: Sequence[Commit], *, patient: bool = True) -> None:
    """One transaction, at most one commit per campaign. A campaign that has moved on collides on its next version."""
    # The logs go first, and in one order, so that two servers' groups cannot deadlock.
    commits = sorted(commits, key=attrgetter("campaign"))
    events, rows = [entry for commit in commits for entry in commit.entries], RowChanges()
    for commit in commits:
        events += commit.events
        rows.extend(commit.rows)
    pending = _PendingEvents(commits[0].campaign, commits[0].head.version, events)
    database.application.save(pending, rows=rows, patient=patient)

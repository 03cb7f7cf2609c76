"""The way of an entry: load, decide, save, and only then answer."""

import random
import threading
import time
from collections.abc import Sequence
from contextlib import nullcontext
from weakref import WeakValueDictionary

from scarbook.domain.errors import Unavailable
from scarbook.store.index.heads import HeadRow, Heads, no_such_campaign
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence import chain
from scarbook.store.persistence.database import Collision, Database
from scarbook.store.recording.answers import Answer
from scarbook.store.recording.commit import Commit, save
from scarbook.store.recording.deciding import decide
from scarbook.store.recording.hold import Hold
from scarbook.store.recording.request import Request
from scarbook.store.recording.stages import Stages, side_by_side

CONTENTION_WAIT = 30.0
_IN_DOUBT = "The entry may or may not be stored: send it again with the same Idempotency-Key"
_DICE = random.SystemRandom()
Result = Answer | Exception | None
"""None: nothing was stored, because another writer was in the way."""
Decided = tuple[Result, Commit | None]


def roll(dice: int, sides: int) -> list[int]:
    return [_DICE.randint(1, sides) for _ in range(dice)]


class Writer:
    def __init__(self, database: Database, heads: Heads) -> None:
        self._database, self._heads = database, heads
        self._turns: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._turns_lock = threading.Lock()

    def write(self, request: Request) -> Answer:
        """Waits its turn, and decides again whenever another process gets there first."""
        with self._turns_lock:
            turn = self._turns.setdefault(request.campaign, threading.Semaphore())
        with turn:
            deadline, hold = time.monotonic() + CONTENTION_WAIT, Hold(self._database, request.campaign)
            try:
                while True:
                    began = time.monotonic()
                    [result] = self._attempt([request], hold)
                    if isinstance(result, Exception):
                        raise result
                    if result:
                        return result
                    if began > deadline:
                        raise Unavailable("other writers kept getting there first; nothing was stored")
                    hold.before_retry(time.monotonic() - began)
            finally:
                hold.release()

    def write_together(self, requests: Sequence[Request]) -> list[Result]:
        """One commit for requests to different campaigns. It never waits: give those left as None to `write`."""
        return self._attempt(requests, None)

    def _attempt(self, requests: Sequence[Request], hold: Hold | None) -> list[Result]:
        # Where a lock costs no round trip, a small write by itself is spared its snapshot, and decided under the lock.
        under_lock = self._database.local and not hold and len(requests) == 1 and not requests[0].dry_run
        decided: Sequence[Decided] = [(None, None)] * len(requests)
        commits, began = list[Commit](), 0.0
        try:
            with self._database.transaction(patient=False) if under_lock else nullcontext():
                decided = self._decide(requests, hold)
                if commits := [commit for _, commit in decided if commit]:
                    began = time.monotonic()
                    self._save(commits, requests[0] if hold else None)
        except Unavailable as error:
            if not commits:
                raise
            # The commit may have landed with only its reply lost. Deciding again could store it twice, so look instead.
            if time.monotonic() - began > 1 or not self._landed(commits[0]):
                raise (error if self._database.local else Unavailable(f"{error}. {_IN_DOUBT}")) from None
        except Exception as error:
            # Whatever else spoils a shared commit is one request's fault, which shows when each goes alone.
            if hold and not isinstance(error, Collision):
                raise
            return [None if commit else result for result, commit in decided]
        for commit in commits:
            self._heads.keep(commit.head)
        return [result for result, _ in decided]

    def _decide(self, requests: Sequence[Request], hold: Hold | None) -> list[Decided]:
        with self._database.snapshot(for_write=True):
            rows = {row.campaign: row for row in self._heads.rows([request.campaign for request in requests])}
            return side_by_side([self._try(request, rows.get(request.campaign), hold) for request in requests])

    def _try(self, request: Request, row: HeadRow | None, hold: Hold | None) -> Stages[Decided]:
        if not row:
            return no_such_campaign(request.campaign), None
        if Hold.is_anothers(row, hold):
            return None, None
        try:
            return (yield from decide(SqlReadRepository(self._database, self._heads.at(row)), request, roll))
        except Unavailable:
            raise
        except Collision:
            return None, None
        except Exception as error:  # a bug too is this request's alone
            return error, None

    def _save(self, commits: list[Commit], alone: Request | None) -> None:
        if alone and alone.within_commit:
            with self._database.transaction():
                save(self._database, commits)
                alone.within_commit(commits[0].head.version)
        else:  # its events are encoded before the transaction begins
            save(self._database, commits, patient=bool(alone))

    def _landed(self, commit: Commit) -> bool:
        version = commit.head.version
        try:
            found = self._database.stored_events([(commit.campaign, version, version)])
        except Unavailable:
            return False
        return [chain.hash_of(state) for _, state in found] == [commit.head.hash]

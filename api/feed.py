"""Tells open streams that their campaign changed, here or on another server. It holds no data, so cannot fill up."""

import asyncio
from contextlib import suppress
from itertools import islice
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from scarbook.domain.errors import Unavailable
from scarbook.store import Scarbook
from scarbook.store.proposals.proposal import proposal_marks

POLL = 0.25


class Feed:
    def __init__(self, book: Scarbook) -> None:
        self._book = book
        self._changes: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()

    def next_change(self, campaign: str) -> asyncio.Event:
        """Take this before reading, so that nothing falls between the read and the wait."""
        return self._changes.setdefault(campaign, asyncio.Event())

    def wake(self, campaign: str) -> None:
        if change := self._changes.pop(campaign, None):
            change.set()

    async def watch(self) -> None:
        """Two queries a tick for the whole process, however many streams are open."""
        seen: dict[str, object] = {}
        while True:
            await asyncio.sleep(POLL)
            watched, marks = iter(list(self._changes)), dict[str, object]()
            with suppress(Unavailable):
                while ids := list(islice(watched, 500)):
                    marks |= await run_in_threadpool(self._marks, ids)
            for campaign, mark in marks.items():
                if seen.get(campaign) != mark:
                    self.wake(campaign)
            seen = marks

    def _marks(self, ids: list[str]) -> dict[str, object]:
        """For each campaign, something that changes whenever its streams have something to say."""
        proposals = proposal_marks(self._book.database, ids)
        return {id: (mark, proposals.get(id)) for id, mark in self._book.marks(ids).items()}

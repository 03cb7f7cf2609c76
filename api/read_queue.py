"""Schedules reads, so that no caller and no campaign can take all of the threads or the database's connections."""

import asyncio
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from scarbook.api.threads import Threads
from scarbook.store import Campaign


class ReadQueue:
    """Each caller, and then each campaign, has few places in the queue, so they take turns however much they ask."""

    def __init__(self, *, at_once: int, per_campaign: int, local: bool = False) -> None:
        self._threads = Threads(local=local)
        self._running, self._per_campaign = asyncio.Semaphore(at_once), per_campaign
        self._places: WeakValueDictionary[tuple[str, ...], asyncio.Semaphore] = WeakValueDictionary()

    async def read[T](self, campaign: Campaign, work: Callable[[], T]) -> T:
        arrived = time.monotonic()
        async with self._place(campaign.id, campaign.caller.id), self._place(campaign.id), self._running:
            return await self._threads.run(work, arrived)

    def _place(self, *key: str) -> asyncio.Semaphore:
        return self._places.setdefault(key, asyncio.Semaphore(self._per_campaign))

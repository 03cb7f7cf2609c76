"""Hands work on the database to a thread, without making everyone in a queue wait out the same outage."""

import time
from collections.abc import Callable

from starlette.concurrency import run_in_threadpool

from scarbook.domain.errors import Unavailable


class Threads:
    def __init__(self, *, local: bool) -> None:
        """`local`: the database is a file, whose failures take no time."""
        self._local, self._last_outage = local, 0.0

    async def run[T](self, work: Callable[[], T], arrived: float) -> T:
        """Those who queued behind work that timed out are told at once, and do not each time out."""
        if not self._local and self._last_outage > arrived:
            raise Unavailable("the database cannot be used; nothing was stored")
        try:
            return await run_in_threadpool(work)
        except Unavailable:
            self._last_outage = time.monotonic()
            raise

"""Runs small jobs in groups: whatever arrives while one group is at work makes up the next."""

import asyncio
from collections.abc import Callable, Sequence

from scarbook.api.threads import Threads

GROUP = 64


class Batcher[Job, Result]:
    def __init__(self, work: Callable[[list[Job]], Sequence[Result | Exception]], *, local: bool) -> None:
        """`local`: the work never waits, for a lock or the network, so it needs no thread."""
        self._work, self._local = work, local
        self._queue: list[tuple[Job, float, asyncio.Future[Result]]] = []
        self._draining: asyncio.Task[None] | None = None
        self._first_waits = False
        self.threads = Threads(local=local)

    async def submit(self, job: Job, arrived: float) -> Result:
        if self._local and await self._is_alone():
            [result] = self._work([job])
            if isinstance(result, Exception):
                raise result
            return result
        future: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._queue.append((job, arrived, future))
        self._draining = self._draining or asyncio.create_task(self._drain())
        return await future

    async def _is_alone(self) -> bool:
        """The first job gives others one turn of the loop to join it. If none does, it needs no queue."""
        if self._queue or self._first_waits:
            return False
        self._first_waits = True
        try:
            await asyncio.sleep(0)
        finally:
            self._first_waits = False
        return not self._queue

    async def _drain(self) -> None:
        while self._queue:
            await self._let_others_join()
            group, self._queue = self._queue[:GROUP], self._queue[GROUP:]
            results = await self._results([job for job, _, _ in group], arrived=group[0][1])
            for (_, _, future), result in zip(group, results, strict=True):
                if future.cancelled():
                    continue
                if isinstance(result, Exception):
                    future.set_exception(result)
                else:
                    future.set_result(result)
        self._draining = None

    async def _let_others_join(self) -> None:
        """Under load, requests that have arrived but are not read yet can share this group. Nothing waits for more."""
        waiting = 1
        while waiting < len(self._queue) < GROUP:
            waiting = len(self._queue)
            for _ in range(2):  # one turn of the loop reads a request, and the next runs its route
                await asyncio.sleep(0)

    async def _results(self, jobs: list[Job], arrived: float) -> Sequence[Result | Exception]:
        try:
            return self._work(jobs) if self._local else await self.threads.run(lambda: self._work(jobs), arrived)
        except Exception as error:
            return [error] * len(jobs)

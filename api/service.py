"""What one server process holds."""

import time
from collections.abc import Callable
from hmac import compare_digest
from typing import Annotated, Any

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from scarbook.api.batcher import Batcher
from scarbook.api.feed import Feed
from scarbook.api.read_queue import ReadQueue
from scarbook.api.replies import LongReply, Reply
from scarbook.api.sheet_cache import SheetCache
from scarbook.api.webhook_dispatcher import WebhookDispatcher
from scarbook.api.write_queue import WriteQueue
from scarbook.store import Campaign, Scarbook
from scarbook.store.access.roles import OWNER, Caller

_SmallRead = tuple[str, Callable[[], Any]]


class Service:
    def __init__(self, book: Scarbook, owner_token: str, webhook_origins: list[str]) -> None:
        self.book, self.owner_token = book, owner_token.encode()
        self.feed = Feed(book)
        self.write_queue = WriteQueue(book, self.feed.wake)
        self.reads = ReadQueue(at_once=4, per_campaign=2, local=book.database.local)
        """For a page of something, whose size does not grow with the campaign."""
        self.heavy_reads = ReadQueue(at_once=2, per_campaign=1, local=book.database.local)
        """For what may go through the whole campaign."""
        self._small_reads: Batcher[_SmallRead, Any] = Batcher(book.read_together, local=book.database.local)
        self.sheets = SheetCache(book)
        self.dispatcher = WebhookDispatcher(book, webhook_origins)

    async def reply(self, campaign: Campaign, read: Callable[[], object], *, heavy: bool = False) -> Reply:
        """Encoded in the reader's thread too, since that is much of the work."""
        return await (self.heavy_reads if heavy else self.reads).read(campaign, lambda: LongReply(read()))

    async def briefly[T](self, campaign: str, read: Callable[[], T]) -> T:
        """For a read that is sure to be small. Those that arrive together share one query for what has changed."""
        result: T = await self._small_reads.submit((campaign, read), time.monotonic())
        return result

    async def identify(self, token: str, *, from_memory: bool = False) -> Caller | None:
        if compare_digest(token.encode(errors="replace"), self.owner_token):
            return OWNER
        lookup = self.book.token_lookup
        if from_memory and (remembered := lookup.remembered(token)):
            return remembered
        return lookup.identify(token) if self.book.database.local else await run_in_threadpool(lookup.identify, token)


def service_of(request: Request) -> Service:
    service: Service = request.app.state["service"]
    return service


async def _service(request: Request) -> Service:
    return service_of(request)


TheService = Annotated[Service, Depends(_service)]

"""Posts each campaign's highlights to its Discord webhook, in the background, from a position kept in the database."""

import asyncio
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from secrets import token_hex

from starlette.concurrency import run_in_threadpool

from scarbook.api import discord_webhook
from scarbook.api.discord_webhook import Failure
from scarbook.domain.errors import Malformed, Unavailable
from scarbook.projections.wording.escaping import one_line
from scarbook.store import Scarbook
from scarbook.store.persistence.database import Collision
from scarbook.store.webhooks import text
from scarbook.store.webhooks.notices import Notice
from scarbook.store.webhooks.url import checked_url
from scarbook.store.webhooks.webhook import Webhook, campaigns_owing

POLL = 0.5
AT_ONCE = 16
_log = logging.getLogger(__name__)


class WebhookDispatcher:
    def __init__(self, book: Scarbook, more_origins: list[str]) -> None:
        self._book, self._origins = book, more_origins
        logging.getLogger("httpx").setLevel(logging.WARNING)  # it would log each URL, which is a secret

    def checked(self, url: str) -> str:
        return checked_url(url, self._origins)

    async def run(self) -> None:
        busy: dict[str, asyncio.Task[None]] = {}
        async with asyncio.TaskGroup() as deliveries:
            while True:
                await asyncio.sleep(POLL)
                busy = {campaign: task for campaign, task in busy.items() if not task.done()}
                with suppress(Unavailable):
                    for campaign in await run_in_threadpool(campaigns_owing, self._book.database):
                        if campaign not in busy and len(busy) < AT_ONCE:
                            busy[campaign] = deliveries.create_task(self._serve(campaign))

    async def _serve(self, campaign: str) -> None:
        try:
            await self._deliver(self._book.campaign(campaign).webhook, token_hex(8))
        except Unavailable, Collision:
            pass  # the claim runs out, and any server takes it up
        except Exception:
            _log.exception("the webhook of %s failed", campaign)

    async def _deliver(self, webhook: Webhook, holder: str) -> None:
        if not (owed := await run_in_threadpool(webhook.claim, holder)):
            return
        messages, problems = deque(_in_messages(owed.notices)), owed.problems
        while messages:
            notices = messages.popleft()
            content = "\n".join(filter(None, map(_line, notices)))
            failure = await self.post(owed.url, content) if content else None
            if failure and failure.then != "skip":
                problems, stop = problems.with_trouble(failure.problem), failure.then == "stop"
                await run_in_threadpool(webhook.release, holder, problems, wait=failure.wait, stop=stop)
                return
            if failure and len(notices) > 1:  # so that only the line at fault is lost
                messages.extendleft([notice] for notice in reversed(notices))
                continue
            if failure:
                problems = problems.leaving_out(notices[0].announced.during, failure.problem)
            elif content:
                problems = problems.with_trouble(None)
            if not await run_in_threadpool(webhook.posted, holder, [] if failure else notices):
                return
        await run_in_threadpool(webhook.release, holder, problems, through=owed.through)

    async def post(self, url: str, content: str) -> Failure | None:
        try:
            return await discord_webhook.post(self.checked(url), content)
        except Malformed:
            return Failure("this server does not allow the webhook's host", "stop")


def _line(notice: Notice) -> str:
    return text.cut(text.escaped(one_line(notice.line)))


def _in_messages(notices: list[Notice]) -> Iterator[list[Notice]]:
    """As many lines to a message as it holds."""
    message: list[Notice] = []
    length = 0
    for notice in notices:
        added = text.length(_line(notice)) + 1
        if message and length + added > text.CONTENT:
            yield message
            message, length = [], 0
        message.append(notice)
        length += added
    if message:
        yield message

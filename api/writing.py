"""What the routes that record entries share."""

from typing import Annotated, Any, Self

from fastapi import Depends, Request
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from scarbook.api.parameters import IfVersion, Key, WriteOptions, idempotency_key, if_version
from scarbook.api.problems import WRITING
from scarbook.api.replies import LongReply, Reply
from scarbook.api.schemas.declaring import answer
from scarbook.api.service import Service, TheService, service_of
from scarbook.store import Campaign
from scarbook.store.files.json_text import LONG_LIST
from scarbook.store.recording.answers import Answer
from scarbook.store.recording.request import Compose
from scarbook.store.recording.request import Request as WriteRequest

ANSWER = answer(Answer)
ANSWERS: dict[int | str, dict[str, Any]] = WRITING | {200: {"model": ANSWER, "description": "Nothing was stored."}}


class Write(Struct, frozen=True):
    """The write queue, and what the request's headers ask of it."""

    service: Service
    key: str | None
    if_version: int | None

    @classmethod
    async def of(cls, request: Request) -> Self:
        key, version = request.headers.get("idempotency-key"), request.headers.get("if-match", "*")
        return cls(service_of(request), await idempotency_key(key), await if_version(version))

    def request(
        self, campaign: Campaign, body: object, options: WriteOptions, compose: Compose | None = None
    ) -> WriteRequest:
        return WriteRequest(
            campaign.id,
            campaign.caller,
            body,
            dry_run=options.dry_run,
            key=self.key,
            if_version=self.if_version,
            compose=compose,
            together=options.together,
            accept_rule_changes=options.accept_rule_changes,
        )

    async def answered(self, request: WriteRequest, *, bulky: bool = False) -> Reply:
        answer, status = await self.service.write_queue.write(request, bulky=bulky), 200 if request.dry_run else 201
        if max(len(answer.entries), len(answer.characters)) > LONG_LIST:
            return await run_in_threadpool(LongReply, answer, status)
        return Reply(answer, status)


async def _write(service: TheService, key: Key, version: IfVersion) -> Write:
    return Write(service, key, version)


TheWrite = Annotated[Write, Depends(_write)]

"""What every route shares: the access check, reading a body, and answering."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any, Generic, TypeVar

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from starlette.concurrency import run_in_threadpool

from scarbook.api import access
from scarbook.api.service import Service
from scarbook.domain import limits
from scarbook.domain.errors import TooLarge
from scarbook.store import Campaign
from scarbook.store.files.json_text import read_json
from scarbook.store.mapper import encode
from scarbook.store.roles import Caller

T = TypeVar("T")
_PRIVATE = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
_SMALL_BODY = 16_384

EntryNumber = Annotated[int | None, Query(ge=0, le=limits.ENTRY_NUMBER)]


class Reply(Response, Generic[T]):
    """JSON. The type in a route's `Reply[...]` is what the OpenAPI document shows."""

    media_type = "application/json"

    def __init__(self, content: T, status_code: int = 200) -> None:
        super().__init__(encode(content), status_code)


class Call(Request):
    """A request that has passed the access check."""

    service: Service
    caller: Caller
    campaign: Campaign
    """For a route under `/campaigns/{campaign}`: that campaign, as the caller sees it."""

    async def file(self) -> bytes:
        declared, size, chunks = self.headers.get("content-length", ""), 0, []
        if not declared.isdecimal() or int(declared) <= limits.REQUEST_BYTES:
            async for chunk in self.stream():
                if (size := size + len(chunk)) > limits.REQUEST_BYTES:
                    break
                chunks.append(chunk)
            else:
                return b"".join(chunks)
        raise TooLarge(f"a request is limited to {limits.REQUEST_BYTES // 2**20} MB")

    async def json(self) -> Any:
        body = await self.file()
        return read_json(body) if len(body) < _SMALL_BODY else await run_in_threadpool(read_json, body)


class Route(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        options.update(response_model=None, operation_id=endpoint.__name__)
        super().__init__(path, endpoint, **options)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, roles = super().get_route_handler(), access.ROLES[self.name]

        async def guarded(request: Request) -> Response:
            call = Call(request.scope, request.receive)
            call.service = service = request.app.state.service
            if roles:
                call.caller = caller = await access.identify(service, access.token_of(call))
                id = request.path_params.get("campaign")
                if id is not None:
                    call.campaign = service.book.campaign(id, caller)
                access.admit(caller, roles, id and call.campaign.id)
            response = await handle(call)
            response.raw_headers += _PRIVATE
            return response

        return guarded


def router(prefix: str, tag: str) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], route_class=Route)

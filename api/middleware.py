"""What holds for every request, whatever its route."""

from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from scarbook.domain import limits

BODY_LIMIT = "body_limit"
"""A route that reads its own body may put another limit in the scope, under this key."""

KEPT_FILES = "/static/kept/"
"""Paths below this name the version of what they hold."""

_NO_SNIFFING = (b"x-content-type-options", b"nosniff")
_PRIVATE = [(b"cache-control", b"no-store"), _NO_SNIFFING]
_REVALIDATED = [(b"cache-control", b"no-cache"), _NO_SNIFFING]
_KEPT = [(b"cache-control", b"max-age=31536000, immutable"), _NO_SNIFFING]


class RawBodies:
    """Every body reaches its route as bytes, and no more of them than the limit.

    So JSON is read in one way whatever its `Content-Type` (`curl -d` says it is a form), and only once the caller is
    known. FastAPI's own reading would also let a key that is given twice pass unnoticed.
    """

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in ("POST", "PUT", "PATCH"):
            headers = dict(scope["headers"])
            others = [header for header in scope["headers"] if header[0] != b"content-type"]
            scope["headers"] = [*others, (b"content-type", b"application/octet-stream")]
            receive = _limited(scope, receive, declared=int(headers.get(b"content-length", 0)))
        await self._app(scope, receive, send)


def _limited(scope: Scope, receive: Receive, declared: int) -> Receive:
    received = 0

    async def receive_within_limit() -> Message:
        nonlocal received
        limit = scope.get(BODY_LIMIT, limits.REQUEST_BYTES)
        if declared <= limit:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= limit:
                return message
        raise HTTPException(413, f"a request is limited to {limit // 2**20} MB")

    return receive_within_limit


class CacheHeaders:
    """No answer is kept by a cache. Files are, and are asked after unless their path names their version."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                added = _PRIVATE
                if (path := scope["path"]).startswith("/static/"):
                    added = _KEPT if path.startswith(KEPT_FILES) and message["status"] == 200 else _REVALIDATED
                message["headers"] = [*message["headers"], *added]
            await send(message)

        await self._app(scope, receive, send_with_headers)

"""Requests to a server, with its refusals turned back into the library's errors."""

import json
import time
from secrets import token_hex

import httpx
import msgspec
from msgspec import Struct

from scarbook.domain import errors
from scarbook.domain.errors import Fault, Malformed, ScarbookError, Unavailable

Query = dict[str, str | int | bool | list[str] | None]

# A proxy answers these when it has lost the server's own answer, which may have been that the entry is stored.
_RETRIED = (502, 503, 504)
_PAUSES = (0.2, 1.0, 3.0)


class _Problem(Struct):
    errors: list[Fault]
    error: str | None = None


class Client:
    def __init__(self, url: str, token: str) -> None:
        self.url = url
        # Loading the certificates is most of a command's start, so it is done only where they are used.
        secure = not url.startswith("http://")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            self._http = httpx.Client(
                base_url=url, headers=headers, timeout=httpx.Timeout(120, connect=5), verify=secure
            )
        except httpx.InvalidURL, UnicodeError:
            raise Malformed("the server's URL or token has characters that cannot be sent") from None

    def decoded[T](self, reply: httpx.Response, shape: type[T]) -> T:
        try:
            return msgspec.convert(reply.json(), shape)
        except ValueError, msgspec.ValidationError:
            raise Unavailable(f"{self.url} does not answer as this version of Scarbook does") from None

    def get[T](self, path: str, shape: type[T], query: Query | None = None) -> T:
        return self.decoded(self.send("GET", path, query=query), shape)

    def send(
        self, method: str, path: str, body: object = None, query: Query | None = None, if_version: int | None = None
    ) -> httpx.Response:
        """Every attempt goes under one key, so an entry whose answer was lost is not recorded twice."""
        headers = {"Idempotency-Key": token_hex(16)} | ({} if if_version is None else {"If-Match": f'"{if_version}"'})
        if body is not None:
            headers["Content-Type"] = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        request = self._http.build_request(
            method,
            path,
            params={name: value for name, value in (query or {}).items() if value is not None},
            content=body if body is None or isinstance(body, bytes) else json.dumps(body),
            headers=headers,
        )
        return self._checked(self._with_retries(request))

    def _with_retries(self, request: httpx.Request) -> httpx.Response:
        for attempt, pause in enumerate((0, *_PAUSES)):
            time.sleep(pause)
            try:
                reply = self._http.send(request)
            except httpx.HTTPError as error:
                if not attempt and isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
                    raise Unavailable(f"{self.url} cannot be reached: {error}") from None
                trouble = f"cannot be reached: {error}"
                continue
            if reply.status_code not in _RETRIED or (_is_problem(reply) and request.method == "GET"):
                return reply
            trouble = f"answered {reply.status_code}" + (f": {self._refusal(reply)}" if _is_problem(reply) else "")
        doubt = "" if request.method == "GET" else ". It may have been stored: look at the log before you repeat it"
        raise Unavailable(f"{self.url} {trouble}{doubt}")

    def _checked(self, reply: httpx.Response) -> httpx.Response:
        if _is_problem(reply):
            raise self._refusal(reply)
        if not reply.is_success or reply.headers.get("content-type", "").startswith("text/html"):
            raise Unavailable(f"{self.url} answered {reply.status_code}, and not as Scarbook does")
        return reply

    def _refusal(self, reply: httpx.Response) -> ScarbookError:
        problem = self.decoded(reply, _Problem)
        kind = getattr(errors, problem.error or "", None)
        return (kind if isinstance(kind, type) and issubclass(kind, ScarbookError) else ScarbookError)(problem.errors)


def _is_problem(reply: httpx.Response) -> bool:
    return bool(reply.headers.get("content-type") == "application/problem+json")

"""The one place where errors become HTTP: RFC 9457 problem documents."""

import json
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from msgspec import Struct, to_builtins
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from scarbook.domain import errors
from scarbook.domain.errors import Fault, ScarbookError

MEDIA_TYPE = "application/problem+json"
STATUSES: dict[type[ScarbookError], int] = {
    errors.Unidentified: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.MovedOn: 412,
    errors.TooLarge: 413,
    errors.Malformed: 422,
    errors.Damaged: 503,
    errors.Unavailable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 503: {"Retry-After": "1"}}


class Problem(Struct, frozen=True):
    type: str
    title: str
    status: int
    detail: str
    errors: list[Fault]


def answer_errors(app: FastAPI) -> None:
    for kind in (ScarbookError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _answer)


async def _answer(request: Request, error: Exception) -> Response:
    match error:
        case ScarbookError():
            status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
            return _problem(status, error.faults, _HEADERS.get(status))
        case HTTPException():
            return _problem(error.status_code, [Fault(error.detail)], error.headers)
        case ClientDisconnect():
            return _problem(400, [Fault("the request was cut off")])
    return _problem(500, [Fault("something went wrong in Scarbook; the server's log has the details")])


def _problem(status: int, faults: list[Fault], headers: Mapping[str, str] | None = None) -> Response:
    problem = Problem("about:blank", HTTPStatus(status).phrase, status, "; ".join(map(str, faults)), faults)
    # The standard encoder, because what is being refused may hold a lone surrogate.
    return Response(json.dumps(to_builtins(problem)), status, headers, MEDIA_TYPE)

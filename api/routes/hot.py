"""The two routes that a fight uses most: recording entries, and reading one sheet.

They take only the request, because each dependency would cost them a tenth, and so declare their parameters here.
"""

from typing import Any

from fastapi import FastAPI, Request, Response
from starlette.concurrency import run_in_threadpool

from scarbook.api.access import admit
from scarbook.api.parameters import IF_MATCH_HELP, KEY_HELP, Moment, Parameters, WriteOptions
from scarbook.api.problems import GUARDED
from scarbook.api.schemas.declaring import answer
from scarbook.api.service import service_of
from scarbook.api.writing import ANSWER, ANSWERS, Write
from scarbook.domain import limits
from scarbook.domain.inputs.form import Fields
from scarbook.projections.sheets.sheet import PublicSheet
from scarbook.store.files.json_text import read_json

_SMALL_BODY = 16_384
_HIT = {"kind": "hit", "character": "ana", "location_roll": 5, "damage": "1d8+2", "faces": [7], "by": "Troll"}
_EXAMPLES = {
    "A character": {"kind": "character", "id": "ana", "name": "Ana", "con": 13, "siz": 12, "endurance": 55},
    "A hit": _HIT,
    "A correction": {"kind": "amend", "target": 2, "set": {"damage": 6}, "note": "Misread the die"},
    "A batch": [_HIT, {"kind": "advance", "rounds": 1}],
}
_ENTRY = {"$ref": "#/components/schemas/Entry"}
_ENTRIES = {
    "schema": {
        "anyOf": [_ENTRY, {"type": "array", "items": _ENTRY, "minItems": 1, "maxItems": limits.REQUEST_ENTRIES}]
    },
    "examples": {name: {"value": value} for name, value in _EXAMPLES.items()},
}
_NO_OPTIONS = WriteOptions()


def add_routes(app: FastAPI) -> None:
    """To the app itself, which finds its own routes sooner than an included router's."""
    body = {"requestBody": {"required": True, "content": {"application/json": _ENTRIES}}}
    app.post(
        "/campaigns/{campaign}/entries",
        tags=["entries"],
        status_code=201,
        response_model=ANSWER,
        responses=GUARDED | ANSWERS,
        openapi_extra=_declared("player", ["campaign"], WriteOptions, writes=True) | body,
    )(record)
    app.get(
        "/campaigns/{campaign}/characters/{id}",
        tags=["characters"],
        response_model=answer(PublicSheet),
        responses=GUARDED,
        openapi_extra=_declared("viewer", ["campaign", "id"], Moment),
    )(read_sheet)


async def record(request: Request) -> Response:
    """One entry, or a list that is stored whole or not at all. It is durable before it is answered.

    A dry run's `entries` can be posted as they are.
    """
    campaign = await admit(request, "player", from_memory=True)
    options = WriteOptions.read(dict(request.query_params)) if request.scope["query_string"] else _NO_OPTIONS
    write, body = await Write.of(request), await request.body()
    bulky = len(body) > _SMALL_BODY
    entries = await run_in_threadpool(read_json, body) if bulky else read_json(body)
    return await write.answered(write.request(campaign, entries, options), bulky=bulky)


async def read_sheet(request: Request) -> Response:
    service, id = service_of(request), request.path_params["id"]
    campaign = await admit(request, "viewer", from_memory=True)
    if not request.scope["query_string"]:
        sheet = await service.briefly(campaign.id, lambda: service.sheets.sheet(campaign, id))
        return Response(sheet, media_type="application/json")
    query = Moment.read(dict(request.query_params))
    seen, heavy = query.on(campaign), query.known_at is not None
    return await service.reply(seen, lambda: seen.sheet(id, at=query.at, known_at=query.known_at), heavy=heavy)


def _declared(least_role: str, path: list[str], query: type[Parameters], *, writes: bool = False) -> Fields:
    text: dict[str, Any] = {"type": "string"}
    parameters = [{"name": name, "in": "path", "required": True, "schema": text} for name in path]
    for name, schema in query.model_json_schema()["properties"].items():
        parameters.append({"name": name, "in": "query", "description": schema.get("description"), "schema": schema})
    for name, help in {"Idempotency-Key": KEY_HELP, "If-Match": IF_MATCH_HELP}.items() if writes else ():
        parameters.append({"name": name, "in": "header", "description": help, "schema": text})
    return {"parameters": parameters, "security": [{"token": [least_role]}]}

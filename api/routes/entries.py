"""Reading the log, and the entries that the server composes: a filled roll, an import. See also hot.py."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response
from msgspec import Struct
from starlette.concurrency import run_in_threadpool

from scarbook.api.access import AsGm, AsPlayer, AsViewer
from scarbook.api.parameters import NO_QUERY, Parameters, ViewpointQuery, WriteOptions
from scarbook.api.problems import GUARDED
from scarbook.api.schemas.declaring import File, JsonOf, answer
from scarbook.api.service import TheService
from scarbook.api.writing import ANSWER, ANSWERS, TheWrite
from scarbook.projections.log.entries import LogFilter
from scarbook.projections.log.shapes import LogEntry
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.store.files.creatures.options import ImportOptions
from scarbook.store.recording import composing
from scarbook.store.recording.importing import importing

router = APIRouter(prefix="/campaigns/{campaign}", tags=["entries"], responses=GUARDED)


class Log(Struct):
    entries: list[LogEntry]


class PendingRolls(Struct):
    pending: list[WantedRoll]


class LogQuery(LogFilter, Parameters):
    pass


class ImportQuery(WriteOptions):
    npc: bool | None = None
    """Overrides what the file implies."""
    secret: bool = False
    prepared: bool = False
    """Keeps them off screen until an `enter`."""
    answers: list[str] | None = None
    """Each is `ID=VALUE`, for one of the `questions` that a dry run asked."""
    only: list[str] | None = None
    """The names of those to bring in."""


@router.get("/entries", response_model=answer(Log))
async def read_log(campaign: AsGm, query: Annotated[LogQuery, Query()], service: TheService) -> Response:
    """Every entry as recorded, corrections included. `void` and `now` say what has since become of it."""
    sifting = bool(query.search or query.kind or query.character)
    return await service.reply(campaign, lambda: Log(campaign.log(**query.model_dump())), heavy=sifting)


@router.get("/entries/{number}", response_model=answer(LogEntry), dependencies=[NO_QUERY])
async def read_entry(campaign: AsGm, number: int, service: TheService) -> Response:
    return await service.reply(campaign, lambda: campaign.entry(number))


@router.get("/pending", response_model=answer(PendingRolls))
async def list_pending(campaign: AsViewer, query: ViewpointQuery, service: TheService) -> Response:
    """Rolls that the rules needed and nobody has made."""
    return await service.reply(campaign, lambda: PendingRolls(query.on(campaign).pending()))


@router.post("/pending", status_code=201, response_model=ANSWER, responses=ANSWERS)
async def fill_pending(
    campaign: AsPlayer,
    roll: Annotated[object, Body(), JsonOf(composing.Fill)],
    options: Annotated[WriteOptions, Query()],
    write: TheWrite,
) -> Response:
    """Records the amendment that fills in one pending roll. With no `values`, the server rolls."""
    compose = await run_in_threadpool(composing.filling, roll, campaign.caller)
    return await write.answered(write.request(campaign, roll, options, compose))


@router.post("/imports", status_code=201, response_model=ANSWER, responses=ANSWERS)
async def import_characters(
    campaign: AsGm,
    file: File,
    options: Annotated[ImportQuery, Query()],
    write: TheWrite,
) -> Response:
    """The body is another tool's file, or pasted stat blocks. `skipped` lists what could not come in."""
    wanted = options.model_dump(include={"npc", "secret", "prepared", "answers", "only"})
    compose = await run_in_threadpool(importing, file, ImportOptions.read(wanted), preview=options.dry_run)
    return await write.answered(write.request(campaign, {"file": file, **wanted}, options, compose))

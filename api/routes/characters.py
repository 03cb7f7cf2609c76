"""Sheets, and the story behind them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from msgspec import Struct

from scarbook.api.access import AsGm, AsViewer
from scarbook.api.parameters import Moment, Parameters, Shareable, Version, Viewpoint, ViewpointQuery
from scarbook.api.problems import GUARDED
from scarbook.api.replies import Markdown, Reply
from scarbook.api.schemas.declaring import answer
from scarbook.api.schemas.open_maps import AnyEvent
from scarbook.api.service import TheService
from scarbook.domain import limits
from scarbook.projections.audit.markdown import death_markdown
from scarbook.projections.audit.report import DeathReport, Trace
from scarbook.projections.sheets.history import History
from scarbook.projections.sheets.sheet import PublicSheet

router = APIRouter(prefix="/campaigns/{campaign}/characters", tags=["characters"], responses=GUARDED)


class Sheets(Struct):
    characters: list[PublicSheet]


class Events(Struct):
    events: list[AnyEvent]


class SheetsQuery(Moment):
    present: bool = False
    """Only those who are on screen."""


class EventsQuery(Parameters):
    after: int = 0
    """An event's `version`."""
    limit: int = limits.PAGE


class DeathQuery(Shareable):
    entry: Version | None = None
    """The death that this entry led to, rather than the latest."""
    format: Literal["json", "markdown"] = "json"


class HistoryQuery(Viewpoint):
    limit: int = 200
    before: Version | None = None
    """The `earlier` of the page after."""


@router.get("", response_model=answer(Sheets))
async def list_sheets(campaign: AsViewer, query: Annotated[SheetsQuery, Query()], service: TheService) -> Response:
    """In the order they joined."""

    def sheets() -> Sheets:
        return Sheets(query.on(campaign).sheets(at=query.at, known_at=query.known_at, present=query.present))

    return await service.reply(campaign, sheets, heavy=query.known_at is not None)


@router.get("/{id}/events", response_model=answer(Events))
async def read_events(campaign: AsGm, id: str, query: Annotated[EventsQuery, Query()], service: TheService) -> Response:
    """The stored events of this aggregate, superseded ones marked."""
    return await service.reply(campaign, lambda: {"events": campaign.events(id, after=query.after, limit=query.limit)})


@router.get("/{id}/death", response_model=answer(DeathReport), responses={200: {"content": {"text/markdown": {}}}})
async def read_death(
    campaign: AsViewer, id: str, query: Annotated[DeathQuery, Query()], service: TheService
) -> Response:
    """Posting a save's `entries` prevents the death."""
    seen = query.on(campaign, to_share=query.format != "json")
    report = await service.heavy_reads.read(seen, lambda: seen.death(id, entry=query.entry))
    return Reply(report) if query.format == "json" else Markdown(death_markdown(report))


@router.get("/{id}/trace/{entry}", response_model=answer(Trace))
async def read_trace(campaign: AsViewer, id: str, entry: int, query: ViewpointQuery, service: TheService) -> Response:
    """How the scar or wound from this entry came about."""
    return await service.reply(campaign, lambda: query.on(campaign).trace(id, entry), heavy=True)


@router.get("/{id}/history", response_model=answer(History))
async def read_history(
    campaign: AsViewer, id: str, query: Annotated[HistoryQuery, Query()], service: TheService
) -> Response:
    """Hit points after each of their latest outcomes, and when they will be whole."""
    return await service.reply(campaign, lambda: query.on(campaign).history(id, limit=query.limit, before=query.before))

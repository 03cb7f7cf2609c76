"""The timeline, the recap, and the live stream."""

import re
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Response
from msgspec import Struct
from sse_starlette import EventSourceResponse

from scarbook.api.access import AsViewer
from scarbook.api.parameters import AudienceName, Parameters, Shareable, Version, Viewpoint
from scarbook.api.problems import GUARDED
from scarbook.api.replies import Markdown
from scarbook.api.schemas.declaring import answer
from scarbook.api.service import TheService
from scarbook.api.stream import messages
from scarbook.domain.errors import Malformed, quoted
from scarbook.domain.inputs.fields import WORD, Text
from scarbook.projections.log.feed import FeedItem
from scarbook.projections.timeline.items import Filter, Timeline

router = APIRouter(prefix="/campaigns/{campaign}", tags=["feeds"], responses=GUARDED)
_EXPORTS: dict[int | str, dict[str, Any]] = {200: {"content": {"text/markdown": {}}}}


class TimelineQuery(Filter, Shareable):
    format: Annotated[Literal["json", "markdown", "timelinejs", "chronos"], WORD] = "json"


class StreamQuery(Viewpoint):
    after: Version | None = None


class LatestQuery(Viewpoint):
    limit: int = 20
    before: Version | None = None


class Latest(Struct):
    entries: list[FeedItem]


class RecapQuery(Parameters):
    session: Text | None = None
    """Its title, or its place among the sessions, from 1. By default the latest."""
    audience: AudienceName = "players"


class EventStream(EventSourceResponse):
    media_type = "text/event-stream"


@router.get("/timeline", response_model=answer(Timeline | dict[str, Any]), responses=_EXPORTS)
async def read_timeline(campaign: AsViewer, query: Annotated[TimelineQuery, Query()], service: TheService) -> Response:
    """JSON comes in pages of 200. The other formats come whole, unless `limit` is given."""
    format, wanted = query.format, query.model_dump(exclude={"format", "audience"})
    seen = query.on(campaign, to_share=format != "json")
    if format == "json":
        return await service.reply(seen, lambda: seen.timeline(**wanted))
    # `seen` is already the view that was asked for.
    file = await service.heavy_reads.read(seen, lambda: seen.timeline_file(format, audience="gm", **wanted))
    return Response(file, media_type="application/json") if format == "timelinejs" else Markdown(file)


@router.get("/recap", response_class=Markdown)
async def read_recap(campaign: AsViewer, query: Annotated[RecapQuery, Query()], service: TheService) -> Response:
    """One session in at most 2,000 characters, as players see it unless a GM says `audience=gm`."""
    recap = partial(campaign.recap, query.session, audience=query.audience)
    return Markdown(await service.heavy_reads.read(campaign, recap))


@router.get("/latest", response_model=answer(Latest))
async def read_latest(campaign: AsViewer, query: Annotated[LatestQuery, Query()], service: TheService) -> Response:
    """The newest entries that the caller is told of, as they now stand, newest first."""
    seen = query.on(campaign)
    return await service.reply(seen, lambda: Latest(seen.latest(limit=query.limit, before=query.before)))


@router.get("/stream", response_class=EventStream, status_code=200, responses={200: {"model": answer(FeedItem)}})
async def stream(
    campaign: AsViewer,
    query: Annotated[StreamQuery, Query()],
    service: TheService,
    last: Annotated[str, Header(alias="Last-Event-ID")] = "",
) -> Response:
    """Server-sent events, one for each entry; its `id` is the entry's number.

    It starts after `Last-Event-ID`, or else after `after`, or else from now. The event `proposals` gives the
    open proposals whenever they change, and the event `campaign` gives the campaign when it is edited.
    """
    seen = query.on(campaign)
    overview = await service.reads.read(seen, lambda: seen.overview(party=False))
    version = overview.version
    place = "Last-Event-ID" if last else "after"
    last = last or str(version if query.after is None else query.after)
    if not re.fullmatch("[0-9]{1,10}", last) or int(last) > version:
        raise Malformed(f"there is no entry {quoted(last)}: the newest is {version}", place)
    return EventStream(messages(service, seen, overview, int(last)), send_timeout=30)

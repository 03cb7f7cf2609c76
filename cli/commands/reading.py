"""Commands that only read."""

from typing import Any, Literal

import msgspec

from scarbook.cli import recording, render
from scarbook.cli.desk import USUAL, Desk, Options
from scarbook.cli.terminal import say, say_document
from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.projections.death import DeathReport
from scarbook.projections.exports import death_markdown


def status(
    who: str | None = None,
    *,
    at: int | None = None,
    known_at: int | None = None,
    all: bool = False,
    options: Options = USUAL,
) -> None:
    """Everyone present, or one character's sheet.

    Parameters
    ----------
    at
        Just after this entry of the story, as now known.
    known_at
        As believed when this entry was the newest.
    all
        The NPCs of ended fights too, and the dead of earlier ones.
    """
    desk, now = Desk(options), at is None and known_at is None
    if who:
        sheets = [desk.ask("sheet", character=desk.character(who)["id"], at=at, known_at=known_at)]
        desk.show(sheets[0], render.sheet)
    else:
        sheets = desk.ask("sheets", at=at, known_at=known_at, present=now and not all)
        desk.show(sheets, render.sheets, "characters")
    if now and not options.json:
        campaign = desk.ask("overview")
        secret = [sheet["name"] for sheet in sheets if sheet["id"] in (campaign["secret_characters"] or ())]
        say(*[f"Secret: {', '.join(secret)}."] * bool(secret))
        say(render.clock(campaign), *render.countdowns(sheets, campaign))


def log(*, after: int | None = None, limit: int = 20, options: Options = USUAL) -> None:
    """The latest entries, or those after a number."""
    desk = Desk(options)
    after = max(0, desk.ask("overview")["version"] - limit) if after is None else after
    desk.show(desk.ask("log", after=after, limit=limit), render.log, "entries")


def pending(*, options: Options = USUAL) -> None:
    """Rolls that the rules needed and nobody has made. Fill one in with `roll`."""
    desk = Desk(options)
    desk.show(desk.ask("pending"), render.pending, "pending")


def death(
    who: str,
    *,
    entry: int | None = None,
    format: Literal["text", "markdown"] = "text",
    save: int | None = None,
    options: Options = USUAL,
) -> None:
    """How a character died, and what would have saved them.

    Parameters
    ----------
    entry
        For an earlier death: the entry that led to it.
    save
        Record the nth save that the report lists.
    """
    desk = Desk(options)
    version = desk.ask("overview")["version"]
    report = desk.ask("death", character=desk.character(who)["id"], entry=entry)
    if save is not None:
        if not 1 <= save <= len(report["saves"]):
            raise Malformed(f"the report lists {len(report['saves'])}", "save")
        recording.answered(desk, desk.ask("record", report["saves"][save - 1]["entries"], if_version=version))
    elif format == "markdown":
        say_document(death_markdown(msgspec.convert(report, DeathReport)))
    else:
        desk.show(report, render.report)


def trace(who: str, entry: int, *, options: Options = USUAL) -> None:
    """How the scar or wound from an entry came about."""
    desk = Desk(options)
    desk.show(desk.ask("trace", character=desk.character(who)["id"], entry=entry), render.report)


def timeline(
    *,
    format: Literal["text", "json", "markdown", "timelinejs", "chronos"] = "text",
    character: str | None = None,
    session: str | None = None,
    detail: Literal["highlights", "all"] = "highlights",
    audience: Literal["gm", "players"] = "gm",
    options: Options = USUAL,
) -> None:
    """The campaign's story, with in-world dates.

    Parameters
    ----------
    session
        Its title, or its place among the sessions, from 1.
    audience
        `players` leaves out what they must not see.
    """
    desk = Desk(Options(options.campaign, options.server, options.json or format == "json"))
    wanted = {
        "character": character and desk.character(character)["id"],
        "session": session,
        "detail": detail,
        "audience": audience,
    }
    if format not in ("text", "json"):
        say_document(desk.ask("export_timeline", format=format, **wanted))
        return
    items: list[Any] = []
    page = {"next": "0"}
    while page["next"]:
        page = desk.ask("timeline", after=page["next"], limit=limits.PAGE, **wanted)
        items += page["items"]
    desk.show(items, render.timeline, "items")

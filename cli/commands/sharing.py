"""The story, on the screen or as a file. What is made to be shared is the players' view unless told otherwise."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from cyclopts import Parameter

from scarbook.cli.backend import AnyCampaign
from scarbook.cli.commands.options import USUAL, Options
from scarbook.cli.context import Context
from scarbook.cli.playing import despite_rule_changes, show_answer
from scarbook.cli.terminal import safe, say_document
from scarbook.commands.display import story
from scarbook.domain import limits
from scarbook.domain.errors import Forbidden, Malformed, NotFound
from scarbook.projections.audit.markdown import death_markdown
from scarbook.projections.timeline.items import Item
from scarbook.store.files.atomic import write_file
from scarbook.store.recording.answers import Answer

Audience = Literal["gm", "players"]
Output = Annotated[Path | None, Parameter(alias="-o", help="Write it to this file, in place of any that is there.")]


def death(
    who: str,
    *,
    entry: int | None = None,
    format: Literal["text", "markdown"] | None = None,
    output: Output = None,
    audience: Audience | None = None,
    save: int | None = None,
    accept_rule_changes: bool = False,
    options: Options = USUAL,
) -> None:
    """How a character died, and what would have saved them.

    Parameters
    ----------
    entry
        For an earlier death: the entry that led to it.
    format
        By default text, or Markdown for a file.
    audience
        By default `players` for Markdown and files, and otherwise all that you may see.
    save
        Record the nth save that the report lists.
    """
    context = Context(options)
    id, shared = context.character(who), format == "markdown" or bool(output)
    if save is not None:
        _record_save(context, id, entry, save, accept_rule_changes)
        return
    try:
        report = _seen_by(context, audience, shared=shared).death(id, entry=entry)
    except (Forbidden, NotFound) as error:
        if not shared or audience:
            raise
        context.campaign.death(id, entry=entry)  # whatever is wrong for the GM too comes first
        raise type(error)("players cannot see this death: for your own copy, add --audience gm") from None
    if shared:
        text = "".join(f"{line}\n" for line in story.report(report)) if format == "text" else death_markdown(report)
        _deliver(context, text, output)
    else:
        context.show(report, story.report(report))


def timeline(
    *,
    format: Literal["text", "json", "markdown", "timelinejs", "chronos"] | None = None,
    output: Output = None,
    character: str | None = None,
    session: str | None = None,
    detail: Literal["highlights", "all"] = "highlights",
    audience: Audience | None = None,
    options: Options = USUAL,
) -> None:
    """The campaign's story, with in-world dates.

    Parameters
    ----------
    format
        By default text, or Markdown for a file.
    session
        Its title, or its place among the sessions, from 1.
    audience
        By default `players` for exports and files, and otherwise all that you may see.
    """
    context = Context(replace(options, json=options.json or (format == "json" and not output)))
    wanted = {"character": character and context.character(character), "session": session, "detail": detail}
    format = format or ("markdown" if output else "text")
    if format != "text" and format != "json":
        _deliver(context, context.campaign.export_timeline(format, audience=audience or "players", **wanted), output)
        return
    items = list(_items(_seen_by(context, audience, shared=bool(output)), wanted))
    lines = (f"{item.date}{f'  R{item.round}' if item.round else ''}  #{item.entry} {item.text}" for item in items)
    if not output:
        context.show({"items": items}, lines)
    elif format == "json":
        _deliver(context, msgspec.json.encode({"items": items}).decode(), output)
    else:
        _deliver(context, "".join(f"{safe(line)}\n" for line in lines), output)


def recap(
    session: str | None = None, *, audience: Audience = "players", output: Output = None, options: Options = USUAL
) -> None:
    """A session as Markdown that fits in one Discord message.

    Parameters
    ----------
    session
        Its title, or its place among the sessions, from 1. By default the latest.
    """
    context = Context(options)
    text = context.campaign.recap(session, audience=audience)
    if options.json and not output:
        context.show({"recap": text}, [])
    else:
        _deliver(context, text.removesuffix("\n") + "\n", output)


def _seen_by(context: Context, audience: Audience | None, *, shared: bool) -> AnyCampaign:
    for_players = audience == "players" if audience else shared
    return context.campaign.as_players_see_it() if for_players else context.campaign


def _items(campaign: AnyCampaign, wanted: dict[str, str | None]) -> Iterator[Item]:
    after: str | None = "0"
    while after:
        page = campaign.timeline(after=after, limit=limits.PAGE, **wanted)
        yield from page.items
        after = page.next


def _deliver(context: Context, text: str, output: Path | None) -> None:
    if output:
        write_file(output, text.encode(errors="replace"), replace=True)
        context.show({"file": str(output)}, [f"Wrote {output}."])
    else:
        say_document(text)


def _record_save(context: Context, id: str, entry: int | None, nth: int, accepted: bool) -> None:
    campaign = context.campaign
    version = campaign.overview().version
    saves = campaign.death(id, entry=entry).saves
    if not 1 <= nth <= len(saves):
        raise Malformed(f"the report lists {len(saves)}", "save")

    def write(accept: bool) -> Answer:
        entries = saves[nth - 1].entries
        return campaign.record(entries, if_version=version, together=len(entries) > 1, accept_rule_changes=accept)

    show_answer(context, despite_rule_changes(context, write, accepted=accepted))

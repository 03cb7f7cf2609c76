"""The commands that only read."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, to_builtins

from scarbook.commands import verbs
from scarbook.commands.display import sheets, story
from scarbook.commands.help import help_lines
from scarbook.commands.scene import Scene
from scarbook.domain.errors import Forbidden
from scarbook.domain.inputs.form import Fields
from scarbook.projections import overview
from scarbook.projections.audience import Players
from scarbook.projections.audit import report
from scarbook.projections.audit.trace import trace
from scarbook.projections.log import entries as log
from scarbook.projections.party import party
from scarbook.projections.reader import Reader
from scarbook.projections.recap.recap import recap
from scarbook.projections.sheets import queries


class Reading(Struct, frozen=True):
    """The answer to a line that records nothing."""

    version: int
    text: str
    """Plain lines, with columns lined up for a monospaced font."""
    result: Any
    """The same as data: what the matching route answers."""
    entries: list[Fields] = []
    """Empty, as are `characters` and `alarms`: a client can treat every command's answer alike."""
    characters: list[Fields] = []
    alarms: list[Fields] = []
    remarks: list[str] = []
    """Whom a name was taken for."""


def read(scene: Scene, wanted: verbs.Verb) -> Reading:
    result, lines = _result_and_lines(_as_seen(scene, wanted), wanted)
    text = "\n".join(" ".join(line.splitlines()) for line in lines)  # a name cannot add a line of its own
    return Reading(scene.reader.repository.version, text, to_builtins(result), remarks=scene.remarks)


def _as_seen(scene: Scene, wanted: verbs.Verb) -> Scene:
    reader = scene.reader
    if isinstance(wanted, verbs.Look) and wanted.audience == "players" and reader.audience.sees_all:
        return Scene(Reader(reader.repository, reader.settings, Players(reader.repository.secrets())), scene.read_yaml)
    return scene


def _result_and_lines(scene: Scene, wanted: verbs.Verb) -> tuple[object, Iterable[str]]:
    reader = scene.reader
    match wanted:
        case verbs.Status():
            return _status(scene, wanted)
        case verbs.Clock():
            campaign = overview.overview(reader, with_party=False)
            return campaign, [story.clock(campaign), *sheets.countdowns(scene.ruleset, scene.present, campaign)]
        case verbs.Party():
            members = party(reader)
            return {"party": members}, story.party(members)
        case verbs.Pending():
            rolls = queries.pending(reader)
            return {"pending": rolls}, story.pending(scene.ruleset, rolls)
        case verbs.Log():
            if not reader.audience.sees_all:
                raise Forbidden("the log is for the GM: it holds every secret")
            entries = log.log(reader, log.LogFilter.read(wanted.model_dump() | {"backwards": wanted.after is None}))
            entries.sort(key=lambda entry: entry["number"])
            return {"entries": entries}, story.log(entries)
        case verbs.Death():
            death = report.death_report(reader, wanted.character, wanted.entry)
            return death, story.report(death)
        case verbs.Trace():
            traced = trace(reader, wanted.character, wanted.entry)
            return traced, story.report(traced)
        case verbs.Recap():
            text = recap(reader, wanted.session)
            return {"recap": text}, text.split("\n")
    assert isinstance(wanted, verbs.Help)
    lines = help_lines(scene.ruleset.name, wanted.command, for_gm=reader.audience.sees_all)
    return {"help": lines}, lines


def _status(scene: Scene, wanted: verbs.Status) -> tuple[object, list[str]]:
    reader, now = scene.reader, wanted.at is None and wanted.known_at is None
    result: object
    if wanted.character:
        result = sheet = to_builtins(queries.sheet(reader, wanted.character, wanted.at, wanted.known_at))
        shown, lines = [sheet], sheets.sheet(scene.ruleset, sheet)
    else:
        shown = to_builtins(queries.sheets(reader, wanted.at, wanted.known_at, present=now and not wanted.all))
        result, lines = {"characters": shown}, sheets.roster(scene.ruleset, shown)
    if now:
        campaign = overview.overview(reader, with_party=False)
        hidden = set(campaign.secret_characters or ())
        if secret := [
            sheet["name"] for sheet in shown if sheet["id"] in hidden and sheet.get("presence") != "prepared"
        ]:
            lines.append(f"Secret: {', '.join(secret)}.")
        lines += [story.clock(campaign), *sheets.countdowns(scene.ruleset, shown, campaign)]
    return result, lines

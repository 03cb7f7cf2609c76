"""What a writer is told: each entry's arithmetic and events, the sheets touched, and what a correction changed."""

import zlib
from collections.abc import Collection, Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.story.draft import Draft, Written
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience import GM, Audience, Players, Secrets
from scarbook.projections.log.shapes import AnsweredEntry, event_fields
from scarbook.projections.sheets.alarms import Alarm, alarms
from scarbook.projections.sheets.changes import SheetChange, change
from scarbook.projections.sheets.sheet import PublicSheet
from scarbook.projections.sheets.stored import sheet_as_stored
from scarbook.projections.view import View
from scarbook.projections.wording.corrections import correction_headline
from scarbook.projections.wording.drafts import lines_of, narrator_of, players_read
from scarbook.projections.wording.entries import joined
from scarbook.projections.wording.narrator import Narrator
from scarbook.store.files.creatures.report import ImportReport, Question, Skipped
from scarbook.store.files.json_text import encode_in_pieces
from scarbook.store.recording.commit import Stamp


class Answer(Struct, frozen=True, omit_defaults=True):
    version: int
    entries: list[AnsweredEntry]
    """Each entry's own fields, rolls included, with its `number`, `text` and `events`."""
    characters: list[PublicSheet]
    alarms: list[Alarm]
    changes: list[SheetChange] | None = None
    remarks: list[str] | None = None
    """What an import inferred, or whom a command took a name for."""
    skipped: list[Skipped] | None = None
    """For an import: what could not come in."""
    questions: list[Question] | None = None
    """For an import: what could not be recognised, and must be answered."""

    def packed(self) -> bytes:
        return zlib.compress(encode_in_pieces(self), 1)

    @classmethod
    def unpacked(cls, packed: bytes, view: View[Any]) -> Answer:
        """As it was first given, though sheets may have gained fields since."""

        def restored(found: Fields) -> SheetChange:
            before, after = (found[when] and sheet_as_stored(view, found[when]) for when in ("before", "after"))
            return SheetChange(found["character"], found["text"], before, after)

        stored = msgspec.json.decode(zlib.decompress(packed))
        return cls(
            version=stored["version"],
            entries=stored["entries"],
            characters=[sheet_as_stored(view, fields) for fields in stored["characters"]],
            alarms=msgspec.convert(stored["alarms"], list[Alarm]),
            changes=stored.get("changes") and list(map(restored, stored["changes"])),
            remarks=stored.get("remarks"),
            skipped=msgspec.convert(stored.get("skipped"), list[Skipped] | None),
            questions=msgspec.convert(stored.get("questions"), list[Question] | None),
        )


def text_of(written: Written, work: UnitOfWork, narrator: Narrator) -> str:
    """What the GM is told of one entry, and the log keeps. `narrator` is the GM's."""
    logged, view = written.logged, narrator.view
    lines = [correction_headline(logged, written.corrects, work.ruleset.name, narrator)] if written.corrects else []
    story_entry = written.story_entry or narrator.story_entry(logged.root)
    if written.story_entry and written.story_entry.track:
        lines.append(narrator.headline(written.story_entry))
    lines += lines_of(written, story_entry, work, narrator) if story_entry else []
    if written.story_entry:
        lines.append(view.rolled(written.story_entry.fields))
    if not logged.fills:
        lines += [found.text for before, after in written.changed if (found := _change(view, GM, before, after))]
    return joined(written.story_entry, lines)


def answer(
    draft: Draft,
    stamp: Stamp,
    texts: list[str],
    narrator: Narrator,
    report: ImportReport | list[str] | None,
    *,
    secrets: Secrets,
    dry_run: bool,
) -> Answer:
    """`narrator` is the caller's, and `report` an import's or a command's remarks. `secrets` take in the draft."""
    work, view, audience = draft.work, narrator.view, narrator.audience
    entries: list[Any] = []
    for written, text in zip(draft.written, texts, strict=True):
        entry = {"number": written.logged.number, **written.logged.entry}
        entry["recorded_at"], entry["author"] = stamp.recorded_at, stamp.author
        if audience.sees_all:
            entry["text"], entry["events"] = text, _events(written)
            if secrets.entries and (masked := players_read(written, narrator_of(work, view, Players(secrets)))):
                entry["players_read"] = masked
        else:
            entry.pop("set", None)  # a map of rolls holds other characters' too
            entry["text"], entry["events"] = _for_a_player(written, work, view, audience, dry_run=dry_run), []
        entries.append(entry)
    characters, changes = [], []
    raised: list[Alarm] = []
    corrected = any(written.corrects for written in draft.written)
    for before, after in _touched(draft, audience, dry_run=dry_run):
        if after:
            characters.append(audience.sheet(view, after))
            raised += alarms(narrator, before, after)
        if corrected and (found := _change(view, audience, before, after)):
            changes.append(found)
    result = Answer(work.version, entries, characters, raised, changes if corrected else None)
    if isinstance(report, ImportReport):
        return replace(result, remarks=report.remarks, skipped=report.skipped, questions=report.questions)
    if not entries and not report:  # G2: a short fall is recorded as no hits
        report = ["That does no harm, so nothing is recorded."]
    return replace(result, remarks=report) if report else result


def _touched(draft: Draft, audience: Audience, *, dry_run: bool) -> Iterator[tuple[Character | None, Character | None]]:
    """Each character whom the draft changes and this audience may be shown, before and after."""
    # A player's dry run must not find out what has become of an NPC, which only a recorded entry may show.
    npcs: Collection[str] = ()
    if not audience.sees_all and not dry_run:
        npcs = {r.character for written in draft.written if not written.corrects for r in written.revisions}
    for aggregate in draft.work.aggregates.values():
        before, after = aggregate.stored.character, aggregate.character
        touched = aggregate.version != aggregate.stored.version or after != before
        if (
            touched
            and (known := after or before)
            and audience.sees(known)
            and (audience.counts(known) or known.id in npcs)
        ):
            yield before, after


def _events(written: Written) -> list[Fields]:
    events = []
    for revision in written.revisions:
        for event in map(event_fields, revision.events):
            event["character"], event["entry"] = revision.character, revision.entry
            events.append(event)
    return events


def _for_a_player(written: Written, work: UnitOfWork, view: View[Any], audience: Audience, *, dry_run: bool) -> str:
    narrator, root = narrator_of(work, view, audience, by_player=True), written.logged.root
    if not written.story_entry:
        story_entry = None if root in audience.secrets.entries else narrator.story_entry(root)
        lines = lines_of(written, story_entry, work, narrator, npcs=False) if story_entry else []
        return joined(None, ["Roll filled in." if written.logged.fills else "Corrected.", *lines])
    return joined(written.story_entry, lines_of(written, written.story_entry, work, narrator, npcs=not dry_run))


def _change(
    view: View[Any], audience: Audience, before: Character | None, after: Character | None
) -> SheetChange | None:
    was, now = (audience.sheet(view, character) if character else None for character in (before, after))
    return change(view, was, now)

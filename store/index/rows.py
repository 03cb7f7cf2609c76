"""The rows of the index, made in one place for a write, a rebuild and a check."""

from collections.abc import Sequence

from scarbook.domain.inputs.names import letters_of
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Died, Event
from scarbook.domain.story.aggregate import Checkpoint
from scarbook.domain.story.positions import Position
from scarbook.domain.story.records import TRACKS, Outcome, StoryEntry
from scarbook.domain.story.unit_of_work import in_party
from scarbook.projections.replay import Span
from scarbook.store.persistence.mapper import encode
from scarbook.store.persistence.tables import Row


def story_row(campaign: str, story_entry: StoryEntry, block_shift: int = 0) -> Row:
    fields = story_entry.fields
    joins = fields["id"] if story_entry.kind == "character" else None
    time = story_entry.time - block_shift
    return campaign, story_entry.position, time, story_entry.seconds, encode(fields), story_entry.track, joins


def outcome_row(campaign: str, id: str, place: Outcome | Span, events: Sequence[Event]) -> Row:
    highlight = died = lasting = 0
    for event in events:
        highlight |= event.highlight
        died |= type(event) is Died
        lasting |= event.lasting
    return campaign, id, place.position, place.first, place.last, place.recorded_by, highlight, died, lasting


def replaced_row(campaign: str, id: str, place: Outcome | Span, replaced_by: int | None) -> Row:
    return campaign, id, place.position, replaced_by, place.first, place.last, place.recorded_by


def checkpoint_row(campaign: str, id: str, checkpoint: Checkpoint) -> Row:
    state = encode(checkpoint.character) if checkpoint.character else None
    return campaign, id, checkpoint.position, checkpoint.since, checkpoint.time, state


def character_row(campaign: str, id: str, now: Character | None) -> Row:
    if not now:
        return campaign, id, None, None, None, None, None, None
    who = Character(id=id, name=now.name, npc=now.npc, entry=now.entry, presence=now.presence, renames=now.renames)
    name = " ".join(dict.fromkeys(letters_of([id, now.name, *(rename.before for rename in now.renames)])))
    return campaign, id, name, now.entry, int(now.npc), int(in_party(now)), int(now.urgent), encode(who)


def character_facts(now: Character) -> Row:
    """All that their row is made of, which few entries change."""
    return now.identity, in_party(now), now.urgent


def waiting_row(campaign: str, now: Character | None) -> Row | None:
    if not now:
        return None
    due, wants_rest, wants_session = now.due, now.wants_rest, now.wants_session
    if due is None and not wants_rest and not wants_session:
        return None
    return campaign, now.id, due, int(wants_rest), int(wants_session)


def correction_row(campaign: str, position: Position, number: int, corrected_kind: str) -> Row:
    return campaign, position, number, int(retimes(corrected_kind))


def retimes(corrected_kind: str) -> bool:
    return TRACKS.get(corrected_kind) in ("clock", "rules")

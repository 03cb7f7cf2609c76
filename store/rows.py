"""The rows of the index, made in one place for a write, a rebuild and a check."""

from scarbook.domain.character import Character
from scarbook.domain.events import Died
from scarbook.domain.form import Fields
from scarbook.domain.story import Beat, Step
from scarbook.store.db.database import Row
from scarbook.store.mapper import encode

HIGHLIGHT, DEATH = 1, 2


def beat_row(campaign: str, beat: Beat) -> Row:
    return campaign, beat.position, beat.number, beat.time, beat.seconds, encode(beat.entry), beat.track


def step_row(campaign: str, step: Step) -> Row:
    mark = 0
    for event in step.events:
        if event.highlight:
            mark = max(mark, DEATH if type(event) is Died else HIGHLIGHT)
    last, checkpoint = step.first + len(step.events) - 1, encode(step.checkpoint) if step.checkpoint else None
    return campaign, step.character, step.beat.position, step.first, last, step.recorded_by, mark, checkpoint


def character_row(campaign: str, id: str, now: Character | None) -> Row:
    if not now:
        return campaign, id, None, None, None, None, None
    return campaign, id, now.name, now.entry, int(now.npc), int(not now.death), int(bool(now.pending))


def waiting_row(campaign: str, now: Character | None) -> Row | None:
    """Only for a character whom the clock concerns."""
    if now and (now.timers or now.wants_rest) and not now.death:
        return campaign, now.id, now.due, int(now.wants_rest)
    return None


def secret_row(campaign: str, number: int, entry: Fields) -> Row:
    joins = entry["kind"] == "character"
    return campaign, number, entry["id"] if joins else None, entry.get("name") if joins else None

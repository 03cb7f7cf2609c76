"""Sheets and wanted rolls, as an audience gets them."""

from msgspec import Struct

from scarbook.domain.errors import NotFound, quoted
from scarbook.domain.model.character import Character
from scarbook.domain.story.positions import BEGINNING, END, Position
from scarbook.projections.reader import Reader
from scarbook.projections.sheets.past import characters_then
from scarbook.projections.sheets.sheet import PublicSheet


class WantedRoll(Struct, frozen=True):
    character: str
    name: str
    entry: int
    field: str
    die: str | None
    """Such as `1d3` or `2d10`; none for a number that is not rolled."""
    why: str
    offers: tuple[str, ...] = ()
    """Flags of the entry that may be set in place of rolling, such as `luck`."""


def sheet(reader: Reader, id: str, at: int | None = None, known_at: int | None = None) -> PublicSheet:
    if at is None and known_at is None:
        return reader.audience.sheet(reader.view, reader.character(id))
    if found := _past_sheets(reader, [id], at, known_at):
        return found[0]
    reader.character(id)
    raise NotFound(f"{quoted(id)} had not joined by then", "character")


def sheets(
    reader: Reader, at: int | None = None, known_at: int | None = None, *, present: bool = False
) -> list[PublicSheet]:
    """In the order they joined."""
    ids = _present(reader) if present else reader.repository.ids() if known_at is None else reader.repository.every_id()
    if reader.audience.secrets.corrected and not present:  # one of them may have been taken out in secret
        ids = _in_joining_order(reader, {*ids, *reader.audience.secrets.corrected})
    if at is not None or known_at is not None:
        return _past_sheets(reader, ids, at, known_at)
    if not present:
        reader.load(ids)
    return [reader.audience.sheet(reader.view, character) for character in map(reader.visible, ids) if character]


def pending(reader: Reader) -> list[WantedRoll]:
    audience, characters = reader.audience, filter(None, map(reader.visible, reader.repository.urgent()))
    wanted = [
        WantedRoll(character.id, reader.name(character), roll.entry, roll.field, roll.die, roll.why, roll.offers)
        for character in filter(audience.counts, characters)
        for asked in audience.outlook(reader.view, character).asked
        for roll in [audience.roll(reader.view, asked)]
    ]
    return sorted(wanted, key=lambda roll: roll.entry)


def _present(reader: Reader) -> list[str]:
    """The party, and the NPCs of the scene. The GM also gets prepared foes, and any NPC who needs attention."""
    repository, audience = reader.repository, reader.audience
    (ended, _), (begun, time) = _latest(reader, "end-fight"), _latest(reader, "fight")
    in_scene = repository.present(ended, begun)
    others = {*repository.urgent(), *audience.secrets.corrected_since(ended)}
    others.update(repository.secrets().prepared if audience.sees_all else ())

    def is_present(character: Character, in_the_scene: bool) -> bool:
        if audience.counts(character) and audience.outlook(reader.view, character).urgent:
            return True
        if character.presence != "active":
            return character.presence == "prepared"
        if reader.sightings.concerns(character.id):
            in_the_scene = reader.sightings.seen_since(character.id, ended)
        # The fight before may never have been ended, and its dead are still to be left out.
        return in_the_scene and (not character.death or character.death.time >= time)

    here = [c.id for c in map(reader.visible, in_scene) if c and is_present(c, True)]
    also = [c.id for c in map(reader.visible, others.difference(in_scene)) if c and is_present(c, False)]
    return _in_joining_order(reader, {*here, *also}) if also else here


def _latest(reader: Reader, kind: str) -> tuple[Position, int]:
    for story_entry in reader.repository.story_entries(END, "fight", backwards=True):
        if story_entry.kind == kind and reader.audience.reads(story_entry.number):
            return story_entry.position, story_entry.time
    return BEGINNING, 0


def _in_joining_order(reader: Reader, ids: set[str]) -> list[str]:
    def joined(id: str) -> tuple[Position, str]:
        character = reader.named(id) or reader.repository.who(id)
        return reader.repository.logged(character.entry).position if character else END, id

    return sorted(ids, key=joined)


def _past_sheets(reader: Reader, ids: list[str], at: int | None, known_at: int | None) -> list[PublicSheet]:
    """Secrecy is judged as of now."""
    audience, sightings = reader.audience, reader.sightings
    plain = {c.id: c for c in characters_then(reader, [id for id in ids if not sightings.concerns(id)], at, known_at)}
    until, found = END if at is None else reader.position_after(at), []
    for id in ids:
        character = sightings.last_seen(id, until, known_at) if sightings.concerns(id) else plain.get(id)
        if character and audience.sees(character):
            now = None if audience.sees_all else reader.repository.who(id) or reader.named(id)
            found.append(audience.sheet(reader.view, character, now))
    return found

"""Words for entries that have just been decided, and are not saved yet."""

from typing import Any

from msgspec.structs import replace

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.story.draft import Written
from scarbook.domain.story.records import Logged, StoryEntry
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience import Audience
from scarbook.projections.audience.masking import Mask
from scarbook.projections.view import View
from scarbook.projections.wording.narrator import Narrator

_SHOWN_AS_TYPED = ("text", "title", "weapon", "scar", "tags")


def lines_of(
    written: Written, story_entry: StoryEntry, work: UnitOfWork, narrator: Narrator, *, npcs: bool = True
) -> list[str]:
    audience = narrator.audience
    of_the_party: list[str] = []
    of_npcs: list[str] = []
    for revision in written.revisions:
        character = work.aggregates[revision.character].character
        if revision.entry == story_entry.number and character and audience.sees(character):
            line = narrator.line(character, story_entry, revision.events) if npcs or not character.npc else ""
            (of_npcs if character.npc else of_the_party).append(line)
    return of_the_party + of_npcs


def narrator_of(work: UnitOfWork, view: View[Any], audience: Audience, *, by_player: bool = False) -> Narrator:
    def story_entry(number: int) -> StoryEntry | None:
        found = next(work.story_entries(work.logged(number).position), None)
        return found if found and found.number == number else None

    def logged(number: int) -> Logged:
        unsaved = by_player and number > work.repository.version
        return replace(work.logged(number), by_player=True) if unsaved else work.logged(number)

    def character(id: str) -> Character | None:
        return (work.aggregates.get(id) or work.repository.aggregate_state(id)).character

    return Narrator(view, audience, character, logged, story_entry)


def players_read(written: Written, narrator: Narrator) -> Fields:
    """The fields just typed that players will read otherwise. `narrator` is theirs."""
    logged, secrets = written.logged, narrator.audience.secrets
    story_entry = written.story_entry or narrator.story_entry(logged.root)
    if not story_entry or logged.kind == "void" or logged.entry.get("secret"):
        return {}
    fields = narrator.audience.fields(story_entry)
    if fields.get("character") in secrets.characters:
        return {}
    read: Fields = {}
    for field in fields.keys() & logged.entry["set"].keys() if logged.kind == "amend" else fields:
        typed = fields[field]
        if field == "by":
            read[field] = typed if narrator.actor(typed) else narrator.label(typed, story_entry)
        elif field == "note":  # only a kill's is told to them
            read[field] = secrets.mask(typed) if story_entry.kind == "kill" else typed
        elif field != "name" or story_entry.kind == "afflict":
            read[field] = _masked(secrets.mask, typed, capitals_only=field not in _SHOWN_AS_TYPED)
    return {field: text for field, text in read.items() if text != fields[field]}


def _masked(mask: Mask, value: Any, *, capitals_only: bool) -> Any:
    match value:
        case str():
            return mask(value, capitals_only=capitals_only)
        case list():
            return [_masked(mask, item, capitals_only=capitals_only) for item in value]
        case dict():
            return {key: _masked(mask, item, capitals_only=key not in _SHOWN_AS_TYPED) for key, item in value.items()}
    return value

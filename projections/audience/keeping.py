"""Keeping the secrets up to date. Entry by entry, or from the whole log at once, they come out the same."""

from collections.abc import Iterable, Mapping, MutableMapping

from scarbook.domain import limits
from scarbook.domain.model.character import Character
from scarbook.domain.story.corrections import first_typed
from scarbook.domain.story.draft import Draft
from scarbook.domain.story.records import TRACKS, Logged
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience.secret import is_secret_correction, secret_of
from scarbook.projections.audience.secrets import NO_SECRETS, Names, Secrets
from scarbook.projections.read_repository import ReadRepository

_NO_NAMES = Names()


def secrets_after(draft: Draft, repository: ReadRepository) -> Secrets:
    """With the draft taken in. Most drafts change nothing, and give the very secrets that are stored."""
    stored, work = repository.secrets(), draft.work
    concealed = stored.concealed
    touching = [each for each in work.log if each.conceals or (not each.in_story and each.root in concealed)]
    if not touching and not concealed:
        return stored
    ids = {id for id, now in work.aggregates.items() if _identity(now.character) != _identity(now.stored.character)}
    if not touching and not ids:
        return stored
    secrets = stored.copy()
    unsaved = {each.logged.number: [revision.character for revision in each.revisions] for each in draft.written}
    ids |= _take_in_entries(secrets, touching, work, unsaved)
    characters: dict[str, Character | None] = {} if concealed else dict(repository.everyone())
    for id in ids:
        characters[id] = work.aggregates[id].character if id in work.aggregates else repository.who(id)
    _take_in_characters(secrets, characters)
    return secrets


def secrets_from(concealing: list[Logged], work: UnitOfWork, repository: ReadRepository) -> Secrets:
    """Afresh, given every entry of the stored log that conceals."""
    if not concealing:
        return NO_SECRETS
    secrets = NO_SECRETS.copy()
    _take_in_entries(secrets, concealing, work, {})
    _take_in_characters(secrets, repository.everyone())
    return secrets


def _identity(character: Character | None) -> object:
    return character and character.identity


def _take_in_entries(
    secrets: Secrets, touching: Iterable[Logged], work: UnitOfWork, unsaved: Mapping[int, list[str]]
) -> set[str]:
    """Gives whom they concern. An entry that is not saved yet does not say whom it wrote to, so `unsaved` does."""

    def written_to(log: Iterable[Logged]) -> dict[str, bool]:
        return {id: True for logged in log for id in unsaved.get(logged.number, logged.wrote)}

    concerned: dict[str, bool] = {}
    for number, logged in {logged.root: logged for logged in touching}.items():
        root = logged if logged.in_story else work.logged(number)
        corrections = work.corrections(root.position)
        was, secret = secrets.entries.get(number), secret_of(root, corrections, work.ruleset)
        secrets.mask.hide(secret.names if secret else (), instead_of=was.names if was else ())
        secrets.concealed[number] = True
        _set(secrets.entries, number, secret)
        _set(secrets.moves, number, secret is not None and TRACKS.get(secret.told["kind"]) in ("clock", "rules"))
        concerned |= written_to([root, *corrections])
        if unseen := list(filter(is_secret_correction, [root, *corrections])):
            until = limits.ENTRY_NUMBER if _may_be_of_the_party(root, corrections) else unseen[-1].number
            for id in written_to([root, *unseen]):
                secrets.corrected[id] = max(until, secrets.corrected.get(id, 0))
    secrets.concerned.update(concerned)
    return set(concerned)


def _may_be_of_the_party(root: Logged, corrections: list[Logged]) -> bool:
    """Whether this is a joining that has ever been of a player character, who does not leave with the scene."""
    typed = first_typed(root)
    amended = any("npc" in correction.entry.get("set", ()) for correction in corrections)
    return typed["kind"] == "character" and (amended or not typed.get("npc"))


def _take_in_characters(secrets: Secrets, characters: Mapping[str, Character | None]) -> None:
    for id, character in characters.items():
        _set(secrets.prepared, id, character is not None and character.presence == "prepared")
        _set(secrets.characters, id, character is not None and not secrets.reads(character.entry))
        was, now = secrets.names.get(id, _NO_NAMES), _names(secrets, character) if character else _NO_NAMES
        if now != was:
            secrets.mask.spare(now.visible, instead_of=was.visible)
            secrets.mask.hide(now.hidden, instead_of=was.hidden)
            _set(secrets.names, id, None if now == _NO_NAMES else now)


def _names(secrets: Secrets, character: Character) -> Names:
    secret = not secrets.reads(character.entry)
    hidden = (each.after for each in character.renames if secret or secrets.hides_text(each.after, each.entry))
    return Names(None if secret or character.presence == "prepared" else secrets.name(character), tuple(hidden))


def _set[K, V](mapping: MutableMapping[K, V], key: K, value: V | None) -> None:
    if value:
        mapping[key] = value
    else:
        mapping.pop(key, None)

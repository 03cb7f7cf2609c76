"""What is secret as of one version of a campaign. It is carried from version to version, so its cost does not grow."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Protocol, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.inputs.corrections import CORRECTIONS
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.model.character import Character
from scarbook.domain.story.records import TRACKS, Logged, Outcome
from scarbook.domain.story.repository import StoryRepository
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience.masking import Mask
from scarbook.projections.audience.secret import Secret, is_secret_correction, secret_of

T = TypeVar("T")
_MOST_TO_CATCH_UP = 500


class SecretsRepository(StoryRepository, Protocol):
    def log(self, after: int, last: int) -> list[Logged]: ...
    def concealing(self) -> list[Logged]: ...
    def names(self) -> dict[str, str]: ...


class Secrets(Struct, frozen=True):
    version: int = 0
    entries: dict[int, Secret] = {}
    concerned: frozenset[str] = frozenset()
    """Every character that a secret has touched, or who was prepared off screen. The rest need no looking into."""
    concerns_all: bool = False
    """A move of the clock is or was secret, and a later correction may bring anyone under it."""
    corrected: frozenset[str] = frozenset()
    """Those that a secret correction has touched."""
    prepared: frozenset[str] = frozenset()
    """Those who are off screen now."""
    characters: frozenset[str] = frozenset()
    """Those who are secret now."""
    tracks_names: bool = False
    """A campaign that has never hidden anything is spared that."""
    visible_names: dict[str, str] = {}
    """By id."""
    hidden_names: dict[str, list[str]] = {}
    """By id: the names that a character was given in secret, or while secret."""
    mask: Mask = Mask()

    def reads(self, entry: int) -> bool:
        return entry not in self.entries or not self.entries[entry].whole

    def hides(self, outcome: Outcome) -> bool:
        """Events that were decided before a secret correction cannot give it away."""
        secret = self.entries.get(outcome.story_entry.number)
        if not secret:
            return False
        return secret.whole or (secret.corrected_by is not None and outcome.recorded_by >= secret.corrected_by)

    def hides_text(self, text: str, entry: int) -> bool:
        return entry in self.entries and (self.entries[entry].whole or text in self.entries[entry].texts)

    def name(self, character: Character, renames: int | None = None) -> str:
        """The last name that they were given in public, by so many of their renamings."""
        if not character.renames and character.entry not in self.entries:
            return character.name
        first = character.renames[0].before if character.renames else character.name
        given = [(character.entry, first), *((rename.entry, rename.after) for rename in character.renames[:renames])]
        for entry, name in reversed(given):
            if entry not in self.entries:
                return name
            if not self.entries[entry].whole and (told := self.entries[entry].told.get("name")):
                return str(told)
        return character.id

    def after(self, log: Sequence[Logged], work: UnitOfWork, repository: SecretsRepository) -> "Secrets":
        """With these further entries taken in. `work` must hold them, saved or not."""
        secrets, entries = replace(self, version=work.version), self.entries
        concerned: set[str] = set()
        if touching := [logged for logged in log if logged.conceals or (entries and logged.root in entries)]:
            secrets, concerned = secrets._with_entries(touching, work)
        if not secrets.tracks_names:
            return secrets
        changed = _characters(filter(_may_name, log), work)
        if not self.tracks_names:
            names = repository.names()
            secrets = replace(secrets, visible_names=names, mask=secrets.mask.sparing(names.values()))
            changed |= work.aggregates.keys()
        return secrets._with_names(changed | concerned, work) if changed or concerned else secrets

    def _with_entries(self, touching: Sequence[Logged], work: UnitOfWork) -> tuple["Secrets", set[str]]:
        """Also gives whom these entries concern."""
        entries, members, old, new = dict(self.entries), [], list[str](), list[str]()
        moved = False
        for logged in {logged.root: logged for logged in touching}.values():
            root = logged if logged.in_story else work.logged(logged.root)
            corrections = work.corrections(root.position)
            members += [root, *corrections]
            if was := entries.pop(root.number, None):
                old += was.names
            if secret := secret_of(root, corrections, work):
                entries[root.number] = secret
                new += secret.names
                moved = moved or TRACKS.get(secret.told["kind"]) == "clock"
        concerned, corrected = _characters(members, work), _characters(filter(is_secret_correction, touching), work)
        secrets = replace(
            self,
            tracks_names=True,
            concerns_all=self.concerns_all or moved,
            entries=entries,
            concerned=_including(self.concerned, concerned),
            corrected=_including(self.corrected, corrected),
            mask=self.mask.hiding(new, instead_of=old),
        )
        return secrets, concerned

    def _with_names(self, ids: set[str], work: UnitOfWork) -> "Secrets":
        characters = [character for id in ids if (character := work.aggregate(id).character)]
        prepared = {c.id for c in characters if c.presence == "prepared"}
        secret = {c.id for c in characters if not self.reads(c.entry)}
        visible = {c.id: self.name(c) for c in characters if c.id not in prepared and c.id not in secret}
        hidden = {
            c.id: given
            for c in characters
            if (given := [r.after for r in c.renames if c.id in secret or self.hides_text(r.after, r.entry)])
        }
        was_visible = {id: self.visible_names[id] for id in ids if id in self.visible_names}
        was_hidden = {id: self.hidden_names[id] for id in ids if id in self.hidden_names}
        mask = self.mask.sparing(visible.values(), instead_of=was_visible.values())
        return replace(
            self,
            prepared=_replaced_in(self.prepared, ids, prepared),
            characters=_replaced_in(self.characters, ids, secret),
            visible_names=_updated(self.visible_names, was_visible, visible),
            hidden_names=_updated(self.hidden_names, was_hidden, hidden),
            mask=mask.hiding([*chain(*hidden.values())], instead_of=[*chain(*was_hidden.values())]),
        )


def read_secrets(repository: SecretsRepository, settings: Settings, earlier: Secrets | None) -> Secrets:
    """`earlier` is what this campaign's secrets were at some version, if that is known."""
    if earlier and earlier.version == repository.version:
        return earlier
    work = UnitOfWork(repository, settings.game)
    if earlier and 0 < repository.version - earlier.version <= _MOST_TO_CATCH_UP:
        return earlier.after(repository.log(earlier.version, repository.version), work, repository)
    return Secrets().after(repository.concealing(), work, repository)


def _may_name(logged: Logged) -> bool:
    """Whether it may change who is known, or by what name."""
    return not logged.fills and (
        "name" in logged.entry or logged.kind in ("character", "enter", "retire", *CORRECTIONS)
    )


def _characters(log: Iterable[Logged], work: UnitOfWork) -> set[str]:
    """Whom these may have touched. An entry that is not saved yet does not say, so then everyone at hand counts."""
    ids, unsaved = set[str](), False
    for logged in log:
        ids.update(logged.wrote, () if logged.in_story else work.logged(logged.root).wrote)
        unsaved = unsaved or logged.number > work.repository.version
    return ids.union(work.aggregates) if unsaved else ids


# Readers of an earlier version may still hold these collections, so they are copied, but only if they change.
def _including(ids: frozenset[str], more: set[str]) -> frozenset[str]:
    return ids if more <= ids else ids | more


def _replaced_in(ids: frozenset[str], looked_at: set[str], found: set[str]) -> frozenset[str]:
    return ids if ids & looked_at == found else ids - looked_at | found


def _updated(by_id: dict[str, T], old: dict[str, T], new: dict[str, T]) -> dict[str, T]:
    if old == new:
        return by_id
    updated = by_id | new
    for id in old.keys() - new.keys():
        del updated[id]
    return updated

"""What is secret as of one version of a campaign. It is stored with the index, and read only as far as it is needed."""

from collections.abc import Mapping, MutableMapping
from typing import Any

from msgspec import Struct

from scarbook.domain.model.character import Character
from scarbook.domain.story.positions import Position, position_of
from scarbook.domain.story.records import Outcome
from scarbook.projections.audience.masking import Mask
from scarbook.projections.audience.secret import Secret
from scarbook.projections.audience.stored_map import Load, Section, StoredMap


class Names(Struct, frozen=True, omit_defaults=True):
    """What one character adds to the mask."""

    visible: str | None = None
    hidden: tuple[str, ...] = ()
    """Those that they were given in secret, or while secret."""


# Each is named as its field of `Secrets` or of `Mask`. To change one, raise the index's VERSION.
_OF_SECRETS: tuple[Section[Any, Any], ...] = (
    Section("entries", int, Secret, 1024),
    Section("concealed", int, bool, 1024),
    Section("moves", int, bool),
    Section("concerned", str, bool, 32),
    Section("corrected", str, int),
    Section("prepared", str, bool),
    Section("characters", str, bool, 16),
    Section("names", str, Names, 512),
)
_OF_THE_MASK: tuple[Section[Any, Any], ...] = (
    Section("lengths", int, int),
    Section("beginnings", str, int, 32),
    Section("wholes", str, int, 256),
    Section("parts", str, int, 256),
    Section("visible", str, int, 1024),
)


class Secrets(Struct, frozen=True):
    """A mapping to `bool` is a set."""

    entries: MutableMapping[int, Secret] = {}
    concealed: MutableMapping[int, bool] = {}
    """The story entries that are or were secret, prepared or secretly corrected. With none, nothing here is kept up."""
    moves: MutableMapping[int, bool] = {}
    """The secret moves of the clock and changes of house rules. A later correction may bring anyone under one."""
    concerned: MutableMapping[str, bool] = {}
    """Every character that a concealed entry has touched. The rest need no looking into."""
    corrected: MutableMapping[str, int] = {}
    """Those that a secret correction has touched, each with an entry after which that bears on nothing new."""
    prepared: MutableMapping[str, bool] = {}
    """Those who are off screen now."""
    characters: MutableMapping[str, bool] = {}
    """Those who are secret now."""
    names: MutableMapping[str, Names] = {}
    mask: Mask = Mask()
    stored: tuple[StoredMap[Any, Any], ...] = ()
    """All of the above."""

    def reads(self, entry: int) -> bool:
        return entry not in self.entries or not self.entries[entry].whole

    def hides(self, outcome: Outcome) -> bool:
        secret = self.entries.get(outcome.story_entry.number)
        return secret is not None and secret.hides(outcome.recorded_by)

    def corrected_since(self, position: Position) -> list[str]:
        """Those whom players may know otherwise than the story has them, from here on."""
        return [id for id, number in self.corrected.items() if position_of(number) >= position]

    def hides_text(self, text: str, entry: int) -> bool:
        secret = self.entries.get(entry)
        return secret is not None and (secret.whole or text in secret.texts)

    def quoted_in(self, phrase: str, entry: int) -> bool:
        """Whether the rules' words hold something that only a secret correction of this entry says."""
        secret = self.entries.get(entry)
        return secret is not None and any(f" {text} " in f" {phrase} " for text in secret.texts)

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

    def copy(self) -> Secrets:
        """One that may be changed."""
        if self.stored:
            return _made_of({each.section.name: each.copy() for each in self.stored})
        return stored_secrets({}, lambda section, bucket: ())


NO_SECRETS = Secrets()


def stored_secrets(sizes: Mapping[str, int], load: Load[Any]) -> Secrets:
    sections = (*_OF_SECRETS, *_OF_THE_MASK)
    return _made_of({section.name: StoredMap(section, sizes.get(section.name, 0), load) for section in sections})


def _made_of(maps: dict[str, StoredMap[Any, Any]]) -> Secrets:
    own: dict[str, Any] = {section.name: maps[section.name] for section in _OF_SECRETS}
    mask = Mask(**{section.name: maps[section.name] for section in _OF_THE_MASK})
    return Secrets(**own, mask=mask, stored=tuple(maps.values()))

"""Who sees what. Every projection reads characters, entries and users' text through an audience."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.character import Character
from scarbook.projections.sheet import Glimpse
from scarbook.projections.view import View

T = TypeVar("T")
_TYPED_BY_USERS = frozenset({"name", "text", "tags", "by", "weapon", "damage_type"})
_NESTED = frozenset({"scars", "wounds"})


class Audience:
    """The GM, who sees everything."""

    sees_all = True

    def reads(self, entry: int) -> bool:
        return True

    def sees(self, character: Character) -> bool:
        return True

    def counts(self, character: Character) -> bool:
        """Whether it gets their numbers."""
        return True

    def text(self, text: str) -> str:
        return text

    def veiled(self, value: T, entry: int = 0) -> T:
        """An event or a sheet, less what its texts would give away. `entry` is where an event came from."""
        return value

    def sheet(self, view: View[Any], character: Character, now: Character | None = None) -> Glimpse:
        """`now` is the same character today, where the sheet is of the past."""
        return view.sheet(character)


GM = Audience()


class Secrets:
    """What is secret as of now."""

    def __init__(self, entries: Collection[int], names: Iterable[str]) -> None:
        self.entries = entries
        spellings = {
            r"[\W_]+".join(map(re.escape, re.findall(r"[^\W_]+", name))) or re.escape(name)
            for name in map(_plain, names)
        }
        longest_first = "|".join(sorted(spellings, key=len, reverse=True))
        # Only Latin letters and digits bound a name: other scripts may run their words together.
        self.names = (
            re.compile(rf"(?<![a-z0-9])(?:{longest_first})(?:s|(?![a-z0-9]))", re.IGNORECASE) if spellings else None
        )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


class Players(Audience):
    sees_all = False

    def __init__(self, secrets: Secrets, own: Collection[str] = ()) -> None:
        self._secrets, self._own = secrets, own

    def reads(self, entry: int) -> bool:
        return entry not in self._secrets.entries

    def sees(self, character: Character) -> bool:
        return self.reads(character.entry)

    def counts(self, character: Character) -> bool:
        return not character.npc

    def text(self, text: str) -> str:
        names = self._secrets.names
        return names.sub("someone", plain) if names and names.search(plain := _plain(text)) else text

    def veiled(self, value: T, entry: int = 0) -> T:
        if not isinstance(value, Struct):
            return value
        source = getattr(value, "source", None) or getattr(value, "entry", entry)
        changes: dict[str, object] = {}
        for field in value.__struct_fields__:
            if not (item := getattr(value, field)):
                continue
            if field in _NESTED:
                changes[field] = tuple(self.veiled(part) for part in item)
            elif field == "text" and not self.reads(source):
                changes[field] = "Of unknown cause"
            elif field in _TYPED_BY_USERS:
                changes[field] = self.text(item) if isinstance(item, str) else tuple(map(self.text, item))
        return replace(value, **changes)

    def sheet(self, view: View[Any], character: Character, now: Character | None = None) -> Glimpse:
        if not self.counts(character) or not self.counts(now or character):
            return self.veiled(view.glimpse(character))
        if character.id not in self._own and not self.reads(character.tagged_by):
            character = replace(character, tags=())
        return self.veiled(view.sheet(character))

"""Sheets and events, less what players may not read. A field is trusted only if its ruleset marks it public."""

from functools import cache
from typing import Any, Literal, get_args, get_origin

from msgspec import NODEFAULT, Struct
from msgspec.structs import FieldInfo, fields, replace

from scarbook.domain.model.character import Death, Pending, Scar
from scarbook.domain.model.events import Died, Event, NoEffect, RollWanted, Scarred
from scarbook.projections.audience.secrets import Secrets
from scarbook.projections.sheets.sheet import Deadline, PublicSheet
from scarbook.projections.view import View

UNKNOWN_CAUSE = "Of unknown cause"
_UNKNOWN_REASON = "the GM knows why"
_ROLL = {"field", "why", "die", "dice", "key", "offers"}
_COMMON: dict[type, set[str]] = {
    Event: {"offset", "source"},
    Died: {"cause"},
    Scarred: {"location"},
    NoEffect: {"why"},
    RollWanted: _ROLL,
    PublicSheet: {"id", "conditions"},
    Death: {"cause"},
    Deadline: {"what", "location"},
    Pending: _ROLL,
    Scar: {"location"},
}
_LASTING = (Scar, Death)
"""Effects that stay on a sheet, whatever caused them."""


def source_of(value: object, otherwise: int = 0) -> int:
    """The entry that an event or a sheet's row comes of."""
    number = getattr(value, "source", None) or getattr(value, "entry", None)
    return number if isinstance(number, int) else otherwise


def has_unmarked_numbers(view: View[Any], event: Event) -> bool:
    values = ((field, getattr(event, field.name)) for field, public in _marks(type(view), type(event)) if not public)
    return any(value != field.default and not _is_text(value) for field, value in values)


def _is_text(value: object) -> bool:
    return all(map(_is_text, value)) if isinstance(value, tuple | list) else isinstance(value, str)


class Redaction:
    def __init__(self, view: View[Any], secrets: Secrets, *, npc: bool) -> None:
        self._view, self._secrets, self._npc = view, secrets, npc

    def withholds(self, entry: int) -> bool:
        """Whether what traces to this entry is left out altogether."""
        secret = self._secrets.entries.get(entry)
        return bool(secret and secret.whole and (self._npc or secret.told["kind"] not in self._view.felt))

    def of[S: Struct](self, value: S, entry: int = 0) -> S:
        """`entry` is where the value came from, unless it says so itself."""
        if not self._secrets.entries:
            return value
        source, changes = source_of(value, entry), dict[str, object]()
        for field, public in _marks(type(self._view), type(value)):
            item = getattr(value, field.name)
            if not item or isinstance(item, int):
                continue
            if isinstance(item, str) and not public and self._secrets.hides_text(item, source):
                changes[field.name] = _blank(field)
            elif field.name == "why" and self._secrets.quoted_in(item, source):  # such as `resisting Venom`
                changes[field.name] = _UNKNOWN_REASON
            elif (shown := self._within(item, source, public)) != item:
                changes[field.name] = shown
        return replace(value, **changes) if changes else value

    def _within(self, value: Any, source: int, public: bool) -> Any:
        match value:
            case str():
                return self._secrets.mask(value, capitals_only=public)
            case Struct():
                return self.of(value, source)
            case dict():
                return {self._within(k, source, True): self._within(v, source, public) for k, v in value.items()}
            case list() | tuple():
                kept = [self._within(item, source, public) for item in value if self._keeps(item, source, public)]
                return kept if isinstance(value, list) else tuple(kept)
        return value

    def _keeps(self, item: object, source: int, public: bool) -> bool:
        if isinstance(item, int):
            return True
        if isinstance(item, str):
            return public or not self._secrets.hides_text(item, source)
        return (isinstance(item, _LASTING) and not self._npc) or not self.withholds(source_of(item))


def _blank(field: FieldInfo) -> str | None:
    if field.name == "text":
        return UNKNOWN_CAUSE
    return "something" if field.default is NODEFAULT else None


@cache
def _marks(view: type[View[Any]], struct: type[Struct]) -> list[tuple[FieldInfo, bool]]:
    """Each field, and whether it is public."""
    marked = {name for base in struct.__mro__ for table in (_COMMON, view.public) for name in table.get(base, ())}
    return [(field, field.name in marked or _is_a_choice(field.type)) for field in fields(struct)]


def _is_a_choice(annotation: object) -> bool:
    """Only the rules' own words fit a `Literal`."""
    if get_origin(annotation) is Literal:
        return True
    options = [option for option in get_args(annotation) if option not in (type(None), ...)]
    return bool(options) and all(map(_is_a_choice, options))

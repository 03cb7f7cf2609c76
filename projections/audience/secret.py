"""What one story entry keeps from players."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from scarbook.domain.inputs.corrections import CORRECTIONS
from scarbook.domain.inputs.form import Fields
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story.corrections import resolve
from scarbook.domain.story.records import Logged

_GIVE_NAMES = ("character", "change")


class Secret(Struct, frozen=True):
    """A story entry that is secret, or has had a secret correction."""

    whole: bool
    """The entry itself is secret."""
    told: Fields
    """The entry without its secret corrections."""
    corrected_by: int | None
    """The first secret correction that is in force."""
    texts: frozenset[str]
    """What only those corrections say."""
    names: frozenset[str]
    """The names and ids that it keeps from players."""


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)


def secret_of(root: Logged, corrections: Sequence[Logged], ruleset: Ruleset[Any, Any]) -> Secret | None:
    now = resolve(ruleset, root, corrections)
    in_force = [correction for correction in corrections if correction.number not in now.voided]
    revealed = max((c.number for c in in_force if not c.entry.get("set", {}).get("secret", True)), default=0)
    unseen = {c.number for c in in_force if c.entry.get("secret") and c.number > revealed}
    whole = bool(now.entry.get("secret"))
    if not whole and not unseen:
        return None
    told = resolve(ruleset, root, [c for c in corrections if c.number not in unseen]).entry
    changes = [c.entry.get("set", {}) for c in corrections if whole or c.number in unseen]
    names = []
    if now.entry["kind"] in _GIVE_NAMES:
        typed = [resolve(ruleset, root).entry, *changes] if whole else changes
        names = [fields.get(field) for fields in typed for field in ("id", "name")]
    texts = frozenset(texts_in(changes)).difference(texts_in(told))
    return Secret(whole, told, min(unseen, default=None), texts, frozenset(filter(None, names)))


def is_secret_correction(logged: Logged) -> bool:
    return logged.kind in CORRECTIONS and bool(logged.entry.get("secret"))

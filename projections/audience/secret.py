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

    def hides(self, recorded_by: int) -> bool:
        """Whether what that entry of the log made of it is hidden. What came before a secret correction is not."""
        return self.whole or (self.corrected_by is not None and recorded_by >= self.corrected_by)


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
    # Those that were undone too: what they said is still on the sheets as known at the time.
    unseen = {c.number for c in corrections if c.entry.get("secret") and c.number > revealed}
    whole = bool(now.entry.get("secret"))
    if not whole and not unseen:
        return None
    told = resolve(ruleset, root, [c for c in corrections if c.number not in unseen]).entry
    changes = [c.entry.get("set", {}) for c in corrections if whole or c.number in unseen]
    texts = frozenset(texts_in(changes)).difference(texts_in(told))
    corrected_by = min(unseen.difference(now.voided), default=None)
    if not whole and not corrected_by and not texts:
        return None
    names = []
    if now.entry["kind"] in _GIVE_NAMES and (whole or corrected_by):
        typed = [resolve(ruleset, root).entry, *changes] if whole else changes
        names = [fields.get(field) for fields in typed for field in ("id", "name")]
    return Secret(whole, told, corrected_by, texts, frozenset(filter(None, names)))


def is_secret_correction(logged: Logged) -> bool:
    return logged.kind in CORRECTIONS and bool(logged.entry.get("secret"))

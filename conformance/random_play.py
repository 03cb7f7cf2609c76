"""Random entries and corrections, from a ruleset's own entries and those that every ruleset has."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from scarbook.conformance.violation import Violation
from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.domain.rulesets import RULESETS
from scarbook.store import Campaign

CHARACTERS = ("a", "b", "c", "d")
_SAMPLES = 20
_LENGTHS = ({"rounds": 1}, {"rounds": 3}, {"minutes": 7}, {"hours": 9}, {"days": 1}, {"days": 5}, {"months": 1})


@dataclass(frozen=True)
class RandomPlay:
    ruleset: str
    join: Callable[[Random, str], Fields]
    """A `character` entry for this id."""
    entries: Callable[[Random, str], Sequence[Fields]]
    """Entries that could happen to this character. One of them is picked, so list the usual ones more than once."""

    def check_readable(self) -> None:
        """Refused entries are passed over in play, so a misspelt field would leave its kind untried, unnoticed."""
        dice, who, game = Random(0), CHARACTERS[0], RULESETS[self.ruleset]
        refused: dict[object, str] = {}
        read = set[object]()
        for _ in range(_SAMPLES):
            for entry in (self.join(dice, who), *self.entries(dice, who)):
                try:
                    game.read(entry)
                    read.add(entry.get("kind"))
                except Malformed as error:
                    refused[entry.get("kind")] = f"{entry} was refused: {error}"
        for kind, example in refused.items():
            if kind not in read:
                raise Violation(f"no random {kind!r} entry can be recorded. {example}")

    def entry(self, dice: Random, who: str | None = None) -> Fields:
        who = who or dice.choice(CHARACTERS)
        return dice.choice([self.join(dice, who), *self.entries(dice, who), *_common(dice, who)])

    def entry_or_correction(self, dice: Random, log: Sequence[Fields]) -> Fields:
        if dice.random() < 0.65:
            return self.entry(dice)
        target = dice.randint(dice.choice([1, max(1, len(log) - 8)]), len(log))
        if dice.random() < 0.35:
            return {"kind": "amend", "target": target, "set": self._changes(dice, log[target - 1])}
        if dice.random() < 0.5:
            return {"kind": "void", "target": target}
        return {"kind": "insert", "before": target, "entry": self.entry(dice)}

    def _changes(self, dice: Random, logged: Fields) -> Fields:
        kind = logged.get("entry", logged)["kind"]
        alike = (entry for entry in (self.entry(dice) for _ in range(99)) if entry["kind"] == kind)
        fields = next(alike, Fields()).items()
        changes = {
            field: value for field, value in fields if field not in ("kind", "id", "dice") and dice.random() < 0.7
        }
        return changes or {"note": "Corrected"}


def record_if_allowed(campaign: Campaign, entry: Fields) -> None:
    """A random entry may name someone who is not there, or an id that is taken."""
    with suppress(Malformed, Conflict):
        campaign.record(entry)


def _common(dice: Random, who: str) -> list[Fields]:
    length = dice.choice(_LENGTHS)
    rare: list[Fields] = [
        {"kind": "kill", "character": who},
        {"kind": "note", "text": "A remark", "character": who},
        {"kind": "fight"},
        {"kind": "end-fight"},
        {"kind": "session", "title": "An evening"},
    ]
    return [
        *[{"kind": "advance", **length}] * 4,
        {"kind": "rest", **length},
        *[{"kind": "revive", "character": who}] * 2,
        dice.choice(rare),
        {"kind": "rules", "set": {"month_days": dice.choice([3, 30])}},
    ]

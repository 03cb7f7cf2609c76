"""The seam between summaries, such as the recap, and one ruleset. Every method has a plain default."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.events import Event
from scarbook.domain.story.records import Outcome
from scarbook.projections.wording.phrases import spaced


class Harm(Struct, frozen=True):
    gravity: int
    """From 1 to 40, which turns a fight."""
    text: str
    """What follows the blow, as in `, dealing a Major Wound to the chest`. No numbers: players read it of NPCs too."""
    brief: str
    """The same where the place has been said, as in `, a Major Wound`."""


class Attempt(Struct, frozen=True):
    """At helping someone."""

    what: str
    failed: bool
    odds: str = ""
    """Such as `67 against 42`."""


class Weakness(Struct, frozen=True):
    """What an earlier entry did that let a blow through: `the armour`, `split`."""

    outcome: Outcome
    what: str
    done: str


def has_failed(events: Sequence[Event]) -> bool:
    """Whether these are of an attempt, such as a treatment, that did not succeed."""
    return any(getattr(event, "success", None) is False for event in events)


class Telling:
    grave: ClassVar[Mapping[str, str]] = {
        "dying": "struck {} down",
        "unconscious": "knocked {} out",
        "down": "brought {} down",
    }
    """The conditions that turn a fight, gravest first, each with its deed. The verb must serve after `was` too."""

    def harm(self, events: Sequence[Event]) -> Harm | None:
        """The worst that one hit did, if that is more than a scratch."""
        return None

    def place(self, events: Sequence[Event]) -> str | None:
        """Where a hit landed."""
        return next((spaced(place) for event in events if (place := getattr(event, "location", None))), None)

    def weakness(self, events: Sequence[Event], lasting: Iterable[Outcome]) -> Weakness | None:
        """`lasting` are the victim's earlier outcomes with a lasting event, nearest first."""
        return None

    def attempt(self, entry: Fields, events: Sequence[Event]) -> Attempt:
        what = {"treatment": "first aid", "heal": "healing"}.get(entry["kind"], "quick help")
        return Attempt(what, has_failed(events))

    def hurts(self, character: Any) -> list[str] | None:
        """What is still to heal, such as `right leg 3/4`. With none, their hit points in all are given."""
        return None

    def condensed(self, events: Sequence[Event], seconds: int) -> Sequence[Event]:
        """What a move of the clock of this length did to one character, with its repeats added up."""
        return events

"""What summaries say of hit locations."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations.character import Fighter
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.events import Event
from scarbook.domain.story.records import Outcome
from scarbook.projections.hit_locations.condensing import condensed
from scarbook.projections.wording.phrases import spaced
from scarbook.projections.wording.telling import Attempt, Harm, Telling, Weakness


class LocationsTelling(Telling):
    grave: ClassVar[Mapping[str, str]] = {
        "unconscious": "knocked {} out",
        "insensible": "knocked {} senseless",
        "out-of-fight": "put {} out of the fight",
    }
    condensed = staticmethod(condensed)

    def harm(self, events: Sequence[Event]) -> Harm | None:
        harms = (harm for event in events if (harm := _harm(event, self.place(events) or "body")))
        return max(harms, key=lambda harm: harm.gravity, default=None)

    def weakness(self, events: Sequence[Event], lasting: Iterable[Outcome]) -> Weakness | None:
        struck = {event.location for event in events if isinstance(event, ev.Wounded)}
        for outcome in lasting:
            for event in outcome.events:
                if isinstance(event, ev.Sundered) and event.location in struck:
                    return Weakness(outcome, "the armour", "split")
                if isinstance(event, ev.LocationSet) and event.location in struck and event.armour is not None:
                    return None  # it has been mended or replaced since
        return None

    def attempt(self, entry: Fields, events: Sequence[Event]) -> Attempt:
        for event in events:
            if isinstance(event, ev.Treated):
                odds = f"{event.roll} against {event.skill}" if isinstance(event.roll, int) else ""
                return Attempt("bandage" if event.method == "first-aid" else "healing", not event.success, odds)
        return super().attempt(entry, events)

    def hurts(self, character: Fighter) -> list[str]:
        worst_first = sorted(character.locations.values(), key=lambda at: at.hp / max(at.max_hp, 1))
        return [f"{spaced(at.id)} {at.hp}/{at.max_hp}" for at in worst_first if at.hp < at.max_hp]


def _harm(event: Event, where: str) -> Harm | None:
    match event:
        case ev.Wounded(severity="major"):
            return Harm(40, f"dealing a Major Wound to the {where}", "a Major Wound")
        case ev.Struck() if event.luck:
            return Harm(38, f"and only a Luck Point saved the {where}", "a Major Wound but for a Luck Point")
        case ev.BleedOpened():
            return Harm(35, f"opening a vein in the {where}", "opening a vein")
        case ev.Impaled():
            return Harm(25, f"and the weapon stuck in the {where}", "where the weapon stuck fast")
        case ev.Wounded(severity="serious"):
            return Harm(20, f"dealing a Serious Wound to the {where}", "a Serious Wound")
        case ev.Sundered():
            return Harm(15, f"splitting the armour on the {where}", "splitting the armour")
    return None

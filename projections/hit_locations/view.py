"""Wires the hit-locations views to the seam, and knows what goes into a death."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, ClassVar

from msgspec.structs import replace

from scarbook.domain.clock import LONGEST_MOVE
from scarbook.domain.errors import PastLimit
from scarbook.domain.events import Event
from scarbook.domain.form import Fields
from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations.character import Fighter, LocationRules, Working
from scarbook.domain.hit_locations.d100 import highest_success
from scarbook.domain.hit_locations.ruleset import HitLocations
from scarbook.domain.outcome import Outcome
from scarbook.domain.story import Step
from scarbook.projections.hit_locations.sheet import LocationsGlimpse, LocationsSheet, glimpse, sheet
from scarbook.projections.hit_locations.words import loss, seen, words
from scarbook.projections.phrases import spaced
from scarbook.projections.view import Recovery, Save, View, Way, amend, first_of, just


class LocationsView(View[Fighter]):
    shapes = (LocationsSheet, LocationsGlimpse)
    deaths: ClassVar[dict[str, str]] = {"major-wound": "died of a Major Wound", "blood-loss": "bled to death"}

    treatment = ev.Treated
    sheet = staticmethod(sheet)
    glimpse = staticmethod(glimpse)
    seen = staticmethod(seen)
    words = staticmethod(words)

    def vigour(self, character: Fighter) -> tuple[int, int]:
        locations = character.locations.values()
        return sum(at.hp for at in locations), sum(at.max_hp for at in locations)

    def without_skill(self, treatment: Event) -> Event:
        return replace(treatment, skill=0, roll="hidden")

    def rolled(self, entry: Fields) -> str:
        return f"Rolled {entry['damage']}: {', '.join(map(str, entry['faces']))}." if entry.get("faces") else ""

    def lasting_harm(self, character: Fighter) -> dict[str, int]:
        return {id: at.maimings for id, at in character.locations.items() if at.maimings}

    def highlight(self, event: Event) -> str:
        assert isinstance(event, ev.Maimed)
        return f"was maimed in the {spaced(event.location)} ({loss(event)})"

    def recovery(self, character: Fighter, now: int, rules: LocationRules) -> Recovery:
        if any(timer.what == "blood-loss" for timer in character.timers):
            return Recovery(None, "Will bleed to death without help.")
        if any(at.needs_surgery for at in character.locations.values()):
            return Recovery(None, "Will not recover without surgery.")
        future: Working = Outcome(character, 0, now, rules)
        with suppress(PastLimit):
            future.pass_to(now + LONGEST_MOVE, HitLocations().fall_due)
        hp, max_hp = self.vigour(future.character)
        healed = [event.offset for event in future.events if isinstance(event, ev.Recovered)]
        if hp < max_hp:
            return Recovery(None, "Will not recover in a lifetime.")
        return Recovery(now + healed[-1], "Fully recovered by") if healed else Recovery(now, "Unhurt.")

    def earlier_causes(
        self, before: Fighter, source: Step, earlier: Iterable[Step], marked: Iterable[Step]
    ) -> Iterator[Step]:
        if not (location := before.locations.get(_location(source))):
            return
        if location.maimings:
            yield from (step for step in marked if _has(step, location.id, ev.Maimed))
        # Healing is taken to close the oldest damage first, so the newest wounds are the ones still open.
        unhealed = location.max_hp - location.hp
        for step in earlier if unhealed else ():
            wounds = _has(step, location.id, ev.Wounded)
            ruled = [e for e in _has(step, location.id, ev.LocationSet) if e.hp is not None]
            if wounds or ruled or _failed_care(step, location.id):
                yield step
            unhealed -= sum(wound.before - wound.hp for wound in wounds)
            if unhealed <= 0 or any(event.max_hp is None for event in ruled):
                return

    def later_cause(self, step: Step, source: Step, cause: str) -> bool:
        return _failed_care(step, _location(source))

    def ways(self, step: Step, entry: Any) -> Iterator[Way]:
        number = step.beat.number
        for event in step.events:
            match event:
                case ev.Wounded(severity="major") if not entry.luck:
                    yield just(f"a Luck Point on #{number}", amend(step, luck=True))
                case ev.Struck(parry="none" | "half" as parry):
                    better = ("half", "full")[parry == "half" :]
                    yield first_of([Save(f"a {how} parry on #{number}", [amend(step, parry=how)]) for how in better])
                case ev.EnduranceTested(passed=False):
                    yield just(f"passing Endurance on #{number}", amend(step, endurance_roll="pass"))
                case ev.Treated(success=False, roll="hidden"):
                    yield just(f"the treatment succeeding on #{number}", amend(step, roll="pass"))
                case ev.Treated(success=False):
                    roll = highest_success(event.skill)
                    yield just(f"{roll} or under on #{number}", amend(step, roll=roll))

    def rescue(self, character: Fighter) -> Save | None:
        aid = {"kind": "treatment", "character": character.id, "method": "first-aid", "skill": 0, "roll": "pass"}
        entries = [aid | {"location": timer.subject} for timer in character.timers if timer.what == "blood-loss"]
        return Save("first aid", entries) if entries else None


def _location(source: Step) -> str:
    harms = (ev.Struck, ev.BleedingBegan, ev.Maimed)
    return next((event.location for event in source.events if isinstance(event, harms)), "")


def _has(step: Step, location: str, kind: type[ev.Located]) -> list[Any]:
    return [event for event in step.events if isinstance(event, kind) and event.location == location]


def _failed_care(step: Step, location: str) -> bool:
    return any(not event.success for event in _has(step, location, ev.Treated))

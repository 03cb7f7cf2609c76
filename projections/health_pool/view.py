"""Wires the health-pool views to the seam, and knows what goes into a death."""

from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from scarbook.domain.clock import NIGHT, ceil_div
from scarbook.domain.events import Died
from scarbook.domain.form import Fields
from scarbook.domain.health_pool import events as ev
from scarbook.domain.health_pool.character import Combatant, PoolRules
from scarbook.domain.story import Step
from scarbook.projections.health_pool.sheet import PoolGlimpse, PoolSheet, glimpse, sheet
from scarbook.projections.health_pool.words import seen, words
from scarbook.projections.phrases import plural
from scarbook.projections.view import Recovery, Save, View, Way, amend, just


class PoolView(View[Combatant]):
    shapes = (PoolSheet, PoolGlimpse)
    deaths: ClassVar[dict[str, str]] = {
        "down": "died while Down",
        "aggravated": "died of aggravated damage",
        "fatal-wound": "died of a fatal wound",
    }

    treatment = ev.Treated
    sheet = staticmethod(sheet)
    glimpse = staticmethod(glimpse)
    seen = staticmethod(seen)
    words = staticmethod(words)

    def vigour(self, character: Combatant) -> tuple[int, int]:
        return character.health, character.max_health

    def recovery(self, character: Combatant, now: int, rules: PoolRules) -> Recovery:
        if self.rescue(character):
            return Recovery(None, "Will die without help.")
        if character.aggravated or any(w.state in ("open", "stabilised") for w in character.wounds.values()):
            return Recovery(None, "Will not fully recover without Medicine.")
        count, sides = character.healing_dice
        nights = ceil_div(2 * character.superficial, count * (sides + 1))
        whole = max([now + nights * NIGHT, *(timer.time for timer in character.timers)])
        if nights:
            return Recovery(whole, f"With {plural(nights, 'rest')} of 8 hours at average rolls, fully recovered by")
        return Recovery(whole, "Fully recovered by" if whole > now else "Unhurt.")

    def earlier_causes(
        self, before: Combatant, source: Step, earlier: Iterable[Step], marked: Iterable[Step]
    ) -> Iterator[Step]:
        # Healing is taken to remove the oldest damage first, so the newest hits are the ones still felt.
        by_aggravated = any(isinstance(event, Died) and event.cause == "aggravated" for event in source.events)
        superficial, aggravated = 0 if by_aggravated else before.superficial, before.aggravated
        for step in earlier:
            if superficial <= 0 and aggravated <= 0:
                return
            for event in step.events:
                if isinstance(event, ev.Eased):
                    turned = min(max(0, superficial), event.superficial)
                    superficial, aggravated = superficial - turned, max(0, aggravated) + turned
                elif isinstance(event, ev.Struck | ev.DamageSet):
                    if (event.superficial > 0 and superficial > 0) or (event.aggravated > 0 and aggravated > 0):
                        yield step
                    superficial, aggravated = (
                        superficial - max(0, event.superficial),
                        aggravated - max(0, event.aggravated),
                    )
                elif isinstance(event, ev.Treated) and event.aim == "damage" and not event.success and aggravated > 0:
                    yield step

    def later_cause(self, step: Step, source: Step, cause: str) -> bool:
        if cause == "down":  # a heal that was not enough, or a hit that made it so
            return any(isinstance(event, ev.Healed | ev.Struck) for event in step.events)
        return any(isinstance(e, ev.Treated) and not e.success and e.source == source.beat.number for e in step.events)

    def ways(self, step: Step, entry: Any) -> Iterator[Way]:
        number = step.beat.number
        for event in step.events:
            match event:
                case ev.Struck() if event.aggravated:
                    yield just(f"superficial damage on #{number}", amend(step, flavour="superficial"))
                case ev.Wounded(nth=0) if entry.kind == "hit":
                    dice = zip(entry.damage_dice.sides, entry.faces, strict=True)
                    faces = [face - 1 if face == sides > 1 else face for sides, face in dice]
                    yield just(f"no die showing its maximum on #{number}", amend(step, faces=faces))
                case ev.Treated(success=False):
                    yield just(f"{event.dc} or more on #{number}", amend(step, roll=event.dc))
                case ev.Healed() if entry.kind == "heal" and event.health <= 0:
                    more = 1 - event.health
                    yield just(f"{more} more healing on #{number}", amend(step, hp=entry.hp + more))

    def rescue(self, character: Combatant) -> Save | None:
        aid: dict[str, list[Fields]] = {}
        who = {"character": character.id}
        for timer in character.timers:
            if timer.what == "down":
                aid["a pick-up"] = [{"kind": "pick-up", **who}]
            elif timer.what == "fatal-wound":
                roll = {"aim": "stabilise", "roll": character.wounds[str(timer.subject)].dc, "knowledge": "some"}
                aid.setdefault("stabilising", []).append({"kind": "treatment", **who, **roll, "wound": timer.entry})
        return Save(" and ".join(aid), [entry for entries in aid.values() for entry in entries]) if aid else None

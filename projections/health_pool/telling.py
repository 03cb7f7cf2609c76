"""What summaries say of the health pool."""

from collections.abc import Sequence

from msgspec.structs import replace

from scarbook.domain.health_pool import events as ev
from scarbook.domain.health_pool.character import Combatant
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.events import Event
from scarbook.projections.wording.telling import Attempt, Harm, Telling

_GRAVITY = {"minor": 10, "major": 25, "fatal": 40}


class PoolTelling(Telling):
    def harm(self, events: Sequence[Event]) -> Harm | None:
        wounds = (event.severity for event in events if isinstance(event, ev.Wounded))
        worst = max(wounds, key=lambda severity: _GRAVITY.get(severity, 5), default=None)
        return Harm(_GRAVITY.get(worst, 5), f"dealing a {worst} wound", f"a {worst} wound") if worst else None

    def attempt(self, entry: Fields, events: Sequence[Event]) -> Attempt:
        for event in events:
            if isinstance(event, ev.Treated):
                return Attempt("Medicine", not event.success, f"{event.roll} against DC {event.dc}")
        return super().attempt(entry, events)

    def hurts(self, character: Combatant) -> list[str]:
        health = [f"health {character.health}/{character.max_health}"] * (character.health < character.max_health)
        wounds = (wound for wound in character.wounds.values() if wound.state != "healed")
        return health + [f"a {wound.severity} wound ({wound.state})" for wound in wounds]

    def condensed(self, events: Sequence[Event], seconds: int) -> Sequence[Event]:
        """Night after night of rest, or repeat after repeat of an affliction, is one change of health."""
        kept: list[Event] = []
        last: tuple[int, ev.DamageMoved] | None = None
        for event in events:
            if isinstance(event, ev.DamageMoved):
                total = event
                if last and type(last[1]) is type(event):
                    del kept[last[0]]
                    total = _added(last[1], event)
                last = len(kept), total
                kept.append(total)
            else:
                kept.append(event)
        return kept


def _added(earlier: ev.DamageMoved, later: ev.DamageMoved) -> ev.DamageMoved:
    summed = [field for field in ("superficial", "aggravated", "faces") if hasattr(later, field)]
    return replace(later, **{field: getattr(earlier, field) + getattr(later, field) for field in summed})

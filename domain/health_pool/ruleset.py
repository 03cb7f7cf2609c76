"""Wires the health-pool rules to the seam."""

from typing import assert_never

from scarbook.domain.clock import Timer
from scarbook.domain.events import Died
from scarbook.domain.health_pool import care, hits, rulings
from scarbook.domain.health_pool.character import Combatant, PoolRules, Working
from scarbook.domain.health_pool.entries import (
    Medicine,
    NewCombatant,
    PickUp,
    PoolChange,
    PoolHeal,
    PoolHit,
    PoolRest,
    PoolRuling,
)
from scarbook.domain.health_pool.events import EVENTS
from scarbook.domain.ruleset import Ruleset


class HealthPool(Ruleset[Combatant, PoolRules]):
    name = "health-pool"
    entries = (NewCombatant, PoolHit, Medicine, PoolHeal, PickUp, PoolRest, PoolChange, PoolRuling)
    events = EVENTS
    character = Combatant
    house_rules = PoolRules

    def join(self, outcome: Working, entry: NewCombatant) -> None:
        rulings.join(outcome, entry)

    def play(self, outcome: Working, entry: PoolHit | Medicine | PoolHeal | PickUp | PoolChange | PoolRuling) -> None:
        match entry.kind:
            case "hit":
                hits.hit(outcome, entry)
            case "heal":
                care.heal(outcome, entry)
            case "treatment":
                care.medicine(outcome, entry)
            case "pick-up":
                care.pick_up(outcome, entry)
            case "change":
                rulings.change(outcome, entry)
            case "ruling":
                rulings.rule(outcome, entry)
            case _:
                assert_never(entry)

    def rest(self, outcome: Working, entry: PoolRest, until: int) -> None:
        care.rest(outcome, entry, until, lambda time: outcome.pass_to(time, self.fall_due))

    def revive(self, outcome: Working) -> None:
        care.revive(outcome)

    def fall_due(self, outcome: Working, timer: Timer) -> None:
        if timer.what == "healing":
            hits.move(outcome, outcome.character.wounds[str(timer.subject)], "healed")
        elif timer.what == "scar":
            hits.worsen(outcome, timer)
        else:
            outcome.add(Died(timer.what, timer.entry))

"""Damage, Down and wounds (P2-P4, P7, P9)."""

from scarbook.domain.clock import DAY, ROUND, Duration, Timer
from scarbook.domain.events import Died, Scarred
from scarbook.domain.health_pool import events as ev
from scarbook.domain.health_pool.character import Severity, Working, Wound, WoundState, WoundTerms
from scarbook.domain.health_pool.entries import PoolHit


def hit(outcome: Working, entry: PoolHit) -> None:
    total, faces = entry.total, tuple(entry.faces or ())
    if total <= 0:
        outcome.no_effect("the damage comes to nothing")
        return
    added = entry.damage_dice.added(faces)
    by_dice = any(sides >= 8 for sides, _ in added) and all(face > 1 for _, face in added)
    aggravated = total if entry.flavour == "aggravated" or (by_dice and not entry.flavour) else 0
    health, dice = outcome.character.health - total, str(entry.damage) if faces else None
    outcome.add(
        ev.Struck(total - aggravated, aggravated, health, dice, faces, entry.by, entry.weapon, entry.damage_type)
    )
    severity = outcome.character.band.wound
    for nth in range(sum(face == sides for sides, face in added)):
        wound = wounded(outcome, nth, severity, entry.wound)
        outcome.add(wound)
        if severity == "fatal":
            _scar(outcome, outcome.entry, nth, severity, wound.text)
    settle(outcome)


def wounded(outcome: Working, nth: int, severity: Severity, own: WoundTerms | None) -> ev.Wounded:
    terms: WoundTerms = getattr(outcome.rules.wounds, severity)
    if own:
        terms = terms.model_copy(update={field: getattr(own, field) for field in own.model_fields_set})
    worsens = terms.worsens_after.seconds(outcome.rules) if terms.worsens_after and severity != "minor" else None
    healing = terms.heals_after or Duration(days=0)
    heals = healing.months, healing.model_copy(update={"months": 0}).seconds(outcome.rules)
    return ev.Wounded(nth, severity, terms.dc or 0, heals, worsens, terms.text)


def settle(outcome: Working) -> None:
    """P3 and P4 follow from the numbers, whatever moved them."""
    character = outcome.character
    if character.death:
        return
    if character.aggravated >= character.max_health:
        outcome.add(Died("aggravated", outcome.entry))
    elif (character.health <= 0) != bool(character.timer("down")):
        outcome.add(ev.WentDown(ROUND) if character.health <= 0 else ev.GotUp())


def move(outcome: Working, wound: Wound, state: WoundState) -> None:
    months, seconds = wound.heals_after
    heals_in = months * outcome.rules.month_days * DAY + seconds if state == "healing" else None
    outcome.add(ev.WoundMoved(wound.entry, wound.nth, wound.severity, state, heals_in))


def worsen(outcome: Working, timer: Timer) -> None:
    wound = outcome.character.wounds[str(timer.subject)]
    move(outcome, wound, "open")
    _scar(outcome, wound.entry, wound.nth, wound.severity, wound.text)


def _scar(outcome: Working, source: int, nth: int, severity: Severity, text: str | None) -> None:
    outcome.add(Scarred(source, text or f"Scar of a {severity} wound", None, nth))

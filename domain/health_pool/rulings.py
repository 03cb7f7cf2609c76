"""Stating what a character is: joining, `change` (C8) and `ruling` (C9)."""

from msgspec.structs import replace

from scarbook.domain.health_pool import events as ev
from scarbook.domain.health_pool.care import removing
from scarbook.domain.health_pool.character import Working, WoundTerms, wound_key
from scarbook.domain.health_pool.entries import GivenWound, NewCombatant, PoolChange, PoolRuling, PoolState
from scarbook.domain.health_pool.hits import move, settle, wounded


def join(outcome: Working, entry: NewCombatant) -> None:
    entry.check_health(entry.max_health)
    outcome.add(ev.Joined(entry.id, entry.name or entry.id, entry.npc, entry.max_health, entry.body, entry.stamina))
    _state(outcome, entry)


def change(outcome: Working, entry: PoolChange) -> None:
    outcome.rename(entry.name)
    _change(outcome, entry.max_health, entry.body, entry.stamina)
    settle(outcome)


def rule(outcome: Working, entry: PoolRuling) -> None:
    _change(outcome, entry.max_health, None, None)
    _state(outcome, entry)


def _change(outcome: Working, max_health: int | None, body: int | None, stamina: int | None) -> None:
    was = outcome.character
    if (max_health, body, stamina) != (None, None, None):
        body, stamina = was.body if body is None else body, was.stamina if stamina is None else stamina
        outcome.add(ev.Changed(max_health or was.max_health, body, stamina))


def _state(outcome: Working, entry: PoolState) -> None:
    _set_damage(outcome, entry)
    for nth, given in enumerate(entry.wounds or ()):
        _set_wound(outcome, nth, given)
    outcome.mark(entry)
    settle(outcome)


def _set_damage(outcome: Working, entry: PoolState) -> None:
    was = outcome.character
    superficial = was.superficial if entry.superficial is None else entry.superficial
    aggravated = was.aggravated if entry.aggravated is None else entry.aggravated
    if entry.health is not None:
        # A correction may have lowered the maximum under a ruling that once fitted.
        health = min(entry.health, was.max_health - (entry.aggravated or 0))
        if entry.aggravated is None and health > was.health:
            aggravated += removing(was, health - was.health)[1]
        superficial = was.max_health - aggravated - health
    if (superficial, aggravated) != (was.superficial, was.aggravated):
        health = was.max_health - superficial - aggravated
        outcome.add(ev.DamageSet(superficial - was.superficial, aggravated - was.aggravated, health))


def _set_wound(outcome: Working, nth: int, given: GivenWound) -> None:
    if given.severity and not given.entry:
        terms = WoundTerms(text=given.text)
        outcome.add(replace(wounded(outcome, nth, given.severity, terms), worsens_after=None))
        meant = [outcome.character.wounds[wound_key(outcome.entry, nth)]]
    else:
        wounds = outcome.character.wounds.values()
        meant = [wound for wound in wounds if wound.entry == given.entry and given.severity in (None, wound.severity)]
    if not meant:
        outcome.no_effect(f"no such wound from entry {given.entry}")
    for wound in meant:
        if wound.state != given.state:
            move(outcome, wound, given.state)

"""No death comes unannounced: where a character's bleeding and afflictions lead if nobody helps."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from scarbook.domain.afflictions.state import Afflictable
from scarbook.domain.errors import PastLimit
from scarbook.domain.model.clock import HouseRules, Rank, Timer
from scarbook.domain.model.decision import Decision
from scarbook.domain.ruleset import Ruleset

MOST_EVENTS = 10_000
"""How far ahead a sheet looks."""


def foreseen_death[A: Afflictable, R: HouseRules](
    ruleset: Ruleset[A, R], character: A, dangers: Collection[str]
) -> Timer | None:
    """The death that these kinds of timer will bring, with missing dice at their least, as a timer of its own."""
    if character.death or not any(timer.what in dangers for timer in character.timers):
        return None
    listed = [timer for timer in character.timers if timer.rank == Rank.DEATH]
    death = _first_death(ruleset, character, dangers)
    if death not in listed:
        return death
    # That one is on the sheet already. Leaving out all that are shows what would kill next.
    others = tuple(timer for timer in character.timers if timer not in listed)
    death = _first_death(ruleset, replace(character, timers=others), dangers)
    restarted = death and any((timer.what, timer.subject) == (death.what, death.subject) for timer in listed)
    return None if restarted else death


def _first_death[A: Afflictable, R: HouseRules](
    ruleset: Ruleset[A, R], character: A, dangers: Collection[str]
) -> Timer | None:
    rules = ruleset.house_rules.read(character.afflictions[-1].terms.house_rules if character.afflictions else {})
    future = Decision(replace(character, pending=()), 0, 0, rules)
    with suppress(PastLimit):
        while not future.character.death and len(future.events) < MOST_EVENTS:
            threats = [t.due for t in future.character.timers if t.what in dangers or t.rank == Rank.DEATH]
            if not threats:
                break
            future.pass_to(min(threats), ruleset.fall_due)
    if not (death := future.character.death):
        return None
    its_own = (t for t in future.character.timers if (t.time, t.rank, t.what) == (death.time, Rank.DEATH, death.cause))
    return next(its_own, Timer(death.time, Rank.DEATH, death.cause, None, death.entry))

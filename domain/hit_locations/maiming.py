"""L15: what a Major Wound costs for good."""

from collections.abc import Sequence

from scarbook.domain.clock import DAY, Timer, ceil_div
from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations.character import Working
from scarbook.domain.hit_locations.entries import Hit


def after_major_wound(outcome: Working, hit: Hit, id: str) -> None:
    if hit.dismembers:
        stop_clock(outcome, id)
        maim(outcome, id, outcome.entry, hit.maim_roll, dismembers=True)
    elif not outcome.character.timer("maiming", id):
        outcome.add(ev.MaimingClockBegan(id, outcome.rules.maim_days * DAY, outcome.entry, hit.maim_roll))


def at_surgery(outcome: Working, id: str, skill: int) -> None:
    clock, wounded_at = outcome.character.timer("maiming", id), outcome.character.locations[id].wounded_at
    if clock and wounded_at is not None and outcome.now - wounded_at > ceil_div(skill, 20) * DAY:
        run_out(outcome, clock)
    stop_clock(outcome, id)


def run_out(outcome: Working, clock: Timer) -> None:
    location = outcome.character.locations[str(clock.subject)]
    stop_clock(outcome, location.id)
    maim(outcome, location.id, clock.entry, location.maim_roll)


def stop_clock(outcome: Working, id: str) -> None:
    if outcome.character.timer("maiming", id):
        outcome.add(ev.MaimingClockStopped(id))


def maim(
    outcome: Working,
    id: str,
    source: int,
    roll: int | None,
    *,
    dismembers: bool = False,
    misses: Sequence[int] | None = None,
) -> None:
    roll = outcome.rolled(roll, source, "maim_roll", 3, "how badly the Major Wound maims")
    location = outcome.character.locations[id]
    max_hp = max(1, location.max_hp - ceil_div(location.max_hp * roll, 3))
    if misses is None:
        low, high = location.range
        lost = (high - low + 1) * roll // 3 if dismembers and not location.vital else 0
        misses = range(high - lost + 1, high + 1)
    all_misses = tuple(sorted({*location.misses, *misses}))
    crippled = roll == 3 and not location.vital
    hp = min(location.hp, max_hp)
    outcome.add(ev.Maimed(id, source, location.kind, roll, max_hp, hp, all_misses, dismembers, crippled))

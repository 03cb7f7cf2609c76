"""A hit and its consequences (L2-L4, L7-L10, L17)."""

from typing import get_args

from scarbook.domain.clock import MINUTE, ROUND, ceil_div
from scarbook.domain.events import Died, Scarred
from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations import maiming
from scarbook.domain.hit_locations.character import Location, Working, severity_of
from scarbook.domain.hit_locations.d100 import endures
from scarbook.domain.hit_locations.entries import Hit, Parry, Size
from scarbook.domain.hit_locations.healing import restart_period

_SIZES = get_args(Size)


def hit(outcome: Working, entry: Hit) -> None:
    location = _landed_on(outcome, entry)
    if entry.location_roll in location.misses:
        outcome.no_effect(f"a {entry.location_roll} misses: that part is gone")
        return
    damage, parry = max(0, entry.total), _parry(entry)
    arriving = max(0, damage + entry.magic)
    through = {"none": arriving, "half": ceil_div(arriving, 2), "full": 0}[parry]
    armour = location.armour if entry.armour is None else entry.armour
    harm = max(0, through - armour)
    dealt = min(harm, max(0, location.hp + location.max_hp - 1)) if entry.luck else harm
    id, roll = location.id, entry.location_roll
    outcome.add(ev.Struck(id, damage, dealt, roll, entry.magic, parry, armour, harm - dealt, entry.by, entry.weapon))
    if parry != "none":
        outcome.add(ev.Parried(id, parry, arriving - through))
    if dealt:
        _wound(outcome, entry, location, dealt)


def _landed_on(outcome: Working, entry: Hit) -> Location:
    locations = outcome.character.locations
    if entry.location:
        return locations[entry.location]
    return next(at for at in locations.values() if at.range[0] <= (entry.location_roll or 0) <= at.range[1])


def _parry(entry: Hit) -> Parry:
    if not entry.attack_size:
        return entry.parry or "none"
    smaller_by = _SIZES.index(entry.attack_size) - _SIZES.index(entry.parry_size)
    return "full" if smaller_by <= 0 else "half" if smaller_by == 1 else "none"


def _wound(outcome: Working, entry: Hit, location: Location, dealt: int) -> None:
    hp = location.hp - dealt
    severity = severity_of(hp, location.max_hp)
    outcome.add(ev.Wounded(location.id, location.hp, hp, severity))
    survives = True
    if severity != "minor":
        outcome.add(Scarred(outcome.entry, entry.scar or f"Scar of a {severity.title()} Wound", location.id))
        if severity == "serious":
            _serious(outcome, entry, location, dealt)
        else:
            survives = _major(outcome, entry, location)
    restart_period(outcome, location.id)
    if not survives:
        outcome.add(Died("major-wound", outcome.entry))


def _serious(outcome: Working, entry: Hit, location: Location, dealt: int) -> None:
    turns = outcome.rolled(entry.stun_roll, outcome.entry, "stun_roll", 3, "turns of stun from the Serious Wound")
    if not outcome.character.stun or outcome.character.stun.left <= turns:
        outcome.add(ev.Stunned(turns))
    if endures(outcome, entry, "Serious"):
        return
    outcome.add(ev.Disabled(location.id, drops=location.kind == "arm", out_of_fight=location.vital))
    if location.vital:
        waking, lasts = outcome.character.timer("waking"), dealt * MINUTE
        if not outcome.character.unconscious or (waking and waking.time < outcome.now + lasts):
            outcome.add(ev.KnockedOut(lasts))


def _major(outcome: Working, entry: Hit, location: Location) -> bool:
    """Whether they survive the blow itself. A killing hit still maims (C7)."""
    outcome.add(ev.Disabled(location.id, needs_surgery=True))
    maiming.after_major_wound(outcome, entry, location.id)
    by_location = outcome.rules.major_wounds == "by-location"
    endured = endures(outcome, entry, "Major")
    if not endured and (location.vital or not by_location):
        return False
    if by_location and (location.vital or not endured):
        outcome.add(ev.KnockedOut(location=location.id))
    bleed(outcome, location)
    return True


def bleed(outcome: Working, location: Location) -> None:
    if not outcome.character.timer("blood-loss", location.id):
        slowly = outcome.rules.major_wounds == "by-location" and not location.vital
        outcome.add(
            ev.BleedingBegan(location.id, outcome.character.healing_rate * (5 * MINUTE if slowly else 2 * ROUND))
        )


def ease_stun(outcome: Working, *, by_turn: bool) -> None:
    stun = outcome.character.stun
    if not stun:
        outcome.no_effect("not stunned")
    elif left := min(stun.left, stun.roll - 1 - (stun.turns if by_turn else stun.rounds)):
        outcome.add(ev.StunEased(by_turn, left))
    else:
        outcome.add(ev.StunEnded())

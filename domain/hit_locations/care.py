"""Treatment (L12), healing by other means (L13) and revival (L16)."""

from scarbook.domain.clock import DAY
from scarbook.domain.events import Revived
from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations import maiming
from scarbook.domain.hit_locations.character import Fighter, Location, Working, severity_of
from scarbook.domain.hit_locations.d100 import succeeds
from scarbook.domain.hit_locations.entries import Heal, Treatment
from scarbook.domain.hit_locations.healing import follow_through, restart_period


def treat(outcome: Working, entry: Treatment) -> None:
    was, roll = outcome.character.locations[entry.location], entry.roll or "fail"
    if not _needs_care(outcome.character, was):
        outcome.no_effect(f"nothing is wrong with the {was.id.replace('-', ' ')}")
        return
    success = succeeds(roll, entry.skill)
    outcome.add(ev.Treated(was.id, entry.method, entry.skill, roll, success, entry.by))
    if not success:
        return
    if entry.method == "healing" and was.needs_surgery:
        outcome.add(ev.SurgeryDone(was.id, operated=True))
        maiming.at_surgery(outcome, was.id, entry.skill)
    _mend(outcome, was, 0 if entry.method == "first-aid" and was.severity == "major" else entry.restores)


def heal(outcome: Working, entry: Heal) -> None:
    was = outcome.character.locations[entry.location]
    if _needs_care(outcome.character, was):
        _mend(outcome, was, entry.hp, entry.by)
    else:
        outcome.no_effect(f"nothing is wrong with the {was.id.replace('-', ' ')}")


def _needs_care(character: Fighter, at: Location) -> bool:
    hurt = at.hp < at.max_hp or at.needs_surgery or at.knocks_out
    return hurt or (at.vital and character.unconscious) or bool(character.timer("blood-loss", at.id))


def _mend(outcome: Working, was: Location, points: int, by: str | None = None) -> None:
    location = outcome.character.locations[was.id]  # late surgery may just have maimed it
    hp = min(location.max_hp, location.hp + points)
    if hp != location.hp:
        outcome.add(ev.Healed(location.id, location.hp, hp, severity_of(hp, location.max_hp), by))
    stop_bleeding(outcome, location.id)
    rouse(outcome, [location.id], from_blow=location.vital)
    follow_through(outcome, was)


def stop_bleeding(outcome: Working, id: str) -> None:
    if outcome.character.timer("blood-loss", id):
        outcome.add(ev.BleedingStopped(id))


def rouse(outcome: Working, locations: list[str], *, from_blow: bool) -> None:
    """End L17's unconsciousness from these locations, and L8's if `from_blow`."""
    character = outcome.character
    causes: list[str | None] = [id for id, at in character.locations.items() if at.knocks_out]
    causes += [None] * character.unconscious
    ending = [cause for cause in causes if cause in locations or (cause is None and from_blow)]
    for ended, cause in enumerate(ending, 1):
        outcome.add(ev.Roused(ended == len(causes), cause))


def revive(outcome: Working) -> None:
    was = outcome.character
    outcome.add(Revived())
    if was.stun:
        outcome.add(ev.StunEnded())
    rouse(outcome, list(was.locations), from_blow=True)
    for source in was.efforts:
        outcome.add(ev.ExertionEnded(source))
    for id, location in was.locations.items():
        restart_period(outcome, id)
        if clock := was.timer("maiming", id):
            outcome.add(ev.MaimingClockBegan(id, outcome.rules.maim_days * DAY, clock.entry, location.maim_roll))

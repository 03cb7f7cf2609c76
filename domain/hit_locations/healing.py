"""Natural healing and exertion (L14), and what follows whenever a location gets better."""

from scarbook.domain.clock import DAY, WEEK
from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations import maiming
from scarbook.domain.hit_locations.character import Location, Working, severity_of
from scarbook.domain.hit_locations.entries import Exertion


def restart_period(outcome: Working, id: str) -> None:
    location = outcome.character.locations[id]
    severity = location.severity
    if severity != "none" and not location.needs_surgery:
        lasts = DAY if severity == "minor" else WEEK if severity == "serious" else outcome.rules.month_days * DAY
        outcome.add(ev.PeriodSet(id, lasts))
    elif outcome.character.timer("healing", id):
        outcome.add(ev.PeriodSet(id))


def follow_through(outcome: Working, was: Location, *, period_over: bool = False, keeps_surgery: bool = False) -> None:
    """What a location's new numbers bring with them (L8, L9, L13, L14)."""
    now = outcome.character.locations[was.id]
    if now.disabled and now.hp > 0:
        outcome.add(ev.UseRegained(now.id))
    if now.out_of_fight and now.hp > was.hp:
        outcome.add(ev.BackInFight(now.id))
    if now.needs_surgery and not keeps_surgery and was.severity == "major" and now.severity != "major":
        outcome.add(ev.SurgeryDone(now.id, operated=False))
        maiming.stop_clock(outcome, now.id)
    if period_over or now.severity != was.severity or now.needs_surgery != was.needs_surgery:
        restart_period(outcome, now.id)


def end_period(outcome: Working, id: str) -> None:
    location, lost = outcome.character.locations[id], 0
    if strain := location.strain:
        lost = outcome.rolled(strain.roll, strain.entry, "rolls", 3, "healing lost to exertion", strain.day)
    hp = min(location.max_hp, location.hp + max(0, outcome.character.healing_rate - lost))
    outcome.add(ev.Recovered(id, location.hp, hp, severity_of(hp, location.max_hp), lost))
    follow_through(outcome, location, period_over=True)


def begin_exertion(outcome: Working, entry: Exertion) -> None:
    outcome.add(ev.ExertionBegan(entry.days, tuple((entry.rolls or [])[: entry.days])))
    exert(outcome, outcome.entry)


def exert(outcome: Working, source: int) -> None:
    character = outcome.character
    effort = character.efforts[source]
    marks = tuple(id for id, at in character.locations.items() if not at.strain and character.timer("healing", id))
    roll = effort.rolls[effort.done] if marks and effort.done < len(effort.rolls) else None
    outcome.add(ev.Exerted(source, effort.done, marks, roll))
    if effort.done + 1 == effort.days:
        outcome.add(ev.ExertionEnded(source))

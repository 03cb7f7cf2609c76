"""Wires the hit-locations rules to the seam."""

from typing import assert_never

from scarbook.domain.clock import Timer
from scarbook.domain.entries import Entry
from scarbook.domain.events import Died
from scarbook.domain.hit_locations import care, healing, hits, maiming, rulings
from scarbook.domain.hit_locations.character import Fighter, LocationRules, Working
from scarbook.domain.hit_locations.entries import Exertion, Heal, Hit, Maim, Treatment, Turn
from scarbook.domain.hit_locations.events import EVENTS
from scarbook.domain.hit_locations.state_entries import Change, NewFighter, Ruling
from scarbook.domain.ruleset import Ruleset


class HitLocations(Ruleset[Fighter, LocationRules]):
    name = "hit-locations"
    entries = (NewFighter, Hit, Treatment, Heal, Turn, Exertion, Maim, Change, Ruling)
    events = EVENTS
    character = Fighter
    house_rules = LocationRules

    def join(self, outcome: Working, entry: NewFighter) -> None:
        rulings.join(outcome, entry)

    def check(self, character: Fighter, entry: Entry) -> None:
        if id := vars(entry).get("location"):
            location = rulings.location_of(character, id)
            if type(entry) is Maim:
                rulings.checked_misses(location, entry.misses or [])

    def play(self, outcome: Working, entry: Hit | Treatment | Heal | Turn | Exertion | Maim | Change | Ruling) -> None:
        match entry.kind:
            case "hit":
                hits.hit(outcome, entry)
            case "heal":
                care.heal(outcome, entry)
            case "treatment":
                care.treat(outcome, entry)
            case "turn":
                hits.ease_stun(outcome, by_turn=True)
            case "exertion":
                healing.begin_exertion(outcome, entry)
            case "maim":
                was = outcome.character.locations[entry.location]
                maiming.maim(
                    outcome, was.id, outcome.entry, entry.roll, dismembers=entry.dismembers, misses=entry.misses
                )
                healing.follow_through(outcome, was)
            case "change":
                rulings.change(outcome, entry)
            case "ruling":
                rulings.rule(outcome, entry)
            case _:
                assert_never(entry)

    def revive(self, outcome: Working) -> None:
        care.revive(outcome)

    def fall_due(self, outcome: Working, timer: Timer) -> None:
        match timer:
            case Timer(what="healing", subject=str(location)):
                healing.end_period(outcome, location)
            case Timer(what="stun"):
                hits.ease_stun(outcome, by_turn=False)
            case Timer(what="waking"):
                care.rouse(outcome, [], from_blow=True)
            case Timer(what="exertion", subject=int(source)):
                healing.exert(outcome, source)
            case Timer(what="maiming"):
                maiming.run_out(outcome, timer)
            case _:
                outcome.add(Died(timer.what, timer.entry))

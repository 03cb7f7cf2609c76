"""Getting better: heal and pick-up (P4), rest (P6), Medicine (P8, P10) and revival (P11)."""

from collections.abc import Callable, Sequence
from typing import get_args

from scarbook.domain.clock import NIGHT
from scarbook.domain.events import Revived, RollWanted
from scarbook.domain.health_pool import events as ev
from scarbook.domain.health_pool.character import Combatant, Severity, Working, Wound
from scarbook.domain.health_pool.entries import Knowledge, Medicine, PickUp, PoolHeal, PoolRest
from scarbook.domain.health_pool.hits import move, settle

# P9: the knowledge each aim takes.
KNOWLEDGE_NEEDED: dict[str, dict[Severity, Knowledge]] = {
    "stabilise": {"major": "none", "fatal": "some"},
    "treat": {"minor": "none", "major": "some", "fatal": "deep"},
}
_CAN_IMPROVE = {"stabilise": ("open",), "treat": ("open", "stabilised")}


def removing(character: Combatant, points: int) -> tuple[int, int, int]:
    """The change in superficial and aggravated damage, superficial first, and the health that leaves."""
    superficial = min(points, character.superficial)
    aggravated = min(points - superficial, character.aggravated)
    return -superficial, -aggravated, character.health + superficial + aggravated


def heal(outcome: Working, entry: PoolHeal) -> None:
    if outcome.character.health == outcome.character.max_health:
        outcome.no_effect("not hurt")
    elif entry.hp:
        outcome.add(ev.Healed(*removing(outcome.character, entry.hp), entry.by))
        settle(outcome)


def pick_up(outcome: Working, entry: PickUp) -> None:
    if outcome.character.health > 0:
        outcome.no_effect("not Down")
    else:
        outcome.add(ev.PickedUp(*removing(outcome.character, 1 - outcome.character.health), entry.by))
        settle(outcome)


def rest(outcome: Working, entry: PoolRest, until: int, pass_to: Callable[[int], None]) -> None:
    faces = (entry.faces or {}).get(outcome.character.id, [])
    for night, dawn in enumerate(range(outcome.began + NIGHT, until + 1, NIGHT)):
        pass_to(dawn)
        character = outcome.character
        if not character.wants_rest:
            return
        shown = _healing_dice(outcome, faces, night, "healing dice for the rest") if character.superficial else ()
        outcome.add(ev.Recovered(*removing(character, min(sum(shown), character.superficial)), shown))
        settle(outcome)


def _healing_dice(outcome: Working, faces: Sequence[int], nth: int, why: str) -> tuple[int, ...]:
    count, sides = outcome.character.healing_dice
    slots = range(nth * count, (nth + 1) * count)
    # A correction may have shrunk the die under a face that once fitted.
    missing = tuple(slot for slot in slots if slot >= len(faces) or faces[slot] > sides)
    if missing:
        outcome.add(RollWanted(outcome.entry, "faces", sides, why, missing))
    return tuple(1 if slot in missing else faces[slot] for slot in slots)


def medicine(outcome: Working, entry: Medicine) -> None:
    character, roll = outcome.character, entry.roll or 0
    if entry.aim != "damage":
        if wound := _worst_wound(character, entry):
            outcome.add(ev.Treated(entry.aim, roll, wound.dc, roll >= wound.dc, wound.entry, entry.by))
            if roll >= wound.dc:
                move(outcome, wound, "stabilised" if entry.aim == "stabilise" else "healing")
        else:
            outcome.no_effect(f"no wound to {entry.aim} with knowledge: {entry.knowledge}")
    elif not character.aggravated:
        outcome.no_effect("no aggravated damage")
    elif character.medicine_used:
        outcome.no_effect("Medicine has already worked since the last full rest")
    else:
        dc = character.band.dc
        outcome.add(ev.Treated(entry.aim, roll, dc, roll >= dc, None, entry.by))
        if roll >= dc:
            shown = _healing_dice(outcome, entry.faces or [], 0, "healing dice for the Medicine")
            eased = min(sum(shown), character.aggravated)
            outcome.add(ev.Eased(eased, -eased, character.health, shown))


def _worst_wound(character: Combatant, entry: Medicine) -> Wound | None:
    known = get_args(Knowledge)[: get_args(Knowledge).index(entry.knowledge) + 1]
    allowed = [severity for severity, needs in KNOWLEDGE_NEEDED[entry.aim].items() if needs in known]
    states = _CAN_IMPROVE[entry.aim]
    wounds = [w for w in character.wounds.values() if w.state in states and w.severity in allowed]
    named = (wound for wound in wounds if entry.wound in (None, wound.entry))
    return max(named, key=lambda wound: allowed.index(wound.severity), default=None)


def revive(outcome: Working) -> None:
    outcome.add(Revived())
    if outcome.character.health < 1:
        outcome.add(ev.Healed(*removing(outcome.character, 1 - outcome.character.health)))
    for wound in outcome.character.wounds.values():
        if wound.state == "healing":
            move(outcome, wound, "healing")
        elif wound.state == "open" and wound.severity != "minor":
            move(outcome, wound, "stabilised")

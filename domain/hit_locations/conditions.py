"""What follows from a character's state: conditions (L8, L9, L11), armour (K4), fatigue (F1) and grade (F3)."""

from typing import get_args

from msgspec import Struct

from scarbook.domain.afflictions.state import Grade
from scarbook.domain.hit_locations.character import Fighter, Impalement
from scarbook.domain.hit_locations.kit import SIZES
from scarbook.domain.inputs.names import folded
from scarbook.domain.model.clock import HOUR, MINUTE, ceil_div

GRADES: tuple[Grade, ...] = get_args(Grade)
_SHARE_OF_SKILL = {"standard": (1, 1), "hard": (2, 3), "formidable": (1, 2), "herculean": (1, 5), "hopeless": (0, 1)}
_WHILE_RUNNING = {"blood-loss": "bleeding", "bleed": "bleeding", "prone": "prone"}
_NOT_FOR_THE_UNDEAD = frozenset({"stunned", "bleeding", "fatigued", "unconscious", "incapacitated"})


class FatigueLevel(Struct, frozen=True):
    name: str
    grade: Grade
    recovery: int
    action_points: int | None
    """None, here and for Initiative, where they can do nothing at all."""
    initiative: int | None
    movement: str


FATIGUE = (
    FatigueLevel("fresh", "standard", 0, 0, 0, "full"),
    FatigueLevel("winded", "hard", 15 * MINUTE, 0, 0, "full"),
    FatigueLevel("tired", "hard", 3 * HOUR, 0, 0, "-1 metre"),
    FatigueLevel("wearied", "formidable", 6 * HOUR, 0, -2, "-2 metres"),
    FatigueLevel("exhausted", "formidable", 12 * HOUR, -1, -4, "halved"),
    FatigueLevel("debilitated", "herculean", 18 * HOUR, -2, -6, "halved"),
    FatigueLevel("incapacitated", "herculean", 24 * HOUR, -3, -8, "immobile"),
    FatigueLevel("semi-conscious", "hopeless", 36 * HOUR, None, None, "immobile"),
    FatigueLevel("comatose", "hopeless", 48 * HOUR, None, None, "immobile"),
    FatigueLevel("dead", "hopeless", 0, None, None, "immobile"),
)
INCAPACITATED, COMATOSE, DEAD = 6, 8, 9


def fatigue_level(character: Fighter) -> int:
    return min(DEAD, sum(character.fatigue.values())) if character.fatigue else 0


def _impalement_steps(character: Fighter, impalement: Impalement) -> int:
    """E6: how many grades harder than standard. Past herculean it incapacitates."""
    return max(0, SIZES.index(impalement.size) + 3 - ceil_div(character.siz or 20, 10))


def grade(character: Fighter) -> Grade:
    if not (character.fatigue or character.impaled or character.afflictions):
        return "standard"
    grades = [FATIGUE[fatigue_level(character)].grade]
    grades += [GRADES[min(3, _impalement_steps(character, each))] for each in character.impaled]
    grades += [stage.grade for stage in character.stages_begun]
    return max(grades, key=GRADES.index)


def graded_endurance(character: Fighter) -> int:
    """F3."""
    times, over = _SHARE_OF_SKILL[grade(character)]
    return ceil_div(character.endurance * times, over)


def worn_armour(character: Fighter, location: str) -> int:
    armour = character.locations[location].armour
    for affliction in character.afflictions:
        armour += affliction.armour(location)
    return armour


def is_bleeding(character: Fighter, location: str) -> bool:
    return bool(character.timer("blood-loss", location) or character.timer("bleed", location))


def is_unconscious(character: Fighter) -> bool:
    return "unconscious" in _by_rule(character)


def is_incapacitated(character: Fighter) -> bool:
    return "incapacitated" in _by_rule(character)


def conditions(character: Fighter) -> list[str]:
    """In alphabetical order."""
    if not character.afflictions:
        return sorted(_by_rule(character))
    shown = _afflicted_with(character) | {condition: condition for condition in _by_rule(character)}
    return [shown[plain] for plain in sorted(shown)]


def _afflicted_with(character: Fighter) -> dict[str, str]:
    """An affliction's conditions as they were given, by their plain spelling."""
    given = {folded(word): word for stage in character.stages_begun for word in stage.conditions}
    return {plain: word for plain, word in given.items() if not (character.undead and plain in _NOT_FOR_THE_UNDEAD)}


def _by_rule(character: Fighter) -> set[str]:
    """The conditions that the rules give a meaning to."""
    found = _of_locations(character)
    if character.afflictions:
        found.update(_afflicted_with(character).keys() & {"unconscious", "incapacitated"})
    for timer in character.timers:
        if timer.what in _WHILE_RUNNING:
            found.add(_WHILE_RUNNING[timer.what])
    level = fatigue_level(character)
    if character.stun:
        found.add("stunned")
    if character.unconscious or level >= COMATOSE:
        found.add("unconscious")
    if level >= INCAPACITATED:
        found.add("incapacitated")
    for impalement in character.impaled:
        if _impalement_steps(character, impalement) > 3:
            found.add("incapacitated")
    if character.undead:
        found.discard("incapacitated")
    if "unconscious" in found or "incapacitated" in found:
        found.add("prone")
    return found


def _of_locations(character: Fighter) -> set[str]:
    found = set()
    for at in character.locations.values():
        if at.knocks_out:
            found.add("unconscious")
        if at.out_of_fight:
            found.add("out-of-fight")
        if at.needs_surgery or (at.hp <= -at.max_hp and at.vital):
            found.add("incapacitated")
        if at.hp <= 0 and at.kind == "leg" and at.useless:
            found.add("prone")
        if at.stun and at.vital:
            found.add("insensible" if at.kind == "head" else "stunned")
    return found

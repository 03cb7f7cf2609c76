"""A creature's weapons, damage modifier and abilities, as the fields of a `character` entry."""

import re
from collections.abc import Iterable
from itertools import islice

from scarbook.domain import limits
from scarbook.domain.errors import quoted
from scarbook.domain.hit_locations.kit import SIZES
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import id_from
from scarbook.domain.model.dice import parse_dice
from scarbook.store.files.creatures.creature import Creature, Weapon
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.words import UNDEAD, plain, size_of

_NOTHING = re.compile(r"[\s+\u2013\u2014-]*(?:0|none|nil|n/?a)?\s*", re.IGNORECASE)
_NO_MODIFIER = re.compile(r"\b(?:sling|crossbow|arbalest|blowgun|gun|pistol|rifle|musket|breath|flame|spit)\b")
_BETWEEN_ABILITIES = re.compile(r"<[^<>]*>|[,;:.*\t\n]")
_UNDEAD = re.compile(rf"(?:^|\b(?:abilities|traits) )(?:{UNDEAD})(?:$| ?\(| \d)")
_IMMUNITY = re.compile(r"(?:(?:abilities|traits) )?(?:immun(?:e|ity) to (\w+)|(\w+) immunity)")
_IMMUNITIES = re.compile(r"\bimmunity \(([\w ,]{1,100})\)")


def distinct_ids(names: Iterable[str], otherwise: str) -> list[str]:
    """`arm`, `arm-2`."""
    ids: dict[str, int] = {}
    for name in names:
        id = base = id_from(name, otherwise)
        while id in ids:
            ids[base] += 1
            id = f"{base}-{ids[base]}"
        ids[id] = 1
    return list(ids)


def takes_modifier(weapon: str) -> bool:
    """For a file that does not say."""
    return not _NO_MODIFIER.search(plain(weapon))


def skill_with(weapon: str, styles: dict[str, int]) -> int | None:
    """The best combat style that names the weapon, or the creature's only one."""
    words = [word.removesuffix("s") for word in re.findall(r"\w{3,}", plain(weapon.partition("(")[0]))]
    listed = islice(styles.items(), limits.LIST)
    naming = [skill for style, skill in listed if words and words[-1] in plain(style[:500])]
    return max(naming or (styles.values() if len(styles) == 1 else ()), default=None)


def kit(creature: Creature, ask: Asker, remarks: list[str]) -> Fields:
    # A weapon is listed again under each combat style that has it.
    weapons: dict[tuple[str, str | None], Weapon] = {}
    for weapon in creature.weapons:
        first = weapons.setdefault((plain(weapon.name).rstrip(" ."), weapon.damage), weapon)
        first.skill = max(first.skill or 0, weapon.skill or 0)
    ids = distinct_ids((weapon.name for weapon in weapons.values()), "weapon")
    modifier = _dice(creature.damage_modifier, "the damage modifier", remarks)
    carried = [
        _weapon(id, weapon, _size(weapon.size, ask, english=creature.english_sizes), remarks)
        for id, weapon in zip(ids, weapons.values(), strict=True)
    ]
    return {
        "weapons": carried or None,
        "damage_modifier": modifier and (modifier if modifier.startswith("-") else f"+{modifier}"),
        "luck_points": creature.luck_points or None,
        "defences": {id_from(source, "other"): "immune" for source in _immunities(creature)} or None,
    }


def undead(creature: Creature, body: list[Fields], ask: Asker) -> str | None:
    """The location that holds it together. The rules leave that to the GM, between the head and the chest."""
    if not re.search(UNDEAD, plain(creature.abilities)):
        return None
    vital = [at["id"] for kind in ("head", "torso") for at in body if at["kind"] == kind] or [body[0]["id"]]
    if any(_UNDEAD.search(item) for item in _abilities(creature)):
        answer = ask.choice("undead", "It is undead. Which location holds it together?", [*vital, "none"], vital[0])
    else:
        text = "Its notes mention the undead. If it is one, which location holds it together?"
        answer = ask.choice("undead", text, ["none", *vital], "none")
    return None if answer == "none" else answer


def _abilities(creature: Creature) -> list[str]:
    return [plain(item) for item in _BETWEEN_ABILITIES.split(creature.abilities)]


def _immunities(creature: Creature) -> list[str]:
    lists = _IMMUNITIES.findall(plain(creature.abilities))
    listed = [source.strip() for sources in lists for source in re.split(r",|\band\b", sources) if source.strip()]
    return listed + [match[1] or match[2] for item in _abilities(creature) if (match := _IMMUNITY.fullmatch(item))]


def _size(text: str | None, ask: Asker, *, english: bool) -> str | None:
    if text is None or _NOTHING.fullmatch(text):
        return None
    if size := size_of(text) if english or plain(text) == "m" else None:
        return size
    question = f"What size of weapon is {quoted(text)}? One with no size is medium."
    return ask.choice_for_all(f"{id_from(text, 'unknown')}.size", question, SIZES, "medium")


def _weapon(id: str, weapon: Weapon, size: str | None, remarks: list[str]) -> Fields:
    return {
        "id": id,
        "damage": _dice(weapon.damage, f"the damage of {id}", remarks),
        "size": size,
        "impale_size": size_of(weapon.impale_size),
        "skill": weapon.skill if weapon.skill and weapon.skill > 0 else None,
        "modifier": None if weapon.modifier else False,
    }


def _dice(text: str | None, what: str, remarks: list[str]) -> str | None:
    if text is None or _NOTHING.fullmatch(text):
        return None
    try:
        return parse_dice(text).written
    except ValueError:
        remarks.append(f"{what}, {quoted(text)}, is not dice, and is left out.")
        return None

"""The weapons of a stat block."""

import re

from scarbook.store.files.creatures.creature import Weapon
from scarbook.store.files.creatures.kit import skill_with, takes_modifier
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.text.figures import DICE
from scarbook.store.files.creatures.text.lines import CHARACTERISTIC
from scarbook.store.files.creatures.words import SIZE_WORDS, plain

_SIZE, _REACH = "|".join(SIZE_WORDS), "vl|[tsml]|touch|short|medium|long|very long|-"
_NAME = r"(?P<name>(?:[12]h )?[^\W\d_][^\t:;,%]{1,40}?)"
_SIZE_AND_REACH = rf"(?:size:? )?(?P<size>{_SIZE}|-)(?:[\s,/]+(?:reach:? )?(?:{_REACH}))?"
_DAMAGE = rf"(?P<damage>{DICE})(?P<plus_modifier> ?\+ ?(?:dm|db|damage mod\w*)\b)?(?![\w])"
_ROWS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_NAME}[\s:,(]+{_SIZE_AND_REACH}[\s,)]+(?:damage:? )?{_DAMAGE}",
        rf"{_NAME}[\s:,(]+(?:damage:? )?{_DAMAGE}[\s,(]+(?:size:? )?(?P<size>{_SIZE})(?![\w'])",
        rf"{_NAME}\t(?P<size>[^\t\d]{{1,12}})\t(?:[^\t\d]{{1,12}}\t)?{_DAMAGE}",
    )
]
_STYLE_LABEL = re.compile(r"^combat (?:style|skill)s?\b(?: ?(?:&|and) weapons)?[\s:]*", re.IGNORECASE)
_STYLE = re.compile(r"(?P<name>[^%;]+?)[\s,:]*(?P<skill>\d{1,3}) ?%")
_STYLE_AFTER_ITS_SKILL = re.compile(r"(?P<skill>\d{1,3}) ?%(?P<name>[^%;]*)")
_NOT_A_WEAPON = re.compile(rf"\b(?:{CHARACTERISTIC}|damage|modifier|skills?)\b", re.IGNORECASE)
_OF_THE_BODY = re.compile(
    r"\b(?:bite|claw|sting|tail|gore|hoo[fv]|horn|tusk|beak|talon|tentacle|mandible|pincer|trample|breath|wing|"
    r"teeth|constrict|kick|butt|slam|fang|paw|stomp|crush|ram)(?:e?s)?\b"
)


def rows(line: str) -> list[Weapon]:
    """`modifier` is set where the row says to add it."""
    for pattern in _ROWS:
        if (match := pattern.match(line)) and not _NOT_A_WEAPON.search(match["name"]):
            damage = match["damage"].replace(" ", "").lower()
            return [Weapon(match["name"], damage, match["size"], modifier=bool(match["plus_modifier"]))]
    return []


def all_of_the_body(weapons: list[Weapon]) -> bool:
    return bool(weapons) and all(_OF_THE_BODY.search(plain(weapon.name)) for weapon in weapons)


def set_skills(weapons: list[Weapon], lines: list[str]) -> None:
    styles: dict[str, int] = {}
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if label := _STYLE_LABEL.match(line):
            listed = line[label.end() :] if "%" in line else f"{line[label.end() :]} {following}"
            pattern = _STYLE_AFTER_ITS_SKILL if _STYLE_AFTER_ITS_SKILL.match(listed.strip()) else _STYLE
            styles |= {style["name"]: int(style["skill"]) for style in pattern.finditer(listed[:300])}
    for weapon in weapons:
        weapon.skill = skill_with(weapon.name, styles)


def set_modifiers(weapons: list[Weapon], damage_modifier: str | None, ask: Asker) -> None:
    """Books print a weapon's dice with the modifier already in them. Some wikis do not."""
    dice = (damage_modifier or "").replace(" ", "").removeprefix("+")
    if "d" not in dice:
        held = False
    elif any(weapon.modifier for weapon in weapons):
        return
    elif any(re.search(rf"\d\+?{re.escape(dice)}(?!\d)", weapon.damage or "") for weapon in weapons):
        held = True
    elif any(takes_modifier(weapon.name) for weapon in weapons):
        text = f"Do its weapons' dice already hold its damage modifier, {damage_modifier}?"
        # 2d6 may be 1d6 with a modifier of 1d6, but no weapon's single die can hold one.
        could_hold = any(not re.fullmatch(r"1?d\d+(?:[+-]\d+)?", weapon.damage or "") for weapon in weapons)
        held = ask.choice("modifier", text, ["no", "yes"], None if could_hold else "no") == "yes"
    else:
        held = False
    for weapon in weapons:
        weapon.modifier = not held and takes_modifier(weapon.name)

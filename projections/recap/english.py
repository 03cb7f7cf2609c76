"""The English that a recap needs beyond the log's."""

import re

from scarbook.projections.audience.ordinary_words import COMMON_NOUNS, FOES, ORDINARY_WORDS
from scarbook.projections.wording.phrases import in_a_sentence, indefinite

_NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_WEAPONS_BY_VERB = {
    "speared": "spear shortspear longspear pike lance javelin trident",
    "stabbed": "dagger knife rapier stiletto",
    "shot": "bow longbow shortbow crossbow arrow bolt pistol rifle gun musket shotgun revolver",
    "slashed": "sword broadsword longsword shortsword greatsword scimitar sabre saber falchion cutlass",
    "lashed": "whip",
    "clubbed": "club cudgel",
    "bit": "bite fangs jaws teeth",
    "clawed": "claw claws talon talons",
    "stung": "sting stinger",
    "gored": "horn horns tusk tusks gore antlers",
    "kicked": "kick hoof hooves",
    "punched": "fist punch",
}
_VERBS = {weapon: verb for verb, weapons in _WEAPONS_BY_VERB.items() for weapon in weapons.split()}
_PLURALS = (
    ("man$", "men"),
    ("(?<=l|r)f$|(?<=ie)f$", "ves"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("$", "s"),
)
_TITLES = ("sir", "lord", "lady", "old", "mother", "father", "captain", "king", "queen")


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else f"{count:,}"


def times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {number(count)} times")


def one(noun: str) -> str:
    """With its article, unless it has one, belongs to someone, or is a name."""
    if re.match(r"(an?|the|his|her|its|their) |\S+'s |[A-Z]", noun) or re.search("[^s]s$", noun):
        return noun
    return indefinite(noun)


def counted(count: int, sort: str) -> str:
    """Such as `a broo` or `three wolves`."""
    noun = sort.lower()
    if count == 1:
        return indefinite(noun)
    ending, plural = next(rule for rule in _PLURALS if re.search(rule[0], noun))
    return f"{number(count)} {re.sub(ending, plural, noun, count=1)}"


def verb_for(weapon: str) -> str | None:
    """Such as `speared`, where a weapon has a verb of its own."""
    return _VERBS.get(weapon.lower().rpartition(" ")[2])


def short_name(name: str) -> str:
    """For a second mention: `the Chief`, `Malgrath` for Lord Malgrath, `Grak` for Grak the Troll."""
    first, *rest = name.split() or [name]
    if not rest or not rest[-1].istitle():
        return name
    if first == "the":
        return f"the {rest[-1]}" if all(map(str.istitle, rest)) and rest[-1].lower() in COMMON_NOUNS else name
    if first.lower() in ORDINARY_WORDS or first.lower() in COMMON_NOUNS:
        return rest[-1] if len(rest) == 1 and rest[-1].lower() not in COMMON_NOUNS | ORDINARY_WORDS else name
    personal = "the" in rest or rest[-1].lower() not in COMMON_NOUNS
    return first if personal and first.istitle() and first.isalpha() else name


def foe(name: str) -> str:
    """`the Broo Chief`, but `Grak`, `Grak the Troll` and `Old Troll`."""
    words = name.lower().split() or [""]
    proper = words[0] in _TITLES or any(word in ("the", "a", "an") or "'" in word for word in words)
    return f"the {name}" if words[-1] in FOES and not proper else in_a_sentence(name)


def full_stop(text: str) -> str:
    return text if text.rstrip("\"')\u201d\u2019").endswith((".", "!", "?", "\u2026")) else f"{text}."


def length(text: str) -> int:
    """As Discord counts it: an emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2

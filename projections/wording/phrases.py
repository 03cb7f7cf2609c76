"""Small pieces of English."""

import re
from collections.abc import Sequence
from itertools import pairwise

from scarbook.domain.model.clock import DAY, HOUR, MINUTE, ROUND, WEEK, ceil_div

_COUNTED_IN_ROUNDS = 3 * MINUTE


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count:,} {noun}s"


def span(seconds: int) -> str:
    """In the one or two units that the table would use. What is too small to matter beside them is dropped."""
    if seconds <= 0:
        return "no time"
    if seconds < _COUNTED_IN_ROUNDS and seconds % MINUTE:
        return plural(ceil_div(seconds, ROUND), "round")
    if seconds % WEEK == 0:
        return plural(seconds // WEEK, "week")
    for (size, unit), (smaller, lesser) in pairwise(((DAY, "day"), (HOUR, "hour"), (MINUTE, "minute"))):
        if seconds >= size:
            rest = seconds % size // smaller
            return plural(seconds // size, unit) + (f" {plural(rest, lesser)}" if rest else "")
    return plural(seconds // MINUTE, "minute")


def spaced(id: str) -> str:
    return id.replace("-", " ")


def field_words(field: str) -> str:
    return field.replace("_", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_a_sentence(name: str) -> str:
    return re.sub(r"^(The|An?)(?= )", lambda article: article[0].lower(), name)


def indefinite(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def bare(noun: str) -> str:
    """Without its article or its owner's pronoun."""
    return re.sub("^(an?|the|his|her|its|their) ", "", noun)


def whose(owner: str | None, thing: str) -> str:
    return f"{owner}'s {bare(thing)}" if owner else thing


def listed(items: Sequence[str]) -> str:
    """Such as `Ana, Bren and Cato`."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def at_most(sentences: Sequence[str], most: int = 20, *, between: str = " ") -> str:
    if len(sentences) > most:
        sentences = [*sentences[:most], f"And {len(sentences) - most:,} more."]
    return between.join(sentences)

"""Names as people type them: the id that a name gets, and which of several names was meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any

from scarbook.domain import limits
from scarbook.domain.errors import Malformed, NotFound, quoted, unknown

_GAPS = re.compile(r"[\s_-]+")
_NO_LETTERS = re.compile(r"[^\w\0]+")
# In an id these are gaps too: `D'Arn` is `d-arn`, and `Bear (Black)` is `bear-black`.
_PUNCTUATION = str.maketrans(dict.fromkeys("'\u2018\u2019\u2010\u2013()", "-"))
# Letters that Unicode does not split into a letter and an accent, and apostrophes that it counts as letters.
_PLAIN_LETTERS = str.maketrans(
    {
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "þ": "th",
        "æ": "ae",
        "œ": "oe",
        "\u0131": "i",
        "\u02bc": "-",
        "\u02bb": "-",
    }
)
_ROOM_FOR_A_NUMBER = 8
_LONGEST_COMPARED = 4 * limits.SLUG


def folded(text: str) -> str:
    """Without the differences of case, spacing and encoding."""
    return _folded(text) if len(text) <= _LONGEST_COMPARED else _folded.__wrapped__(text)  # long texts are not kept


@lru_cache(4096)
def _folded(text: str) -> str:
    lowered = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    return _GAPS.sub("-", lowered).strip("-")


def slug(value: Any) -> str:
    """An id in its one spelling: `Right Arm` is `right-arm`. Refuses what it would have to drop."""
    if type(value) not in (str, int):
        raise ValueError("must be an id, such as 'right-arm'")
    if len(text := str(value)) > 2 * limits.SLUG:
        raise ValueError(f"an id is limited to {limits.SLUG} characters")
    return _slug(text)


@lru_cache(4096)
def _slug(text: str) -> str:
    if len(id := folded(folded(text).translate(_PUNCTUATION))) > limits.SLUG:
        raise ValueError(f"an id is limited to {limits.SLUG} characters")
    if not id or _words(id) != id.split("-"):
        raise ValueError(f"{quoted(text)} is not an id: use letters, digits and hyphens")
    return id


def as_id(value: object) -> str | None:
    """For what may be an id or just text, such as a hit's `by` (C4)."""
    try:
        return slug(value)
    except ValueError:
        return None


def checked_slug(value: object, field: str) -> str:
    """For an id that is looked up: what is no id names nothing."""
    try:
        return slug(value)
    except ValueError as error:
        raise NotFound(str(error), field) from None


def id_from(name: str, otherwise: str) -> str:
    """The id for any name: its words, with room left for a number such as `-12`."""
    words = _words(folded(name[: limits.TEXT]))
    return as_id("-".join(words)[: limits.SLUG - _ROOM_FOR_A_NUMBER]) or otherwise


def matches(
    typed: str, names: Iterable[tuple[str, str]], *, whole_words: bool = False, closest: bool = True
) -> list[str]:
    """The ids that fit what was typed. `names` pairs each spelling with its id.

    Closest first: the id itself; a whole name; a name's beginning; the beginning of each word (`r-arm`); a later word.
    With `whole_words`, a cut-off word fits only beside a number, as in `gob-3`.
    """
    pairs, spelling, wanted = list(names), folded(typed), _plain(typed[:_LONGEST_COMPARED])
    found = {id for _, id in pairs if id == spelling} or {id for name, id in pairs if folded(name) == spelling}
    words = [(_plain(name[:_LONGEST_COMPARED]), id) for name, id in pairs]
    for fits in _ways_to_fit(wanted, whole_words) if wanted else ():
        if found and closest:
            break
        found.update(id for name, id in words if fits(name))
    return sorted(found)


def spellings(names: Mapping[str, str]) -> list[tuple[str, str]]:
    """For `matches`, from names by their ids."""
    return [(spelling, id) for id, name in names.items() for spelling in (id, name)]


def may_fit(typed: str, names: Sequence[tuple[str, str]]) -> set[str]:
    """The ids that `matches` could give, and few others. It is far quicker, for narrowing thousands down."""
    found = list(zip(letters_of(name for name, _ in names), (id for _, id in names), strict=False))
    for word in typed_letters(typed):
        found = [(name, id) for name, id in found if word in name]
    return {id for _, id in found}


def letters_of(names: Iterable[str]) -> list[str]:
    """Each name's letters and digits, without case or accents."""
    # All in one text, since each call costs more than its letters do. No name holds a NUL.
    return _NO_LETTERS.sub("", _unaccented("\0".join(name[:_LONGEST_COMPARED] for name in names))).split("\0")


def typed_letters(typed: str) -> set[str]:
    """A name can fit only if `letters_of` it hold each of these."""
    return {_NO_LETTERS.sub("", word) for word in _plain(typed[:_LONGEST_COMPARED])}


def only_match(typed: str, names: Iterable[tuple[str, str]], what: str) -> str:
    """The one id that fits, or a refusal that lists those it could be."""
    pairs = list(names)
    found = matches(typed, pairs)
    if len(found) > 1:
        raise Malformed(f"{quoted(typed)} could be {', '.join(found[:12])}{' or others' * (len(found) > 12)}", what)
    if not found:
        raise Malformed(unknown(what, typed, dict.fromkeys(id for _, id in pairs)))
    return found[0]


def only_word(typed: str, words: Iterable[str], what: str) -> str:
    return only_match(typed, [(word, word) for word in words], what)


def _ways_to_fit(typed: list[str], whole_words: bool) -> Iterator[Callable[[list[str]], bool]]:
    yield lambda name: name == typed
    yield lambda name: "".join(name) == "".join(typed) and not typed[0].isdigit()
    if whole_words:
        yield lambda name: typed[-1].isdigit() and _each_begins(name, typed)
        yield lambda name: _holds(name, typed, str.__eq__)
    else:
        yield lambda name: _holds(name[: len(typed)], typed, _begins)
        yield lambda name: _each_begins(name, typed)
        yield lambda name: _holds(name, typed, _begins)


def _words(text: str) -> list[str]:
    """Runs of letters and digits, with the marks that belong to them."""
    runs = groupby(text, lambda sign: sign.isalnum() or unicodedata.category(sign) in ("Mn", "Mc"))
    return [word for inside, signs in runs if inside and any(map(str.isalnum, word := "".join(signs)))]


@lru_cache(4096)
def _plain(text: str) -> list[str]:
    """A name's words without accents, and with a number at a word's end as a word of its own."""
    return _words(re.sub(r"(?<=[^\W\d_])(?=\d)", "-", _unaccented(text)))


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(text).translate(_PLAIN_LETTERS)))


def _begins(word: str, typed: str) -> bool:
    """`gob-3` is `goblin-3`, but never `goblin-30`."""
    return word == typed if typed.isdigit() else word.startswith(typed)


def _each_begins(name: list[str], typed: list[str]) -> bool:
    return len(name) == len(typed) and all(map(_begins, name, typed, strict=True))


def _holds(name: list[str], typed: list[str], last_fits: Callable[[str, str], bool]) -> bool:
    """Whether the typed words stand together in the name. A number alone names nobody."""
    *first, last = typed
    starts = range(len(name) - len(first)) if first or not last.isdigit() else ()
    return any(name[at : at + len(first)] == first and last_fits(name[at + len(first)], last) for at in starts)

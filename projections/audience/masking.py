"""Taking secret names out of text, by whole words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, MutableMapping
from functools import lru_cache
from hashlib import sha256
from itertools import repeat

from msgspec import Struct

from scarbook.projections.audience.ordinary_words import COMMON_NOUNS, ORDINARY_WORDS

SOMEONE = "someone"
# Thai, Lao, kana, Chinese and Korean run words together, so each of their letters counts as a word. So does an emoji.
_UNSPACED = r"\u0e00-\u0eff\u2600-\u27bf\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U0001f300-\U0001faff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_ACCENTS = re.compile(r"[\u0300-\u036f]")
_SHORTEST_WITH_A_PLURAL = 4
_LONGEST_KEY = 200

Phrase = tuple[str, ...]
"""Words, without their case and accents."""
Counts = MutableMapping[str, int]
"""Counted, because several names may share a word."""


class Mask(Struct, frozen=True):
    """A whole name is masked however it is written. So is each word of it, but an everyday one only with a capital."""

    lengths: MutableMapping[int, int] = {}
    """Of the hidden names, in words."""
    beginnings: Counts = {}
    """The first words of `wholes` and `parts`. Most words of a text are none, and need no more looking into."""
    wholes: Counts = {}
    parts: Counts = {}
    visible: Counts = {}
    """Visible characters' names, and their words, are never masked."""

    def hide(self, names: Iterable[str], *, instead_of: Iterable[str] = ()) -> None:
        for name, step in (*zip(names, repeat(1)), *zip(instead_of, repeat(-1))):
            wholes, parts = _whole(name), _telling_parts(name)
            _count(self.lengths, [len(_phrase(name))], step)
            _count(self.beginnings, map(_beginning, wholes + parts), step)
            _count(self.wholes, map(_key, wholes), step)
            _count(self.parts, map(_key, parts), step)

    def spare(self, name: str | None, *, instead_of: str | None = None) -> None:
        for each, step in ((name, 1), (instead_of, -1)):
            if each:
                _count(self.visible, map(_key, (_phrase(each), *_parts(each))), step)

    def __call__(self, text: str, *, capitals_only: bool = False) -> str:
        """`capitals_only` is for the rules' own words, which are in lower case and may also be someone's name."""
        if (capitals_only and text.islower()) or not self.lengths:
            return text
        plain, pieces, done = unicodedata.normalize("NFKC", text), list[str](), 0
        for start, end in self._matches(plain, capitals_only):
            gap = plain[done:start]
            if gap.strip() or not pieces:  # two secret words in a row are one person
                pieces += [gap, SOMEONE]
            done = end
        return "".join([*pieces, plain[done:]]) if pieces else text

    def _matches(self, text: str, capitals_only: bool) -> Iterator[tuple[int, int]]:
        words = list(_WORD.finditer(text))
        folded, at = [_folded(word[0]) for word in words], 0
        while at < len(words):
            may_be_secret = _beginning((folded[at],)) in self.beginnings
            capital, size = not words[at][0].islower(), min(max(self.lengths), len(words) - at) if may_be_secret else 0
            as_a_name = capital or len(words) == 1
            while size and not self._is_secret(tuple(folded[at : at + size]), as_a_name):
                size -= 1
            if size and (capital or not capitals_only):
                yield words[at].start(), words[at + size - 1].end()
            at += size or 1

    def _is_secret(self, phrase: Phrase, as_a_name: bool) -> bool:
        key, singular = _key(phrase), (*phrase[:-1], phrase[-1].removesuffix("s"))
        everyday = phrase[0] in COMMON_NOUNS or phrase[0] in ORDINARY_WORDS
        is_plural = singular != phrase and len(singular[-1]) >= _SHORTEST_WITH_A_PLURAL
        hidden = key in self.wholes or ((as_a_name or not everyday) and key in self.parts)
        return (hidden or (is_plural and self._is_secret(singular, as_a_name))) and key not in self.visible


def _count[K](counts: MutableMapping[K, int], keys: Iterable[K], step: int) -> None:
    for key in keys:
        if count := counts.get(key, 0) + step:
            counts[key] = count
        else:
            del counts[key]


def _key(phrase: Phrase) -> str:
    """PostgreSQL cannot index a long one."""
    key = " ".join(phrase)
    return key if len(key) <= _LONGEST_KEY else f"#{sha256(key.encode()).hexdigest()}"


def _beginning(phrase: Phrase) -> str:
    """The same for its plural."""
    return phrase[0].rstrip("s")[:_LONGEST_KEY]


def _whole(name: str) -> list[Phrase]:
    return [_phrase(name)] if _tells(_phrase(name)) else []


def _telling_parts(name: str) -> list[Phrase]:
    whole = _phrase(name)
    ordinary = len(whole) == 1 and whole[0] in ORDINARY_WORDS and len(whole[0]) > 1  # someone called just Will
    return [whole] if ordinary else list(filter(_tells, _parts(name)))


def _folded(word: str) -> str:
    return word.lower() if word.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", word.casefold()))


@lru_cache(10_000)
def _phrase(text: str) -> Phrase:
    return tuple(map(_folded, _WORD.findall(unicodedata.normalize("NFKC", text))))


@lru_cache(10_000)
def _parts(name: str) -> tuple[Phrase, ...]:
    return tuple(map(_phrase, re.split(r"[\s\-_'\u2019\u30fb]+", name)))


def _tells(phrase: Phrase) -> bool:
    """Whether it could point to someone: a number, a Latin letter or an ordinary word cannot, on its own."""
    if len(phrase) != 1:
        return bool(phrase)
    [word] = phrase
    return not (word in ORDINARY_WORDS or word.isdigit() or (len(word) == 1 and word.isascii()))

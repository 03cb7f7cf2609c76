"""A line's words. An apostrophe inside a word is only an apostrophe, so `D'Arn` needs no quotes."""

import re
from collections.abc import Iterable, Sequence
from typing import Self

from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.names import matches

_LONGEST_LINE = 3 * limits.TEXT
_MOST_WORDS = 500
_CLOSERS = {'"': '"', "'": "'", "\u201c": "\u201d", "\u2018": "\u2019"}
_OPENERS = "".join(_CLOSERS)
_SPECIAL = rf"[\s\\\[{{{_OPENERS}]"
"""What a backslash makes ordinary. Before anything else, a backslash is itself."""
_START = re.compile(r"\S")
_FIELD = re.compile(rf"[^\s\\={_OPENERS}]+=")
_BARE = re.compile(rf"(?:\\{_SPECIAL}|\S)*")
# A quote that is never closed, as in `'Tis`, is just a character.
_QUOTED = {
    opener: re.compile(rf"{opener}((?:[^\\{closer}]|\\.|{closer}(?=\S))*+){closer}", re.DOTALL)
    for opener, closer in _CLOSERS.items()
}


class Word(str):
    """Its text, with where it stands in the line."""

    start: int
    end: int
    source: str
    """As it stands in the line, with any quotes."""

    @classmethod
    def at(cls, line: str, start: int, end: int, text: str) -> Self:
        word = cls(_unescaped(text))
        word.start, word.end, word.source = start, end, line[start:end]
        return word


def split(line: str) -> list[Word]:
    """Quotes hold spaces in a word or after `field=`. So do the brackets of `field=[…]` and `field={…}`."""
    if len(line) > _LONGEST_LINE:
        raise Malformed(f"a command is limited to {_LONGEST_LINE:,} characters")
    words, quotes = list[Word](), dict(_QUOTED)
    while found := _START.search(line, words[-1].end if words else 0):
        if len(words) == _MOST_WORDS:
            raise Malformed(f"a command is limited to {_MOST_WORDS:,} words; put a long text in quotes")
        words.append(_word(line, found.start(), quotes))
    return words


def join(words: Iterable[str]) -> str:
    """The line that `split` reads as these words."""
    return " ".join(
        word.source if isinstance(word, Word) else re.sub(_SPECIAL, r"\\\g<0>", word) or '""' for word in words
    )


def matching(typed: str, words: Iterable[str], *, whole_words: bool = False, closest: bool = True) -> list[str]:
    """Those of the words that what was typed could be short for."""
    return matches(typed, [(word, word) for word in words], whole_words=whole_words, closest=closest)


def running_text(words: Sequence[str]) -> str:
    """`He said "run"` keeps its quotes, but those around a whole text only held it together."""
    if len(words) == 1:
        return str(words[0])
    return " ".join(_unescaped(word.source) if isinstance(word, Word) else word for word in words)


def _word(line: str, start: int, quotes: dict[str, re.Pattern[str]]) -> Word:
    field = _FIELD.match(line, start)
    value = field.end() if field else start
    if (opener := line[value : value + 1]) in quotes:
        if inside := quotes[opener].match(line, value):
            return Word.at(line, start, inside.end(), line[start:value] + inside[1])
        del quotes[opener]  # no later one is closed either, so the line is not searched again
    rest = _BARE.match(line, _after_brackets(line, value) if field else value)
    assert rest, "it matches nothing too"
    return Word.at(line, start, rest.end(), line[start : rest.end()])


def _unescaped(text: str) -> str:
    return re.sub(rf"\\({_SPECIAL})", r"\1", text)


def _after_brackets(line: str, start: int) -> int:
    depth = 0
    for at in range(start, len(line)):
        depth += (line[at] in "[{") - (line[at] in "]}")
        if depth <= 0:
            return at
    return len(line)

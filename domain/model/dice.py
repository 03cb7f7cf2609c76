"""Dice expressions such as `1d8+1d2+1` or `(1d8+1)/2`, and the faces rolled for them."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace
from pydantic import BeforeValidator, PlainValidator, WithJsonSchema

from scarbook.domain import limits
from scarbook.domain.errors import quoted

Roll = Callable[[int, int], list[int]]
"""Rolls so many dice of so many sides. The store supplies it: the rules hold no randomness."""

_SHAPE = "must be a number, or dice such as 1d8+1d2+1"
_MOST_BRACKETS = 10
# German dice are written with a W.
_SPELLINGS = str.maketrans(
    {"\N{MINUS SIGN}": "-", "\N{EN DASH}": "-", "\N{MULTIPLICATION SIGN}": "*", "x": "*", "w": "d"}
)
_TOKEN = re.compile(r"[0-9]*d(?:[0-9]+|%)|[0-9]+|.", re.DOTALL)


class Term(Struct, frozen=True):
    """Like dice, rolled together: `2d6`, or `-1d4`."""

    sign: int
    count: int
    sides: int

    def __str__(self) -> str:
        return f"{'+' if self.sign > 0 else '-'}{self.count}d{self.sides}"


class Scaled(Struct, frozen=True):
    """Dice that are multiplied or divided: `(1d8+1)/2`."""

    sign: int
    dice: Dice
    times: int = 1
    over: int = 1

    def __str__(self) -> str:
        inner = self.dice.written
        plain = re.fullmatch(r"[0-9]+d[0-9]+", inner)
        scale = f"/{self.over}" if self.over > 1 else f"*{self.times}"
        return f"{'+' if self.sign > 0 else '-'}{inner if plain else f'({inner})'}{scale}"

    def scale(self, total: int) -> int:
        """C3: fractions round up."""
        return -(-total * self.times // self.over)


class Dice(Struct, frozen=True):
    parts: tuple[Term | Scaled, ...]
    modifier: int
    terms: tuple[Term, ...]
    """Every dice term, in the order written."""
    sides: tuple[int, ...]
    """One item per die, in the order written. A subtracted die is negative."""
    written: str
    """Its one spelling, which is what gets stored."""

    @property
    def signed(self) -> str:
        """As it is written after other dice: `+1d2`, `-1d4` or `+0`."""
        return self.written if self.written.startswith("-") else f"+{self.written}"

    @property
    def first_term(self) -> int:
        """How many dice the first dice term has."""
        return self.terms[0].count if self.terms else 0

    @property
    def least(self) -> int:
        return self.total([1 if sides > 0 else -sides for sides in self.sides])

    @property
    def most(self) -> int:
        return self.total([sides if sides > 0 else 1 for sides in self.sides])

    def plus(self, other: Dice) -> Dice:
        return _sum([*self.parts, *other.parts], self.modifier + other.modifier)

    def total(self, faces: Sequence[int]) -> int:
        if len(faces) != len(self.sides):
            raise ValueError(self.misfit(faces))
        return self._total(iter(faces))

    def added(self, faces: Sequence[int]) -> list[tuple[int, int]]:
        """(sides, face) of each die that is not subtracted."""
        return [(sides, face) for sides, face in zip(self.sides, faces, strict=True) if sides > 0]

    def misfit(self, faces: Sequence[int]) -> str | None:
        """Why these cannot be this expression's faces, if they cannot."""
        if len(faces) != len(self.sides):
            dice = "1 die" if len(self.sides) == 1 else f"{len(self.sides)} dice"
            given = "1 face was" if len(faces) == 1 else f"{len(faces)} faces were"
            advice = ": give each face, or only the total" if len(faces) == 1 < len(self.sides) else ""
            return f"{self.written} has {dice}, but {given} given{advice}"
        for sides, face in zip(self.sides, faces, strict=True):
            if not 1 <= face <= abs(sides):
                return f"a d{abs(sides)} cannot show {face}"
        return None

    def roll(self, roll: Roll) -> list[int]:
        return [roll(1, abs(sides))[0] for sides in self.sides]

    def _total(self, faces: Iterator[int]) -> int:
        total = self.modifier
        for part in self.parts:
            if isinstance(part, Term):
                total += part.sign * sum([next(faces) for _ in range(part.count)])
            else:
                total += part.sign * part.scale(part.dice._total(faces))
        return total


@lru_cache(1024)
def parse_dice(expression: str) -> Dice:
    """Reads all of the text, or raises a ValueError that says what is wrong with it."""
    # NFKC would read a superscript or a fraction as more digits.
    text = "".join(
        unicodedata.normalize("NFKC", sign) if unicodedata.east_asian_width(sign) == "F" else sign
        for sign in expression
    ).lower()
    try:
        if re.search(r"[0-9%]\s+[0-9]", text):
            raise _NotDice
        tokens = deque(_TOKEN.findall("".join(text.split()).translate(_SPELLINGS)))
        dice = _read_sum(tokens, 0)
        if tokens:
            raise _NotDice
    except _NotDice:
        raise ValueError(f"{_SHAPE}, not {quoted(expression)}") from None
    return dice


class _NotDice(Exception):
    pass


def _read_sum(tokens: deque[str], depth: int) -> Dice:
    """Operands joined by + and -. A sign may follow a sign, as when a tool adds a negative modifier: `1d6 + -1`."""
    parts: list[Term | Scaled] = []
    modifier, first = 0, True
    while first or (tokens and tokens[0] in "+-"):
        sign, first = _read_sign(tokens) * _read_sign(tokens), False
        operand = _read_scaled(tokens, depth)
        parts += [replace(part, sign=part.sign * sign) for part in operand.parts]
        modifier += sign * operand.modifier
    return _sum(parts, modifier)


def _read_sign(tokens: deque[str]) -> int:
    return -1 if tokens and tokens[0] in "+-" and tokens.popleft() == "-" else 1


def _read_scaled(tokens: deque[str], depth: int) -> Dice:
    dice = _read_operand(tokens, depth)
    if not tokens or tokens[0] not in "*/":
        return dice
    operator, number = tokens.popleft(), _number(tokens.popleft() if tokens else "")
    if not number:
        raise ValueError("dice cannot be multiplied or divided by 0")
    scaled = Scaled(1, dice, times=number) if operator == "*" else Scaled(1, dice, over=number)
    if not dice.sides:
        return _sum([], scaled.scale(dice.modifier))
    result = _sum([scaled], 0) if number > 1 else dice
    if operator == "*":
        _bounded(max(-result.least, result.most))
    return result


def _read_operand(tokens: deque[str], depth: int) -> Dice:
    token = tokens.popleft() if tokens else ""
    if token == "(":
        if depth == _MOST_BRACKETS:
            raise ValueError(f"brackets are limited to {_MOST_BRACKETS} deep")
        dice = _read_sum(tokens, depth + 1)
        if not tokens or tokens.popleft() != ")":
            raise _NotDice
        return dice
    count, d, sides = token.partition("d")
    if not d:
        return _sum([], _number(token))
    term = Term(1, _number(count or "1"), _number(sides.replace("%", "100")))
    if not term.count or not term.sides:
        raise ValueError(f"{token} is no die")
    return _sum([term], 0)


def _sum(parts: Sequence[Term | Scaled], modifier: int) -> Dice:
    terms: list[Term] = []
    for part in parts:
        terms += [part] if isinstance(part, Term) else [replace(t, sign=t.sign * part.sign) for t in part.dice.terms]
    if sum(term.count for term in terms) > limits.DICE:
        raise ValueError(f"an expression is limited to {limits.DICE} dice")
    sides = tuple(term.sign * term.sides for term in terms for _ in range(term.count))
    written = "".join(map(str, parts)) + (f"{modifier:+}" if modifier or not parts else "")
    return Dice(tuple(parts), _bounded(modifier), tuple(terms), sides, written.removeprefix("+"))


def _number(token: str) -> int:
    if not (token.isascii() and token.isdigit()):
        raise _NotDice
    return _bounded(int(token.lstrip("0")[:12] or 0))


def _bounded(number: int) -> int:
    if abs(number) > limits.NUMBER:
        raise ValueError(f"a number is limited to {limits.NUMBER:,} either way")
    return number


def dice_of(value: Any) -> Dice:
    """The dice in a field, which may hold a plain number."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) not in (int, str):
        raise ValueError(_SHAPE)
    if len(str(value)) > limits.TEXT:
        raise ValueError(f"a text is limited to {limits.TEXT:,} characters")
    return parse_dice(str(value))


def _number_or_dice(value: Any) -> int | str:
    dice = dice_of(value)
    return dice.written if dice.sides else dice.modifier


def _amount(value: Any) -> int | str:
    if (dice := dice_of(value)).most < 0:
        raise ValueError(f"must be at least 0, not {dice.written}")
    return dice.written if dice.sides else dice.modifier


def _schema(example: str) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": [{"type": "integer"}, {"type": "string", "examples": [example]}]})


Damage = Annotated[int | str, BeforeValidator(_number_or_dice), _schema("1d8+1d2+1")]
Amount = Annotated[int | str, BeforeValidator(_amount), _schema("1d6")]
"""A number that is not negative, or dice."""
SignedDice = Annotated[str, PlainValidator(lambda value: dice_of(value).signed), _schema("+1d2")]
"""What is added to other dice, always with its sign: `+1d2`, `-1d4`, `+0`."""

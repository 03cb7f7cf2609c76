import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.domain.model.dice import parse_dice


@pytest.mark.parametrize(
    ("typed", "written", "least", "most"),
    [
        ("1d6 + -1", "1d6-1", 0, 5),
        ("1d6+-1d2", "1d6-1d2", -1, 5),
        ("1d6 - -1", "1d6+1", 2, 7),
        ("(1d8+1)/2", "(1d8+1)/2", 1, 5),
        ("1d6/2 + 1", "1d6/2+1", 2, 4),
        ("1W6", "1d6", 1, 6),
        ("2 + D4 \N{EN DASH} 1", "1d4+1", 2, 5),
        ("1d8+(-1d4)", "1d8-1d4", -3, 7),
        ("10-(1d4+1)", "-1d4+9", 5, 8),
        ("1d6 x 10", "1d6*10", 10, 60),
        ("d%", "1d100", 1, 100),
        ("\uff12d\uff16", "2d6", 2, 12),
        ("+0", "0", 0, 0),
        ("7/2", "4", 4, 4),
    ],
)
def test_dice_have_one_spelling(typed, written, least, most):
    dice = parse_dice(typed)
    assert (dice.written, dice.least, dice.most) == (written, least, most)


@pytest.mark.parametrize(
    "typed",
    [
        *("", "d", "1d", "1d6+", "1 6", "1d6 2", "1d6 2d6", "1d6 d4", "1d6d4", "(1d6", "1d6)", "1d6/0", "1d6/1d2"),
        *("1.5", "1,000", "1d6\N{SUPERSCRIPT TWO}", "1d6 fire", "0d6", "1d0", "101d6", "1d6+---1", "2(1d6)"),
        *("100d100*100", "(" * 50 + "1" + ")" * 50),
    ],
)
def test_what_is_not_wholly_dice_is_refused(typed):
    with pytest.raises(ValueError):
        parse_dice(typed)


def test_a_modifier_is_added_after_a_division():
    dice = parse_dice("(2d6+1)/2").plus(parse_dice("-1d4"))
    assert (dice.written, dice.sides, dice.terms[0].count) == ("(2d6+1)/2-1d4", (6, 6, -4), 2)
    assert dice.total([6, 2, 3]) == 2


_PIECES = st.sampled_from(["1d6", "2d4", "d8", "3", "12", "+", "+", "-", "(", ")", "/2", "*3", " ", "d", ".", "e"])


@settings(max_examples=1000)
@given(st.lists(_PIECES, max_size=7).map("".join))
def test_all_of_the_text_is_read_or_it_is_refused(typed):
    try:
        dice = parse_dice(typed)
    except ValueError:
        return
    assert parse_dice(dice.written) == dice
    assert dice.total([1] * len(dice.sides)) == _as_arithmetic(typed)


@settings(max_examples=1000)
@given(st.text("0123456789dD+- x\u0663\u2212", max_size=14))
def test_dice_are_refused_or_read_back_the_same(text):
    try:
        dice = parse_dice(text)
    except ValueError as error:
        assert any(said in str(error) for said in ("dice", "no die", "limited"))
    else:
        assert parse_dice(dice.written) == dice


def _as_arithmetic(typed):
    """The total when every die shows 1, worked out by Python."""

    class Whole(int):
        def __add__(self, other):
            return Whole(int(self) + other)

        def __sub__(self, other):
            return Whole(int(self) - other)

        def __mul__(self, other):
            return Whole(int(self) * other)

        def __truediv__(self, other):
            return Whole(-(-int(self) // other))

    ones = re.sub(r"(\d*)d\d+", lambda term: term[1] or "1", typed.replace(" ", ""))
    # A sign applies to the whole of a division: -1d6/2 takes off half the die, rounded up.
    unsigned = re.sub(r"(^|\()(?=[-+])", r"\g<1>0", ones).replace("--", "+").replace("+-", "-").replace("-+", "-")
    return eval(re.sub(r"\d+", r"Whole(\g<0>)", unsigned.replace("++", "+")), {"Whole": Whole})

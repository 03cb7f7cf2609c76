import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.domain.inputs.names import as_id, id_from, matches, may_fit, slug

NAMES = [
    "D\u2019Arn",
    "Bear (Black)",
    "Bear (Grizzly)",
    "Sir Émile",
    "Łukasz",
    "Wolfgang",
    "Goblin 3",
    "Goblin 30",
    "राम",
]
CAST = [(spelling, id_from(name, "x")) for name in NAMES for spelling in (name, id_from(name, "x"))]


@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("D'Arn", "d-arn"),
        ("D\u2019Arn", "d-arn"),
        ("Bear (Black)", "bear-black"),
        ("E\u0301mile", "émile"),
        ("Émile", "émile"),
        ("राम", "राम"),
    ],
)
def test_a_name_has_one_id_however_it_is_typed(name, id):
    assert (id_from(name, "x"), slug(name)) == (id, id)


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("D'Arn", ["d-arn"]),
        ("darn", ["d-arn"]),
        ("bear", ["bear-black", "bear-grizzly"]),
        ("grizzly", ["bear-grizzly"]),
        ("emile", ["sir-émile"]),
        ("luk", ["łukasz"]),
        ("gob-3", ["goblin-3"]),
        ("g3", ["goblin-3"]),
        ("goblin-30", ["goblin-30"]),
        ("3", []),
        ("!", []),
    ],
)
def test_a_name_may_be_cut_short(typed, ids):
    assert matches(typed, CAST) == ids


def test_where_any_text_will_do_a_word_is_not_the_start_of_a_name():
    assert [matches(typed, CAST, whole_words=True) for typed in ("wolf", "emile", "gob-3")] == [
        [],
        ["sir-émile"],
        ["goblin-3"],
    ]


def test_an_id_that_an_earlier_release_cut_at_its_accent_is_found_by_name():
    assert matches("Émile", [("e-mile", "e-mile"), ("E\u0301mile", "e-mile")]) == ["e-mile"]


@settings(max_examples=1000)
@given(st.text(st.sampled_from("aB3 -_'\u2019(.!é\u0301ßİǰ\u02bcर\u093e²") | st.characters(), max_size=8))
def test_an_id_keeps_every_letter_and_digit_or_the_name_is_refused(name):
    def letters(text):
        return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold()))

    id = as_id(name)
    assert as_id(unicodedata.normalize("NFD", name)) == id
    if id:
        assert (slug(id), id_from(name, "x"), letters(id)) == (id, id, letters(name))
    # What format 1 stored as an id is still that id.
    stored = re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).casefold()).strip("-")
    if stored.replace("-", "").isalnum():
        assert id == slug(stored) == stored


SPELLING = st.text("aAbé\u0301ßsÆe\u0441\u0915\u093f\ufb01fi12 -_'(🙂", min_size=1, max_size=6)


@settings(max_examples=500)
@given(st.lists(SPELLING, max_size=5), st.data())
def test_narrowing_down_never_loses_a_name_that_fits(names, data):
    pairs = [(name, str(n)) for n, name in enumerate(names, 3)]
    typed = data.draw(SPELLING | st.sampled_from([part.upper() for name in names for part in (name, name[:2])] or "a"))
    assert set(matches(typed, pairs, closest=False)) <= may_fit(typed, pairs)

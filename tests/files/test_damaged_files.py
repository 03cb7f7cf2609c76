"""Whatever a file holds, it is read or refused."""

import json
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from scarbook.domain.errors import Malformed, ScarbookError
from scarbook.store import Scarbook
from scarbook.store.files.journal import Journal
from tests.support.foreign import (
    ACTOR,
    BUILDER_SHEET,
    CENTAUR,
    GM_CHARACTER,
    importing,
)

ANYTHING = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=9)
    | st.sampled_from(["", "\ud800", "07"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=4,
)


@st.composite
def damaged(draw, value):
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 7)) == 0:
        return draw(ANYTHING)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(damaged(value[key]))
    return copy


@settings(max_examples=600)
@given(damaged(ACTOR) | damaged([CENTAUR]) | damaged(GM_CHARACTER) | damaged(BUILDER_SHEET))
def test_a_damaged_file_is_imported_or_refused_and_never_crashes(file):
    campaign = Scarbook().create({"id": "c"})
    try:
        added = len(importing(file, campaign).characters)
    except Malformed:
        added = 0
    assert len(campaign.sheets()) == added


@settings(max_examples=600)
@given(st.data())
def test_a_damaged_journal_is_played_or_refused_and_never_crashes(every_kind, data):
    book = Scarbook()
    with suppress(ScarbookError):
        book.play(Journal.parse(json.dumps(data.draw(st.sampled_from(every_kind).flatmap(damaged))).encode()))
    assert all(book.verify(id) == [] for id in book.ids())

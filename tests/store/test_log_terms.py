"""The log is filtered alike, however much of it the index of terms has reached."""

from itertools import product

import pytest

from scarbook.store.index import log_terms
from tests.support.entries import ANA, ORC, amend, hit, void
from tests.support.queries import counted_queries

NOTE = {"kind": "note", "text": "A pause"}
ROUND = [hit(0), hit(0, by="Orc"), hit(0, character="orc"), NOTE]


def numbers(gm, **wanted):
    return [entry["number"] for entry in gm.log(**wanted)]


def test_any_stretch_is_filtered_alike_in_both_directions(book, monkeypatch):
    monkeypatch.setattr(log_terms, "SHORTEST_BLOCK", 2)
    monkeypatch.setattr(log_terms, "LONGEST_BLOCK", 3)
    gm = book.create({"id": "ford"})
    for entry in [ANA, ORC, *ROUND * 15, amend(4, by="ana"), void(5)]:
        gm.record(entry)
    of_the_orc = [2, *(n for n in range(3, 63) if n % 4 in (0, 1)), 64]
    for after, before in product((0, 1, 3, 4, 59), (5, 6, 7, 61, 99)):
        expected = [n for n in of_the_orc if after < n < before]
        assert numbers(gm, character="orc", after=after, before=before) == expected
        assert numbers(gm, character="orc", after=after, before=before, backwards=True) == expected[::-1]
    assert numbers(gm, kind="note", limit=3) == [6, 10, 14]
    assert numbers(gm, kind="void", character="orc") == [64]
    assert book.verify("ford") == []


@pytest.mark.parametrize("wanted", [{"character": "orc"}, {"kind": "character", "after": 1}])
def test_what_is_rare_is_found_without_reading_the_rest(book, wanted):
    gm = book.create({"id": "ford"})
    gm.record([ANA, ORC, *[hit(0)] * 900])
    gm.record(NOTE)
    with counted_queries() as rows:
        assert numbers(gm, **wanted) == [2]
    assert sum(rows) < 50


def test_hits_write_no_terms_and_a_rebuild_writes_them_all(book):
    gm = book.create({"id": "ford"})

    def reached():
        return book.database.rows("SELECT MAX(block_end) FROM log_terms")[0][0]

    gm.record([ANA, *[hit(0)] * 300])
    gm.record(hit(0))
    assert reached() is None
    gm.record(NOTE)
    assert reached() == 302
    book.rebuild("ford")
    assert (reached(), numbers(gm, kind="character")) == (303, [1])
    assert book.verify("ford") == []

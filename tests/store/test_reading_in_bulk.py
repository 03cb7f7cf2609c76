"""What is read for many characters at once is the same as for each alone, in fewer queries."""

import pytest

from scarbook.domain.story import aggregate
from scarbook.store import Scarbook
from scarbook.store.index import read_repository
from tests.support.entries import ANA, ORC, amend, hit, rounds, void
from tests.support.queries import counted_queries


def test_the_whole_cast_is_as_each_of_them_is(db, book, monkeypatch):
    monkeypatch.setattr(read_repository, "_CHARACTERS_AT_ONCE", 2)
    monkeypatch.setattr(aggregate, "CHECKPOINT_EVENTS", 1)
    gm = book.create({"id": "ford"})
    gm.record([ANA, ORC, ORC | {"id": "imp"}, ORC | {"id": "ghost"}, ORC | {"id": "idle"}, rounds(1)])
    gm.record([hit(1, character=id) for id in ("ana", "orc", "imp")] * 5)
    gm.record([hit(14, endurance_roll="pass"), amend(6, rounds=3), void(4), void(20), amend(7, damage=0)])
    gm.record(hit(9, "head", "imp", secret=True))
    for campaign in (gm, gm.as_players_see_it()):
        assert campaign.sheets() == [campaign.sheet(id) for id in ("ana", "orc", "imp", "idle")]


@pytest.mark.parametrize("read", [lambda gm: gm.sheets(), lambda gm: gm.timeline(detail="all").items])
def test_a_crowd_costs_no_query_for_each_of_them(db, book, read):
    book.create({"id": "ford"}).record(ORC | {"count": 250})
    with Scarbook(db) as restarted, counted_queries() as queries:
        assert len(read(restarted.campaign("ford"))) >= 200
    assert len(queries) < 30

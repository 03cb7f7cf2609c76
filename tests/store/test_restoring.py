"""A restore commits in pieces, and is whole or absent all the same."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from scarbook.domain.errors import Conflict, NotFound, Unavailable
from scarbook.store import Scarbook
from scarbook.store.files.journal import Journal
from scarbook.store.index.tables import TABLES
from scarbook.store.persistence import schema
from scarbook.store.upkeep import restoring
from tests.support.entries import ANA, hit, hp, void

FORD = {"id": "ford"}, [ANA, ANA | {"id": "bren"}, hit(1), hit(2, secret=True), void(3)]
KILLED_AMID_THE_EVENTS = f"""
import os, sys
from scarbook.store import Scarbook
from scarbook.store.files.journal import Journal
from scarbook.store.upkeep import restoring
restoring.ROWS_AT_ONCE, book = 2, Scarbook(sys.argv[1])
put = book.database.put
def put_or_die(table, rows, **how):
    put(table, rows, **how)
    if table.name == "stored_events" and rows[-1][:2] >= ("ford/ana", 4):
        os.kill(os.getpid(), 9)
book.database.put = put_or_die
book.restore(Journal(*{FORD!r}))
"""


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(restoring, "ROWS_AT_ONCE", 2)


@pytest.fixture
def cut_off(db, book):
    assert subprocess.run([sys.executable, "-c", KILLED_AMID_THE_EVENTS, db]).returncode == -9
    assert book.database.last_version("ford/ana") > 0
    return book


def stored_rows(book):
    tables = (schema.EVENTS, *schema.TABLES, *TABLES)
    return sum(len(page) for table in tables for page in book.database.scan(table))


def after_a_commit(book, monkeypatch, nth, act):
    """Calls `act` in another thread once `book` has committed so many times."""
    transaction, commits = book.database.transaction, count()

    def begin(**how):
        if next(commits) == nth:
            with ThreadPoolExecutor(1) as thread:
                thread.submit(act).result()
        return transaction(**how)

    monkeypatch.setattr(book.database, "transaction", begin)


def test_another_campaign_is_written_to_meanwhile_and_nobody_sees_half_of_it(db, book, monkeypatch):
    with Scarbook(db) as other:
        quiet, seen = other.create({"id": "quiet"}), []
        after_a_commit(book, monkeypatch, 5, lambda: seen.extend([quiet.record(ANA).version, other.ids()]))
        restored = book.restore(Journal(*FORD))
    assert seen == [1, ["quiet"]]
    assert (hp(restored.sheet("ana")), book.verify("ford")) == (5, [])


def test_one_that_was_killed_leaves_no_campaign_and_nothing_in_a_backup(cut_off, tmp_path):
    assert (cut_off.ids(), cut_off.backup(tmp_path / "copy.db")) == ([], [])
    for read in (cut_off.campaign("ford").sheets, lambda: cut_off.verify("ford")):
        with pytest.raises(NotFound):
            read()
    with Scarbook(tmp_path / "copy.db") as copy:
        assert stored_rows(copy) == 0


def test_one_that_was_killed_can_be_run_again(cut_off):
    assert (hp(cut_off.restore(Journal(*FORD)).sheet("ana")), cut_off.verify("ford")) == (5, [])


@pytest.mark.parametrize("how", ["create", "copy_to"])
def test_a_new_campaign_of_that_id_inherits_nothing(cut_off, how):
    with Scarbook() as clean:
        clean.create({"id": "ford"})
        cut_off.create({"id": "ford"}) if how == "create" else clean.copy_to(cut_off)
        assert (stored_rows(cut_off), cut_off.verify("ford")) == (stored_rows(clean), [])


def test_one_that_fails_clears_up(book, monkeypatch):
    def fail():
        raise Unavailable("no room")

    after_a_commit(book, monkeypatch, 12, fail)
    with pytest.raises(Unavailable, match="no room"):
        book.restore(Journal(*FORD))
    assert stored_rows(book) == 0


def test_one_that_is_overtaken_stops_and_leaves_the_other_whole(db, book, monkeypatch):
    with Scarbook(db) as other:
        after_a_commit(book, monkeypatch, 12, lambda: other.restore(Journal({"id": "ford"}, [ANA, hit(4)])))
        with pytest.raises(Conflict, match="already a campaign"):
            book.restore(Journal(*FORD))
    assert (hp(book.campaign("ford").sheet("ana")), book.verify("ford")) == (3, [])

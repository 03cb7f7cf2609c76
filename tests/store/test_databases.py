"""Scarbook on eventsourcing, SQLite and PostgreSQL as they really are."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier, Event

import pytest
from eventsourcing.application import Application

from scarbook.domain.errors import NotFound, Unavailable
from scarbook.projections.views import VIEWS
from scarbook.store import Scarbook
from scarbook.store.access.roles import OWNER
from scarbook.store.recording.request import Request
from tests.store.samples import run_sql
from tests.support.entries import ANA, amend, hit, hp, rounds, void


def test_a_hit_is_one_save_of_the_application(book, monkeypatch):
    campaign, saved = book.create({"id": "ford"}), []
    campaign.record(ANA)
    monkeypatch.setattr(Application, "notify", lambda _, events: saved.append([event.topic for event in events]))
    campaign.record(hit(1))
    assert saved == [["entry", "hit-locations:hit", "hit-locations:wounded", "hit-locations:healing-period-set"]]


def test_the_librarys_repository_replays_a_character_to_the_same_sheet(book):
    campaign = book.create({"id": "ford"})
    campaign.record([ANA, rounds(1), hit(14, endurance_roll="pass"), hit(1, "head"), rounds(7)])
    campaign.record([amend(2, rounds=3), void(4), {"kind": "insert", "before": 3, "entry": hit(2, "left-leg")}])
    replayed = book.replay("ford", "ana")
    assert (replayed.character.death.time, replayed.version) == (15 + 30, len(campaign.events("ana")))
    assert VIEWS["hit-locations"].sheet(replayed.character) == campaign.sheet("ana")
    with pytest.raises(NotFound):
        book.replay("ford", "bo")


def test_the_librarys_variables_in_the_environment_are_ignored(db, monkeypatch):
    for prefix in ("", "CAMPAIGNAPPLICATION_"):
        monkeypatch.setenv(f"{prefix}PERSISTENCE_MODULE", "eventsourcing.popo")
        monkeypatch.setenv(f"{prefix}IS_SNAPSHOTTING_ENABLED", "y")
    with Scarbook(db) as book:
        book.create({"id": "ford"})
    assert run_sql(db, "SELECT topic FROM stored_events") == [("campaign-opened",)]


def test_sqlite_syncs_each_commit_through_the_drives_cache(tmp_path):
    with Scarbook(tmp_path / "kept.db") as book, book.database.transaction():
        settings = [book.database.rows(f"PRAGMA {name}") for name in ("synchronous", "fullfsync", "journal_mode")]
    assert settings == [[(2,)], [(1,)], [("wal",)]]


def test_a_sqlite_that_is_too_old_is_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Unavailable, match=r"SQLite 3\.35"):
        Scarbook(tmp_path / "new.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_postgres_in_another_encoding_is_refused_by_name_and_untouched(postgres, encoding):
    url = postgres.database(f"ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    with pytest.raises(Unavailable, match=f"encoding is {encoding}"):
        Scarbook(url)
    assert run_sql(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_postgres_can_keep_scarbook_in_a_schema_of_its_own_and_start_again_when_emptied(postgres):
    url = postgres.database() + "&options=-csearch_path%3Dscars"
    run_sql(url, "CREATE SCHEMA scars")
    for _ in range(2):
        with Scarbook(url) as book:
            assert hp(book.create({"id": "ford"}).record([ANA, hit(1)]).characters[0]) == 6
        for (table,) in run_sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'scars'"):
            run_sql(url, f"DROP TABLE {table}")
    assert run_sql(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'") == []


def test_on_postgres_long_reads_leave_connections_for_writes(postgres):
    from scarbook.store.persistence.postgres import READERS

    busy, done = Barrier(READERS + 1), Event()

    def read_for_long():
        with book.database.snapshot():
            if not done.is_set():
                busy.wait()
                done.wait()

    with Scarbook(postgres.database()) as book, ThreadPoolExecutor(16) as threads:
        campaign, reads = book.create({"id": "ford"}), [threads.submit(read_for_long) for _ in range(16)]
        try:
            busy.wait(10)
            assert campaign.record([ANA, hit(1)]).version == 2
        finally:
            done.set()
        assert [read.exception() for read in reads] == [None] * 16


def test_reads_that_share_a_snapshot_are_fresh_and_fail_alone(db, book):
    book.create({"id": "ford"}).record(ANA)
    reads = [(id, lambda id=id: hp(book.campaign(id).sheet("ana"))) for id in ("ford", "none")]
    assert book.read_together(reads)[0] == 7
    with Scarbook(db) as other:
        other.campaign("ford").record(hit(2))
    fresh, missing = book.read_together(reads)
    assert (fresh, type(missing)) == (5, NotFound)


def test_on_sqlite_the_next_writer_goes_before_a_large_writes_checkpoint(tmp_path, monkeypatch):
    with Scarbook(file := tmp_path / "large.db") as book:
        large, small = (book.create({"id": id}) for id in ("large", "small"))
        for campaign in (large, small):
            campaign.record(ANA)
        rows, sizes, size = book.database.rows, [], file.stat().st_size

        def with_a_hit_before_the_checkpoint(query, *values):
            if "wal_checkpoint" in query:
                sizes.append(file.stat().st_size)
                assert book.writer.write_together([Request("small", OWNER, hit(1))]) != [None]
            return rows(query, *values)

        monkeypatch.setattr(book.database, "rows", with_a_hit_before_the_checkpoint)
        large.record([hit(0, note="x" * 10_000)] * 1000)
        assert (sizes, hp(small.sheet("ana"))) == ([size], 6)
        assert file.stat().st_size > 10_000 * 1000

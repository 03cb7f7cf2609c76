from hashlib import sha256

import pytest

from scarbook.domain.errors import Damaged
from scarbook.domain.hit_locations import hits
from scarbook.projections import replay
from scarbook.store import Scarbook
from scarbook.store.index.tables import BLOCK_SHIFTS, CHECKPOINTS, LOG_TERMS, TABLES
from tests.support.entries import ANA, amend, hit, hp, rounds


@pytest.fixture
def campaign(book):
    campaign = book.create({"id": "ford"})
    mend = {"kind": "heal", "character": "ana", "location": "chest", "hp": 1}
    campaign.record([ANA, hit(2, secret=True), rounds(1), amend(2, damage=3), *[hit(1), mend] * 12])
    return campaign


def meddle(book, statement, *values):
    with book.database.transaction():
        return book.database.rows(statement, *values)


def edit(book, stream, version, old, new):
    where = "WHERE originator_id = ? AND originator_version = ?"
    [(state,)] = meddle(book, f"SELECT state FROM stored_events {where}", stream, version)
    assert old in state
    meddle(book, f"UPDATE stored_events SET state = ? {where}", state.replace(old, new), stream, version)


def test_each_hash_covers_the_one_before_and_the_campaign_shows_its_head(book, campaign):
    *_, (before,), (last,) = meddle(
        book, "SELECT state FROM stored_events WHERE originator_id = 'ford' ORDER BY originator_version"
    )
    assert campaign.overview().head == last[9:73].decode() == sha256(before[9:73] + last[73:]).hexdigest()
    assert book.verify("ford") == []


def test_an_edited_entry_is_named(book, campaign):
    edit(book, "ford", 2, b'"damage":2', b'"damage":1')
    edit(book, "ford", 5, b'"damage":1', b'"damage":0')
    assert book.verify("ford") == ["entry 2 was edited"]


def test_an_edited_event_is_named(book, campaign):
    edit(book, "ford/ana", 3, b'"hp":5', b'"hp":6')
    assert book.verify("ford") == ["event 3 of ana, from entry 2, was edited"]


@pytest.mark.parametrize(
    ("stream", "version", "named"),
    [("ford", 3, "entry 3"), ("ford", 28, "entry 28"), ("ford/ana", 2, "event 2 of ana, from entry 2,")],
)
def test_what_was_removed_is_named_and_cannot_be_rebuilt_over(book, campaign, stream, version, named):
    meddle(book, "DELETE FROM stored_events WHERE originator_id = ? AND originator_version = ?", stream, version)
    assert book.verify("ford") == [f"{named} was removed"]
    with pytest.raises(Damaged, match="backup"):
        book.rebuild("ford")


@pytest.mark.parametrize(
    "damage",
    [
        *(f"DELETE FROM {table.name}" for table in TABLES if table not in (BLOCK_SHIFTS, CHECKPOINTS, LOG_TERMS)),
        "INSERT INTO log_terms VALUES ('ford', '', 256, NULL)",
        "INSERT INTO block_shifts VALUES ('ford', '000000', 9)",
        "UPDATE story SET time = 9",
        "UPDATE heads SET time = 9",
        "UPDATE checkpoints SET state = (SELECT settings FROM campaigns)",
    ],
)
def test_a_damaged_projection_is_found_and_rebuilt(db, book, campaign, damage):
    before = campaign.sheets(), campaign.log(), campaign.overview()
    meddle(book, damage)
    assert "scarbook rebuild" in book.verify("ford")[0]
    book.rebuild("ford")
    with Scarbook(db) as reopened:
        again = reopened.campaign("ford")
        assert (reopened.verify("ford"), again.sheets(), again.log(), again.overview()) == ([], *before)


@pytest.mark.parametrize("damage", ["story SET entry = ?", "checkpoints SET state = ?", "stored_events SET state = ?"])
def test_reading_what_is_damaged_says_to_verify(db, book, campaign, damage):
    meddle(book, f"UPDATE {damage}", b"{")
    with Scarbook(db) as reopened, pytest.raises(Damaged, match="run scarbook verify"):
        reopened.campaign("ford").sheet("ana")


def test_changed_rules_rewrite_nothing_and_verify_says_where_they_would_differ(db, campaign, monkeypatch):
    monkeypatch.setattr(hits, "_parry", lambda *_: "full")
    with Scarbook(db) as later:
        assert hp(later.campaign("ford").sheet("ana")) == 4
        assert later.verify("ford") == []
        assert later.rule_changes("ford") == [
            "today's rules would decide entry 2 otherwise for ana; the stored events stand"
        ]


def test_a_campaign_too_long_to_keep_in_memory_verifies_all_the_same(book, campaign, monkeypatch):
    for name, value in {"_PAGE": 2, "_LOG_PAGES_KEPT": 3, "_EVENT_PAGES_KEPT": 2}.items():
        monkeypatch.setattr(replay, name, value)
    assert book.verify("ford") == []

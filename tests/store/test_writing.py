import gc
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from threading import Event

import pytest

from scarbook.domain.errors import Conflict, Malformed, MovedOn, NotFound, Unavailable
from scarbook.domain.story.draft import Draft
from scarbook.store import Scarbook
from scarbook.store.access.roles import OWNER
from scarbook.store.index.heads import bump_edition
from scarbook.store.recording.request import Receipt, Request
from tests.support.entries import ANA, amend, hit, hp, rounds, void


@pytest.fixture
def campaign(book):
    campaign = book.create({"id": "ford"})
    campaign.record(ANA)
    return campaign


def test_a_batch_is_stored_whole_or_not_at_all(campaign):
    with pytest.raises(Malformed) as refusal:
        campaign.record([hit(1), hit(1, "tail")])
    [fault] = refusal.value.faults
    assert (fault.item, fault.entry, fault.field) == (2, 3, "location")
    assert (campaign.overview().version, hp(campaign.sheet("ana"))) == (1, 7)


def test_an_entry_is_worded_as_things_stood_and_not_as_the_rest_of_its_batch_leaves_them(campaign):
    answer = campaign.record([hit(1, by="orc"), ANA | {"id": "orc", "name": "Grak"}, hit(1, by="orc")])
    assert [entry["text"].partition(":")[0] for entry in answer.entries[::2]] == [
        "Ana, chest, from orc",
        "Ana, chest, from Grak's blow",
    ]


def test_a_batch_can_correct_its_own_entries(campaign):
    answer = campaign.record([hit(3), hit(1), amend(2, damage=2), void(3)])
    assert hp(answer.characters[0]) == hp(campaign.sheet("ana")) == 5


def test_a_dry_run_answers_the_same_and_stores_nothing(campaign):
    trial = campaign.record(hit(3), dry_run=True)
    assert (campaign.overview().version, hp(campaign.sheet("ana"))) == (1, 7)
    real = campaign.record(trial.entries)
    assert (real.characters, real.entries[0]["events"]) == (trial.characters, trial.entries[0]["events"])


def test_a_write_for_another_version_is_refused(campaign):
    campaign.record(hit(1), if_version=1)
    with pytest.raises(MovedOn):
        campaign.record(hit(1), if_version=1)
    assert hp(campaign.sheet("ana")) == 6


def test_a_retry_gets_the_first_answer_even_after_the_campaign_has_moved_on(db, campaign):
    first = campaign.record([hit(2), void(2)], key="k", if_version=1)
    campaign.record(hit(1))
    with Scarbook(db) as other:
        assert other.campaign("ford").record([hit(2), void(2)], key="k", if_version=1).characters == first.characters
    assert campaign.overview().version == 4


def test_a_key_cannot_be_used_for_another_body(campaign):
    campaign.record(hit(2), key="k")
    with pytest.raises(Malformed, match="different request"):
        campaign.record(hit(3), key="k")


def test_a_correction_appends_only_where_the_outcome_differs(campaign):
    campaign.record([hit(3), hit(1, "head"), hit(1)])
    answer = campaign.record(amend(2, damage=2))
    assert {event["entry"] for event in answer.entries[0]["events"]} == {2, 4}
    [change] = answer.changes
    assert (hp(change.before), hp(change.after)) == (3, 4)


def test_correcting_an_early_advance_restates_nothing_that_only_moves_in_time(campaign):
    campaign.record([rounds(1), hit(14, endurance_roll="pass"), rounds(7)])
    answer = campaign.record(amend(2, rounds=3))
    assert answer.entries[0]["events"] == []
    assert campaign.sheet("ana").death.time == 15 + 30


def test_a_count_takes_the_next_free_ids(campaign):
    goblin = ANA | {"id": "goblin", "name": "Goblin"}
    campaign.record(goblin | {"id": "goblin-2"})
    added = campaign.record(goblin | {"count": 3}).characters
    assert [(sheet.id, sheet.name) for sheet in added] == [(f"goblin-{n}", f"Goblin {n}") for n in (1, 3, 4)]


def test_two_processes_never_lose_an_update_or_serve_a_stale_sheet(db, campaign):
    campaign.record({"kind": "change", "character": "ana", "max_hp": {"chest": 100}})
    with Scarbook(db) as other, ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda writer: writer.record(hit(1)), [campaign, other.campaign("ford")] * 20))
        assert hp(campaign.sheet("ana")) == hp(other.campaign("ford").sheet("ana")) == 60
        assert other.verify("ford") == []


def test_one_refusal_in_a_group_does_not_touch_the_others(book, campaign):
    book.create({"id": "other"})
    results = book.writer.write_together([Request(id, OWNER, hit(1)) for id in ("other", "ford", "none")])
    assert [type(result).__name__ for result in results] == ["Malformed", "Answer", "NotFound"]
    assert hp(campaign.sheet("ana")) == 6


def test_a_group_that_collides_stores_nothing(db, book, campaign, monkeypatch):
    second = book.create({"id": "second"})
    second.record(ANA)
    save = book.writer._save

    def overtaken(commits, alone):
        with Scarbook(db) as other:
            other.campaign("second").record(hit(2))
        save(commits, alone)

    monkeypatch.setattr(book.writer, "_save", overtaken)
    assert book.writer.write_together([Request(id, OWNER, hit(1)) for id in ("ford", "second")]) == [None, None]
    assert (hp(campaign.sheet("ana")), hp(second.sheet("ana"))) == (7, 5)


def test_a_campaigns_id_is_taken_once(book, campaign):
    with pytest.raises(Conflict):
        book.create({"id": "Ford"})
    with pytest.raises(NotFound):
        book.campaign("fjord").sheets()


def test_a_bug_in_one_request_of_a_group_fails_that_request_alone(book, campaign):
    book.create({"id": "other"})
    buggy = Request("other", OWNER, None, compose=lambda work: 1 / 0)
    results = book.writer.write_together([buggy, Request("ford", OWNER, hit(1))])
    assert [type(result).__name__ for result in results] == ["ZeroDivisionError", "Answer"]
    assert hp(campaign.sheet("ana")) == 6


def test_a_refusal_within_the_commit_takes_the_entry_back(book, campaign):
    def refuse(version):
        raise Conflict(f"not at {version}")

    with pytest.raises(Conflict, match="not at 2"):
        book.writer.write(Request("ford", OWNER, hit(1), within_commit=refuse))
    assert (campaign.overview().version, hp(campaign.sheet("ana"))) == (1, 7)


@pytest.mark.parametrize("refused", [False, True])
def test_a_slow_write_lands_beside_quick_ones_from_another_process_and_holds_up_no_other_campaign(
    db, book, campaign, refused
):
    attempts, done = [], Event()

    def slowly(work):
        attempts.append(third.campaign("elsewhere").record(rounds(1)))
        time.sleep(0.3)
        return [hit(1, "tail" if refused and len(attempts) > 1 else "head")], None

    def strike():
        while not done.wait(0.02):
            other.campaign("ford").record(hit(0))

    with Scarbook(db) as other, Scarbook(db) as third, ThreadPoolExecutor(1) as threads:
        third.create({"id": "elsewhere"})
        striking = threads.submit(strike)
        try:
            with pytest.raises(Malformed) if refused else nullcontext():
                book.writer.write(Request("ford", OWNER, None, compose=slowly))
        finally:
            done.set()
        striking.result()
    assert (len(attempts) in (2, 3), hp(campaign.sheet("ana"), "head")) == (True, 5 if refused else 4)
    assert ([row.held_until for row in book.heads.rows(["ford"])], book.verify("ford")) == ([0], [])


def test_a_value_that_the_database_cannot_take_sends_each_of_its_group_on_alone(book, campaign, monkeypatch):
    book.create({"id": "other"}).record(ANA)
    monkeypatch.setattr(Receipt, "row", lambda receipt, answer: (receipt.campaign, "\ud800", "", answer))
    spoiler, bystander = Request("other", OWNER, hit(1), key="k"), Request("ford", OWNER, hit(1))
    assert book.writer.write_together([spoiler, bystander]) == [None, None]
    with pytest.raises(UnicodeError):
        book.writer.write(spoiler)
    assert (book.writer.write(bystander).version, book.campaign("other").overview().version) == (2, 1)


def test_a_small_write_by_itself_that_fails_half_way_stores_nothing(book, campaign, monkeypatch):
    monkeypatch.setattr(Receipt, "row", lambda receipt, answer: (receipt.campaign, "\ud800", "", answer))
    assert book.writer.write_together([Request("ford", OWNER, hit(1), key="k")]) == [None]
    assert (hp(campaign.sheet("ana")), book.database.last_version("ford"), book.verify("ford")) == (7, 1, [])


def test_a_small_write_does_not_wait_for_another_writers_lock_and_a_dry_run_needs_none(db, book, campaign):
    with Scarbook(db) as other, other.database.transaction():
        bump_edition(other.database, "ford")
        assert book.writer.write_together([Request("ford", OWNER, hit(1))]) == [None]
        [tried] = book.writer.write_together([Request("ford", OWNER, hit(1), dry_run=True)])
    assert (hp(tried.characters[0]), hp(campaign.sheet("ana"))) == (6, 7)


def test_a_database_that_fails_while_an_entry_is_decided_is_unavailable(book, campaign):
    failing = Request("ford", OWNER, None, compose=lambda work: book.database.rows("SELECT * FROM lost"))
    with pytest.raises(Unavailable):
        book.writer.write(failing)


def test_a_draft_is_freed_without_the_garbage_collector(book, campaign):
    def drafts():
        return sum(type(found) is Draft for found in gc.get_objects())

    gc.disable()
    try:
        before = drafts()
        campaign.record([hit(1), hit("1d2", dice="auto")])
        assert drafts() == before
    finally:
        gc.enable()

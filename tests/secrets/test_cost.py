"""Secrets are kept up entry by entry. That must give what working them out afresh does, and not cost more with age."""

from random import Random

import pytest

from scarbook.conformance.random_play import record_if_allowed
from scarbook.store import Scarbook
from scarbook.store.files.journal import Journal
from tests.support.chance import IDS, PLAYS
from tests.support.entries import ANA, ORC, amend, hit
from tests.support.queries import counted_queries
from tests.support.reading import told

NAMES = ["Vorn", "Zed Blackwood", "Old Vorn", "Hag"]


@pytest.mark.parametrize("seed", range(4))
def test_a_writer_a_second_server_and_a_fresh_one_tell_players_the_same(tmp_path, seed):
    dice, play, path = Random(seed), PLAYS["hit-locations"], str(tmp_path / "ford.db")

    def view(book):
        players = book.campaign("ford").as_players_see_it()
        return players.sheets(), told(players, detail="all"), book.campaign("ford").overview().secret_characters

    with Scarbook(path) as writer, Scarbook(path) as second:
        gm = writer.create({"id": "ford"})
        gm.record([play.join(dice, id) | {"name": dice.choice(NAMES), "npc": id != "a"} for id in IDS])
        gm.record({"kind": "note", "text": ", ".join(NAMES)})
        for turn in range(60):
            log, name = gm.log(), dice.choice(NAMES)
            options = [
                play.entry_or_correction(dice, log),
                {"kind": dice.choice(["enter", "retire"]), "character": dice.choice(IDS)},
                play.join(dice, f"x{turn}") | {"name": name, "npc": True, "prepared": dice.random() < 0.5},
                {"kind": "change", "character": dice.choice(IDS), "name": name},
                {"kind": "amend", "target": dice.randint(1, len(log)), "set": {"secret": dice.random() < 0.5}},
                {"kind": "amend", "target": dice.randint(1, 4), "set": dice.choice([{"name": name}, {"secret": True}])},
            ]
            record_if_allowed(gm, dice.choice(options) | ({"secret": True} if dice.random() < 0.3 else {}))
            if turn % 4 == 0:
                with Scarbook(path) as fresh:
                    assert view(writer) == view(second) == view(fresh)
                    assert fresh.verify("ford") == []


def spies(book, count):
    gm = book.create({"id": f"spies-{count}"})
    gm.record([ANA, *(ORC | {"id": f"spy-{n}", "name": f"Zz{n}", "secret": True} for n in range(count))])
    gm.record([*[hit(0)] * 300, {"kind": "note", "text": "Zz1 waits"}])
    return gm


@pytest.mark.parametrize(
    "job",
    [
        lambda gm: gm.as_players_see_it().latest(limit=1)[0].text,
        lambda gm: gm.record({"kind": "note", "text": "Zz1 waits"}, dry_run=True).entries[0]["players_read"]["text"],
    ],
)
def test_a_new_process_reads_only_the_secrets_that_it_needs(db, book, job):
    id = spies(book, 1000).id
    with Scarbook(db) as restarted, counted_queries() as rows:
        assert job(restarted.campaign(id)) == "someone waits"
    assert sum(rows) < 200


def test_a_plain_hit_changes_no_stored_secret(book):
    gm = spies(book, 2)
    before = book.heads.current(gm.id).secrets
    gm.record(hit(1, by="spy-1"))
    assert book.heads.current(gm.id).secrets is before


def test_a_restored_campaign_keeps_its_secrets(db, book):
    with Scarbook() as first:
        id = book.restore(Journal.parse(spies(first, 2).journal())).id
    with Scarbook(db) as restarted:
        players = restarted.campaign(id).as_players_see_it()
        assert ([sheet.id for sheet in players.sheets()], told(players)) == (["ana"], ["someone waits"])


def test_a_dry_run_leaves_the_secrets_as_they_were(book):
    gm = spies(book, 2)
    gm.record({"kind": "amend", "target": 3, "set": {"secret": False}}, dry_run=True)
    assert told(gm.as_players_see_it()) == ["someone waits"]


def test_a_name_too_long_for_an_index_is_masked_all_the_same(db, book):
    name = "".join(chr(0x4E00 + n * 7) for n in range(1500))
    book.create({"id": "ford"}).record(
        [ORC | {"name": name, "secret": True}, {"kind": "note", "text": f"{name} waits"}]
    )
    with Scarbook(db) as restarted:
        assert told(restarted.campaign("ford").as_players_see_it()) == ["someone waits"]


@pytest.mark.parametrize(
    "read", [lambda players: players.sheets(present=True), lambda players: players.latest(limit=1)]
)
def test_foes_who_were_secretly_corrected_long_ago_are_not_looked_at_again(play, read):
    gm, players = play(ANA, ORC | {"count": 50})
    gm.record([amend(number, endurance=60) | {"secret": True} for number in range(2, 52)])
    gm.record([{"kind": "end-fight"}, hit(1)])
    with counted_queries() as queries:
        assert len(read(players)) == 1
    assert len(queries) < 20

"""A copy is whole, or it fails and leaves nothing."""

import json
import os
import resource
import sys
from random import Random

import pytest

from scarbook.cli.main import run
from scarbook.conformance.random_play import CHARACTERS, record_if_allowed
from scarbook.domain.errors import Conflict, Damaged, Malformed
from scarbook.domain.rulesets import RULESETS
from scarbook.store import Scarbook
from scarbook.store.files.journal import Journal
from scarbook.store.index.tables import TABLES
from tests.store.samples import run_sql
from tests.support.chance import PLAYS
from tests.support.entries import ANA, hit, hp, void


@pytest.fixture
def campaign(book):
    campaign = book.create({"id": "ford"})
    campaign.record([ANA, hit(2)])
    return campaign


def status_under_limit(size, db, *arguments):
    """Runs a command in a child whose files cannot grow past that size."""
    if not (child := os.fork()):
        status = 2
        try:
            os.environ |= {"SCARBOOK_DB": str(db), "SCARBOOK_URL": "local", "SCARBOOK_CAMPAIGN": "ford"}
            sys.argv, sys.stdout, sys.stderr = ["scarbook", *map(str, arguments)], *[open(os.devnull, "w")] * 2  # noqa: PTH123, SIM115
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
            run()
            status = 0
        except SystemExit as exit:
            status = exit.code or 0
        finally:
            os._exit(status)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("command", ["backup", "copy-to", "export"])
def test_under_any_limit_on_file_size_a_copy_is_whole_or_there_is_none(tmp_path, command):
    db, folder, statuses = tmp_path / "source.db", tmp_path / "copies", set()
    with Scarbook(db) as book:
        head = book.create({"id": "ford"}).record([ANA, *[hit(0, note="x" * 900)] * 200]).version
    folder.mkdir()
    for size in [round(40_000 * 1.5**step) for step in range(10)]:
        file = folder / "copy"
        statuses.add(status := status_under_limit(size, db, command, file))
        assert list(folder.iterdir()) == ([] if status else [file]), size
        if not status:
            with Scarbook(":memory:" if command == "export" else file) as copy:
                copied = copy.restore(Journal.read(file)) if command == "export" else copy.campaign("ford")
                assert (copied.overview().version, copy.verify("ford")) == (head, [])
            file.unlink()
    assert statuses == {0, 1}


def test_a_checkpoint_that_fails_is_an_error_and_leaves_no_file(tmp_path, book, campaign, monkeypatch):
    from scarbook.store.persistence.sqlite import SQLite

    def cut_short(database):
        checkpoint(database)
        os.truncate(database.path, os.path.getsize(database.path) // 2)  # noqa: PTH202

    checkpoint = SQLite.checkpoint
    monkeypatch.setattr(SQLite, "checkpoint", cut_short)
    with pytest.raises(Exception, match="copy.db"):  # noqa: RUF043
        book.backup(tmp_path / "copy.db")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("tables", [[table.name for table in TABLES], ["campaigns"]], ids=["index", "settings"])
def test_a_copy_is_whole_though_the_original_has_lost_rows_that_follow_from_events(
    db, book, campaign, tmp_path, tables
):
    for table in tables:
        run_sql(db, f"DELETE FROM {table}")
    assert book.backup(tmp_path / "copy.db") == ["ford"]
    with Scarbook(tmp_path / "copy.db") as copy:
        assert (hp(copy.campaign("ford").sheet("ana")), copy.verify("ford")) == (5, [])


def test_a_backup_of_a_damaged_campaign_says_so_and_keeps_the_others(db, book, campaign, tmp_path):
    book.create({"id": "other"}).record(ANA)
    run_sql(db, "DELETE FROM stored_events WHERE originator_id = 'ford/ana' AND originator_version = 2")
    with pytest.raises(Damaged, match="ford: event 2 of ana"):
        book.backup(tmp_path / "copy.db")
    with Scarbook(tmp_path / "copy.db") as copy:
        assert copy.verify("other") == []


def test_an_installation_is_copied_with_its_tokens_keys_and_edits_and_never_over_a_campaign(
    book, campaign, new_database
):
    token = campaign.tokens.create({"role": "viewer", "name": "Guest"}).token
    campaign.record(hit(1), key="once")
    campaign.edit({"name": "The Ford"})
    with Scarbook(new_database()) as copy:
        assert book.copy_to(copy) == ["ford"]
        copy.campaign("ford").record(hit(1), key="once")
        assert (copy.campaign("ford").overview(), copy.verify("ford")) == (campaign.overview(), [])
        assert copy.token_lookup.identify(token).name == "Guest"
        book.create({"id": "another"})
        with pytest.raises(Conflict):
            book.copy_to(copy)
        assert copy.ids() == ["ford"]


def restored_log(campaign, *, json=True):
    restored = Scarbook().restore(Journal.parse(campaign.journal(), json=json))
    return [[entry | {"hash": ""} for entry in each.log(limit=1000)] for each in (restored, campaign)]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", PLAYS)
def test_a_random_campaign_restores_from_its_export_with_the_same_log_text_included(ruleset, seed):
    dice, play, campaign = Random(seed), PLAYS[ruleset], Scarbook().create({"id": "random", "ruleset": ruleset})
    campaign.record([play.join(dice, who) for who in CHARACTERS[:3]])
    for n in range(60):
        log, rename = (
            campaign.log(limit=1000),
            {"kind": "change", "character": dice.choice(CHARACTERS), "name": f"N{n}"},
        )
        entries = [play.entry_or_correction(dice, log) for _ in range(dice.choice([1, 1, 3]))]
        record_if_allowed(campaign, entries + [rename] * (dice.random() < 0.2))
    restored, original = restored_log(campaign)
    assert restored == original


def test_the_text_of_a_voided_join_survives_export():
    campaign = Scarbook().create({"id": "ford"})
    for entry in (ANA, void(1)):
        campaign.record(entry)
    restored, original = restored_log(campaign)
    assert restored == original and "Ana" in restored[0]["text"]


@pytest.mark.parametrize("odd", ["\x7f", "\x85", "\u2028", "\u2029", "\ufeff", "\ufffe", "\U0001f5e1"])
def test_an_export_that_is_named_as_yaml_keeps_every_character(odd):
    campaign = Scarbook().create({"id": "ford"})
    campaign.record([ANA, hit(1, note=f"a {odd} b")])
    restored, original = restored_log(campaign, json=False)
    assert restored == original


def test_an_export_names_its_rules_and_restoring_says_what_has_changed_since():
    game, campaign = RULESETS["hit-locations"], Scarbook().create({"id": "ford"})
    campaign.record(ANA)
    exported = json.loads(campaign.journal())

    def journal(**changes):
        return Journal.parse(json.dumps(exported | changes).encode())

    assert (exported["rules_version"], journal().rule_changes) == (game.version, [])
    assert journal(rules_version=1).rule_changes == journal(rules_version=None).rule_changes == [*game.changes.values()]
    assert journal(rules_version=None, entries=[ANA]).rule_changes == []
    with pytest.raises(Malformed, match="upgrade"):
        Scarbook().restore(journal(rules_version=game.version + 1))


def test_a_long_journal_is_read_as_strictly_as_a_short_one():
    entries = json.dumps([ANA, *[hit(0, note="x" * 9000)] * 1000, hit(2)])
    text = '\ufeff{"campaign": {"id": "long"}, "entries": ' + entries + "}"
    assert hp(Scarbook().restore(Journal.parse(text.encode())).sheet("ana")) == 5
    for wrong in (text[:-1] + ', "campaign": {}}', text.replace('"damage": 2', '"damage": 2, "damage": 3')):
        with pytest.raises(Malformed, match="given twice"):
            Scarbook().restore(Journal.parse(wrong.encode()))

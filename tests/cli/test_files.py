"""Files that the terminal reads and writes, and its output to a pipe."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.foreign import CENTAUR

PLOT = (
    "new barrow",
    "add Łukasz con=11 siz=12 endurance=48",
    "add Malgrath con=9 siz=9 endurance=9 --npc --secret",
    "session One",
    "hit luk head 30 --by malgrath --endurance fail",
)


def process(*words, stdin="", **env):
    command = [sys.executable, "-m", "scarbook.cli.main", *words]
    return subprocess.run(command, input=stdin.encode(), capture_output=True, env=os.environ | env, timeout=60)


@pytest.mark.parametrize(
    "command",
    [
        "timeline --detail all",
        "timeline --detail all --format chronos",
        "timeline --detail all --format json",
        "death luk",
        "recap",
    ],
)
def test_a_file_made_to_be_shared_holds_no_secret_unless_asked(run, command):
    assert run(*PLOT, f"{command} --output shared") == "Wrote shared.\n"
    text = Path("shared").read_text(encoding="utf-8")
    assert "Łukasz" in text and "Malgrath" not in text
    run(f"{command} --output shared --audience gm")
    assert "Malgrath" in Path("shared").read_text(encoding="utf-8")


def test_the_screen_is_the_gms_and_an_export_is_the_players(anywhere):
    assert "Malgrath" in anywhere(*PLOT, "death luk")
    for command in ("death luk --format markdown", "timeline --format markdown", "recap"):
        assert "Malgrath" not in anywhere(command)
        assert "Malgrath" in anywhere(f"{command} --audience gm")
    assert "add --audience gm" in anywhere("kill malgrath", "death malgrath --format markdown", status=1)


def test_an_export_under_a_yaml_name_restores_to_the_same_text(run):
    text = "a\x7fb\x85c\u2028d"
    run("new barrow", f"note '{text}'", "export x.yaml", "restore x.yaml --id copy")
    assert (
        json.loads(run("log -c copy --json"))["entries"][0]["text"]
        == json.loads(run("log --json"))["entries"][0]["text"]
    )
    assert json.loads(run("export -c copy"))["entries"][0]["text"] == text


def test_a_pipe_gets_utf8_whatever_the_code_page(run):
    run(*PLOT)
    shown = process("status", PYTHONIOENCODING="cp1252")
    assert (shown.returncode, "Łukasz" in shown.stdout.decode()) == (0, True)


def test_creatures_come_from_standard_input(run):
    run("new barrow")
    assert process("import", "--secret", stdin=json.dumps([CENTAUR])).returncode == 0
    assert json.loads(run("log --json"))["entries"][0]["secret"] is True


def test_an_imports_question_is_shown_and_answered(anywhere):
    bestiary = Path(__file__).parents[1] / "files/fixtures/bestiary.md"
    preview = anywhere("new barrow", f"import '{bestiary}' --dry-run")
    assert "--answer bog-corpse.undead=head" in preview and "Skipped Pike" in preview
    anywhere(f"import '{bestiary}' --only 'Bog Corpse' --answer bog-corpse.undead=chest")
    assert [sheet["undead"] for sheet in json.loads(anywhere("status --json"))["characters"]] == ["chest"]


def test_a_script_for_the_table_stops_at_its_first_refusal(run):
    run("new barrow")
    lines = ["\ufeffadd D'Arn con=9 siz=9 endurance=9", "", "# Hit.", "hit D'Arn head 1", "hit nobody head 1", "next"]
    played = process("table", stdin="\r\n".join(lines))
    assert (played.returncode, played.stderr.decode()[:45]) == (1, "scarbook: line 5: unknown character 'nobody';")
    assert [entry["kind"] for entry in json.loads(run("log --json"))["entries"]] == ["character", "hit"]


def test_the_table_runs_the_terminals_commands_for_its_campaign_and_names_the_others(run):
    run("new barrow")
    played = process("table", stdin="invite Pat\nbackup x.db")
    assert b"#token=" in played.stdout and b"run scarbook backup" in played.stderr


def test_after_a_command_the_database_is_one_file(tmp_path):
    process("new", "barrow", SCARBOOK_DB=str(tmp_path / "kept/own.db"))
    assert [file.name for file in (tmp_path / "kept").iterdir()] == ["own.db"]

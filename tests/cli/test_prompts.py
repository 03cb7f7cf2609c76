"""On a real terminal."""

import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest


@pytest.fixture(autouse=True)
def _bren(run):
    run("new barrow", "add Bren con=11 siz=12 endurance=48")


def at_a_terminal(command, typed):
    ours, theirs = pty.openpty()
    os.write(ours, typed.encode())
    words = [sys.executable, "-m", "scarbook.cli.main", *command.split()]
    subprocess.run(words, stdin=theirs, stdout=theirs, stderr=theirs, timeout=60)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # the end of a terminal's output
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    return shown.decode()


def test_needed_rolls_are_asked_for_and_can_be_put_off(run):
    shown = at_a_terminal("hit bren left-leg 5", "9\n2\n\n\n")
    sheet = json.loads(run("status bren --json"))
    assert "must be at most 3" in shown
    assert (sheet["stunned_turns"], [roll["field"] for roll in sheet["pending"]]) == (2, ["endurance_roll"])


@pytest.mark.parametrize(("answer", "alive"), [("\n", True), ("y\n", False)])
def test_moving_the_clock_asks_before_it_kills(run, answer, alive):
    run("hit bren abdomen 12 --endurance pass")
    assert "Bren dies (blood loss, from #2)." in at_a_terminal("advance 1h", answer)
    assert json.loads(run("status bren --json"))["alive"] is alive


def test_luck_is_offered_for_a_major_wound_only(run):
    assert "luck" not in at_a_terminal("hit bren left-leg 5", "1\nf\n")
    assert "pass, fail, luck" in at_a_terminal("hit bren abdomen 12", "l\n1\np\n")
    sheet = json.loads(run("status bren --json"))
    assert (sheet["locations"][1]["useless"], sheet["locations"][2]["hp"], sheet["pending"]) == (True, -5, [])


def test_dice_in_a_length_of_time_are_asked_for(run):
    assert "How many hours?" in at_a_terminal("advance 1d6 hours", "4\n")
    assert json.loads(run("clock --json"))["time"] == 4 * 3600


@pytest.mark.parametrize(("answer", "version"), [("\n", 4), ("y\n", 5)])
def test_newer_rules_are_asked_about(run, before_rule_changes, answer, version):
    assert "entry 3: Ana" in at_a_terminal("fix 3 note=Axe -c severed", answer)
    assert json.loads(run("use severed --json"))["version"] == version


def test_a_group_is_undone_and_redone_whole_after_its_preview(run):
    run("hit bren head,chest 1")
    for command, damage in (("undo", 0), ("redo", 2)):
        at_a_terminal(command, "")
        assert sum(at["max_hp"] - at["hp"] for at in json.loads(run("status bren --json"))["locations"]) == damage


def test_a_command_typed_at_a_rolls_question_is_run_and_the_roll_waits(run):
    at_a_terminal("hit bren left-leg 5", "hit bren head 1\n")
    sheet = json.loads(run("status bren --json"))
    assert (sheet["locations"][6]["hp"], len(sheet["pending"])) == (4, 2)

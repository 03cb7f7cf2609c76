"""Serving, checking and copying."""

import json
import os
import re
import socket
import sqlite3
import subprocess
import sys

from scarbook.store import Scarbook
from tests.support.entries import BARROW
from tests.support.servers import Server


def test_a_backup_taken_while_serving_is_whole_and_verify_finds_an_edit(run, db, monkeypatch):
    monkeypatch.setenv("SCARBOOK_DB", db)
    with Server(db):
        sheets = run(*BARROW, "hit bren head 4", "backup copy.db", "rebuild", "verify", "status --json")
    monkeypatch.setenv("SCARBOOK_DB", "copy.db")
    assert run("verify", "status --json") == sheets
    with sqlite3.connect("copy.db") as copy:
        copy.execute("UPDATE stored_events SET state = replace(state, 'The Barrow', 'The Tomb')")
    assert "run scarbook verify" in run("status", status=1)
    assert "1 of 1 campaigns disagree" in run("verify", status=1)


def test_an_installation_moves_to_postgres(run, postgres):
    url = postgres.database()
    head = json.loads(run(*BARROW, f"copy-to '{url}'", "use --json"))["head"]
    with Scarbook(url) as moved:
        assert (moved.campaign("barrow").overview().head, moved.verify("barrow")) == (head, [])
    assert "there is already a campaign 'barrow'" in run(f"copy-to '{url}'", status=1)


def test_a_generated_token_is_private_and_signs_in(tmp_path):
    with Server(tmp_path / "demo.db", "--demo", env={"SCARBOOK_TOKEN": ""}) as server:
        token, file = re.search(r"#token=(\S+)", server.log)[1], tmp_path / "scarbook/owner-token"
        assert (file.read_text().strip(), file.stat().st_mode & 0o777) == (token, 0o600)
        campaigns = server.client(token).get("/campaigns").json()["campaigns"]
        assert {campaign["ruleset"] for campaign in campaigns} == {"health-pool", "hit-locations"}
        assert server.client("").get("/campaigns").status_code == 401


def test_a_databases_password_is_never_shown(run, monkeypatch, postgres):
    monkeypatch.setenv("SCARBOOK_DB", f"postgresql://nobody:hunter2@127.0.0.1:{postgres.port}/none")
    message = run("verify", status=1)
    assert "the database cannot be used" in message and "hunter2" not in message


def test_a_port_that_is_taken_is_named(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in run(f"serve --port {taken.getsockname()[1]}", status=1)


def test_a_local_hit_loads_no_library_that_it_does_not_need(tmp_path):
    script = """
import sys
from scarbook.cli.main import main
for line in ("add Ana con=13 siz=12 endurance=55", "hit ana chest 1"):
    assert main([*line.split(), "--server", "local", "-c", "ford"]) == 0
print({"cyclopts", "docstring_parser", "fastapi", "httpx", "prompt_toolkit", "uvicorn", "yaml"} & sys.modules.keys())
"""
    with Scarbook(db := tmp_path / "scarbook.db") as book:
        book.create({"id": "ford"})
    env = os.environ | {"SCARBOOK_DB": str(db)}
    ran = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True)
    assert ran.stdout.splitlines()[-1] == "set()"

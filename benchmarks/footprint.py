"""Memory with many campaigns, and how long a command takes to start."""

import os
import random
import subprocess
import sys
from pathlib import Path

from benchmarks.measuring import heading, in_turns, ratio, row, seconds, spread
from benchmarks.playing import GAMES
from scarbook.store import Scarbook
from tests.support.servers import Server

CAMPAIGNS = 10_000
# What a command on the local database cannot do without.
_LIBRARIES = "import cachetools, cyclopts, eventsourcing.sqlite, msgspec, platformdirs, pydantic_settings"


def run(bench):
    _start_up(bench)
    _memory(bench)


def _start_up(bench):
    heading("Starting a command", "command, ms", "importing its libraries", "the whole command", "ratio")
    db = bench.databases()[0][1]
    env = os.environ | {
        "SCARBOOK_DB": db,
        "SCARBOOK_URL": "local",
        "SCARBOOK_CAMPAIGN": bench.campaign(db, GAMES[0], 1000),
    }

    def running(*words):
        return lambda: seconds(
            lambda: subprocess.run([sys.executable, *words], env=env, check=True, stdout=subprocess.DEVNULL)
        )

    example = Path(__file__).parent.parent / "examples/saltmarsh.yaml"
    for command, more in (
        ("hit veteran chest 0", ""),
        ("log", ""),
        ("status", ", rich.console, rich.table"),
        (f"play {example} --json", ", yaml"),
    ):
        imports, whole = in_turns(
            15, running("-c", _LIBRARIES + more), running("-m", "scarbook.cli.main", *command.split())
        )
        row(f"`{command.split()[0]}`", spread(imports, 1000), spread(whole, 1000), ratio(whole, imports))


def _memory(bench):
    heading("Memory", "job", "peak MB")
    db, game, dice = bench.folder / "many.db", GAMES[0], random.Random(bench.seed)
    cast = [game.character(dice, f"c{n}") for n in range(13)]
    with Scarbook(db) as book:
        for n in range(CAMPAIGNS):
            book.create({"id": f"c{n}"}).record([*cast, *(game.blow(dice, f"c{n}") for n in range(13))])
    with Server(db) as server:
        for n in range(CAMPAIGNS):
            server.http.get(f"/campaigns/c{n}/characters").raise_for_status()
            server.http.post(f"/campaigns/c{n}/entries", json=game.graze("c0")).raise_for_status()
        row(f"{CAMPAIGNS:,} campaigns of 13 characters, each read and written in turn", f"{server.megabytes:.0f}")

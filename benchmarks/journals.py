"""`play`, `export` and `restore` from 100,000 to 1,000,000 entries. Slow, so run only when named."""

import os
import subprocess
import sys

import msgspec

from benchmarks.measuring import heading, row, seconds
from benchmarks.playing import GAMES
from scarbook.store import Scarbook


def run(bench):
    heading("Journals, one run each", "command, s", "100,000 entries", "1,000,000 entries", "ratio per entry")
    db, times = bench.databases()[0][1], {}
    for size in (100_000, 1_000_000):
        id, journal = bench.campaign(db, GAMES[0], size), bench.folder / f"journal-{size}.json"
        with Scarbook(db) as book:
            exported = msgspec.json.decode(book.campaign(id).journal())
        # As a person would write it: with its stamps, a million entries are past the limit on a journal's size.
        entries = [
            {k: v for k, v in e.items() if k not in ("number", "recorded_at", "author", "dice")}
            for e in exported["entries"]
        ]
        journal.write_bytes(msgspec.json.encode(exported | {"entries": entries}))
        del exported, entries
        for command in (
            ["export", "-c", id],
            ["play", journal, "--json"],
            ["restore", journal, "--id", f"restored-{size}"],
            ["verify", id],
        ):
            times.setdefault(command[0], []).append(_timed(db, command))
    for command, (small, large) in times.items():
        row(f"`{command}`", f"{small:.1f}", f"{large:.1f}", f"{large / small / 10:.2f}x")


def _timed(db, command):
    env = os.environ | {"SCARBOOK_DB": db, "SCARBOOK_URL": "local"}
    return seconds(
        lambda: subprocess.run(
            [sys.executable, "-m", "scarbook.cli.main", *command], env=env, check=True, stdout=subprocess.DEVNULL
        )
    )

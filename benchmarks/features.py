"""Every feature through the library, HTTP and the terminal, on a small campaign and a large one."""

import os
import random
import subprocess
import sys
from functools import partial
from statistics import median

from benchmarks.measuring import heading, row, seconds
from benchmarks.playing import CREATURE, FIRST_ADVANCE, GAMES, VETERAN, VICTIM
from scarbook.cli.remote.campaign import Remote
from scarbook.store import Scarbook
from tests.support.servers import TOKEN, Server


def _features(game, version):
    """By name: a line of the command language, or else a call on the campaign and the terminal's words for it."""
    located, old = game.ruleset == "hit-locations", version // 2
    no_damage = "chest 0" if located else "0 flavour=superficial"
    newcomer = game.character(random.Random(0), "extra", npc=True, count=1)
    an_import = {"npc": None, "secret": False, "prepared": False, "answers": {}, "only": [], "dry_run": True}
    return {
        "a hit": f"hit {VETERAN} {no_damage}",
        "a hit, with the name cut short": f"hit {VETERAN[:3]} {no_damage}",
        "a hit with dice: auto": f"hit {VETERAN} 1d4-9 dice=auto",
        "an undo": "undo",
        "completing a name": (lambda campaign: campaign.completions("hit v"), None),
        "a ruling": f"ruling {VETERAN} tags=tired",
        "the next round": "next",
        "the sheets of those present": "status",
        "the sheets of all who ever were": "status --all",
        "a sheet known_at half-way": f"status {VETERAN} --known-at {old}",
        "pending rolls": "pending",
        "a page of the log": f"log --after {old} --limit 100",
        "a death report": f"death {VICTIM}",
        "a recap": "recap",
        "a character joins": (lambda campaign: campaign.record(newcomer), None),
        "an import": (lambda campaign: campaign.import_characters(CREATURE, **an_import), None) if located else None,
        "a page of the timeline, as players see it": (
            lambda campaign: campaign.as_players_see_it().timeline(after="10", limit=50),
            None,
        ),
        "the whole timeline as Markdown": (
            lambda campaign: campaign.export_timeline("markdown", audience="gm"),
            "timeline --format markdown --audience gm",
        ),
        "the journal": (lambda campaign: campaign.journal(), "export"),
        "a dry run that lengthens the first advance": (
            lambda campaign: campaign.command(f"fix {FIRST_ADVANCE} minutes=6", dry_run=True),
            None,
        ),
    }


def _median_ms(work):
    times = [seconds(work)]
    times += [seconds(work) for _ in range(0 if times[0] > 2 else 2 if times[0] > 0.2 else 8)]
    return f"{median(times) * 1000:,.1f}"


def run(bench):
    for name, db in bench.databases():
        for game in GAMES:
            ids = [bench.campaign(db, game, size) for size in (1000, 100_000)]
            heading(
                f"{game.ruleset} on {name}, at 1,000 / 100,000 entries",
                "feature, median ms",
                "library",
                "HTTP",
                "terminal",
            )
            with Server(db) as server, Scarbook(db) as book:
                backends = book, Remote(server.url, TOKEN)
                tables = {id: _features(game, book.campaign(id).overview().version) for id in ids}
                for feature in (feature for feature, how in tables[ids[0]].items() if how):
                    cases = {id: _call_and_words(table[feature]) for id, table in tables.items()}
                    cells = [[partial(call, way.campaign(id)) for id, (call, _) in cases.items()] for way in backends]
                    cells.append([_typing(db, id, words) for id, (_, words) in cases.items() if words])
                    row(feature, *(" / ".join(map(_median_ms, cell)) for cell in cells))


def _call_and_words(how):
    return (lambda campaign: campaign.command(how), how) if isinstance(how, str) else how


def _typing(db, id, command):
    words = [sys.executable, "-m", "scarbook.cli.main", *command.split(), "--server", "local", "-c", id]
    return lambda: subprocess.run(words, env=os.environ | {"SCARBOOK_DB": db}, check=True, stdout=subprocess.DEVNULL)

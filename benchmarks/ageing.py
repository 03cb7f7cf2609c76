"""Cost must follow the work, not the age of the campaign or the size of its cast."""

import random
from statistics import median

from benchmarks.measuring import heading, in_turns, ratio, row, seconds, spread
from benchmarks.playing import FIRST_HIT, GAMES, VETERAN, VICTIM
from scarbook.store import Scarbook

TIMES = 41


def _jobs(game, db, campaign, dice):
    version = campaign.overview().version

    def anywhere():
        return dice.randint(10, version - 600)

    def hit():
        taken = seconds(lambda: campaign.record(game.graze(VETERAN)))
        campaign.record(game.mend(VETERAN))
        return taken

    def undo():
        last = campaign.record([game.graze(VETERAN), {"kind": "advance", "rounds": 1}, game.mend(VETERAN)] * 3).version
        return seconds(lambda: campaign.record({"kind": "void", "target": last - dice.choice([8, 7, 5, 4])}))

    def restart():
        with Scarbook(db) as book:
            return seconds(lambda: book.campaign(campaign.id).sheet(VETERAN))

    return {
        "a sheet": lambda: seconds(lambda: campaign.sheet(VETERAN)),
        "a sheet at any entry": lambda: seconds(lambda: campaign.sheet(VETERAN, at=anywhere())),
        "a page of the log": lambda: seconds(lambda: campaign.log(after=anywhere())),
        "a page of the timeline": lambda: seconds(lambda: campaign.timeline(after=anywhere(), limit=50)),
        "a death report": lambda: seconds(lambda: campaign.death(VICTIM)),
        "the first read after a restart": restart,
        "a hit": hit,
        "undoing one of the last ten": undo,
    }


def run(bench):
    for name, db in bench.databases():
        for game in GAMES:
            heading(
                f"{game.ruleset} on {name}, through the library", "job, ms", "1,000 entries", "100,000 entries", "ratio"
            )
            with Scarbook(db) as book:
                small, large = (bench.campaign(db, game, size) for size in (1000, 100_000))
                young, old = (_jobs(game, db, book.campaign(id), random.Random(bench.seed)) for id in (small, large))
                for job in young:
                    first, second = in_turns(TIMES, young[job], old[job])
                    row(job, spread(first, 1000), spread(second, 1000), ratio(second, first))
                heading(f"{game.ruleset} on {name}: what a job is held to", "job, ms", "held to", "itself", "ratio")
                _first_hit(book, game, book.campaign(large))
                _crowd(book, game)


def _first_hit(book, game, campaign):
    """The worst case is a correction that leaves a mark for good, so that no later checkpoint comes out the same."""
    own, after = [], 0
    while page := campaign.log(after=after, limit=1000):
        mine = (e for e in page if VETERAN in (e.get("id"), e.get("character")) or e["kind"] in ("advance", "rest"))
        own += [{k: v for k, v in e.items() if k != "faces"} | {"dice": "table"} for e in mine if not e["void"]]
        after = page[-1]["number"]
    copies, lasting = iter(range(99)), {"hit-locations": {"damage": 30}, "health-pool": {"damage": "1d2", "faces": [2]}}

    def replay():
        fresh = book.create({"id": f"replay-{game.ruleset}-{next(copies)}", "ruleset": game.ruleset})
        return seconds(lambda: [fresh.record(own[n : n + 5000]) for n in range(0, len(own), 5000)])

    def correcting(changes):
        def correct():
            taken = seconds(lambda: campaign.record({"kind": "amend", "target": FIRST_HIT, "set": changes}))
            campaign.record({"kind": "void", "target": campaign.overview().version})
            return taken

        return correct

    replays, passing, worst = in_turns(3, replay, correcting({"damage": 2}), correcting(lasting[game.ruleset]))
    for job, times in (("a graze", passing), ("leaving a mark for good", worst)):
        row(
            f"correcting the first hit, {job}; held to replaying that character",
            spread(replays, 1000),
            spread(times, 1000),
            f"{median(times) / median(replays):.3f}x",
        )


def _crowd(book, game):
    def moving(npcs):
        campaign, dice = book.create({"id": f"crowd-{game.ruleset}-{npcs}", "ruleset": game.ruleset}), random.Random(0)
        campaign.record(
            [
                game.character(dice, VETERAN, tough=True),
                *(game.character(dice, f"npc-{n}", npc=True) for n in range(npcs)),
            ]
        )

        def move():
            campaign.record(game.graze(VETERAN))
            return seconds(lambda: campaign.record({"kind": "rest", "days": 1, "dice": "auto"}))

        return move

    none, many = in_turns(TIMES, moving(0), moving(2000))
    row("a day's rest with 2,000 unhurt NPCs; held to none", spread(none, 1000), spread(many, 1000), ratio(many, none))

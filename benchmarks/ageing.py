"""Cost must follow the work, not the age of the campaign or the size of its cast."""

import random
from itertools import count, cycle
from pathlib import Path
from statistics import median

import pytest

from benchmarks.measuring import heading, in_turns, ratio, row, seconds, spread
from benchmarks.playing import CREATURE, FIRST_ADVANCE, FIRST_HIT, GAMES, VETERAN, VICTIM
from scarbook.domain.errors import Malformed
from scarbook.store import Scarbook

TIMES = 41
SIZES = (1000, 100_000)
LASTING = {"hit-locations": {"damage": 30}, "health-pool": {"damage": "1d2", "faces": [2]}}
"""Makes the first hit leave a mark for good, so that the veteran is never again as they were."""
NOTE = {"kind": "note", "text": "An agent is waiting at the ford."}


def _amend(target, changes):
    return {"kind": "amend", "target": target, "set": changes}


def _undo(campaign, answer):
    campaign.record({"kind": "void", "target": answer.version, "whole": True})


class Jobs:
    """Each job gives the seconds of the part that a GM waits for, and leaves the campaign much as it was."""

    def __init__(self, game, db, campaign, dice):
        self.game, self.db, self.campaign, self.dice = game, db, campaign, dice
        self.version = campaign.overview().version
        self.minutes, self.trolls = cycle([6, 7]), count()

    def reading(self):
        campaign, players = self.campaign, self.campaign.as_players_see_it()
        reads = {
            "a sheet": lambda: campaign.sheet(VETERAN),
            "a sheet at any entry": lambda: campaign.sheet(VETERAN, at=self.anywhere()),
            "a page of the log": lambda: campaign.log(after=self.anywhere()),
            "the log of a rare character": lambda: campaign.log(character=VICTIM),
            "the log of a rare kind": lambda: campaign.log(kind="rules"),
            "searching the log for what is not there": lambda: campaign.log(search="zebra"),
            "a page of the timeline": lambda: campaign.timeline(after=self.well_before_the_end(), limit=50),
            "the same, as players see it": lambda: players.timeline(after=self.well_before_the_end(), limit=50),
            "a death report": lambda: campaign.death(VICTIM),
            "the sheets of those present": lambda: campaign.sheets(present=True),
            "opening the fight": lambda: (campaign.overview(), campaign.sheets(present=True), campaign.pending()),
            "a recap": lambda: campaign.recap(str(self.dice.randint(1, self.version // 125))),
        }
        return {name: lambda read=read: seconds(read) for name, read in reads.items()}

    def all(self):
        jobs = self.reading() | {
            "the first read after a restart": lambda: self.restart(lambda campaign: campaign.sheet(VETERAN)),
            "the same, by a player": lambda: self.restart(lambda campaign: campaign.as_players_see_it().sheet(VETERAN)),
            "the first note after a restart": lambda: self.restart(lambda campaign: campaign.record(NOTE)),
            "a hit": self.hit,
            "a hit as a command": self.command,
            "a command with a misspelt name": self.slip,
            "undoing one of the last ten": self.undo,
            "a month's rest with a regenerating troll": self.troll,
            "lengthening the first advance": self.lengthen,
        }
        return jobs | ({"an import": self.an_import} if self.game.ruleset == "hit-locations" else {})

    def anywhere(self):
        return self.dice.randint(10, self.version - 600)

    def well_before_the_end(self):
        """So that the page is as full in the young campaign as in the old."""
        return self.dice.randint(10, self.version - 900)

    def restart(self, job):
        with Scarbook(self.db) as book:
            return seconds(lambda: job(book.campaign(self.campaign.id)))

    def hit(self):
        taken = seconds(lambda: self.campaign.record(self.game.graze(VETERAN)))
        self.campaign.record(self.game.mend(VETERAN))
        return taken

    def command(self):
        blow = "chest 1" if self.game.ruleset == "hit-locations" else "1 flavour=superficial"
        taken = seconds(lambda: self.campaign.command(f"hit vet {blow}"))
        self.campaign.record(self.game.mend(VETERAN))
        return taken

    def slip(self):
        def refused():
            with pytest.raises(Malformed, match="did you mean"):
                self.campaign.command("hit vetran 1")

        return seconds(refused)

    def undo(self):
        a_round = [self.game.graze(VETERAN), {"kind": "advance", "rounds": 1}, self.game.mend(VETERAN)]
        target = self.campaign.record(a_round * 3).version - self.dice.choice([8, 7, 5, 4])
        return seconds(lambda: self.campaign.record({"kind": "void", "target": target}))

    def troll(self):
        id = f"troll-{next(self.trolls)}"
        regenerating = {"kind": "afflict", "character": id, "preset": "regeneration"}
        troll = self.game.character(self.dice, id, tough=True, npc=True)
        self.campaign.record([troll, regenerating, self.game.graze(id) | {"damage": 9}])
        return seconds(lambda: self.campaign.record({"kind": "rest", "months": 1, "dice": "auto"}))

    def lengthen(self):
        return seconds(lambda: self.campaign.record(_amend(FIRST_ADVANCE, {"minutes": next(self.minutes)})))

    def an_import(self):
        return seconds(lambda: self.campaign.import_characters(CREATURE))

    def known_at(self):
        return seconds(lambda: self.campaign.sheet(VETERAN, known_at=self.anywhere()))


def run(bench):
    for name, db in bench.databases():
        for game in GAMES:
            with Scarbook(db) as book:
                young, old = (book.campaign(bench.campaign(db, game, size)) for size in SIZES)
                _warm(db)
                sizes = (f"{size:,} entries" for size in SIZES)
                heading(f"{game.ruleset} on {name}, through the library", "job, ms", *sizes, "ratio")
                _by_age(*(Jobs(game, db, campaign, random.Random(bench.seed)) for campaign in (young, old)))
                heading(f"{game.ruleset} on {name}: what a job is held to", "job, ms", "held to", "itself", "ratio")
                _whole_cast(db, young, old)
                _first_hit(book, game, old)
                _crowd(book, game)
                _many_amendments(book, game)
                if game.ruleset == "hit-locations":
                    _long_life(book, game)
                    _many_exertions(book, game)


def _warm(db):
    """The small campaign is soon all in the file cache, which may have dropped the large one since it was made."""
    if "://" not in db:
        with Path(db).open("rb") as file:
            while file.read(2**20):
                pass


def _compare(job, first, second):
    row(job, spread(first, 1000), spread(second, 1000), ratio(second, first))


def _by_age(young, old):
    old_jobs = old.all()
    for job, measure in young.all().items():
        _compare(job, *in_turns(TIMES, measure, old_jobs[job]))
    corrections = [jobs.campaign.record(_amend(FIRST_HIT, LASTING[jobs.game.ruleset])) for jobs in (young, old)]
    _compare("known_at, after the first hit was corrected", *in_turns(TIMES, young.known_at, old.known_at))
    for jobs, correction in zip((young, old), corrections, strict=True):
        _undo(jobs.campaign, correction)


def _whole_cast(db, young, old):
    def per_hundred(campaign):
        cast = len(campaign.sheets())

        def read():
            with Scarbook(db) as book:
                return seconds(book.campaign(campaign.id).sheets) * 100 / cast

        return read

    job = "100 of the sheets of all who ever were, after a restart; held to the young campaign's"
    _compare(job, *in_turns(3, per_hundred(young), per_hundred(old)))


def _first_hit(book, game, campaign):
    own, after = [], 0
    while page := campaign.log(after=after, limit=1000):
        mine = (e for e in page if VETERAN in (e.get("id"), e.get("character")) or e["kind"] in ("advance", "rest"))
        own += [{k: v for k, v in e.items() if k != "faces"} | {"dice": "table"} for e in mine if not e["void"]]
        after = page[-1]["number"]
    copies = count()

    def replay():
        fresh = book.create({"id": f"replay-{game.ruleset}-{next(copies)}", "ruleset": game.ruleset})
        return seconds(lambda: [fresh.record(own[n : n + 5000]) for n in range(0, len(own), 5000)])

    def correcting(changes):
        def correct():
            taken = seconds(lambda: campaign.record(_amend(FIRST_HIT, changes)))
            campaign.record({"kind": "void", "target": campaign.overview().version})
            return taken

        return correct

    replays, passing, worst = in_turns(3, replay, correcting({"damage": 2}), correcting(LASTING[game.ruleset]))
    for job, times in (("a graze", passing), ("leaving a mark for good", worst)):
        row(
            f"correcting the first hit, {job}; held to replaying that character",
            spread(replays, 1000),
            spread(times, 1000),
            f"{median(times) / median(replays):.3f}x",
        )


def _alone(book, game, id):
    campaign = book.create({"id": f"{id}-{game.ruleset}", "ruleset": game.ruleset})
    campaign.record(game.character(random.Random(0), VETERAN, tough=True))
    return campaign


def _crowd(book, game):
    def moving(npcs):
        campaign = _alone(book, game, f"crowd-{npcs}")
        if npcs:
            campaign.record(game.character(random.Random(0), "npc", npc=True, count=npcs))

        def move():
            campaign.record(game.graze(VETERAN))
            return seconds(lambda: campaign.record({"kind": "rest", "days": 1, "dice": "auto"}))

        return move

    _compare("a day's rest with 2,000 unhurt NPCs; held to none", *in_turns(TIMES, moving(0), moving(2000)))


def _many_amendments(book, game):
    campaign = _alone(book, game, "amended")
    campaign.record(game.graze(VETERAN))
    times = [seconds(lambda n=n: campaign.record(_amend(2, {"damage": 1 + n % 5}))) for n in range(2000)]
    _compare("the last of 2,000 amendments of one entry; held to the first", times[:100], times[-100:])


def _long_life(book, game):
    campaign, batch = _alone(book, game, "long-life"), [game.graze(VETERAN), game.mend(VETERAN)] * 2500
    played = sum(seconds(lambda: campaign.record(batch)) for _ in range(4))
    amended = [seconds(lambda con=con: campaign.record(_amend(1, {"con": con}))) for con in (70, 80)]
    _compare("amending the CON of a character with 20,000 entries; held to playing them", [played] * 2, amended)


def _many_exertions(book, game):
    def exerting(exertions):
        campaign = _alone(book, game, f"exertions-{exertions}")
        story = [{"kind": "exertion", "character": VETERAN, "days": 3}] * exertions + [{"kind": "advance", "days": 4}]
        return lambda: seconds(lambda: campaign.record(story, dry_run=True)) * 100 / exertions

    _compare("100 of 1,000 overlapping exertions; held to 100 alone", *in_turns(3, exerting(100), exerting(1000)))

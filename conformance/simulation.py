"""Plays at random against a real store, and after every step compares it with a campaign that was typed right."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from scarbook.conformance.random_play import CHARACTERS, RandomPlay
from scarbook.conformance.story import Story, as_logged, plain, renumbered, story_of, typed_right
from scarbook.conformance.violation import require_equal
from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.store import Scarbook

_ID = "simulated"


def check_corrections(play: RandomPlay, seed: int, entries: int = 130) -> None:
    """The golden rule, rebuilding from stored events, and time travel."""
    play.check_readable()
    with TemporaryDirectory() as folder:
        Simulation(Path(folder) / "simulated.db", play, Random(seed)).run(entries)


class Simulation:
    def __init__(self, database: str | Path, play: RandomPlay, dice: Random) -> None:
        self.database, self.play, self.dice = database, play, dice
        self.book = Scarbook(database)
        self.campaign = self.book.create({"id": _ID, "ruleset": play.ruleset})
        self.log: list[Fields] = []
        self.believed: dict[int, Any] = {}
        """The sheets as they were at each version."""
        self.story: Story = []
        self._clean = typed_right(play.ruleset, [])
        self.record([play.join(dice, id) for id in CHARACTERS[:-1]])

    def run(self, entries: int) -> None:
        try:
            while len(self.log) < entries:
                self._step()
            self._check_rebuild()
        finally:
            self.book.close()

    def record(self, entries: Fields | list[Fields]) -> None:
        self.log += map(as_logged, self.campaign.record(entries).entries)
        self.believed[len(self.log)] = by_id(self.campaign.sheets())

    def _step(self) -> None:
        if self.dice.random() < 0.1:  # so that state is often read back from checkpoints and events
            self.book.close()
            self.book = Scarbook(self.database)
            self.campaign = self.book.campaign(_ID)
        batch = [self.play.entry_or_correction(self.dice, self.log)]
        for _ in range(self.dice.choice([0, 0, 0, 3])):
            batch.append(self.play.entry_or_correction(self.dice, [*self.log, *batch]))
        try:
            self.record(batch)
        except Malformed, Conflict:
            require_equal("whole or not at all", self.campaign.overview().version, len(self.log))
        self._check_golden_rule()
        then = self.dice.choice(list(self.believed))
        require_equal("known_at", by_id(self.campaign.sheets(known_at=then)), self.believed[then])
        if self.dice.random() < 0.05:
            self._check_rebuild()

    def _check_golden_rule(self) -> None:
        if (story := story_of(self.play.ruleset, self.log)) != self.story:
            self.story, self._clean = story, typed_right(self.play.ruleset, story)
        numbers, campaign, clean = [number for number, _ in story], self.campaign, self._clean
        require_equal("the golden rule", plain(campaign.sheets()), renumbered(clean.sheets(), numbers))
        require_equal("the golden rule", campaign.overview().time, clean.overview().time)
        if numbers:
            place = self.dice.randint(1, len(numbers))
            then = renumbered(clean.sheets(at=place), numbers)
            require_equal("the golden rule", plain(campaign.sheets(at=numbers[place - 1])), then)

    def _check_rebuild(self) -> None:
        live = plain(self.campaign.sheets())
        require_equal("agreement with the stored events", list(self.book.verify(_ID)), [])
        self.book.rebuild(_ID)
        require_equal("rebuilding from stored events", plain(self.campaign.sheets()), live)


def by_id(sheets: object) -> dict[str, Fields]:
    return {sheet["id"]: sheet for sheet in plain(sheets)}

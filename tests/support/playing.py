"""A campaign in memory, for tests of what is read."""

import pytest

from scarbook.store import Scarbook


def given(*entries, **settings):
    """A campaign of its own, with these entries recorded as one request."""
    campaign = Scarbook().create({"id": "c", **settings})
    if entries:
        campaign.record(entries)
    return campaign


class Play:
    """Plays entries into a new campaign, and gives it as the GM and as players see it."""

    def __init__(self):
        self.book = Scarbook()

    def __call__(self, *entries, **settings):
        campaign = self.book.create({"id": "ford", **settings})
        for entry in entries:
            campaign.record(entry)
        return campaign, campaign.as_players_see_it()


@pytest.fixture
def play():
    playing = Play()
    with playing.book:
        yield playing

"""A name that fits nobody present is looked for among all who ever joined."""

import pytest

from scarbook.domain.errors import Malformed
from tests.support.entries import ORC, amend
from tests.support.queries import counted_queries


def gone(campaign, *joinings):
    """They join, and their fight ends."""
    campaign.record([*(ORC | joining for joining in joinings), {"kind": "end-fight"}])


@pytest.fixture(autouse=True)
def _a_long_cast(barrow):
    """Entries 8 to 408. They stand between any two names in the alphabet that the tests use."""
    gone(barrow, *({"id": id, "name": "Extra", "count": 200} for id in ("extra", "pawn")))


@pytest.mark.parametrize("typed", ["zoe", "Zoë", "grey", "zo-t-gr"])
def test_one_of_an_old_fight_is_found_by_any_word_of_their_name(barrow, player, typed):
    gone(barrow, {"id": "witch", "name": "Zoë the Grey"}, {"id": "a-hag", "name": "Hag"})
    for campaign in (barrow, player):
        assert "Zoë the Grey" in campaign.command(f"status {typed}").text


def test_a_misspelling_is_offered_the_nearest_whether_present_or_not(barrow, player):
    gone(barrow, {"id": "morgause", "name": "Morgause"})
    for campaign in (barrow, player):
        for typed, meant in (("morgose", "morgause"), ("bildegard", "hildegard")):
            with pytest.raises(Malformed, match=f"did you mean '{meant}'"):
                campaign.command(f"status {typed}")


@pytest.mark.parametrize("renaming", [{"kind": "change", "character": "hag", "name": "Vorn"}, amend(409, name="Vorn")])
def test_players_find_someone_by_the_name_they_know_and_not_by_a_secret_one(barrow, player, renaming):
    gone(barrow, {"id": "hag", "name": "Aunt Zelda"})
    barrow.record(renaming | {"secret": True})
    assert "Aunt Zelda" in player.command("status aunt").text
    with pytest.raises(Malformed, match=r"unknown character 'vorn'$"):
        player.command("status vorn")


def test_a_slip_reads_only_those_present_and_the_neighbours_in_the_alphabet(barrow, player):
    gone(barrow, {"id": "zombie", "name": "Zombie", "count": 2000})
    with counted_queries() as found, pytest.raises(Malformed):
        player.command("status nobody")
    assert sum(found) < 400

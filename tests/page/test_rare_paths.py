"""What a GM does seldom, and must still be able to finish on the page."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.files.test_calendar_files import SIMPLE
from tests.page.hands import Network, all_sent, card, choose_file, go, press, strike
from tests.support.discord import Discord
from tests.support.entries import ANA, hit
from tests.support.foreign import CENTAUR
from tests.support.servers import Server, eventually

RELEASED = Path(__file__).parents[1] / "story/before_r1_and_r2.sql"


@pytest.fixture(scope="module")
def discord():
    with Discord() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, discord):
    """On a database that release 0.1.0 wrote."""
    database = tmp_path_factory.mktemp("page") / "old.db"
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript(RELEASED.read_text())
    with Server(database, env=discord.allowed) as running:
        yield running
        assert "Traceback" not in running.log


def test_a_correction_that_would_bring_in_a_changed_rule_waits_for_a_yes(visit, stored):
    page = visit("severed")
    page.get_by_placeholder("Type a command").fill("fix 1 endurance=60")
    page.keyboard.press("Enter")
    expect(page.locator(".outbox")).to_contain_text("useless")
    assert stored("/campaigns/severed", 4) == []
    page.get_by_role("button", name="Accept these changes").click()
    all_sent(page)
    assert stored("/campaigns/severed", 4, "set") == [({"endurance": 60},)]


def test_another_tools_calendar_is_taken_from_its_file(visit, new_campaign):
    page = visit(new_campaign(), "setup/calendar")
    choose_file(page, json.dumps(SIMPLE).encode())
    press(page, "Use it")
    expect(page.get_by_text("It is now Bonfire 301 VR")).to_be_visible()


def test_an_import_asks_what_it_cannot_tell_and_can_be_kept_for_later(visit, new_campaign, stored):
    page = visit(ford := new_campaign(), "setup/import")
    page.get_by_label("Paste a stat block").fill(json.dumps([CENTAUR | {"skills": []}]))
    page.get_by_label("Keep them off screen").check()
    press(page, "Preview")
    page.get_by_label("What is its Endurance").fill("47")
    press(page, "Update the preview")
    press(page, "Import 1 character")
    eventually(lambda: stored(ford, 0))
    assert stored(ford, 0, "endurance", "prepared") == [(47, True)]


def test_a_recap_is_posted_to_the_channel_that_was_set_up(visit, new_campaign, discord):
    story = [ANA, {"kind": "session", "title": "The Ford"}, hit(14, endurance_roll="fail")]
    page = visit(new_campaign(*story), "setup/discord")
    page.get_by_label("Webhook URL").fill(discord.url)
    press(page, "Set")
    expect(page.get_by_text("Posted up to entry 3")).to_be_visible()
    go(page, "Timeline")
    page.get_by_role("button", name="Recap").first.click()
    press(page, "Post to Discord")
    eventually(lambda: discord.posts)
    assert discord.lines[0].startswith("**The Ford")


def test_a_countdown_from_a_fire_names_it_and_offers_to_put_it_out(visit, new_campaign, stored):
    stage = {"every": {"rounds": 1}, "damage": 3, "locations": ["left-arm"]}
    page = visit(ford := new_campaign(ANA, {"kind": "afflict", "character": "ana", "name": "Fire", "stages": [stage]}))
    page.get_by_role("listitem").filter(has_text="dies of Fire").get_by_role("button", name="Cure").click()
    eventually(lambda: stored(ford, 2))
    assert stored(ford, 2, "kind", "name") == [("cure", "Fire")]


def test_two_tabs_send_a_waiting_hit_once(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA))
    network, other = Network(page), page.context.new_page()
    network.weather = "loses replies"
    strike(page, "ana/chest", "2")
    other.goto(page.url)
    expect(other.locator(".outbox li")).to_be_visible()
    network.clear_up()
    all_sent(page)
    all_sent(other)
    expect(card(other, "ana")).to_contain_text("5/7")
    assert stored(ford, 1, "damage") == [(2,)]

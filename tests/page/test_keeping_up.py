"""An open page shows what the server has, though it draws only what changed."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.page.hands import all_sent, card, go, strike, target
from tests.support.entries import ANA, ORC, amend, hit, rounds, void
from tests.support.servers import eventually

SHOWN = """() => {
    const told = (node) => node.nodeValue ?? [
        node.tagName,
        node.getAttributeNames().filter((name) => name != "aria-disabled").sort()
            .map((name) => [name, node.getAttribute(name)]),
        [...node.childNodes].map(told),
    ];
    return [...document.querySelectorAll(".clock, .roster, .kit option, .prompts > ul")].map(told);
}"""
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
BLOWS = {
    "hit-locations": {"kind": "hit", "location": "chest", "damage": 17, "endurance_roll": "pass"},
    "health-pool": {"kind": "hit", "damage": "2d10+4", "faces": [10, 9]},
}
NEWCOMERS = {
    "hit-locations": ORC,
    "health-pool": {"kind": "character", "name": "Orc", "max_health": 20, "body": 0, "stamina": 4, "npc": True},
}


def shows_the_same_as_when_opened(page, fresh):
    fresh.reload()
    fresh.locator(".card").first.wait_for()
    fresh.locator(".latest li").first.wait_for()
    eventually(lambda: page.evaluate(SHOWN) == fresh.evaluate(SHOWN))


@pytest.mark.parametrize("role", ["gm", "player"])
@pytest.mark.parametrize("ruleset", BLOWS)
def test_after_anything_from_another_device(visit, server, scene, invite, ruleset, role):
    ford = scene(ruleset, NEWCOMERS[ruleset] | {"id": "extra", "count": 18})
    token = invite(ford, *["ana"] * (role == "player"), role=role)["token"]
    page, fresh = visit(ford, token=token), visit(ford, token=token)

    def record(entry):
        answer = server.http.post(f"{ford}/entries", json=entry).raise_for_status().json()
        shows_the_same_as_when_opened(page, fresh)
        return answer["version"]

    advance = record(rounds(1))
    blow = record(BLOWS[ruleset] | {"character": "ana"})
    record(amend(advance, rounds=2))  # every countdown moves
    record(rounds(1))
    record(void(record(void(blow))))
    record({"kind": "change", "character": "ana", "name": "Anabel"})
    spy = record(NEWCOMERS[ruleset] | {"id": "spy", "name": "Spy"})
    record(amend(spy, secret=True))
    record({"kind": "retire", "character": "extra-3"})
    record({"kind": "end-fight"})
    expect(card(page, "ana")).to_contain_text("Anabel")


def test_after_the_network_comes_back(visit, server, new_campaign):
    page = visit(ford := new_campaign(ANA, ORC, hit(2)))
    expect(target(page, "ana/chest")).to_contain_text("5/7")
    page.context.set_offline(True)
    expect(page.get_by_text("Not live")).to_be_visible()
    server.http.post(f"{ford}/entries", json=[amend(3, damage=3), hit(1, character="orc")])
    strike(page, "ana/chest", "1")
    page.context.set_offline(False)
    all_sent(page)
    expect(page.locator('[data-target$="/chest"] b')).to_have_text(["3/7 •", "6/7 •"])
    expect(page.get_by_text("Not live")).to_be_hidden()


def test_the_fight_goes_on_when_the_network_was_lost_on_another_screen(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC | {"count": 30}))
    target(page, "ana/chest").wait_for()
    go(page, "Set-up")
    page.get_by_label("Paste a stat block").wait_for()
    page.context.set_offline(True)
    go(page, "Fight")
    strike(page, "orc-30/chest", "1")
    expect(page.get_by_text("Not live")).to_be_in_viewport()
    page.context.set_offline(False)
    all_sent(page)
    assert stored(ford, 31, "character") == [("orc-30",)]


def test_after_the_tab_was_out_of_sight(visit, server, new_campaign):
    page = visit(ford := new_campaign(ANA, hit(2)))
    expect(target(page, "ana/chest")).to_contain_text("5/7")
    page.evaluate(HIDE, True)
    server.http.post(f"{ford}/entries", json=amend(2, damage=3))
    page.evaluate(HIDE, False)
    expect(target(page, "ana/chest")).to_contain_text("4/7")


def test_after_the_server_goes_back_to_a_backup(visit, server, new_campaign):
    page = visit(ford := new_campaign(ANA))
    with closing(sqlite3.connect(":memory:")) as backup, closing(sqlite3.connect(server.db)) as database:
        database.backup(backup)
        strike(page, "ana/chest", "2")
        expect(target(page, "ana/chest")).to_contain_text("5/7")
        server.stop()
        backup.backup(database)
    server.launch().ready()
    expect(target(page, "ana/chest")).to_contain_text("7/7")
    expect(page.get_by_text("Not live")).to_be_hidden()
    server.http.post(f"{ford}/entries", json=hit(1))  # entry 2, for the second time
    expect(target(page, "ana/chest")).to_contain_text("6/7")


def test_sheets_that_do_not_come_are_marked_and_asked_for_again(visit, server, new_campaign):
    page, sheets = visit(ford := new_campaign(ANA)), re.compile("/characters")
    expect(target(page, "ana/chest")).to_contain_text("7/7")
    page.route(sheets, lambda route: route.fulfill(status=502))
    server.http.post(f"{ford}/entries", json=hit(2))
    expect(page.get_by_text("Not live")).to_be_visible()
    page.unroute(sheets)
    expect(target(page, "ana/chest")).to_contain_text("5/7")
    expect(page.get_by_text("Not live")).to_be_hidden()


def test_a_hit_in_a_crowd_draws_only_the_struck_card(visit, new_campaign):
    page = visit()
    profiler = page.context.new_cdp_session(page)
    profiler.send("Profiler.enable")
    profiler.send("Profiler.startPreciseCoverage", {"callCount": True})

    def figures_drawn():
        """Since it was last asked."""
        scripts = profiler.send("Profiler.takePreciseCoverage")["result"]
        functions = [function for script in scripts for function in script["functions"]]
        return sum(function["ranges"][0]["count"] for function in functions if function["functionName"] == "figure")

    page.goto(page.url + new_campaign(ANA, ORC | {"count": 59}).removeprefix("/campaigns/"))
    expect(page.locator(".card")).to_have_count(60)
    assert figures_drawn() == 60
    strike(page, "orc-59/chest", "2")
    expect(target(page, "orc-59/chest")).to_contain_text("5/7")
    assert figures_drawn() == 3  # aimed at, let go, and hurt


def test_a_card_that_slides_into_sight_ignores_a_tap(visit, server, new_campaign):
    page = visit(ford := new_campaign(ORC | {"count": 40}))
    expect(page.locator(".card")).to_have_count(40)
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
            if (document.querySelector('[data-character="orc-1"]')) return;
            observer.disconnect();
            const chest = document.querySelector('[data-target="orc-31/chest"]');
            chest.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    server.http.post(f"{ford}/entries", json={"kind": "retire", "characters": [f"orc-{n}" for n in range(1, 31)]})
    expect(page.locator(".card")).to_have_count(10)
    assert page.locator(".armed").count() == 0

"""What players see and do, and how the GM sees it."""

import re

from playwright.sync_api import expect

from tests.page.hands import PHONE, button, card, command, double_tap, fill, go, press
from tests.support.entries import ANA, ORC, amend, hit

BREN = ANA | {"id": "bren", "name": "Bren"}
SPY = ORC | {"id": "spy", "name": "Spy", "secret": True}


def test_a_player_follows_live_rolls_and_treats_a_friend_until_revoked(visit, server, new_campaign, invite, stored):
    ford = new_campaign(ANA, BREN, ORC, SPY)
    invitation = invite(ford, "ana")
    page = visit(token=invitation["token"], **PHONE)
    wounds = [hit(3, character="orc"), hit(2, character="bren"), hit(5, "left-leg", endurance_roll="pass")]
    server.http.post(f"{ford}/entries", json=wounds)
    page.locator(".roll input").fill("3")
    press(page, re.compile("^OK: "))
    expect(page.locator(".sheet .badges")).to_contain_text("stunned 3")
    press(page, "Treat: Bren")
    fill(page, method="first-aid", skill=50, roll=20)
    press(page, "Record")
    expect(page.locator("dialog")).to_have_count(0)
    assert stored(ford, 8, "character", "location", "by", "author") == [("bren", "chest", "ana", "Pat")]
    go(page, "Fight")
    expect(page.get_by_role("img", name="Orc, chest, minor", exact=True)).to_be_visible()
    assert (page.locator(".card").count(), button(page, "Next round").count()) == (3, 0)
    assert "token" not in page.url and page.evaluate("document.cookie") == ""
    server.http.post(f"{ford}/entries", json=amend(3, secret=True))
    expect(card(page, "orc")).to_have_count(0)
    server.http.delete(f"{ford}/tokens/{invitation['id']}")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    expect(page.locator(".card")).to_have_count(0)


def test_a_proposal_reaches_the_gm_and_is_recorded_once_as_the_players(visit, new_campaign, invite, stored):
    gm = visit(ford := new_campaign(ANA, ORC))
    player = visit(token=invite(ford, "ana")["token"])
    press(player, "Propose something")
    fill(player, character="orc")
    fill(player, location="head", damage=2)
    press(player, "Propose")
    expect(gm.locator(".proposal")).to_contain_text("Pat proposes")
    assert stored(ford, 2) == []
    double_tap(gm, button(gm, re.compile("^Accept: ")))
    expect(player.locator(".proposals")).to_contain_text("Accepted")
    assert stored(ford, 2, "character", "damage", "author") == [("orc", 2, "Pat")]


def test_the_gm_looks_as_a_player_and_an_invitation_does_not_sign_them_out(visit, server, new_campaign, invite):
    page = visit(ford := new_campaign(ANA, ORC, SPY))
    page.get_by_role("link", name="Look as a player").click()
    expect(page.locator(".card .who")).to_have_text(["Ana", "Orc"])
    expect(card(page, "orc")).not_to_contain_text("7/7")
    page.goto(f"{server.url}/#token={invite(ford, 'ana')['token']}")
    expect(page.locator("dialog")).to_contain_text("You are still the GM here")
    press(page, "Close")
    expect(card(page, "spy")).to_contain_text("secret")


def test_looking_as_a_player_puts_away_what_the_gm_typed_and_was_told(visit, new_campaign):
    page = visit(new_campaign(ANA, SPY))
    command(page, "hit sp head 1")
    expect(page.locator(".notices")).to_contain_text("Spy")
    command(page, "hit Spy tail 1")
    expect(page.locator(".outbox .refused")).to_contain_text("Spy")
    page.get_by_role("link", name="Look as a player").click()
    expect(page.locator(".card .who")).to_have_text(["Ana"])
    expect(page.locator("main")).not_to_contain_text("Spy")
    page.get_by_role("link", name=re.compile("^Back to the GM")).click()
    expect(page.locator(".outbox .refused")).to_contain_text("Spy")


def test_signing_out_without_a_network_says_that_it_failed(visit, new_campaign):
    page = visit(new_campaign(ANA))
    page.context.set_offline(True)
    press(page, "Sign out")
    press(page.locator("dialog"), "Sign out")
    expect(page.locator("dialog")).to_contain_text("You are still signed in")


def test_a_player_is_in_two_campaigns(visit, server, new_campaign, invite):
    first, second = new_campaign(ANA, name="First"), new_campaign(BREN, name="Second")
    page = visit(token=invite(first, "ana")["token"])
    page.goto(f"{server.url}/#token={invite(second, 'bren')['token']}")
    expect(page.get_by_role("heading", name="Bren")).to_be_visible()
    page.get_by_role("link", name="Scarbook").click()
    page.get_by_role("link", name="First").click()
    expect(page.get_by_role("heading", name="Ana")).to_be_visible()

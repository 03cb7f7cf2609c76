"""From nothing to a death and its save."""

import re

from playwright.sync_api import expect

from tests.page.hands import MARKUP, fill, press, strike


def test_a_fight_from_a_new_campaign_to_a_death_and_its_save(visit):
    page = visit()
    fill(page, name="The <i>Ford", ruleset="hit-locations")
    press(page, "Create")
    press(page, "Add the first character")
    fill(page, name=MARKUP, con=13, siz=12, endurance=55)
    press(page, "Record")
    press(page, "Start fight")
    press(page, "Record")
    ana = "img-src-x-onerror-alert-1-b-ana"
    strike(page, f"{ana}/head", "4h")
    expect(page.locator(".latest")).to_contain_text(f"{MARKUP}, head: 4, half parried = 2. 5 -> 3, Minor.")
    strike(page, f"{ana}/chest", "14")
    expect(page.locator(".roll").get_by_role("button", name="Luck")).to_be_visible()
    press(page, re.compile("^Pass: "))
    expect(page.locator(".countdown.fatal")).to_contain_text("bleeds out after round 7")
    for round in range(2, 8):
        page.keyboard.press("n")
        expect(page.locator(".clock h1")).to_have_text(f"Round {round}")
    page.keyboard.press("n")
    expect(page.locator("dialog .alarm")).to_contain_text(f"{MARKUP} dies (blood loss, from #4)")
    press(page, "Cancel")
    expect(page.locator(".clock h1")).to_have_text("Round 7")
    press(page, "Next round")
    press(page, "Do it anyway")
    page.get_by_role("link", name=f"† {MARKUP}").click()
    expect(page.locator(".death h2")).to_contain_text(f"{MARKUP} bled to death in round 7")
    assert page.locator("main img, main i, header i").count() == 0
    press(page, "Apply 1 less damage on #4")
    press(page, "Apply")
    expect(page.locator(".death")).to_be_hidden()

"""A fight with kit, by pointer and by keyboard."""

import re

from playwright.sync_api import expect

from tests.page.hands import all_sent, button, card, fill, go, press, strike, target
from tests.support.entries import ANA, KESH, ORC, hit, pool_hit

SPEAR = {"id": "spear", "damage": "1d8+1"}
SHIELD = {"id": "shield", "size": "large"}


def test_an_attackers_weapon_and_effects_go_into_one_hit_and_not_the_next(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA | {"weapons": [SHIELD]}, ORC | {"weapons": [SPEAR]}))
    fill(page, by="orc")
    fill(page, **{"weapon": "spear", "effects.0": "trip"})
    strike(page, "ana/chest", "=3")
    expect(card(page, "ana")).to_contain_text("prone")
    strike(page, "ana/head", "1")
    all_sent(page)
    fields = ("by", "weapon", "damage", "faces", "effects")
    assert stored(ford, 2, *fields) == [("orc", "spear", "1d8+1", [3], ["trip"]), (None, None, 1, None, None)]


def test_a_location_is_typed_as_its_d20(visit, new_campaign):
    page = visit(new_campaign(ANA))
    target(page, "ana/").click()
    page.keyboard.type("19\n2\n")
    expect(target(page, "ana/head")).to_contain_text("3/5")


def test_several_are_hit_at_once_and_undone_at_once(visit, new_campaign):
    page = visit(new_campaign(ANA, ORC))
    press(page, "Several")
    target(page, "ana/chest").click()
    strike(page, "orc/chest", "2")
    chests = page.locator('[data-target$="/chest"] b')
    expect(chests).to_have_text(["5/7 •"] * 2)
    press(page, "Undo #3")
    press(page, "Apply")
    expect(chests).to_have_text(["7/7"] * 2)


def test_the_others_of_a_group_are_counted_only_if_all_were_read(visit, new_campaign):
    page = visit(new_campaign(ORC | {"count": 50}, ANA | {"count": 5}))
    expect(page.locator(".latest p")).to_contain_text(["And 2 others.", "And others."])


def test_fatigue_grade_afflictions_wards_and_luck_show_on_the_card(visit, new_campaign):
    entries = [
        {"kind": "fatigue", "character": "ana", "levels": 3},
        {"kind": "ward", "character": "ana", "weapon": "shield", "locations": ["left-arm"]},
        {"kind": "afflict", "character": "ana", "name": "Marsh fever", "stages": [{"conditions": ["shaking"]}]},
    ]
    page = visit(new_campaign(ANA | {"weapons": [SHIELD], "luck_points": 2}, *entries))
    for shown in ("wearied", "formidable", "Marsh fever", "shaking", "shield", "Luck 2/2"):
        expect(card(page, "ana").locator(".badges")).to_contain_text(shown)


def test_luck_is_offered_when_the_server_rolls(visit, new_campaign):
    page = visit(new_campaign(ANA | {"luck_points": 1}, hit(10, "left-leg"), dice="auto"))
    press(page, "Luck: Ana")
    expect(target(page, "ana/left-leg")).to_contain_text("-4/5")


def test_the_keyboard_aims_answers_a_roll_and_takes_a_command(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC))
    target(page, "ana/right-leg").wait_for()
    for key in ("ArrowDown", "ArrowUp"):
        page.keyboard.press(key)
    expect(target(page, "ana/abdomen")).to_be_focused()
    expect(page.locator('[data-target="ana/abdomen"][aria-disabled]')).to_have_count(0)
    page.keyboard.type("\n6\n")
    expect(page.locator(".roll")).to_have_count(2)
    page.keyboard.type("r99\n")  # a success would want the attack roll next
    expect(page.locator(".roll")).to_have_count(1)
    expect(page.locator(".roll input")).to_be_focused()
    page.keyboard.press("Escape")
    page.keyboard.type("/hit or")
    expect(page.locator(".completions")).to_contain_text("orc")
    page.keyboard.press("Tab")
    page.keyboard.type("head 1\nstatus\n")
    expect(page.locator(".said")).to_contain_text("Orc")
    assert stored(ford, 2, "kind", "location") == [("hit", "abdomen"), ("amend", None), ("hit", "head")]


def test_treat_goes_to_the_wound_that_is_killing_them(visit, new_campaign):
    bleeding = {"kind": "ruling", "character": "ana", "location": "abdomen", "hp": 5, "bleeding": True}
    page = visit(new_campaign(ANA, hit(6, "left-arm"), bleeding))
    card(page, "ana").get_by_role("button", name="Treat").click()
    expect(page.locator('dialog [name="location"]')).to_have_value("abdomen")


def test_care_that_would_do_nothing_is_shown_before_it_is_stored(visit, new_campaign, stored):
    page = visit(ford := new_campaign(KESH, pool_hit(1, flavour="superficial"), ruleset="health-pool"))
    press(page, "Medicine: Kesh")
    fill(page, aim="stabilise", roll=25)
    press(page, "Record")
    expect(page.locator("dialog").last).to_contain_text("No effect")
    page.keyboard.press("Escape")
    expect(page.locator('dialog [name="roll"]')).to_have_value("25")
    assert stored(ford, 2) == []


def test_an_ended_fight_keeps_a_bleeding_foes_countdown_and_those_prepared_for_later(visit, new_campaign):
    troll = ORC | {"id": "troll", "name": "Troll", "prepared": True}
    page = visit(new_campaign(ORC, troll, {"kind": "fight"}, hit(14, character="orc", endurance_roll="pass")))
    press(page, "End fight")
    expect(page.locator(".clock h1")).to_have_text("Between fights")
    expect(page.locator(".countdown.fatal")).to_contain_text("Orc bleeds out")
    press(page, "Bring on: Troll")
    expect(page.get_by_role("list", name="Combatants")).to_contain_text("Troll")


def test_the_figure_shows_a_wound_a_scar_and_a_lost_limb(visit, new_campaign):
    scarred = ANA | {"scars": [{"text": "A burn", "location": "head"}]}
    page = visit(new_campaign(scarred, hit(1), hit(9, "left-arm", dismembers=True)))
    figure = card(page, "ana").locator(".figure")
    expect(figure.locator(".part")).to_have_count(7)
    assert [figure.locator(mark).count() for mark in (".level-1", ".lost")] == [1, 1]
    expect(figure.locator(".scar").first).to_be_visible()


def test_downtime_leaves_out_only_who_does_not_rest(visit, new_campaign):
    tam = KESH | {"id": "tam", "name": "Tam"}
    hits = [pool_hit(4, flavour="superficial", character=id) for id in ("kesh", "tam")]
    page = visit(new_campaign(KESH, tam, *hits, ruleset="health-pool"))
    go(page, "Party")
    press(page, "Downtime")
    page.locator("dialog").get_by_label("Tam").check()
    press(page, "Preview")
    press(page, "Apply")
    page.locator(".roll input").fill("1 2")
    page.keyboard.press("Enter")
    expect(page.locator(".member .about p")).to_have_text([re.compile("19/20"), re.compile("16/20")])
    expect(button(page, re.compile("^Roll: Tam"))).to_have_count(0)

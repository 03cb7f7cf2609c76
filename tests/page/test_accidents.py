"""Nothing that a GM does by accident stores what they did not mean."""

import re

import pytest
from playwright.sync_api import expect

from tests.page.hands import PHONE, Network, all_sent, button, double_tap, fill, press, strike, target
from tests.support.entries import ANA, ORC, hit, rounds

HIT = ("character", "location", "damage", "parry")


def test_a_refused_hit_is_mended_in_the_outbox_and_never_gets_into_the_next(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC))
    strike(page, "ana/chest", "1d4=5")
    target(page, "orc/head").click()
    expect(page.locator(".outbox .refused")).to_contain_text("a d4 cannot show 5")
    page.keyboard.type("3\n")
    expect(target(page, "orc/head")).to_contain_text("2/5")
    press(page, "Next round")
    expect(page.locator(".outbox .waiting")).to_contain_text("Next round")
    press(page, re.compile("^Mend: "))
    expect(page.locator("[aria-invalid]")).to_be_focused()
    expect(page.locator("[aria-invalid]")).to_have_accessible_description(re.compile("cannot show 5"))
    fill(page, faces=4)
    press(page, "Send again")
    all_sent(page)
    assert stored(ford, 2, "kind", "character", "faces") == [
        ("hit", "orc", None),
        ("hit", "ana", [4]),
        ("advance", None, None),
    ]


def test_another_target_starts_afresh_and_a_second_enter_aims_at_nobody(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC))
    target(page, "ana/chest").click()
    page.keyboard.type("4f")
    strike(page, "orc/chest", "2")
    page.wait_for_timeout(600)
    page.keyboard.type("\n1\n")
    all_sent(page)
    assert stored(ford, 2, *HIT) == [("orc", "chest", 2, None)]


def test_a_secret_stays_one_when_the_target_or_the_kind_is_picked_again(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC))
    page.get_by_label("Secret").check()
    target(page, "ana/chest").click()
    strike(page, "orc/chest", "2")
    page.keyboard.press("e")
    page.locator("dialog").get_by_label("Secret").check()
    fill(page, kind="note", text="A trap is set")
    press(page, "Record")
    expect(page.locator("dialog")).to_have_count(0)
    assert stored(ford, 2, "kind", "secret") == [("hit", True), ("note", True)]


def test_several_refused_hits_are_mended_in_one_place(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC))
    press(page, re.compile("^Several"))
    target(page, "ana/chest").click()
    strike(page, "orc/head", "1d4=5")
    expect(button(page, re.compile("^Mend: "))).to_have_count(1)
    press(page, re.compile("^Mend: "))
    for faces in page.locator("dialog [name=faces]").all():
        faces.fill("2")
    press(page, "Send again")
    all_sent(page)
    assert stored(ford, 2, "character", "faces") == [("ana", [2]), ("orc", [2])]


def test_a_word_is_a_command_and_not_its_letters_keys(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, {"kind": "fight"}))
    target(page, "ana/chest").wait_for()
    page.keyboard.type("nn")
    expect(page.locator(".clock h1")).to_have_text("Round 2")
    page.keyboard.type("undo")
    expect(page.get_by_label("Command")).to_have_value("undo")
    assert stored(ford, 2, "kind") == [("advance",)]


def test_a_minus_sign_is_refused_and_undo_waits_for_the_outbox(visit, new_campaign, stored):
    network = Network(page := visit(ford := new_campaign(ANA)))
    strike(page, "ana/chest", "-4")
    expect(page.locator(".aim")).to_contain_text("without a minus sign")
    network.weather = "down"
    strike(page, "ana/head", "1")
    page.keyboard.press("u")
    expect(page.locator(".notices")).to_contain_text("Nothing was undone")
    network.clear_up()
    all_sent(page)
    assert stored(ford, 1, *HIT) == [("ana", "head", 1, None)]


def test_a_double_tap_answers_one_roll_and_moves_one_round(visit, new_campaign, stored):
    wounds = [hit(7, character=id, stun_roll=1) for id in ("ana", "orc")]
    page = visit(ford := new_campaign(ANA, ORC, {"kind": "fight"}, *wounds))
    double_tap(page, button(page, re.compile("^Pass: Orc")))
    double_tap(page, button(page, "Next round"))
    expect(page.locator(".clock h1")).to_have_text("Round 2")
    all_sent(page)
    assert stored(ford, 5, "kind", "target") == [("amend", 5), ("advance", None)]


def test_a_prompt_that_has_just_slid_under_the_finger_ignores_the_tap(visit, server, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC, hit(7, character="orc", stun_roll=1)))
    page.evaluate(
        """() => new MutationObserver((_, observer) => {
            const fail = document.querySelector('[aria-label^="Fail: Ana"]');
            if (fail) observer.disconnect(), fail.dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
        }).observe(document.body, { childList: true, subtree: true })"""
    )
    server.http.post(f"{ford}/entries", json=hit(14))
    press(page, re.compile("^Pass: Ana"))
    all_sent(page)
    assert stored(ford, 4, "set") == [({"endurance_roll": "pass"},)]


@pytest.mark.parametrize("weather", Network.WEATHERS[1:])
def test_hits_wait_through_a_reload_and_go_once_to_their_own_campaign(visit, server, new_campaign, stored, weather):
    ford, other = new_campaign(ANA), new_campaign(ANA)
    network = Network(page := visit(ford))
    network.weather = weather
    strike(page, "ana/chest", "1")
    strike(page, "ana/head", "2")
    page.reload()
    expect(page.locator(".outbox b")).to_have_text(["Hit Ana, chest: 1", "Hit Ana, head: 2"])
    page.goto(f"{server.url}/#/{other.removeprefix('/campaigns/')}")
    expect(page.locator(".outbox")).to_contain_text("is still in the outbox")
    network.clear_up()
    all_sent(page)
    assert (stored(ford, 1, "damage"), stored(other, 1)) == ([(1,), (2,)], [])


def test_a_live_update_keeps_the_open_form_the_focus_and_the_scroll(visit, server, new_campaign):
    page = visit(ford := new_campaign(ANA, ORC | {"count": 30}))
    target(page, "orc-30/chest").click()
    page.keyboard.type("1")
    scrolled = page.evaluate("scrollY")
    server.http.post(f"{ford}/entries", json=hit(2, character="orc-30"))
    expect(target(page, "orc-30/chest")).to_contain_text("5/7")
    page.keyboard.type("2")
    expect(page.get_by_label("Damage")).to_have_value("12")
    assert page.evaluate("scrollY") == scrolled > 0
    page.keyboard.press("Escape")
    press(page, "Add characters")
    page.keyboard.type("Br")
    server.http.post(f"{ford}/entries", json={"kind": "fight"})
    expect(page.locator(".clock h1")).to_have_text("Round 1")
    page.keyboard.type("en")
    expect(page.locator('dialog [name="name"]')).to_have_value("Bren")


def test_a_question_waits_in_the_outbox_while_the_next_hit_is_typed(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, ORC, {"kind": "fight"}, hit(14, endurance_roll="pass"), rounds(6)))
    network = Network(page)
    network.weather = "hangs"
    press(page, "Next round")
    target(page, "orc/head").click()
    network.clear_up()
    expect(page.locator(".outbox .asking")).to_contain_text("Ana dies")
    page.keyboard.type("2\n")
    press(page, "Discard: Next round")
    all_sent(page)
    assert stored(ford, 5, *HIT) == [("orc", "head", 2, None)]


def test_on_a_phone_a_major_wound_moves_nothing_and_its_roll_and_undo_are_in_sight(visit, new_campaign):
    page = visit(new_campaign(ANA, ORC | {"count": 6}, {"kind": "fight"}), **PHONE)
    chest = target(page, "ana/chest")
    expect(chest).to_be_enabled()
    before = chest.bounding_box()
    page.touchscreen.tap(before["x"] + 9, before["y"] + 9)  # a locator's tap may scroll
    expect(page.get_by_label("Damage")).to_be_focused()
    page.keyboard.type("14\n")
    for name in (re.compile("^Pass: Ana"), "Undo #9"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    assert chest.bounding_box() == before

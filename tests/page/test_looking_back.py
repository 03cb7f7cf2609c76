"""The log, a character's history, the timeline and the recap."""

from playwright.sync_api import expect

from tests.page.hands import MARKUP, button, fill, go, press
from tests.support.entries import ANA, ORC, hit, rounds


def test_an_old_entry_is_edited_voided_and_restored_in_place_with_a_preview(visit, new_campaign):
    page = visit(new_campaign(ANA, hit(5), hit(1)), "log")
    press(page, "Edit #2")
    fill(page, damage=2)
    press(page, "Preview")
    expect(page.locator("dialog tr").last.locator("th, td")).to_have_text(["Chest", "1/7", "4/7"])
    press(page, "Apply")
    third = page.locator(".entry", has=button(page, "Edit #3"))
    expect(third).to_contain_text("5 -> 4")
    for action, then in (("Void #2", "7 -> 6"), ("Restore #2", "5 -> 4")):
        press(page, action)
        press(page, "Apply")
        expect(third).to_contain_text(then)


def test_edited_dice_keep_the_faces_that_the_form_shows(visit, new_campaign, stored):
    page = visit(ford := new_campaign(ANA, hit("1d6+1", faces=[2]), dice="auto"), "log")
    press(page, "Edit #2")
    fill(page, damage="1d6+2")
    press(page, "Preview")
    press(page, "Apply")
    expect(page.locator("dialog")).to_have_count(0)
    assert stored(ford, 2, "set") == [({"damage": "1d6+2", "faces": [2]},)]


def test_filters_reach_past_characters_and_survive_back(visit, new_campaign):
    past = [{"kind": "fight"}, hit(1, character="orc", note="A thrown mug"), hit(1), {"kind": "end-fight"}]
    page = visit(new_campaign(ANA, ORC, *past, *[rounds(1)] * 60), "log")
    page.get_by_role("link", name="Older").click()
    expect(page.locator(".entry")).to_have_count(16)
    fill(page, character="orc", kind="hit")
    expect(page.locator(".entry > b")).to_have_text(["#4"])
    go(page, "Timeline")
    page.go_back()
    expect(page.locator(".entry > b")).to_have_text(["#4"])
    fill(page, character="", kind="", search="mug")
    expect(page.locator(".entry > b")).to_have_text(["#4"])


def test_a_long_campaign_reads_everyones_sheet_only_when_asked(visit, new_campaign):
    past = [{"kind": "fight"}, hit(1, character="orc"), {"kind": "end-fight"}]
    ford, page, asked = new_campaign(ANA, ORC, *past, *[rounds(1)] * 2000), visit(), []
    page.on("request", lambda sent: "/characters?" in sent.url and asked.append(sent.url.partition("?")[2]))
    page.goto(page.url + ford.removeprefix("/campaigns/"))
    press(page, "Other entry")
    expect(page.locator('dialog [name="character"] option')).to_have_text(["—", "Ana"])
    press(page, "Cancel")
    for screen, shown in {"Party": ".member", "Timeline": ".exports", "Log": ".entry"}.items():
        go(page, screen)
        page.locator(shown).first.wait_for()
    assert set(asked) == {"present=true"}
    press(page, "Choose among those out of play too")
    fill(page, character="orc", kind="hit")
    expect(page.locator(".entry > b")).to_have_text(["#4"])
    page.reload()
    expect(page.locator('[name="character"]')).to_have_value("orc")


def test_the_slider_replays_a_history_of_any_length(visit, new_campaign):
    page = visit(new_campaign(ANA, hit(1, "head"), *[hit(0)] * 200, hit(2), hit(3)), "character/ana")
    chest = page.locator(".target", has_text="chest")
    expect(chest).to_contain_text("2/7")
    page.get_by_role("slider").press("ArrowLeft")
    expect(chest).to_contain_text("5/7")
    press(page, "Earlier history")
    expect(page.get_by_role("slider")).to_have_attribute("max", "3")
    page.get_by_role("slider").press("Home")
    expect(page.locator(".target", has_text="head")).to_contain_text("5/5")


def test_the_timeline_is_exported_and_recapped_without_the_gms_secrets(visit, new_campaign):
    notes = [{"kind": "note", "text": MARKUP}, {"kind": "note", "text": "The butler did it", "secret": True}]
    page = visit(new_campaign({"kind": "session", "title": "The Ford"}, *notes), "timeline")
    expect(page.locator(".is-note p")).to_have_text([MARKUP, "The butler did it"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    exported = download.value.path().read_text()
    assert "Ana" in exported and "butler" not in exported
    press(page, "Recap")
    expect(page.locator(".recap")).to_contain_text(MARKUP)
    expect(page.locator(".recap")).not_to_contain_text("butler")

import json

from playwright.sync_api import expect

from tests.support.entries import ANA, KESH, ORC, hit, rounds
from tests.support.foreign import CENTAUR

MARKUP = "<img src=x onerror=alert(1)><b>Ana"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f'[name="{name}"]').last.fill(str(value))


def strike(page, key, typed):
    page.locator(f'[data-key="{key}"]').click()
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def test_a_fight_from_a_new_campaign_to_a_death_and_its_save(visit):
    page = visit()
    fill(page, name="The <i>Ford")
    press(page, "Create")
    press(page, "Add characters")
    fill(page, name=MARKUP, con=13, siz=12, endurance=55)
    press(page, "Record")
    press(page, "Start fight")
    press(page, "Record")
    ana = "img-src-x-onerror-alert-1-b-ana"
    strike(page, f"{ana}/head", "4h")
    expect(page.locator(".recent")).to_contain_text(f"{MARKUP}, head: 4, half parried = 2. 5 -> 3, Minor.")
    strike(page, f"{ana}/chest", "14")
    expect(page.get_by_role("button", name="Luck")).to_be_visible()
    press(page, "Pass")
    expect(page.locator(".countdown.mortal")).to_contain_text("bleeds out after round 7")
    for round in range(2, 8):
        page.keyboard.press("n")
        expect(page.locator(".clock b")).to_have_text(f"Round {round}")
    page.keyboard.press("n")
    expect(page.locator("dialog .alarm")).to_contain_text(f"{MARKUP} dies (blood loss, from #4)")
    press(page, "Cancel")
    expect(page.locator(".clock b")).to_have_text("Round 7")
    page.get_by_role("button", name="Next Round").click()
    press(page, "Do it anyway")
    page.get_by_role("link", name=f"† {MARKUP}").click()
    expect(page.locator(".death h2")).to_contain_text(f"{MARKUP} bled to death in round 7")
    assert page.locator("main img, main i, header i").count() == 0
    press(page, "Apply 1 less damage on #4")
    press(page, "Apply")
    expect(page.locator(".death")).to_be_hidden()


def test_thirteen_combatants_fit_a_laptop_and_nothing_overflows_a_phone(visit, new_campaign):
    ford = new_campaign(ANA | {"count": 5}, ORC | {"count": 8}, {"kind": "fight"}, hit(14, character="ana-1"))
    laptop = visit(ford, viewport={"width": 1366, "height": 768})
    expect(laptop.locator(".combatant").nth(12)).to_be_in_viewport(ratio=1)
    for view, shown in (("fight", ".roll"), ("log", ".entry"), ("character/ana-1", ".chart"), ("setup", "form")):
        phone = visit(ford, view, viewport={"width": 360, "height": 740})
        phone.locator(shown).first.wait_for()
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360, view


def test_an_old_entry_is_edited_voided_and_restored_in_place_with_a_preview(visit, new_campaign):
    page = visit(new_campaign(ANA, hit(5), hit(1)), "log")
    press(page, "Edit 2")
    fill(page, damage=2)
    press(page, "Preview")
    expect(page.locator("dialog tr").last.locator("td")).to_have_text(["chest", "1/7", "4/7"])
    press(page, "Apply")
    third = page.locator(".entry", has=page.get_by_role("button", name="Edit 3"))
    expect(third).to_contain_text("5 -> 4")
    for action, then in (("Void 2", "7 -> 6"), ("Restore 2", "5 -> 4")):
        press(page, action)
        press(page, "Apply")
        expect(third).to_contain_text(then)


def test_a_player_follows_live_fills_in_their_roll_and_sees_no_npcs_numbers(visit, server, new_campaign):
    ford = new_campaign(ANA | {"name": MARKUP}, ORC, ORC | {"id": "spy", "name": "Spy", "secret": True})
    invitation = server.http.post(f"{ford}/tokens", json={"role": "player", "name": "P", "characters": ["ana"]}).json()
    page = visit(token=invitation["token"])
    expect(page.locator(".combatant")).to_have_count(2)
    server.http.post(f"{ford}/entries", json=[hit(3, character="orc"), hit(5, "left-leg", endurance_roll="pass")])
    expect(page.get_by_role("img", name="Orc, chest, minor", exact=True)).to_be_visible()
    page.locator(".roll input").fill("3")
    page.keyboard.press("Enter")
    expect(page.locator(".combatant .state").first).to_have_text("stunned 3")
    assert (page.get_by_role("button", name="Next Round").count(), page.locator("main img").count()) == (0, 0)
    assert "token" not in page.url and page.evaluate("document.cookie") == ""
    server.http.delete(f"{ford}/tokens/{invitation['id']}")
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_the_pool_takes_dice_a_refused_hit_can_be_retyped_and_the_party_rests(visit, new_campaign):
    page = visit(new_campaign(KESH, ruleset="health-pool"))
    strike(page, "kesh/", "1d6=7")
    expect(page.locator("#trouble")).to_contain_text("a d6 cannot show 7")
    expect(page.get_by_label("Damage")).to_have_value("1d6=7")
    page.get_by_label("Damage").fill("1d6=4")
    page.keyboard.press("Enter")
    expect(page.locator(".pool")).to_contain_text("16/20 · 4 superficial, 0 aggravated")
    press(page, "Downtime")
    page.get_by_label("Dice for Kesh").fill("1 2")
    press(page, "Pass the time")
    expect(page.locator(".pool")).to_contain_text("19/20")


def test_the_slider_replays_a_characters_history(visit, new_campaign):
    page = visit(new_campaign(ANA, hit(2), rounds(1), hit(3)), "character/ana")
    chest = page.locator(".body g", has_text="chest")
    expect(chest).to_contain_text("2/7")
    expect(page.get_by_text("Fully recovered by Day 3")).to_be_visible()
    page.get_by_role("slider").press("ArrowLeft")
    expect(chest).to_contain_text("5/7")


def test_an_import_is_previewed_and_the_timeline_exported(visit, new_campaign):
    page = visit(new_campaign({"kind": "note", "text": MARKUP}), "setup")
    file = {"name": "centaur.json", "mimeType": "application/json", "buffer": json.dumps([CENTAUR]).encode()}
    page.locator("[type=file]").set_input_files(file)
    press(page, "Preview")
    expect(page.locator("dialog")).to_contain_text("kinds inferred from names")
    press(page, "Import")
    expect(page.locator(".combatant .place")).to_have_count(6)
    page.get_by_role("link", name="Timeline").click()
    expect(page.locator(".told-note span")).to_have_text(MARKUP)
    with page.expect_download() as download:
        page.get_by_role("link", name="Markdown").click()
    assert r"\<b\>Ana" in download.value.path().read_text()


def test_the_api_docs_open_with_nothing_from_the_internet(visit):
    page = visit()
    page.goto("/docs")
    expect(page.get_by_text("Fill Pending")).to_be_visible()

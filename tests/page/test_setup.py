"""Setting a campaign up."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.page.hands import button, choose_file, double_tap, fill, press
from tests.support.entries import ANA, hit

BESTIARY = Path(__file__).parents[1] / "files/fixtures/bestiary.md"


def test_a_paste_is_previewed_whole_and_imported_once(visit, server, new_campaign):
    page = visit(ford := new_campaign(), "setup/import")
    page.get_by_label("Paste a stat block").fill(BESTIARY.read_text())
    press(page, "Preview")
    expect(page.locator(".preview .alarm")).to_contain_text("is left out")
    shown = page.locator(".preview .figure").count()
    double_tap(page, page.get_by_role("button", name="Import "))
    expect(page.locator(".card")).to_have_count(shown)
    assert server.http.get(ford).json()["version"] == shown > 0


def test_each_invitation_starts_empty_and_comes_with_a_qr_code(visit, server, new_campaign):
    page = visit(ford := new_campaign(ANA, ANA | {"id": "bren", "name": "Bren"}), "setup/invitations")
    for player, character in (("Pat", "Ana"), ("Sam", "Bren")):
        page.get_by_label("Name").fill(player)
        page.get_by_label(character).check()
        double_tap(page, button(page, "Invite"))
        expect(page.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
        press(page, "Done")
    tokens = server.http.get(f"{ford}/tokens").json()["tokens"]
    assert sorted((token["name"], token["characters"]) for token in tokens) == [("Pat", ["ana"]), ("Sam", ["bren"])]


def test_house_rules_are_controls_and_only_what_changed_is_recorded(visit, new_campaign, stored):
    page = visit(ford := new_campaign(), "setup/rules")
    fill(page, maim_days="soon", first_aid="published")
    press(page, "Change from now on")
    expect(page.locator("[aria-invalid]")).to_have_attribute("name", "maim_days")
    fill(page, maim_days=3)
    press(page, "Change from now on")
    expect(page.get_by_text("These are in force.")).to_be_visible()
    assert stored(ford, 0, "set") == [({"maim_days": 3, "first_aid": "published"},)]


def test_an_era_is_not_saved_until_it_has_months(visit, new_campaign):
    page = visit(new_campaign(), "setup/calendar")
    fill(page, **{"calendar.era": "ST"})
    press(page, "Save")
    expect(page.locator('[name="calendar.months"] .error')).to_be_visible()
    press(page, "Add to Months")
    fill(page, **{"calendar.months.0.name": "Thaw", "calendar.months.0.days": 40, "start": "33 Thaw 1625"})
    press(page, "Save")
    expect(page.get_by_text("In force. It is now 33 Thaw 1625 ST")).to_be_visible()


def test_a_campaign_is_downloaded_and_restored_as_a_copy(visit, new_campaign):
    page = visit(new_campaign(ANA, hit(2)), "setup/backup")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the campaign").click()
    journal = download.value.path().read_bytes()
    assert len(json.loads(journal)["entries"]) == 2
    page.get_by_role("link", name="Scarbook").click()
    choose_file(page, journal)
    page.get_by_label("Restore it as a copy called").fill("Ford again")
    press(page, "Restore")
    expect(page.locator('[data-target="ana/chest"]')).to_contain_text("5/7")
    assert page.url.endswith("#/ford-again")


def test_the_api_docs_open_with_nothing_from_the_internet(visit, server):
    page = visit()
    page.goto(f"{server.url}/docs")
    expect(page.get_by_text("Fill Pending")).to_be_visible()

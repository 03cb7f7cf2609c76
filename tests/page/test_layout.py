"""The page finds a sheet's fields where the ruleset's description says that they are."""

from playwright.sync_api import expect

from tests.page.hands import card, fill
from tests.support.entries import ANA, hit

RENAMED = {"weapons": "arms", "afflictions": "ills", "severed": "off", "bleeding": "gushing", "useless": "limp"}


def rename_fields(route):
    """As a ruleset would answer that had other names for them."""
    reply = route.fetch(headers=route.request.all_headers() | {"sec-fetch-site": "same-origin"})
    text, is_description = reply.text(), "/rulesets/" in route.request.url
    for old, new in RENAMED.items():
        text = text.replace(f':"{old}"', f':"{new}"') if is_description else text.replace(f'"{old}":', f'"{new}":')
    route.fulfill(response=reply, body=text)


def test_the_figure_and_the_choices_follow_a_ruleset_with_other_names(visit, new_campaign):
    page = visit(
        new_campaign(
            ANA | {"weapons": [{"id": "long-axe", "damage": "2d6", "size": "large"}]},
            hit(8, "right-arm", dismembers=True, endurance_roll="pass"),
            {"kind": "afflict", "character": "ana", "name": "Flu", "stages": [{"after": "1d", "damage": 1}]},
        )
    )
    page.route(lambda url: "/rulesets/" in url or "/characters" in url, rename_fields)
    page.reload()
    for drawn in (".part.lost", ".blood"):
        expect(card(page, "ana").locator(f".figure {drawn}")).to_have_count(1)
    page.keyboard.press("e")
    fill(page, kind="ward", character="ana")
    expect(page.locator("dialog option[value=long-axe]")).to_have_text("long axe (2d6)")
    fill(page, kind="cure")
    expect(page.locator("dialog").get_by_role("option", name="Flu")).to_have_count(1)

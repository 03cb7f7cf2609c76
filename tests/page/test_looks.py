"""Every screen meets WCAG 2.2 AA by axe, in light and dark, and cuts no text from 360 px up."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.page.hands import PHONE, press, strike, target
from tests.page.scenes import SCENES
from tests.support.entries import ANA, ORC

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
RUN_AXE = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
OVERFLOWING = """() =>
    [document.documentElement, ...document.querySelectorAll("#page :not(svg *, input, select, textarea, option)")]
    .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.outerHTML.slice(0, 150))"""
SCREENS = {
    "party": ".member",
    "log": ".entry",
    "timeline": ".is-death",
    "character/ana": ".chart",
    "character/goblin-3": ".chain",
    "setup/import": "textarea",
    "setup/invitations": "fieldset .tick",
    "setup/rules": ".form",
    "setup/calendar": ".form",
}
LAPTOP = {"viewport": {"width": 1280, "height": 720}}


@pytest.fixture
def check(need):
    need(AXE.exists(), "run `npm install` to check the page with axe")

    def run(page, shown):
        page.locator(shown).first.wait_for()
        expect(page.locator('[aria-disabled="true"]')).to_have_count(0)  # axe passes over what is disabled
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text())
        assert not (wrong := page.evaluate(RUN_AXE) + page.evaluate(OVERFLOWING)), "\n".join([shown, *wrong])

    return run


@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "light"), (PHONE, "dark")], ids=["laptop-light", "phone-dark"])
def test_the_gms_other_screens(visit, scene, check, size, scheme):
    page = visit(scene("hit-locations"), color_scheme=scheme, **size)
    campaign = page.url.removesuffix("/fight")
    press(page, "Add characters")
    press(page, "Record")
    press(page, "More options")
    check(page, "[aria-invalid]")
    for screen, shown in SCREENS.items():
        page.goto(f"{campaign}/{screen}")
        check(page, shown)
    page.get_by_role("link", name="Scarbook").click()
    check(page, ".campaigns li")


@pytest.mark.parametrize("ruleset", SCENES)
@pytest.mark.parametrize(("size", "scheme"), [(LAPTOP, "dark"), (PHONE, "light")], ids=["laptop-dark", "phone-light"])
def test_the_fight_as_the_gm_and_a_player_see_it(visit, scene, invite, check, ruleset, size, scheme):
    page = visit(ford := scene(ruleset), color_scheme=scheme, **size)
    chest = "ana/chest" if ruleset == "hit-locations" else "ana/"
    strike(page, chest, "1d4=5")
    check(page, ".refused")
    target(page, chest).click()
    check(page, ".armed")
    check(visit(ford, "me", invite(ford, "ana")["token"], color_scheme=scheme, **size), ".sheet")


def test_as_rows_thirteen_combatants_fit_a_laptop(visit, new_campaign, check):
    page = visit(new_campaign(ANA | {"count": 5}, ORC | {"count": 8}, {"kind": "fight"}))
    press(page, "Show as rows")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator(".card").nth(12)).to_be_in_viewport(ratio=1)
    check(page, ".rows")

"""The page in a real browser: from the click or key to what the GM sees."""

import random
from functools import partial

from playwright.sync_api import sync_playwright

from benchmarks.measuring import heading, in_turns, row, spread
from benchmarks.playing import GAMES, VETERAN, VICTIM
from tests.support.browser import chromium, launch
from tests.support.servers import TOKEN, Server

_CROWDS = (5, 13, 60, 300)
_TIMES = 7
# The page's own clock, read once the frame has been painted: asking from outside would add the driver's delays.
_STOPWATCH = """
window.timeUntil = (isShown, began) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
        if (!isShown()) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - began()) / 1000)));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
});
window.opened = timeUntil(() => %r.split(";").every((shown) => document.querySelector(shown)), () => 0);
"""
_TIME_THE_HIT = """([number, target]) => {
    const [struck, latest] = [document.querySelector(target), document.querySelector(".latest")];
    const before = struck.title;
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true, once: true });
    window.shown = timeUntil(() => latest.textContent.includes(`#${number} `) && struck.title != before, () => pressed);
}"""
_SCREENS = {
    "the fight": ("fight", ".card;.latest li"),
    "the party": ("party", ".member .figure"),
    "the log": ("log", ".entry"),
    "the timeline": ("timeline", ".is-death"),
    "a death report": (f"character/{VICTIM}", ".chain li"),
}


def run(bench):
    if not chromium():
        print("\nThe page was not timed: install Chromium.")
        return
    db = bench.databases()[0][1]
    aged = {game: [bench.campaign(db, game, size) for size in (1000, 100_000)] for game in GAMES}
    with Server(db) as server, sync_playwright() as playwright:
        context = launch(playwright).new_context(base_url=server.url)
        context.request.post("/session", headers={"Authorization": f"Bearer {TOKEN}"})
        heading("The page", "job, ms", "1,000 entries", "100,000 entries")
        for game in GAMES:
            _rows(context, server, game, aged[game], _SCREENS)
        heading("The page in a crowd", "job, ms", *(f"{size} present" for size in _CROWDS))
        for game in GAMES:
            _rows(context, server, game, [_crowd(server, game, size) for size in _CROWDS], ["the fight"])


def _rows(context, server, game, ids, screens):
    jobs = [("Enter to a hit shown", "the fight", partial(_hit, server, game))]
    jobs += [(f"open {screen}", screen, _opening) for screen in screens]
    for name, screen, job in jobs:
        address, shown = _SCREENS[screen]
        with context.new_page() as page:
            page.add_init_script(_STOPWATCH % shown)
            times = in_turns(_TIMES, *(partial(job, page, id, address) for id in ids))
        row(f"{game.ruleset}: {name}", *(spread(own, 1000) for own in times))


def _crowd(server, game, size):
    id, dice = f"{game.ruleset}-{size}-present", random.Random(0)
    foes = [game.character(dice, f"foe-{n}", npc=True) for n in range(size - 1)]
    story = [game.character(dice, VETERAN, tough=True), {"kind": "fight"}, *foes]
    story += [game.blow(dice, foe["id"]) for foe in foes[::4]]
    server.http.post("/campaigns", json={"id": id, "ruleset": game.ruleset}).raise_for_status()
    server.http.post(f"/campaigns/{id}/entries", json=story).raise_for_status()
    return id


def _opening(page, id, address):
    page.goto("about:blank")
    page.goto(f"/#/{id}/{address}")
    return page.evaluate("opened")


def _hit(server, game, page, id, address):
    """Until both the entry and the struck card show it, with every card drawn."""
    located = game.ruleset == "hit-locations"
    target = f'.target[data-target="{VETERAN}/{"chest" if located else ""}"]'
    present = server.http.get(f"/campaigns/{id}/characters?present=true").json()["characters"]
    number = server.http.get(f"/campaigns/{id}").json()["version"] + 1
    _opening(page, id, address)
    living = sum(sheet["alive"] for sheet in present)
    page.wait_for_function("count => document.querySelectorAll('.card').length >= count", arg=living)
    page.locator(target).click()
    page.keyboard.type("1" if located else "1s")
    page.evaluate(_TIME_THE_HIT, [number, target])
    page.keyboard.press("Enter")
    return page.evaluate("shown")

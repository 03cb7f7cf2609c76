"""Every kind of entry of every ruleset goes through its form, and is stored as the API stores it."""

from random import Random

import pytest
from playwright.sync_api import expect

from scarbook.conformance.random_play import CHARACTERS
from scarbook.domain.rulesets import RULESETS
from scarbook.projections.description.describe import describe
from tests.page.hands import button, click_by_script
from tests.page.typist import Typist
from tests.support.chance import PLAYS

KINDS = [
    (name, action.kind)
    for name in RULESETS
    for action in describe(name, with_help=False).actions
    if action.group != "correction"
]
ADDED = {"number", "recorded_at", "author", "text", "events", "hash", "rules_version", "fills", "void", "now", "group"}
AGREE_UNTIL_CLOSED = """() => {
    const [form, preview] = document.querySelectorAll("dialog[open]");
    const yes = preview?.querySelector(".actions .main");
    yes?.blur();
    yes?.click();
    return !form;
}"""
NOT_PLAYED_AT_RANDOM = [
    {"kind": "enter", "character": "a"},
    {"kind": "retire", "character": "a"},
    {"kind": "fall", "character": "a", "metres": 5, "location_rolls": [12], "faces": [3]},
    {"kind": "fall", "character": "b", "metres": 3, "location_rolls": [2], "faces": [1]},
]


def own_fields(entry):
    return {
        field: value
        for field, value in entry.items()
        if field not in ADDED - ({"text"} if entry["kind"] == "note" else set())
    }


def samples(ruleset, kind):
    """Random entries of one kind, the fullest first."""
    dice, play = Random(1), PLAYS[ruleset]
    drawn = [play.join(dice, "newcomer") if kind == "character" else play.entry(dice) for _ in range(3000)]
    alike = [entry for entry in drawn + NOT_PLAYED_AT_RANDOM if entry["kind"] == kind and entry.get("dice") != "auto"]
    alike = [{name: value for name, value in entry.items() if value is not False} for entry in alike]  # left unticked
    return sorted(alike, key=lambda entry: -len(str(entry)))


@pytest.fixture(scope="module")
def page(browser, server):
    with browser.new_context(base_url=server.url, viewport={"width": 1366, "height": 768}) as context:
        context.request.post("/session", headers=dict(server.http.headers))
        opened = context.new_page()
        opened.set_default_timeout(20_000)
        yield opened


def accepted(server, campaign, entries):
    """The first that the API takes, as typed and as it would be stored."""
    for entry in entries:
        if (reply := server.http.post(f"{campaign}/entries?dry_run=true", json=entry)).is_success:
            return entry, [own_fields(stored) for stored in reply.json()["entries"]]
    raise AssertionError(f"the API takes none of {entries[:3]}")


def press(page, name):
    click_by_script(button(page, name))


@pytest.mark.parametrize(("ruleset", "kind"), KINDS)
def test_it_is_recorded_edited_and_inserted(page, server, new_campaign, stored, ruleset, kind):
    joins = [PLAYS[ruleset].join(Random(index), id) | {"secret": False} for index, id in enumerate(CHARACTERS)]
    ford = new_campaign(*joins, {"kind": "note", "text": "The end"}, ruleset=ruleset)
    first, typist, alike = len(joins) + 2, Typist(page, describe(ruleset), kind), samples(ruleset, kind)

    def send(verb):
        before = server.http.get(ford).json()["version"]
        press(page, verb)
        page.wait_for_function(AGREE_UNTIL_CLOSED)
        return [own_fields(entry) for entry in stored(ford, before)]

    page.goto(f"/#/{ford.removeprefix('/campaigns/')}/fight")
    expect(page.locator(".latest")).to_contain_text("The end")
    entry, expected = accepted(server, ford, alike)
    press(page, "Other entry")
    typist.enter(entry)
    assert send("Record") == expected

    click_by_script(page.get_by_role("link", name="Log", exact=True))
    changes = [
        {field: value}
        for other in alike[:200]
        for field, value in other.items()
        if typist.is_plain(field, value) and expected[0].get(field) != value
    ]
    amends = [{"kind": "amend", "target": first, "set": change | {"note": "Misheard"}} for change in [*changes, {}]]
    amend, expected = accepted(server, ford, amends)
    press(page, f"Edit #{first}")
    typist.fill(amend["set"])
    assert send("Preview") == expected

    inserts = [
        {"kind": "insert", "before": first, "entry": other | ({"id": "latecomer"} if kind == "character" else {})}
        for other in alike[len(alike) // 2 :]
    ]
    insert, expected = accepted(server, ford, inserts)
    press(page, f"Insert before #{first}")
    typist.enter(insert["entry"])
    assert send("Preview") == expected

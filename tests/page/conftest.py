import pytest
from playwright.sync_api import expect, sync_playwright

from tests.page.scenes import SCENES
from tests.support.browser import chromium, launch
from tests.support.servers import TOKEN, Server

PATIENCE_MS = 20_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(need, playwright):
    need(chromium(), "install Chromium to run the page's tests (Debian: apt-get install chromium)")
    with launch(playwright) as launched:
        yield launched


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page") / "page.db") as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def visit(browser, server):
    """Opens a screen with a sign-in link. Any script error, breach of the policy or outside request fails the test."""
    contexts, wrong = [], []

    def opened(campaign=None, screen="fight", token=TOKEN, **options):
        contexts.append(context := browser.new_context(**{"viewport": {"width": 1366, "height": 768}, **options}))
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: wrong.append(error.stack))
        page.on("console", lambda said: "Content Security Policy" in said.text and wrong.append(said.text))
        page.on("request", lambda sent: sent.url.startswith((server.url, "data:")) or wrong.append(sent.url))
        page.goto(f"{server.url}/#token={token}")
        page.get_by_role("button", name="Sign out").wait_for()
        if campaign:
            page.goto(f"{server.url}/#/{campaign.removeprefix('/campaigns/')}/{screen}")
            page.get_by_role("navigation", name="Screens").wait_for()
        return page

    yield opened
    for context in contexts:
        context.close()
    assert wrong == []


@pytest.fixture
def stored(server):
    """A campaign's log after its first entries, each cut down to the fields that are asked for."""

    def read(campaign, after, *fields):
        entries = server.http.get(f"{campaign}/entries", params={"after": after, "limit": 1000}).json()["entries"]
        return [tuple(entry.get(field) for field in fields) for entry in entries] if fields else entries

    return read


@pytest.fixture
def scene(new_campaign):
    def play(ruleset, *more):
        settings, entries = SCENES[ruleset]
        return new_campaign(*entries, *more, **settings)

    return play


@pytest.fixture
def invite(server):
    def create(campaign, *characters, role="player"):
        invitation = {"role": role, "name": "Pat", "characters": characters}
        return server.http.post(f"{campaign}/tokens", json=invitation).raise_for_status().json()

    return create

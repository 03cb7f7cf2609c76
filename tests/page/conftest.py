import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import chromium, launch
from tests.support.servers import TOKEN, Server


@pytest.fixture(scope="module")
def browser(need):
    need(chromium(), "install Chromium to run the page's tests (Debian: apt-get install chromium)")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("page") / "page.db") as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a view with a sign-in link. Any script error, breach of the policy or outside request fails the test."""
    contexts, wrong = [], []

    def opened(campaign=None, view="fight", token=TOKEN, **options):
        contexts.append(context := browser.new_context(base_url=server.url, **options))
        page = context.new_page()
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda error: wrong.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and wrong.append(said.text))
        page.on("request", lambda sent: sent.url.startswith((server.url, "data:")) or wrong.append(sent.url))
        page.goto(f"/#token={token}")
        page.get_by_role("button", name="Sign out").wait_for()
        if campaign:
            page.goto(f"/#/{campaign.removeprefix('/campaigns/')}/{view}")
        return page

    yield opened
    for context in contexts:
        context.close()
    assert wrong == []

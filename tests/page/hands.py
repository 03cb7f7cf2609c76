"""What a user does to the page."""

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
MARKUP = "<img src=x onerror=alert(1)><b>Ana"


def button(page, name):
    return page.get_by_role("button", name=name, exact=isinstance(name, str))


def press(page, name):
    button(page, name).click()


def click_by_script(control):
    """Not with the mouse, for which each new button is deaf for a moment."""
    control.evaluate("control => (control.blur(), control.click())")


def choose_file(page, content):
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": content})


def fill(page, **fields):
    for name, value in fields.items():
        control = page.locator(f'[name="{name}"]').last
        is_list = control.evaluate("control => control.tagName == 'SELECT'")
        (control.select_option if is_list else control.fill)(str(value))


def target(page, where):
    return page.locator(f'[data-target="{where}"]')


def strike(page, where, typed):
    target(page, where).click()
    page.keyboard.type(typed)
    page.keyboard.press("Enter")


def command(page, line):
    box = page.get_by_role("textbox", name="Command")
    box.fill(line)
    box.press("Enter")


def card(page, id):
    return page.locator(f'[data-character="{id}"]')


def go(page, screen):
    page.get_by_role("navigation", name="Screens").get_by_role("link", name=screen).click()


def all_sent(page):
    expect(page.locator(".outbox li")).to_have_count(0)


def double_tap(page, control):
    """Two taps on one spot, far enough apart for the page to have changed between them."""
    control.click()
    page.wait_for_timeout(120)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


class Network:
    """Stands between the page and the server, and does to its writes what `weather` says."""

    WEATHERS = ("fine", "down", "loses replies", "bad gateway", "hangs")

    def __init__(self, page):
        self.weather, self.writes, self._hung = "fine", 0, []
        page.context.route(lambda url: "/campaigns/" in url and "/stream" not in url, self._pass_on)

    def clear_up(self):
        self.weather = "fine"
        while self._hung:
            self._hung.pop().abort()

    def _pass_on(self, route):
        weather = self.weather if route.request.method == "POST" else "fine"
        if weather in ("loses replies", "bad gateway"):
            route.fetch(headers=route.request.all_headers() | {"sec-fetch-site": "same-origin"})
        self.writes += route.request.method == "POST"
        match weather:
            case "fine":
                route.continue_()
            case "bad gateway":
                route.fulfill(status=502, body="<h1>Bad Gateway</h1>", content_type="text/html")
            case "hangs":
                self._hung.append(route)
            case _:
                route.abort()

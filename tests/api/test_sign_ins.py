import pytest

from tests.support.entries import ANA, ORC, hit
from tests.support.servers import TOKEN


@pytest.fixture
def browser(server):
    with server.client(None) as client:
        client.headers["Sec-Fetch-Site"] = "same-origin"
        yield client


def token(server, campaign, role, name="Someone"):
    return server.http.post(f"{campaign}/tokens", json={"role": role, "name": name}).json()["token"]


def sign_in(browser, token):
    return browser.post("/session", headers={"Authorization": f"Bearer {token}"}).raise_for_status().json()


def role_in(browser, campaign):
    return browser.get("/session", params={"campaign": campaign.split("/")[-1]}).json().get("role")


@pytest.mark.parametrize("invited", ["viewer", "player", "gm"])
@pytest.mark.parametrize("role", ["gm", "owner"])
def test_an_invitation_never_replaces_the_gms_sign_in(server, new_campaign, browser, role, invited):
    ford = new_campaign(ANA)
    before = sign_in(browser, TOKEN if role == "owner" else token(server, ford, "gm", "The GM"))
    session = sign_in(browser, token(server, ford, invited))
    assert (session["kept"], session["invited"]["role"], session["name"]) == (True, invited, before["name"])
    assert browser.post(f"{ford}/entries", json=hit(1)).json()["entries"][0]["author"] == before["name"]


def test_one_browser_is_a_player_in_one_campaign_and_gm_of_another(server, new_campaign, browser):
    ford, mere, other = (new_campaign(ANA) for _ in range(3))
    sign_in(browser, token(server, mere, "gm"))
    assert sign_in(browser, token(server, ford, "player"))["kept"] is False
    assert {f"/campaigns/{found['id']}" for found in browser.get("/campaigns").json()["campaigns"]} == {ford, mere}
    assert [browser.get(f"{path}/entries").status_code for path in (ford, mere, other)] == [403, 200, 403]
    browser.delete("/session", params={"campaign": mere.split("/")[-1]})
    assert [role_in(browser, ford), role_in(browser, mere)] == ["player", None]
    browser.delete("/session")
    assert browser.get(ford).status_code == 401


def test_a_cookie_that_another_program_set_on_this_host_is_left_alone(browser):
    reply = browser.delete("/session", headers={"Cookie": "scarbook-notes[1]=x"})
    assert (reply.status_code, reply.headers.get("set-cookie")) == (204, None)


def test_a_revoked_sign_in_leaves_the_others(server, new_campaign, browser):
    ford, mere = new_campaign(), new_campaign()
    gone = sign_in(browser, token(server, ford, "gm"))
    sign_in(browser, token(server, mere, "viewer"))
    server.http.delete(f"{ford}/tokens/{gone['id']}").raise_for_status()
    assert [browser.get(ford).status_code, browser.get(mere).status_code] == [403, 200]
    assert sign_in(browser, token(server, ford, "player"))["role"] == "player"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "same-origin"}, 201),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({}, 403),
    ],
)
def test_the_cookie_writes_only_from_the_pages_own_origin(server, new_campaign, headers, status):
    ford, browser = new_campaign(ANA), server.client(None)
    cookie = browser.post("/session", headers={"Authorization": f"Bearer {TOKEN}"}).headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie
    assert browser.post(f"{ford}/entries", json=hit(1), headers=headers).status_code == status


@pytest.mark.parametrize(
    "path", ["", "/characters", "/characters/orc", "/pending", "/timeline", "/characters/ana/history"]
)
def test_a_gm_can_read_as_the_players_do(server, new_campaign, invite, path):
    ford = new_campaign(ANA, ORC, hit(7, character="orc"), hit(7, secret=True, by="A spy"))
    as_players = server.http.get(ford + path, params={"audience": "players"}).json()
    assert as_players == invite(ford, "viewer").get(ford + path, params={"audience": "gm"}).json()
    assert as_players != server.http.get(ford + path).json()

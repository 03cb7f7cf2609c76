import re
import time

import pytest

from tests.support.discord import Discord
from tests.support.entries import ANA, ORC, amend, void
from tests.support.servers import Server, eventually

FORD = "/campaigns/ford"
KILL = {"kind": "kill", "character": "ana"}
AUTOMOD = {"rude": {"code": 200000, "message": "Blocked"}}


def note(text, **more):
    return {"kind": "note", "text": text, **more}


@pytest.fixture
def discord():
    with Discord() as mock:
        yield mock


@pytest.fixture
def hooked(db, discord):
    with Server(db, env=discord.allowed) as server:
        server.http.post("/campaigns", json={"id": "ford"})
        record(server, ANA, note("Before the webhook"))
        server.http.put(f"{FORD}/webhook", json={"url": discord.url}).raise_for_status()
        yield server
        assert "SECRET" not in server.log and "Traceback" not in server.log


def record(server, *entries):
    return server.http.post(f"{FORD}/entries", json=entries).raise_for_status().json()["version"]


def problem(server):
    return server.http.get(f"{FORD}/webhook").json()["problem"]


def announce(server, *entries):
    version = record(server, *entries)
    eventually(lambda: server.http.get(f"{FORD}/webhook").json()["delivered"] == version)


def test_highlights_are_posted_as_players_see_them_and_retracted_when_undone(hooked, discord):
    announce(hooked, ORC | {"secret": True}, note("The plot", secret=True), note("Orc calls @everyone"), KILL)
    announce(hooked, void(6), amend(5, text="All is quiet"))
    assert discord.lines == [
        "someone calls @everyone",
        "Ana was killed.",
        "Retracted: Ana was killed.",
        "Corrected: All is quiet",
    ]
    assert all(post["allowed_mentions"] == {"parse": []} for post in discord.posts)
    assert "SECRET" not in hooked.http.get(f"{FORD}/webhook").text


def test_no_message_is_longer_than_discord_takes(hooked, discord):
    announce(hooked, note("\N{SKULL}*" * 3000), *[note("x" * 900)] * 3)
    assert len(discord.lines) == 4
    assert max(len(post["content"].encode("utf-16-le")) // 2 for post in discord.posts) <= 2000


def test_an_outage_and_a_restart_lose_nothing(hooked, discord):
    discord.status = 429
    record(hooked, note("One"), note("Two"))
    eventually(lambda: problem(hooked) == "rate limited")
    hooked.stop()
    discord.status = 200
    announce(hooked.launch().ready(), note("Three"))
    assert discord.lines == ["One", "Two", "Three"]


def test_a_webhook_that_hangs_never_delays_a_write(hooked, discord):
    discord.awake.clear()
    record(hooked, note("One"))
    eventually(lambda: discord.paths)
    began = time.monotonic()
    assert (record(hooked, note("Two")), discord.posts) == (4, [])
    assert time.monotonic() - began < 5  # half of what a delivery waits


def test_a_redirect_is_not_followed(hooked, discord):
    discord.status = 307
    record(hooked, KILL)
    eventually(lambda: hooked.http.get(f"{FORD}/webhook").json()["stopped"])
    assert discord.paths == ["/api/v10/webhooks/1/SECRET?wait=true"]


def test_it_names_itself_as_discord_requires(hooked, discord):
    announce(hooked, KILL)
    [agent] = discord.agents
    assert re.fullmatch(r"DiscordBot \(\S+, \S+\)", agent)


def test_a_refused_line_stays_in_the_status_until_its_entry_is_corrected(hooked, discord):
    discord.refusals = AUTOMOD
    announce(hooked, note("One"), note("Something rude"), note("Three"), note("More rudeness"))
    both = [f"left out a line of entry {number} (answered 400: Blocked)" for number in (4, 6)]
    announce(hooked, note("Five"))
    assert problem(hooked) == "; ".join(both)
    discord.status = 429
    record(hooked, note("Six"))
    eventually(lambda: problem(hooked) == "; ".join(["rate limited", *both]))
    discord.status = 200
    announce(hooked, amend(4, text="Something polite"))
    assert problem(hooked) == both[1]
    announce(hooked, void(6))
    assert (problem(hooked), sorted(discord.lines)) == (None, ["Five", "One", "Six", "Something polite", "Three"])


def test_a_line_whose_correction_was_refused_is_still_retracted(hooked, discord):
    discord.refusals = AUTOMOD
    for entry in (note("One"), amend(3, text="Something rude"), void(3)):
        announce(hooked, entry)
    assert (problem(hooked), discord.lines) == (None, ["One", "Retracted: One"])


def test_a_forum_with_no_thread_stops_with_discords_reason_and_loses_nothing(hooked, discord):
    discord.refusals = {"": {"code": 220001, "message": "Must have a thread_name or thread_id"}}
    record(hooked, note("One"))
    eventually(lambda: hooked.http.get(f"{FORD}/webhook").json()["stopped"])
    assert problem(hooked) == "answered 400: Must have a thread_name or thread_id"
    discord.refusals = {}
    hooked.http.put(f"{FORD}/webhook", json={"url": f"{discord.url}?thread_id=7"})
    announce(hooked, note("Two"))
    assert discord.lines == ["One", "Two"] and discord.paths[-1].endswith("?thread_id=7&wait=true")


@pytest.mark.parametrize("answers_late", [False, True])
def test_the_old_urls_answer_neither_delays_nor_stops_a_new_one(book, answers_late):
    campaign = book.create({"id": "ford"})
    webhook = campaign.webhook
    webhook.point_at("old")
    campaign.record(note("One"))
    problems = webhook.claim("first").problems.with_trouble("refused")
    if answers_late:
        webhook.point_at("new")
        webhook.release("first", problems, stop=True)
    else:
        webhook.release("first", problems, wait=3600)
        webhook.point_at("new")
    assert (webhook.state().stopped, webhook.state().problem) == (False, None)
    owed = webhook.claim("second")
    assert (owed.url, [notice.line for notice in owed.notices]) == ("new", ["One"])


def test_a_recap_for_a_misspelt_campaign_says_so(server):
    assert "no campaign 'frod'" in server.http.post("/campaigns/frod/webhook/recap").json()["detail"]


def test_a_recap_is_posted_on_request_as_players_see_it(hooked, discord):
    announce(hooked, note("The plot", secret=True), KILL)
    before = len(discord.posts)
    for _ in range(2):
        hooked.http.post(f"{FORD}/webhook/recap", headers={"Idempotency-Key": "k"}).raise_for_status()
    assert len(discord.posts) == before + 1
    assert discord.posts[-1]["content"] == hooked.http.get(f"{FORD}/recap").text
    assert "Ana" in discord.posts[-1]["content"] and "plot" not in discord.posts[-1]["content"]
    discord.refusals = {"": {"code": 240000, "message": "Message blocked by harmful links filter"}}
    assert "harmful links" in hooked.http.post(f"{FORD}/webhook/recap").json()["detail"]


def test_of_two_servers_only_one_delivers(db, hooked, discord):
    with Server(db, env=discord.allowed) as second:
        for n in range(6):
            announce((hooked, second)[n % 2], note(f"Note {n}"))
    assert discord.lines == [f"Note {n}" for n in range(6)]


def test_by_default_a_server_on_this_machine_is_refused(server, new_campaign, discord):
    reply = server.http.put(f"{new_campaign()}/webhook", json={"url": discord.url})
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, "url")

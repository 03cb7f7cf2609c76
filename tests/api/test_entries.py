import json
import os
import re
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.entries import ANA, KESH, ORC, amend, hit, hp, pool_hit, rounds, void
from tests.support.foreign import CENTAUR
from tests.support.servers import TOKEN, Server


def test_an_entry_is_answered_with_its_arithmetic_its_events_and_the_sheet(server, new_campaign):
    ford = new_campaign(ANA | {"armour": 2})
    reply = server.http.post(f"{ford}/entries", json=hit(17, "Left Leg", magic=2, parry="half"))
    answer, [entry] = reply.json(), reply.json()["entries"]
    assert (reply.status_code, answer["version"], entry["number"], entry["author"]) == (201, 2, 2, "owner")
    assert entry["text"].startswith("Ana, left leg: 17 + 2 magic, half parried, - 2 armour = 8. 5 -> -3, Serious.")
    assert {"hit", "parried", "wounded"} <= {event["type"] for event in entry["events"]}
    assert answer["characters"] == [server.http.get(f"{ford}/characters/ana").json()]


def test_a_correction_says_what_changed_and_the_past_stays_readable(server, new_campaign):
    ford = new_campaign(ANA, hit(5), hit(1))
    [change] = server.http.post(f"{ford}/entries", json=amend(2, damage=2)).json()["changes"]
    assert (hp(change["before"]), hp(change["after"])) == (1, 4)
    moments = [{"at": 2}, {"known_at": 3}, {"at": 2, "known_at": 3}]
    assert [hp(server.http.get(f"{ford}/characters/ana", params=when).json()) for when in moments] == [5, 1, 2]
    events = server.http.get(f"{ford}/characters/ana/events").json()["events"]
    wounds = [(event["hp"], event["superseded"]) for event in events if event["type"] == "wounded"]
    assert wounds == [(2, True), (1, True), (5, False), (4, False)]


def test_a_dry_runs_rolls_can_be_posted_as_seen(server, new_campaign):
    alley = new_campaign(KESH, ruleset="health-pool", dice="auto")
    trial = server.http.post(f"{alley}/entries?dry_run=true", json=pool_hit("3d6"))
    assert (trial.status_code, server.http.get(alley).json()["version"]) == (200, 1)
    real = server.http.post(f"{alley}/entries", json=trial.json()["entries"], headers={"If-Match": '"1"'})
    assert real.json()["characters"] == trial.json()["characters"]


def test_racing_retries_of_one_request_store_it_once(server, new_campaign):
    ford = new_campaign(ANA)

    def post(_):
        return server.http.post(f"{ford}/entries", json=hit(1), headers={"Idempotency-Key": "k"})

    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(post, range(8)))
    assert {(reply.status_code, reply.text) for reply in replies} == {(201, replies[0].text)}
    assert server.http.get(ford).json()["version"] == 2


def test_a_key_belongs_to_its_token(server, new_campaign, invite):
    ford = new_campaign(ANA)
    for client in (server.http, invite(ford, "gm")):
        client.post(f"{ford}/entries", json=hit(1), headers={"Idempotency-Key": "k"}).raise_for_status()
    assert server.http.get(ford).json()["version"] == 3


def test_a_pending_roll_is_listed_and_filled_in(server, new_campaign):
    ford = new_campaign(ANA, hit(5, "left-leg", endurance_roll="pass"))
    [wanted] = server.http.get(f"{ford}/pending").json()["pending"]
    assert (wanted["entry"], wanted["field"], wanted["die"]) == (2, "stun_roll", "1d3")
    roll = {"character": "ana", "entry": 2, "field": "stun_roll", "values": [3]}
    [sheet] = server.http.post(f"{ford}/pending", json=roll).json()["characters"]
    assert (sheet["stunned_turns"], sheet["pending"]) == (3, [])


def test_posting_a_save_prevents_the_death(server, new_campaign):
    ford = new_campaign(ANA, hit(14, endurance_roll="pass"), rounds(7))
    report = server.http.get(f"{ford}/characters/ana/death").json()
    assert (report["cause"], report["entry"], report["time"]) == ("blood-loss", 2, 30)
    assert server.http.get(f"{ford}/characters/ana/death?format=markdown").text.startswith("## Ana bled to death")
    server.http.post(f"{ford}/entries", json=report["saves"][0]["entries"]).raise_for_status()
    assert server.http.get(f"{ford}/characters/ana/death").status_code == 404


def test_an_import_is_answered_as_entries_are(server, new_campaign):
    answer = server.http.post(f"{new_campaign()}/imports?npc=false", json=[CENTAUR]).json()
    assert [(sheet["id"], sheet["npc"]) for sheet in answer["characters"]] == [("centaur-scout", False)]


def test_a_command_is_answered_as_entries_are_and_one_that_reads_stores_nothing(server, new_campaign, invite):
    ford, key = new_campaign(ANA), {"Idempotency-Key": "k"}

    def run(text, client=server.http, query="", **headers):
        return client.post(f"{ford}/commands{query}", json={"text": text}, headers=headers)

    assert [run("hit ana chest 2", query="?dry_run=true").status_code, run("status").status_code] == [200, 200]
    assert hp(run("hit an chest 2").json()["characters"][0]) == 5
    assert run("undo", **key).json() == run("undo", **key).json()
    assert run("hit ana chest 2", invite(ford, "player", "ana")).status_code == 403
    assert server.http.get(ford).json()["version"] == 3
    [found] = server.http.get(f"{ford}/completions", params={"text": "hit ana ch"}).json()["completions"]
    assert (found["text"], found["start"]) == ("chest", 8)


def test_entries_posted_together_are_undone_together(server, new_campaign):
    ford = new_campaign(ANA)
    server.http.post(f"{ford}/entries?together=true", json=[hit(1), hit(2)]).raise_for_status()
    assert hp(server.http.post(f"{ford}/entries", json=void(3) | {"whole": True}).json()["characters"][0]) == 7


def test_the_log_is_filtered_and_read_entry_by_entry(server, new_campaign):
    ford = new_campaign(ANA, hit(1), rounds(1), hit(2))
    hits = server.http.get(f"{ford}/entries?kind=hit&character=ana").json()["entries"]
    assert hits == [server.http.get(f"{ford}/entries/{number}").json() for number in (2, 4)]
    assert server.http.get(f"{ford}/entries/5").status_code == 404


def test_the_calendar_can_be_edited_and_nothing_else(server, new_campaign):
    ford = new_campaign({"kind": "advance", "days": 1})
    assert server.http.patch(ford, json={"start": "28 Feb 1600"}).json()["date"] == "29 February 1600, 00:00"
    assert server.http.patch(ford, json={"ruleset": "health-pool"}).status_code == 422


@pytest.mark.parametrize(
    ("body", "headers", "status", "detail"),
    [
        (hit(1, "tail"), {}, 422, "location: unknown location 'tail'"),
        ([hit(1), hit(1, damge=2)], {}, 422, "item 2, damge: unknown field 'damge'; did you mean 'damage'?"),
        (hit(1, by="a\0b"), {}, 422, "by: must not contain a NUL"),
        (hit(1, by="\ud800"), {}, 422, "by: must not contain a lone surrogate"),
        (ANA, {}, 409, "id: the id 'ana' is taken"),
        (void(2), {}, 409, "target: entry 2 is already void"),
        (hit(1), {"If-Match": '"2"'}, 412, "the campaign is at version 3"),
        (hit(1), {"If-Match": "soon"}, 422, "If-Match: must be a version"),
        (b'{"kind": "hit",', {}, 422, "line 1: not valid JSON"),
        (b'{"kind": "hit", "kind": "note"}', {}, 422, "kind: is given twice"),
        pytest.param(b"[" * 1_000_000, {}, 422, "nested too deeply", id="deep"),
        (b"\xff\xfe\xfd", {}, 422, "line 1: not UTF-8"),
    ],
)
def test_bad_input_is_a_problem_that_names_its_place_and_stores_nothing(
    server, new_campaign, body, headers, status, detail
):
    ford = new_campaign(ANA, hit(1), void(2))
    content = body if isinstance(body, bytes) else json.dumps(body)
    reply = server.http.post(f"{ford}/entries", content=content, headers=headers)
    assert (reply.status_code, reply.headers["content-type"]) == (status, "application/problem+json")
    assert reply.json()["detail"].startswith(detail)
    assert server.http.get(ford).json()["version"] == 3


def test_a_misspelt_dry_run_is_refused_rather_than_stored(server, new_campaign):
    ford = new_campaign(ANA)
    assert "did you mean 'dry_run'" in server.http.post(f"{ford}/entries?dryrun=true", json=hit(1)).json()["detail"]
    assert server.http.get(ford).json()["version"] == 1


def test_everything_is_as_it_was_after_a_restart(db):
    def read(server):
        parts = ("", "/entries", "/characters", "/characters/ana/death", "/timeline", "/journal")
        return [server.http.get(f"/campaigns/ford{part}").raise_for_status().text for part in parts]

    with Server(db) as first:
        first.http.post("/campaigns", json={"id": "ford"})
        first.http.post("/campaigns/ford/entries", json=[ANA, hit(4), rounds(9), amend(2, damage=14)])
        before = read(first)
    with Server(db) as second:
        assert read(second) == before


def test_the_example_chat_bot_tells_the_channel_only_what_players_may_read(server, new_campaign):
    ford = new_campaign(ORC | {"con": 4321}, ORC | {"id": "zzspy", "name": "Zzspy", "secret": True})
    settings = {"SCARBOOK_URL": server.url, "SCARBOOK_TOKEN": TOKEN, "SCARBOOK_CAMPAIGN": ford.split("/")[-1]}
    lines = "m1 !hit orc chest 77\nm2 !hit zzspy chest 1\nm3 !hit nobody chest 1\nm4 !status\n"
    script = Path(__file__).parents[2] / "docs/chat_bot.py"
    said = subprocess.run(
        [sys.executable, script], input=lines, env=os.environ | settings, capture_output=True, text=True
    )
    first, *rest = said.stdout.splitlines()
    assert first.startswith("#3 Orc") and not re.search(r"\d", first[2:])
    assert rest == ["Recorded.", "Nothing was recorded.", "Nothing was recorded."]


def test_a_correction_that_brings_in_changed_rules_is_asked_first(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript((Path(__file__).parents[1] / "story/before_r1_and_r2.sql").read_text())
    with Server(tmp_path / "old.db") as server:
        asked = server.http.post("/campaigns/severed/entries", json=amend(3, note="An axe"))
        assert (asked.status_code, asked.json()["error"]) == (409, "RulesChanged")
        accepted = server.http.post("/campaigns/severed/entries?accept_rule_changes=true", json=amend(3, note="An axe"))
        assert accepted.json()["version"] == 5


def test_a_long_answer_is_whole_and_so_is_its_retry(server, new_campaign):
    ford, crowd, key = new_campaign(), ANA | {"count": 1001}, {"Idempotency-Key": "crowd"}
    first, again = (server.http.post(f"{ford}/entries", json=crowd, headers=key).json() for _ in range(2))
    assert [entry["id"] for entry in first["entries"]] == [f"ana-{n}" for n in range(1, 1002)]
    assert (again, first["characters"]) == (first, server.http.get(f"{ford}/characters").json()["characters"])

"""Ending a random story with secret entries about NPCs changes nothing that players get, entry numbers aside."""

import re
import sys
from itertools import islice, product
from random import Random

import pytest

from tests.support import seeded_dice
from tests.support.chance import IDS, PLAYS
from tests.support.discord import Discord
from tests.support.servers import Server, eventually
from tests.support.streams import stream

PARTY, NPCS, HIDDEN = IDS[:2], IDS[2:], "zzhidden"
CAMPAIGN = "/campaigns/{campaign}"


@pytest.fixture
def discord():
    with Discord() as mock:
        yield mock


@pytest.fixture
def server(tmp_path, discord):
    """One for each story, so that its dice do not depend on which tests ran before."""
    with Server(
        tmp_path / "secrets.db", env=discord.allowed, command=[sys.executable, "-m", seeded_dice.__name__, "serve"]
    ) as running:
        yield running
        assert "Traceback" not in running.log


class Table:
    def __init__(self, server, ruleset, seed):
        self.server, self.play, self.dice = server, PLAYS[ruleset], Random(seed)
        self.id, self.log = f"{ruleset}-{seed}", []
        self.path = CAMPAIGN.format(campaign=self.id)
        server.http.post("/campaigns", json={"id": self.id, "ruleset": ruleset}).raise_for_status()

    def record(self, entry):
        reply = self.server.http.post(f"{self.path}/entries", json=entry)
        assert reply.status_code in (201, 409, 422), reply.text  # a random entry may make no sense
        self.log += reply.json()["entries"] if reply.is_success else []

    def invite(self, role, *characters):
        invitation = {"role": role, "name": role, "characters": characters}
        return self.server.client(self.server.http.post(f"{self.path}/tokens", json=invitation).json()["token"])

    def about(self, who):
        while (entry := self.play.entry(self.dice, who)).get("character") != who:
            pass
        return entry

    def play_in_public(self):
        for id in IDS:
            self.record(self.play.join(self.dice, id) | {"npc": id in NPCS, "name": f"Sir {id * 3}", "prepared": False})
        for _ in range(45):
            entry = self.play.entry_or_correction(self.dice, self.log)
            if "npc" not in entry.get("set", ()):
                self.record(entry | ({"secret": True} if self.dice.random() < 0.1 else {}))

    def play_in_secret(self):
        dice = self.dice
        moved = {entry["target"] for entry in self.log if "character" in entry.get("set", ())}  # perhaps to the party
        joined = len(self.log)
        self.record(self.play.join(dice, HIDDEN) | {"npc": True, "secret": True, "name": "Zzname"})
        sheets = self.server.http.get(f"{self.path}/characters").json()["characters"]
        for who in dice.choices([sheet["id"] for sheet in sheets if sheet["npc"]], k=25):
            theirs = [e for e in self.log if who in (e.get("character"), e.get("id")) and e["number"] not in moved]
            target, other = dice.choice(theirs or [self.log[joined]]), self.about(who)
            changes = other if other["kind"] == target["kind"] else {"note": "Zzwhy"}
            options = [
                *[other] * 6,
                {"kind": dice.choice(["kill", "revive", "retire", "enter"]), "character": who},
                {"kind": "change", "character": who, "name": "Zzalias"},
                {"kind": "void", "target": target["number"]},
                {"kind": "amend", "target": target["number"], "set": changes},
                {"kind": "insert", "before": dice.randint(5, len(self.log)), "entry": other},
            ]
            self.record(dice.choice(options) | {"secret": True})


def requests(document, table):
    """Every read of the OpenAPI document: bare, with each value of each parameter, and with its choices combined."""
    numbers = range(5, len(table.log), 9)
    values = {"campaign": [table.id], "id": [*IDS, HIDDEN], "character": NPCS, "text": ["", "treat ", "status "]}
    values |= {"entry": numbers, "number": [1], "at": numbers, "known_at": numbers, "name": [table.play.ruleset]}
    for route, operations in document["paths"].items():
        if "get" not in operations or route.endswith("/stream"):
            continue
        parameters = operations["get"].get("parameters", [])
        in_path = [parameter["name"] for parameter in parameters if parameter["in"] == "path"]
        choices = {p["name"]: found for p in parameters if p["in"] == "query" and (found := _choices(p["schema"]))}
        queries = [dict(zip(choices, chosen, strict=True)) for chosen in product(*choices.values())]
        queries += [{p["name"]: value} for p in parameters if p["in"] == "query" for value in values.get(p["name"], ())]
        for chosen in product(*(values[name] for name in in_path)):
            path = route.format(**dict(zip(in_path, chosen, strict=True)))
            yield from (("GET", path, query, None) for query in queries)
    for route, operations in document["paths"].items():
        if route.startswith(CAMPAIGN) and "dry_run" in str(operations.get("post")):
            for body in _attempts(table):
                yield "POST", route.format(campaign=table.id, id=1), {"dry_run": True}, body


def _choices(schema):
    options = schema.get("anyOf", [schema])
    return [value for o in options for value in ([True, False] if o.get("type") == "boolean" else o.get("enum", ()))]


def _attempts(table):
    yield from ({"text": f"status {who}".strip()} for who in ("", *NPCS, HIDDEN))
    for who in (PARTY[0], *NPCS, HIDDEN):
        entries = (table.about(who) for _ in range(200))
        yield next(entry for entry in entries if entry["kind"] == "treatment") | {"by": PARTY[0], "dice": "table"}


def without_numbers(text):
    text = re.sub(r'"(version|number)":\d+|"recorded_at":"[^"]*"', "", text)
    return re.sub(r"(newest is|[Ee]ntry) \d+", r"\1", text)


def given_to(client, asked, table):
    answers = {}
    for method, path, query, body in asked:
        reply = client.request(method, path, params=query, json=body)
        assert reply.status_code < 500
        answers[f"{method} {path} {query} {body}"] = reply.status_code, without_numbers(reply.text)
    with stream(client, table.path, last=0) as messages:
        fed = islice(messages, len(table.log))
        return answers | {f"stream {item['number']}": item for item in fed if item["characters"] or "kind" in item}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("ruleset", PLAYS)
def test_secret_entries_about_npcs_change_nothing_that_players_get(server, discord, ruleset, seed):
    table = Table(server, ruleset, seed)
    webhook = f"{table.path}/webhook"
    server.http.put(webhook, json={"url": discord.url}).raise_for_status()
    client = table.invite("viewer") if seed % 2 else table.invite("player", PARTY[0])

    def posted():
        eventually(lambda: server.http.get(webhook).json()["delivered"] == len(table.log))
        return discord.lines

    table.play_in_public()
    asked = list(requests(server.http.get("/openapi.json").json(), table))
    before, lines, gm = given_to(client, asked, table), posted(), server.http.get(f"{table.path}/characters").text
    table.play_in_secret()
    assert server.http.get(f"{table.path}/characters").text != gm
    assert sum(answer[0] == 200 for answer in before.values() if isinstance(answer, tuple)) > 50
    after = given_to(client, asked, table)
    assert {key: after.get(key) for key in before.keys() | after.keys() if after.get(key) != before.get(key)} == {}
    assert posted() == lines

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from scarbook.store import Scarbook
from scarbook.store.proposals.proposal import proposal_marks
from tests.support.entries import ANA, ORC, amend, hit, hp, void
from tests.support.streams import named_events

BLOW = hit(3, character="orc", by="ana")


@pytest.fixture
def ford(new_campaign):
    return new_campaign(ANA, ORC, ORC | {"id": "spy", "name": "Spy", "secret": True})


@pytest.fixture
def player(ford, invite):
    return invite(ford, "player", "ana")


def propose(client, ford, *entries, **headers):
    return client.post(f"{ford}/proposals", json={"entries": entries}, headers=headers)


def listed(client, ford, **query):
    return [
        (found["id"], found["status"]) for found in client.get(f"{ford}/proposals", params=query).json()["proposals"]
    ]


def test_a_proposal_changes_nothing_until_it_is_accepted_once_as_the_players(server, ford, player):
    made = propose(player, ford, BLOW).json()
    assert made["text"] == "Ana: hit Orc, chest. Damage: 3."
    accept, whole = f"{ford}/proposals/{made['id']}/accept", hp(server.http.get(f"{ford}/characters/orc").json())
    assert server.http.post(f"{accept}?dry_run=true").status_code == 200
    assert (server.http.get(ford).json()["version"], listed(server.http, ford)) == (3, [(made["id"], "open")])
    with ThreadPoolExecutor(4) as threads:
        assert sorted(reply.status_code for reply in threads.map(server.http.post, [accept] * 4)) == [
            201,
            409,
            409,
            409,
        ]
    assert hp(server.http.get(f"{ford}/characters/orc").json()) == whole - 3
    assert server.http.get(f"{ford}/entries/4").json()["author"] == "The player"
    assert (listed(player, ford), listed(player, ford, settled=True)) == ([], [(made["id"], "accepted")])
    assert player.delete(f"{ford}/proposals/{made['id']}").status_code == 409


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        (hit(3, "left-leg", None, characters=["orc", "ana"]), "Hit Orc and Ana, left leg. Damage: 3."),
        (amend(1, location="left-leg", by=None), "Correct. Entry: #1. Changes: (location left leg, by left out)."),
        (amend(1, note="x" * 300), f"Correct. Entry: #1. Changes: (note {'x' * 300})."),
        ({"kind": "change", "character": "ana", "weapons": []}, "Change a character Ana. Weapons: none."),
        ({"kind": "note", "text": "We wait.\nNobody comes."}, "Note. Text: We wait. Nobody comes."),
    ],
)
def test_the_gm_reads_each_entry_whole_on_a_line_with_names_for_ids(ford, player, entry, text):
    assert propose(player, ford, entry).json()["text"] == text


def test_a_line_is_read_among_the_names_that_the_player_can_see(ford, player):
    made = player.post(f"{ford}/proposals", json={"text": "hit or chest 3 --by ana"}).json()
    assert made["entries"] == [BLOW]
    hidden, nobody = (player.post(f"{ford}/proposals", json={"text": f"hit {id} chest 3"}) for id in ("spy", "spz"))
    assert (hidden.status_code, hidden.text.replace("spy", "spz")) == (422, nobody.text)


def test_a_missing_roll_is_asked_of_the_player_and_not_of_the_gm(server, ford, player):
    sword = {"kind": "change", "character": "ana", "weapons": [{"id": "sword", "damage": "1d8"}]}
    server.http.post(f"{ford}/entries", json=sword).raise_for_status()
    for line in ("hit orc chest 1d8", "hit orc chest --by ana:sword"):
        assert "faces: is required" in player.post(f"{ford}/proposals", json={"text": line}).json()["detail"]
        for rolled in ("--faces 5", "--dice auto"):
            id = player.post(f"{ford}/proposals", json={"text": f"{line} {rolled}"}).json()["id"]
            assert server.http.post(f"{ford}/proposals/{id}/accept?dry_run=true").status_code == 200
    assert propose(player, ford, hit(1, character=None, characters=["ana", "orc"])).status_code == 201


@pytest.mark.parametrize(
    ("entry", "roll"),
    [
        (hit("2d6", character=None, characters=["orc", "ana"]), "faces"),
        (hit("1d6", location=None, locations="all"), "faces"),
        (hit("1d6", by="a trap", weapon="spikes"), "faces"),
        ({"kind": "fall", "character": "ana", "metres": 4}, "location_rolls"),
        ({"kind": "fall", "character": "ana", "metres": 4, "location_rolls": [5]}, "faces"),
    ],
)
def test_so_is_one_that_several_hits_share(ford, player, entry, roll):
    assert f"{roll}: is required" in propose(player, ford, entry).json()["detail"]


@pytest.mark.parametrize(
    "entries",
    [
        [{"kind": "advance", "to": "8am"}],
        [{"kind": "afflict", "character": "orc", "preset": "fire", "intensity": 2, "locations": "all"}],
        [{"kind": "rest", "not_resting": ["orc"]}],
        [hit(2, None, "orc", locations="all")],
        [ANA | {"id": "wolf"}, hit(1, character="wolf")],
    ],
)
def test_what_a_gm_could_record_can_be_proposed(server, ford, player, entries):
    id = propose(player, ford, *entries).raise_for_status().json()["id"]
    assert server.http.post(f"{ford}/proposals/{id}/accept").status_code == 201


@pytest.mark.parametrize("changes", [{"note": "\ud800"}, {"tags": ["\0"]}, {"\0": 1}])
def test_text_that_no_database_holds_is_refused_even_in_an_amendment(ford, player, changes):
    reply = player.post(f"{ford}/proposals", content=json.dumps({"entries": [amend(1, **changes)]}))
    assert (reply.status_code, reply.json()["errors"][0]["field"]) == (422, "set")


def test_proposing_and_accepting_are_safe_to_retry(server, ford, player):
    key = {"Idempotency-Key": "k"}
    with ThreadPoolExecutor(4) as threads:
        [id] = set(threads.map(lambda _: propose(player, ford, BLOW, **key).json()["id"], range(4)))
    first, second = (server.http.post(f"{ford}/proposals/{id}/accept", headers=key) for _ in range(2))
    assert (second.status_code, second.json()) == (201, first.json())


def test_a_gm_declines_and_a_player_withdraws_only_their_own(server, ford, player, invite):
    other, (first, second) = invite(ford, "player"), (propose(player, ford, BLOW).json()["id"] for _ in range(2))
    assert (listed(other, ford), other.delete(f"{ford}/proposals/{first}").status_code) == ([], 404)
    server.http.delete(f"{ford}/proposals/{first}").raise_for_status()
    player.delete(f"{ford}/proposals/{second}").raise_for_status()
    assert listed(player, ford, settled=True) == [(first, "declined"), (second, "withdrawn")]
    assert server.http.post(f"{ford}/proposals/{second}/accept").status_code == 409


def test_one_that_the_rules_refuse_stays_open_and_only_the_gm_hears_why(server, ford, player):
    id = propose(player, ford, void(99)).json()["id"]
    assert server.http.post(f"{ford}/proposals/{id}/accept").status_code == 422
    assert listed(player, ford) == [(id, "open")]


def test_a_proposal_tells_nothing_that_is_hidden(ford, player):
    hidden, nobody = (propose(player, ford, hit(1, character=id)) for id in ("spy", "spz"))
    assert (hidden.status_code, hidden.text.replace("spy", "spz")) == (422, nobody.text)
    assert "Spy" not in propose(player, ford, hit(1, by="spy")).text
    assert propose(player, ford, ORC | {"id": "spy"}).status_code == 201


@pytest.mark.parametrize(
    "body", [{}, {"entries": []}, {"entries": [BLOW], "text": "next"}, {"entries": [hit(1, note="x" * 1500)]}]
)
def test_a_malformed_proposal_is_refused(ford, player, body):
    assert (player.post(f"{ford}/proposals", json=body).status_code, listed(player, ford)) == (422, [])


def test_a_player_has_at_most_20_open(ford, player):
    assert [propose(player, ford, BLOW).status_code for _ in range(21)] == [201] * 20 + [422]


def test_proposals_reach_the_gms_stream_even_from_another_process(server, ford, player):
    with named_events(server.http, ford, "proposals") as events:
        id = propose(player, ford, BLOW).json()["id"]
        assert [found["id"] for found in next(events)["proposals"]] == [id]
        with Scarbook(server.db) as book:
            book.campaign(ford.split("/")[-1]).proposals.remove(id)
        assert next(events) == {"proposals": []}


def test_a_proposal_that_comes_and_goes_between_two_polls_is_still_a_change(book):
    proposals, seen = book.create({"id": "ford"}).proposals, [proposal_marks(book.database, ["ford"])]
    id = proposals.propose({"entries": [{"kind": "note", "text": "We camp."}]}).id
    seen.append(proposal_marks(book.database, ["ford"]))
    proposals.remove(id)
    seen.append(proposal_marks(book.database, ["ford"]))
    assert seen[0] != seen[1] != seen[2] != seen[0]


def test_an_edit_of_the_campaign_reaches_its_streams(server, ford, player):
    with named_events(player, ford, "campaign") as events:
        server.http.patch(ford, json={"name": "The Second Ford"})
        assert next(events)["name"] == "The Second Ford"

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.entries import ANA, hit, hp
from tests.support.servers import Server
from tests.support.streams import stream

FORD = "/campaigns/ford"


def test_eight_processes_starting_together_on_an_empty_database_all_come_up(db):
    with ExitStack() as running:
        servers = [running.push(Server(db).launch()) for _ in range(8)]
        created = [server.ready().http.post("/campaigns", json={"id": "ford"}).status_code for server in servers]
    assert created == [201] + [409] * 7


def test_servers_and_workers_on_one_database_never_read_stale_or_lose_an_update(db):
    with Server(db) as first, Server(db, "--workers", "2") as second, ThreadPoolExecutor(6) as threads:
        first.http.post("/campaigns", json={"id": "ford"})
        second.http.post(f"{FORD}/entries", json=[ANA, {"kind": "change", "character": "ana", "max_hp": {"chest": 99}}])

        def strike(n):
            writer, reader = (first, second) if n % 2 else (second, first)
            [written] = writer.http.post(f"{FORD}/entries", json=hit(1)).raise_for_status().json()["characters"]
            assert hp(reader.http.get(f"{FORD}/characters/ana").json()) <= hp(written)
            return hp(written)

        assert sorted(threads.map(strike, range(90))) == list(range(9, 99))


def test_a_stream_on_one_server_follows_writes_and_revocations_on_another(db):
    with Server(db) as first, Server(db) as second:
        first.http.post("/campaigns", json={"id": "ford"})
        token = first.http.post(f"{FORD}/tokens", json={"role": "viewer", "name": "Guest"}).json()
        guest = second.client(token["token"])
        with stream(guest, FORD) as messages:
            first.http.post(f"{FORD}/entries", json=ANA)
            assert next(messages)["characters"] == ["ana"]
            assert guest.get(f"{FORD}/characters/ana").status_code == 200
            first.http.delete(f"{FORD}/tokens/{token['id']}")
            assert guest.get(f"{FORD}/characters/ana").status_code == 401
            assert list(messages) == []

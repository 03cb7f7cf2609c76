import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from tests.support.entries import ANA, hit, void
from tests.support.servers import Server
from tests.support.streams import stream


def test_a_stream_starts_from_now_and_carries_corrections(server, new_campaign):
    ford = new_campaign(ANA)
    with stream(server.http, ford) as messages:
        server.http.post(f"{ford}/entries", json=[hit(2), void(2)])
        struck, undone = islice(messages, 2)
    assert (struck["number"], struck["characters"], struck["text"]) == (
        2,
        ["ana"],
        "Ana, chest: 2 damage. 7 -> 5, Minor.",
    )
    assert (undone["kind"], undone["corrects"]) == ("void", 2)


def test_resuming_in_the_midst_of_writes_leaves_no_gap_and_no_repeat(server, new_campaign):
    ford, seen = new_campaign(ANA, *[hit(0)] * 249), [0]
    with ThreadPoolExecutor(3) as threads:
        for _ in range(50):
            threads.submit(server.http.post, f"{ford}/entries", json=hit(0))
        for count in (7, 230, 20, 43):
            with stream(server.http, ford, last=seen[-1]) as messages:
                seen += [news["number"] for news in islice(messages, count)]
    assert seen == list(range(301))


def test_resuming_from_an_entry_that_never_was_is_refused(server, new_campaign):
    path = f"{new_campaign(ANA)}/stream"
    replies = server.http.get(path, headers={"Last-Event-ID": "2"}), server.http.get(path, params={"after": 2})
    refusals = [(reply.status_code, reply.json()["errors"][0]["field"]) for reply in replies]
    assert refusals == [(422, "Last-Event-ID"), (422, "after")]


def test_a_server_stops_cleanly_with_streams_open(db):
    with Server(db) as server:
        server.http.post("/campaigns", json={"id": "ford"})
        with stream(server.http, "/campaigns/ford") as messages:
            server.process.send_signal(signal.SIGTERM)
            assert list(messages) == []
        assert server.process.wait(5) in (0, -signal.SIGTERM)
        assert "Traceback" not in server.log and "ERROR" not in server.log

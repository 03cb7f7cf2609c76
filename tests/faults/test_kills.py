import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Event

import httpx

from scarbook.store import Scarbook
from tests.support.entries import ANA, hit
from tests.support.servers import Server

KILLS = int(os.environ.get("KILLS", "8"))
CAMPAIGNS, WRITERS = ["a", "b", "c"], 6


def write_until(done, servers, writer):
    """Gives, by key, the campaign and the numbers it was answered with; and how many sendings went unanswered."""
    dice, answered, unanswered = random.Random(writer), {}, 0
    while not done.is_set():
        key = f"{writer}-{len(answered)}"
        id, entry, deadline = dice.choice(CAMPAIGNS), hit(0, by=key), time.monotonic() + 60
        body, headers = dice.choice([entry, [entry] * 5]), {"Idempotency-Key": key}
        while key not in answered:
            assert time.monotonic() < deadline
            try:
                with suppress(httpx.ConnectError):
                    reply = dice.choice(servers).http.post(f"/campaigns/{id}/entries", json=body, headers=headers)
                    answered[key] = id, [stored["number"] for stored in reply.raise_for_status().json()["entries"]]
            except httpx.TransportError:
                unanswered += 1
        time.sleep(0.002)
    return answered, unanswered


def test_kill_9_loses_no_answered_entry_doubles_no_retry_and_splits_no_batch(db):
    dice, done = random.Random(0), Event()
    with Server(db) as first, Server(db) as second, ThreadPoolExecutor(WRITERS) as threads:
        for id in CAMPAIGNS:
            first.http.post("/campaigns", json={"id": id})
            first.http.post(f"/campaigns/{id}/entries", json=ANA)
        writers = [threads.submit(write_until, done, [first, second], writer) for writer in range(WRITERS)]
        try:
            for _ in range(KILLS):
                time.sleep(dice.uniform(0.05, 0.2))
                victim = dice.choice([first, second])
                victim.kill()
                victim.launch().ready()
        finally:
            done.set()
        results = [writer.result() for writer in writers]
    answered, stored = {key: place for found, _ in results for key, place in found.items()}, {}
    with Scarbook(db) as book:
        for id in CAMPAIGNS:
            assert book.verify(id) == []
            for after in range(1, book.campaign(id).overview().version, 1000):
                for entry in book.campaign(id).log(after=after, limit=1000):
                    stored.setdefault(entry["by"], (id, []))[1].append(entry["number"])
    assert stored == answered
    cut_off = sum(unanswered for _, unanswered in results)
    assert cut_off > 0
    print(f"{KILLS} kills: {len(answered):,} requests stored once each, {cut_off:,} cut off and retried")

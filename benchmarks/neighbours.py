"""How long a hit in one campaign waits while the same server does the heaviest things it allows in another."""

import gc
import json
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.measuring import heading, row
from benchmarks.playing import GAMES
from tests.support.entries import ANA, hit
from tests.support.servers import TOKEN, Server


def _heavy(old, journal):
    """By name: the method, the path and the body."""
    fresh, first_move = "/campaigns/heavy/entries", {"kind": "amend", "target": 7, "set": {"minutes": 6}}
    return {
        "10,000 entries in 8 MB": ("POST", fresh, [hit(0, note="x" * 740)] * 10_000),
        "10,000 characters join": ("POST", fresh, ANA | {"id": "extra", "count": 10_000}),
        "100,000 rolls": ("POST", fresh, [hit("96d2-999", dice="auto")] * 1000),
        "8 MB that is no entry": ("POST", fresh, [[]] * 2_000_000),
        "lengthening the first advance of 100,000 entries": ("POST", f"{old}/entries", first_move),
        "exporting 100,000 entries": ("GET", f"{old}/journal", None),
        "restoring them": ("POST", "/restores?id=restored", journal),
        "their whole timeline, in full detail": ("GET", f"{old}/timeline?format=timelinejs&detail=all", None),
        "every sheet as known half-way": ("GET", f"{old}/characters?known_at=50000", None),
    }


def run(bench):
    gc.freeze()  # a pass of this process's own collector would look like a wait
    for name, db in bench.databases():
        heading(f"A hit in another campaign, on {name}", "meanwhile", "which takes, ms", "median wait", "longest wait")
        old = f"/campaigns/{bench.campaign(db, GAMES[0], 100_000)}"
        with Server(db) as server, ThreadPoolExecutor(1) as thread:
            for id in ("heavy", "quiet"):
                server.http.post("/campaigns", json={"id": id})
                server.http.post(f"/campaigns/{id}/entries", json=ANA)
            for job, (method, path, body) in _heavy(old, server.http.get(f"{old}/journal").content).items():
                content, waits = json.dumps(body) if isinstance(body, list | dict) else body, []
                running = thread.submit(server.client(TOKEN).request, method, path, content=content, timeout=None)
                while not running.done():
                    reply = server.http.post("/campaigns/quiet/entries", json=hit(0)).raise_for_status()
                    waits.append(reply.elapsed.total_seconds())
                    time.sleep(0.005)
                assert running.result().is_success or "no entry" in job, running.result().text
                times = (running.result().elapsed.total_seconds(), median(waits), max(waits))
                row(job, *(f"{seconds * 1000:,.0f}" for seconds in times))

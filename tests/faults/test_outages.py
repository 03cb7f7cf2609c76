import ctypes
import os
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from scarbook.store import Scarbook
from tests.support.entries import ANA, hit, hp
from tests.support.relay import Relay
from tests.support.servers import Postgres, Server, eventually

FORD = "/campaigns/ford"


def with_ana(db):
    with Scarbook(db) as book:
        book.create({"id": "ford"}).record(ANA)
    return db


def post(server, body, key):
    return server.http.post(f"{FORD}/entries", json=body, headers={"Idempotency-Key": str(key)})


def test_while_postgres_is_away_everyone_gets_a_503_in_5_seconds_and_after_it_no_restart_is_needed(postgres):
    with Postgres() as own, ThreadPoolExecutor(60) as threads:
        db = with_ana(own.database())
        with Server(db) as first, Server(db) as second:
            post(first, hit(1), "before").raise_for_status()
            own.stop()
            replies = [
                threads.submit(post, (first, second)[n % 2], [hit(1), [hit(1)]][n % 3 % 2], n) for n in range(30)
            ]
            replies += [
                threads.submit(first.http.get, path) for path in ("/health", FORD, f"{FORD}/characters/ana") * 10
            ]
            assert {reply.result().status_code for reply in replies} == {503}
            assert max(reply.result().elapsed.total_seconds() for reply in replies) < 5
            own.start()
            for server in (first, second):
                eventually(lambda server=server: post(server, hit(1), 0).is_success)
            own.stop()
            own.start()
            assert hp(second.http.get(f"{FORD}/characters/ana").raise_for_status().json()) == 5
            assert "Traceback" not in first.log + second.log


@pytest.mark.parametrize("body", [hit(1), [hit(1)]], ids=["in a group", "alone"])
@pytest.mark.parametrize(("loss", "status"), [("hang-up", 201), ("silence", 503)])
def test_a_commit_whose_reply_is_lost_is_stored_once(postgres, loss, status, body):
    db = with_ana(postgres.database())
    with Relay(postgres.port) as relay, Server(db.replace(f":{postgres.port}/", f":{relay.port}/")) as server:
        relay.losing = loss
        reply = post(server, body, "k")
        assert (relay.losing, reply.status_code) == (None, status) and reply.elapsed.total_seconds() < 5
        assert post(server, body, "k").status_code == 201
        assert hp(server.http.get(f"{FORD}/characters/ana").json()) == 6


@pytest.mark.skipif(sys.platform != "linux", reason="changes a running process's limits, as only Linux can")
def test_a_full_disk_is_a_clear_error_and_loses_nothing(tmp_path):
    db, long = with_ana(tmp_path / "full.db"), hit(0, note="x" * 9000)
    with Server(db) as server:
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (500_000, resource.RLIM_INFINITY))
        stored, refusal = next((n, reply) for n in count() if not (reply := post(server, long, n)).is_success)
        assert refusal.status_code == 503 and "the disk may be full" in refusal.json()["detail"]
        assert server.http.get(FORD).json()["version"] == 1 + stored > 1
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        assert post(server, long, stored).json()["version"] == 2 + stored
    with Scarbook(db) as book:
        assert book.verify("ford") == []


def test_a_read_only_file_is_a_clear_error_and_is_left_whole(tmp_path):
    def bound_by_permissions():
        if os.geteuid() == 0:
            ctypes.CDLL(None).prctl(24, 1)  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE

    db = with_ana(tmp_path / "kept.db")
    db.chmod(0o444)
    before, command = db.read_bytes(), [sys.executable, "-m", "scarbook.cli.main", "hit", "ana", "head", "1"]
    env = os.environ | {"SCARBOOK_DB": str(db)}
    typed = subprocess.run(command, env=env, preexec_fn=bound_by_permissions, capture_output=True, text=True)
    assert typed.stderr == "scarbook: the database kept.db cannot be used: attempt to write a readonly database\n"
    assert (typed.returncode, db.read_bytes()) == (1, before)

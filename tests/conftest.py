import os
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from scarbook.store import Scarbook
from scarbook.store.files.yaml_text import read_yaml
from tests.support.seeded_dice import seed_the_dice
from tests.support.servers import Postgres, Server, postgres_programs

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
DATABASES = ["sqlite", "postgres"]
_ids = count(1)


@pytest.fixture(scope="session")
def need():
    """Skips for want of a program, except in CI, where that is a failure."""
    return lambda found, advice: found or (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("SCARBOOK_")]:
            patch.delenv(name)
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def _repeatable_dice():
    seed_the_dice()


@pytest.fixture(scope="session")
def postgres(need):
    need(postgres_programs(), "install PostgreSQL to run these (Debian: apt-get install postgresql)")
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session", params=DATABASES)
def new_database(request, tmp_path_factory):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").database
    return lambda: str(tmp_path_factory.mktemp("db") / "odd ?#% name.db")


@pytest.fixture
def db(new_database):
    return new_database()


@pytest.fixture
def book(db):
    with Scarbook(db) as opened:
        yield opened


@pytest.fixture(scope="session")
def server(new_database):
    with Server(new_database()) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def new_campaign(server):
    """Creates a campaign on the shared server, and gives its path."""

    def create(*entries, **settings):
        id = f"campaign-{next(_ids)}"
        server.http.post("/campaigns", json={"id": id, **settings}).raise_for_status()
        if entries:
            reply = server.http.post(f"/campaigns/{id}/entries", json=entries)
            assert reply.is_success, reply.text
        return f"/campaigns/{id}"

    return create


@pytest.fixture(scope="session")
def every_kind():
    """Two journals that between them use every kind of entry and make every type of event."""
    return [read_yaml(file.read_bytes())[0] for file in sorted(Path(__file__).parent.glob("rules/every_kind/*.yaml"))]

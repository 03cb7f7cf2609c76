"""`make test-install`. These download packages, so `make test` leaves them out."""

import os
import subprocess
import sys

import pytest

from tests.support.examples import ROOT, follow
from tests.support.servers import Server

TOP_LEVEL = (
    "import importlib.metadata as m; print(*(k for k, v in m.packages_distributions().items() if 'scarbook' in v))"
)


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, **{"check": True} | options)


@pytest.fixture(scope="module", params=["wheel", "git"])
def programs(request, tmp_path_factory):
    folder, source = tmp_path_factory.mktemp(request.param), f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, ROOT)  # the wheel is built from the sdist
        [source] = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", "-c", ROOT / "constraints.txt", source)
    return folder / "venv/bin"


@pytest.fixture(autouse=True)
def _outside_the_checkout(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)


def test_it_serves_the_page_and_the_examples(programs, tmp_path):
    with Server(tmp_path / "demo.db", "--demo", command=[programs / "scarbook", "serve"]) as server:
        assert len(server.http.get("/campaigns").json()["campaigns"]) == len(list(ROOT.glob("examples/*.yaml")))
        assets = [f"/static/{file.relative_to(ROOT / 'web')}" for file in (ROOT / "web").rglob("*.[jc]s*")]
        for path in ("/", "/docs", "/openapi.json", "/static/swagger/swagger-ui.css", *assets):
            assert server.http.get(path).status_code == 200, path


@pytest.mark.parametrize("page", ["gm/files.md", "gm/import.md", "engineer/library.md"])
def test_journals_and_the_library_work_as_the_manual_shows(programs, tmp_path, page):
    follow(ROOT / "docs" / page, tmp_path, programs, os.environ | {"SCARBOOK_DB": str(tmp_path / "own.db")})


def test_only_scarbook_is_importable(programs):
    assert run(programs / "python", "-c", TOP_LEVEL).stdout == "scarbook\n"


def test_asking_for_postgres_without_the_extra_says_how_to_install_it(programs):
    refused = run(programs / "scarbook", "verify", env=os.environ | {"SCARBOOK_DB": "postgresql:///x"}, check=False)
    assert refused.returncode == 1 and "pip install -e '.[postgres]'" in refused.stderr

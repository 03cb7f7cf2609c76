import shlex

import pytest

from scarbook.cli.main import main
from tests.support.released import written_before_rule_changes
from tests.support.servers import TOKEN, Server


@pytest.fixture(autouse=True)
def _own_data_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    """Types commands, and gives what the last printed: on stderr, if it is meant to fail."""

    def typed(*commands, status=0):
        for command in commands:
            code, (out, err) = main(shlex.split(command)), capsys.readouterr()
            assert code == (status if command is commands[-1] else 0), err
        return err if status else out

    return typed


@pytest.fixture(params=["local", "remote"])
def anywhere(request, monkeypatch, tmp_path, run):
    """The same, on the local database and on a server."""
    if request.param == "local":
        yield run
        return
    with Server(tmp_path / "served.db") as server:
        monkeypatch.setenv("SCARBOOK_URL", server.url)
        monkeypatch.setenv("SCARBOOK_TOKEN", TOKEN)
        yield run


@pytest.fixture
def before_rule_changes(monkeypatch):
    """The campaigns that tests/story/test_rule_changes.py describes, as the local database."""
    monkeypatch.setenv("SCARBOOK_DB", str(written_before_rule_changes("old.db")))

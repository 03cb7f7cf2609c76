import os
import re
import sys
from pathlib import Path

import pytest

from docs import generate
from scarbook.store.files.yaml_text import read_yaml
from tests.rules.given import Fighter, Pool
from tests.support.examples import PAGES, ROOT, follow
from tests.support.servers import TOKEN, Server


@pytest.mark.parametrize("page", [page for page in PAGES if "```console" in page.read_text()], ids=lambda p: p.name)
def test_a_pages_commands_work_and_print_what_it_shows(page, tmp_path):
    env = {"XDG_DATA_HOME": str(tmp_path), "SCARBOOK_DB": str(tmp_path / "demo.db"), "SCARBOOK_TOKEN": TOKEN}
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    with Server(env["SCARBOOK_DB"], "--demo") as server:
        follow(page, tmp_path, Path(sys.executable).parent, os.environ | env, server.url)


def test_a_wrong_example_is_caught(tmp_path):
    (page := tmp_path / "page.md").write_text("```console\n$ echo 4 hit points\n5 hit ...\n```\n")
    with pytest.raises(AssertionError, match="5 hit"):
        follow(page, tmp_path, tmp_path, os.environ)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        assert not anchor or anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings], anchor


def test_every_page_named_in_the_source_exists():
    folders = [folder for folder in ROOT.iterdir() if (folder / "__init__.py").exists()]
    sources = [ROOT / "Makefile", ROOT / "docker-compose.yml", *(file for f in folders for file in f.rglob("*.py"))]
    named = {path for file in sources for path in re.findall(r"docs/[\w/-]+\.(?:md|py)", file.read_text())}
    assert named and [path for path in named if not (ROOT / path).exists()] == []


def test_the_generated_files_are_up_to_date():
    assert [path.name for path, text in generate.files().items() if path.read_text() != text] == [], "make generated"


@pytest.mark.parametrize(
    ("page", "game"),
    [
        ("afflictions", Fighter),
        ("fights", Fighter),
        ("rulings", Fighter),
        ("house-rules", Pool),
    ],
)
def test_the_entries_shown_in_the_rules_are_accepted(page, game):
    [shown] = re.findall(r"```yaml\n(.*?)```", (ROOT / f"docs/gm/rules/{page}.md").read_text(), re.DOTALL)
    entries, _ = read_yaml(shown.encode())
    assert len(game().campaign.record(entries).entries) == len(entries)

"""What a browser may keep, and for how long."""

import re
import shutil

from scarbook.api.routes import site


def test_the_pages_files_are_kept_for_good_but_the_page_and_answers_never(server, new_campaign):
    page = server.http.get("/")
    files = re.findall('(?:href|src)="([^"]+)"', page.text)
    assert any(file.endswith("/app.js") for file in files)
    assert {server.http.get(file).headers["cache-control"] for file in files} == {"max-age=31536000, immutable"}
    assert {page.headers["cache-control"], server.http.get(new_campaign()).headers["cache-control"]} == {"no-store"}


def test_another_versions_file_is_not_found_and_that_is_not_kept(server):
    reply = server.http.get("/static/kept/0123456789abcdef/app.js")
    assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-cache")


def test_a_change_to_any_file_moves_them_all(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "_PAGE", copy := shutil.copytree(site._PAGE, tmp_path / "web"))
    path_now = site._kept_path.__wrapped__
    before = path_now()
    (copy / "ui" / "dom.js").write_text("")
    assert path_now() != before

import shutil
import subprocess

from tests.support.examples import ROOT

OLD_PYTHON = """#!/bin/sh
[ "$1" = --version ] && echo Python 3.9.6 || exit 1
"""


def test_make_says_when_python_is_too_old_and_leaves_nothing_behind(tmp_path):
    for name in ("Makefile", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (old := tmp_path / "python3").write_text(OLD_PYTHON)
    old.chmod(0o755)
    made = subprocess.run(["make", "run", f"PYTHON={old}"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert made.returncode != 0
    assert "needs Python 3.15 or later" in made.stdout and "Python 3.9.6" in made.stdout
    assert not (tmp_path / ".venv").exists()

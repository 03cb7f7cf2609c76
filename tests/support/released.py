"""A database that release 0.1.0 wrote, before rules R1 and R2."""

import sqlite3
from contextlib import closing
from pathlib import Path


def written_before_rule_changes(file):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((Path(__file__).parents[1] / "story/before_r1_and_r2.sql").read_text())
    return file

"""Counting what is asked of either database."""

from contextlib import contextmanager

import pytest

from scarbook.store.persistence.database import Database


@contextmanager
def counted_queries():
    """Gives a list that gains the number of rows that each query found."""
    found = []

    def counting(rows):
        def counted(*arguments):
            result = rows(*arguments)
            found.append(len(result))
            return result

        return counted

    with pytest.MonkeyPatch.context() as patch:
        for database in Database.__subclasses__():
            patch.setattr(database, "rows", counting(database.rows))
        yield found

"""Replacing a campaign's index with one made afresh from its stored events."""

from scarbook.domain.errors import Damaged, ScarbookError
from scarbook.store.index import tables
from scarbook.store.index.head import Head
from scarbook.store.index.heads import HeadRow, bump_edition, read_settings
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.index.rebuild import Rebuild
from scarbook.store.persistence import schema
from scarbook.store.persistence.database import Database
from scarbook.store.recording.settings import recorded_settings
from scarbook.store.upkeep.index_version import index_version
from scarbook.store.upkeep.tampering import first_tampered

UNREADABLE = (ScarbookError, AttributeError, LookupError, TypeError, ValueError)
"""What reading damaged rows may raise."""


def rebuild(database: Database, id: str) -> None:
    if tampered := first_tampered(database, id):
        raise Damaged(f"{id} cannot be rebuilt, because {tampered}; restore it from a backup")
    rebuild_index(database, id)


def rebuild_index(database: Database, id: str) -> None:
    """With its clock and its row of `campaigns`. The campaign's writers wait, and its readers see the old one."""
    with database.transaction():
        repository = as_recorded(database, bump_edition(database, id))
        for table in tables.TABLES:
            for page in database.scan(table, id):
                database.remove(table, [table.key_of(row) for row in page])
        index = Rebuild(repository)
        for table, rows in index.pages():
            database.put(table, rows)
        database.rows("UPDATE heads SET time = ? WHERE campaign = ?", index.time, id)
        version = index_version(repository.head.settings.ruleset)
        database.put(schema.CAMPAIGNS, [(id, recorded_settings(database, id), version)])


def as_recorded(database: Database, row: HeadRow) -> SqlReadRepository:
    """With nothing taken from this process's memory."""
    settings = read_settings(row.campaign, recorded_settings(database, row.campaign))
    head = Head(settings=settings, edition=row.edition, version=row.version, time=row.time, hash=row.hash)
    return SqlReadRepository(database, head)

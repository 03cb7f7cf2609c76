"""Checking a stored campaign against itself."""

from scarbook.domain.errors import Damaged, Unavailable
from scarbook.store.index.check import differences
from scarbook.store.index.heads import Heads
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence import schema
from scarbook.store.persistence.database import Database
from scarbook.store.recording.settings import recorded_settings
from scarbook.store.upkeep.index_version import index_version
from scarbook.store.upkeep.rebuilding import UNREADABLE, as_recorded
from scarbook.store.upkeep.tampering import first_tampered


def verify(database: Database, id: str) -> list[str]:
    with database.snapshot():
        if tampered := first_tampered(database, id):
            return [tampered]
        try:
            repository = as_recorded(database, Heads(database).rows([id])[0])
        except Damaged as error:
            return [str(error).removesuffix(": run scarbook verify")]
        return [f"{problem}; scarbook rebuild mends this" for problem in _stale(database, repository)]


def _stale(database: Database, repository: SqlReadRepository) -> list[str]:
    id, version = repository.campaign, index_version(repository.head.settings.ruleset)
    if [*database.scan(schema.CAMPAIGNS, id)] != [[(id, recorded_settings(database, id), version)]]:
        return ["the campaign's settings differ from the stored events"]
    try:
        return list(differences(repository))
    except Unavailable:
        raise
    except UNREADABLE as error:
        return [f"the index cannot be read ({error})"]

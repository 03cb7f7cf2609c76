"""The eventsourcing `Application` that saves every entry and event, and the env that points it at a database."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from eventsourcing.application import Application
from eventsourcing.persistence import Mapper
from eventsourcing.utils import Environment, EnvType

from scarbook.domain.errors import Unavailable
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import EventMapper


class CampaignApplication(Application[str]):
    """It takes no snapshots, which would be a second transaction: the index keeps checkpoints."""

    def __init__(self, env: EnvType) -> None:
        super().__init__(env)
        self.database: Database = self.factory.datastore  # type: ignore[attr-defined]
        self.database.application = self

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Only what was given: the process's own variables may be meant for another application."""
        return Environment(env={**(env or {}), "CREATE_TABLE": "no"})

    def construct_mapper(self) -> Mapper[str]:
        return EventMapper()

    def construct_recorder(self) -> Any:
        """An application recorder would lock the table, to keep an order across campaigns that nothing needs."""
        return self.factory.aggregate_recorder()


def connect(where: str | Path) -> Database:
    """The database at a SQLite path or a `postgresql://` URL, whatever it holds. See upkeep/migration.py."""
    if not isinstance(where, str) or "://" not in where:
        env = {"PERSISTENCE_MODULE": f"{__package__}.sqlite:Factory", "SQLITE_DBNAME": str(where)}
    elif not where.startswith(("postgresql://", "postgres://")):
        raise Unavailable("a database is a SQLite path or a postgresql:// URL")
    elif find_spec("psycopg") and find_spec("psycopg_pool"):
        env = {"PERSISTENCE_MODULE": f"{__package__}.postgres:Factory", "POSTGRES_URL": where}
    else:
        how = "in Scarbook's folder, run: pip install -e '.[postgres]'"
        raise Unavailable(f"PostgreSQL needs the extra scarbook[postgres]; {how}")
    return CampaignApplication(env).database

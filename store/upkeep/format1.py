"""The migration from format 1, which release 0.1.0 wrote. No stored event is changed."""

from contextlib import suppress

from scarbook.domain.errors import Damaged
from scarbook.store.access import tables as access
from scarbook.store.index.heads import read_settings
from scarbook.store.persistence import chain, schema
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import EDITED_TOPIC, DomainEvent, edits_of
from scarbook.store.recording.settings import recorded_settings

_INDEX_TABLES = ("story", "steps", "characters", "waiting", "corrections", "secrets")
_FIXED_SETTINGS = ("id", "ruleset", "dice", "house_rules")


def migrate(database: Database) -> None:
    campaigns = database.rows("SELECT campaign, settings FROM campaigns")
    heads = database.rows("SELECT campaign, version, time, hash, 0, 0 FROM heads")
    for name in ("campaigns", "heads", *_INDEX_TABLES):
        database.rows(f"DROP TABLE {name}")
    database.create(schema.CAMPAIGNS)
    database.create(schema.HEADS)
    database.put(schema.CAMPAIGNS, [(id, settings, "") for id, settings in campaigns])
    database.put(schema.HEADS, heads)
    for id, settings in campaigns:
        _record_edits(database, id, settings)
    for name in ("tokens_1", "announced_1"):
        database.rows(f"DROP INDEX {name}")
    for table in (access.TOKENS, access.WEBHOOKS, access.ANNOUNCED):
        existing = database.column_names(table)
        for column, kind in table.columns.items():
            if column not in existing:
                database.rows(f"ALTER TABLE {table.name} ADD COLUMN {column} {database.column_types[kind]}")
        database.create_indexes(table)


def _record_edits(database: Database, id: str, stored: bytes) -> None:
    """Format 1 edited settings in place. Their record hangs on the opening, so that every head stays as it was."""
    opened = recorded_settings(database, id)
    with suppress(Damaged):  # settings that cannot be read go back to those the campaign was opened with
        first, now = read_settings(id, opened).fields(), read_settings(id, stored).fields()
        if now != first:
            settings = now | {name: first[name] for name in _FIXED_SETTINGS if name in first}
            _, edit = chain.linked(chain.Edit(settings, after=None), chain.first_hash(opened))
            database.application.save(DomainEvent(edits_of(id), 1, EDITED_TOPIC, edit))

"""Opening a campaign, and editing its settings. Each is a stored event; the row of `campaigns` only follows them."""

from scarbook.domain.errors import Conflict, MovedOn
from scarbook.domain.inputs.settings import Settings
from scarbook.store.index.heads import HeadRow, Heads, bump_edition
from scarbook.store.persistence import chain, schema
from scarbook.store.persistence.chain import Edit
from scarbook.store.persistence.database import Collision, Database
from scarbook.store.persistence.mapper import EDITED_TOPIC, OPENED_TOPIC, DomainEvent, edits_of, encode
from scarbook.store.persistence.tables import Row, RowChanges
from scarbook.store.recording.commit import now
from scarbook.store.upkeep.index_version import index_version


def open_campaign(database: Database, settings: Settings) -> None:
    fields, rows = settings.fields(), RowChanges()
    rows.put(schema.CAMPAIGNS, settings_row(settings))
    rows.put(schema.HEADS, HeadRow(settings.id, 0, 0, chain.first_hash(encode(fields)), 0, 0).row)
    try:
        database.application.save(DomainEvent(settings.id, 0, OPENED_TOPIC, fields), rows=rows)
    except Collision:
        raise taken(settings.id) from None


def edit_settings(
    database: Database, heads: Heads, campaign: str, changes: object, author: str, if_version: int | None
) -> None:
    with database.transaction():
        head, was = bump_edition(database, campaign), heads.stored_settings(campaign)
        check_version(head.version, if_version)
        settings = was.edited(changes)
        if settings.fields() == was.fields():
            return
        hash, edit = chain.linked(Edit(settings.fields(), head.version, now(), author), head.hash)
        rows = RowChanges()
        rows.put(schema.CAMPAIGNS, settings_row(settings))
        rows.put(schema.HEADS, HeadRow(campaign, head.version, head.time, hash, head.edition, 0).row)
        stream = edits_of(campaign)
        database.application.save(DomainEvent(stream, database.last_version(stream) + 1, EDITED_TOPIC, edit), rows=rows)


def recorded_settings(database: Database, campaign: str) -> bytes:
    """As the stored events have them."""
    with database.snapshot():
        for edited in database.application.events.get(edits_of(campaign), desc=True, limit=1):
            return encode(edited.body.settings)  # type: ignore[attr-defined]
        return next((bytes(state) for _, state in database.stored_events([(campaign, 0, 0)])), b"")


def campaign_ids(database: Database, after: str = "", limit: int = 2**31) -> list[str]:
    """From both tables, so that a campaign that has lost one of its rows is still verified and copied."""
    ids: set[str] = set()
    for table in (schema.CAMPAIGNS, schema.HEADS):
        query = f"SELECT campaign FROM {table.name} WHERE campaign > ? ORDER BY campaign LIMIT ?"
        ids.update(id for (id,) in database.rows(query, after, limit))
    return sorted(ids)[:limit]


def settings_row(settings: Settings) -> Row:
    return settings.id, encode(settings.fields()), index_version(settings.ruleset)


def check_version(version: int, expected: int | None) -> None:
    if expected not in (None, version):
        raise MovedOn(f"the campaign is at version {version}, not {expected}")


def taken(id: str) -> Conflict:
    return Conflict(f"there is already a campaign {id!r}", "id")

"""The event store's own tables. docs/engineer/storage.md says what each is for; the index and access declare theirs."""

from scarbook.store.persistence.tables import Table

FORMAT = 2
"""Raise this, with a step in upkeep/migration.py, when a table changes shape."""

EVENTS = Table(
    "stored_events",
    {"originator_id": "text", "originator_version": "bigint", "topic": "text", "state": "bytea"},
    key=("originator_id", "originator_version"),
)
"""eventsourcing creates this one. It is described here for reading and writing in bulk."""

FORMATS = Table("scarbook_format", {"version": "bigint"}, key=("version",))
CAMPAIGNS = Table("campaigns", {"campaign": "text", "settings": "bytea", "index_version": "text"}, key=("campaign",))
HEADS = Table(
    "heads",
    {
        "campaign": "text",
        "version": "bigint",
        "time": "bigint",
        "hash": "text",
        "edition": "bigint",
        "held_until": "bigint",
    },
    key=("campaign",),
    guard="edition",
)
REQUESTS = Table(
    "requests",
    {"campaign": "text", "request": "text", "fingerprint": "text", "answer": "bytea"},
    key=("campaign", "request"),
)
UNFINISHED_RESTORES = Table("unfinished_restores", {"campaign": "text", "claim": "text"}, key=("campaign",))

TABLES = (CAMPAIGNS, HEADS, REQUESTS, UNFINISHED_RESTORES)

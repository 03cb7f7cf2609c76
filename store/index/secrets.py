"""The secrets as rows of the index."""

from collections.abc import Iterator
from functools import cache, partial
from typing import Any

import msgspec

from scarbook.projections.audience.secrets import NO_SECRETS, Secrets, stored_secrets
from scarbook.projections.audience.stored_map import Section
from scarbook.store.index.queries import Queries
from scarbook.store.index.tables import SECRETS
from scarbook.store.persistence.mapper import decoded
from scarbook.store.persistence.tables import Row, RowChanges

_SIZES = Section("sizes", str, int)
"""Of the other sections, by name. A campaign that has never concealed anything has no row at all."""
_encode = msgspec.json.Encoder(order="sorted").encode


def read_secrets(queries: Queries) -> Secrets:
    sizes = dict(_bucket(queries, _SIZES, 0))
    return stored_secrets(sizes, partial(_bucket, queries)) if sizes else NO_SECRETS


def write_secrets(campaign: str, secrets: Secrets, changes: RowChanges) -> None:
    """What has changed in them since they were copied."""
    for stored in secrets.stored:
        for key, value in stored.changed.items():
            if value is None:
                changes.remove(SECRETS, _key(campaign, stored.section, key))
            else:
                changes.put(SECRETS, (*_key(campaign, stored.section, key), _encode(value)))
        if stored.changed:
            size = _key(campaign, _SIZES, stored.section.name)
            if stored:
                changes.put(SECRETS, (*size, _encode(len(stored))))
            else:
                changes.remove(SECRETS, size)


@cache
def _decoder(section: Section[Any, Any]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(section.value)


def _key(campaign: str, section: Section[Any, Any], key: object) -> Row:
    return campaign, section.name, section.bucket_of(key), str(key)


def _bucket(queries: Queries, section: Section[Any, Any], bucket: int) -> Iterator[tuple[str, Any]]:
    rows = queries.select("name, value", SECRETS, "section = ? AND bucket = ?", section.name, bucket)
    return ((name, decoded(_decoder(section), value)) for name, value in rows)

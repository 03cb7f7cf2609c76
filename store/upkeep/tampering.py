"""Finding the first entry, edit or event that was changed, removed or added in the database."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from scarbook.store.index.heads import no_such_campaign
from scarbook.store.persistence import chain, schema
from scarbook.store.persistence.database import Database
from scarbook.store.persistence.mapper import EDITED_TOPIC, ENTRY_TOPIC, OPENED_TOPIC, edits_of, stream_of
from scarbook.store.persistence.tables import Row
from scarbook.store.upkeep.restoring import unfinished

_EVENTS_AT_ONCE = 2000


class _Tampered(Exception):
    pass


class _Wrote(Struct, gc=False):
    """The part of a stored entry that vouches for its events."""

    wrote: dict[str, tuple[int, list[str]]] = {}


_WROTE = msgspec.json.Decoder(_Wrote)


def first_tampered(database: Database, id: str) -> str | None:
    try:
        with database.snapshot():
            _Walk(database, id).run()
    except _Tampered as found:
        return str(found)
    return None


class _Walk:
    """Along the hash chain, holding only a page of entries and a page of events."""

    def __init__(self, database: Database, id: str) -> None:
        self._database, self._id = database, id
        self._hash = ""
        self._edits: list[Row] = [(*row, _after(row[2])) for row in self._stream(edits_of(id))]
        self._edits_seen = 0
        self._unchecked: list[tuple[str, int, int, str]] = []
        """The character, version, entry and digest of each event that has yet to be looked at."""
        self._last_versions: dict[str, int] = {}

    def run(self) -> None:
        head = self._database.rows("SELECT version, hash FROM heads WHERE campaign = ?", self._id)
        try:
            number = self._follow_log(has_head=bool(head))
        finally:  # an event of an earlier entry is named before a later entry is
            self._check_events()
        if head and head[0][0] > number:
            raise _Tampered(f"entry {number + 1} was removed")
        if self._edits_seen < len(self._edits):
            raise _Tampered(f"edit {self._edits_seen + 1} of the settings was changed")
        for character, last in self._last_versions.items():
            if self._database.last_version(stream_of(self._id, character)) > last:
                raise _Tampered(f"event {last + 1} of {character} belongs to no entry")
        if head != [(number, self._hash)]:
            raise _Tampered(f"the campaign's head does not match its newest entry, {number}")

    def _follow_log(self, *, has_head: bool) -> int:
        log, number = self._stream(self._id), 0
        version, topic, opened = next(log, (None, None, b""))
        if not has_head and (version is None or self._id in unfinished(self._database)):
            raise no_such_campaign(self._id)
        if (version, topic) != (0, OPENED_TOPIC):
            raise _Tampered("the campaign's settings were edited or removed")
        self._hash = chain.first_hash(opened)
        self._follow_edits(None)
        self._follow_edits(0)
        for number, (version, topic, state) in enumerate(log, 1):
            if version != number:
                raise _Tampered(f"entry {number} was removed")
            if topic != ENTRY_TOPIC or not chain.follows(self._hash, state):
                raise _Tampered(f"entry {number} was edited" + ", or the campaign's opening was" * (number == 1))
            self._hash = chain.hash_of(state)
            for character, (first, digests) in _WROTE.decode(state).wrote.items():
                self._unchecked += [(character, at, number, digest) for at, digest in enumerate(digests, first)]
                self._last_versions[character] = first + len(digests) - 1
            if len(self._unchecked) > _EVENTS_AT_ONCE:
                self._check_events()
            self._follow_edits(number)
        return number

    def _follow_edits(self, number: int | None) -> None:
        while self._edits_seen < len(self._edits):
            version, topic, state, after = self._edits[self._edits_seen]
            if after not in (number, -1):
                return
            self._edits_seen += 1
            if (version, topic) != (self._edits_seen, EDITED_TOPIC) or not chain.follows(self._hash, state):
                raise _Tampered(f"edit {self._edits_seen} of the settings was changed or removed")
            if number is not None:
                self._hash = chain.hash_of(state)

    def _check_events(self) -> None:
        unchecked, self._unchecked = sorted(self._unchecked), []
        places = [(stream_of(self._id, character), version, version) for character, version, _, _ in unchecked]
        if [_digest(row) for row in self._database.stored_events(places)] == [digest for *_, digest in unchecked]:
            return
        for character, version, entry, digest in sorted(unchecked, key=lambda event: event[2]):
            found = self._database.stored_events([(stream_of(self._id, character), version, version)])
            if not found or _digest(found[0]) != digest:
                fate = "edited" if found else "removed"
                raise _Tampered(f"event {version} of {character}, from entry {entry}, was {fate}")

    def _stream(self, stream: str) -> Iterator[Row]:
        for page in self._database.scan(schema.EVENTS, stream):
            for _, version, topic, state in page:
                # An edit by hand in SQLite tends to leave text where there were bytes.
                yield version, topic, state if isinstance(state, bytes) else b"edited"


def _digest(row: Row) -> str | None:
    topic, state = row
    return chain.digest(topic, state) if isinstance(topic, str) and isinstance(state, bytes) else None


def _after(edit: bytes) -> int | None:
    """-1 for one that cannot be read."""
    try:
        return msgspec.json.decode(edit, type=chain.Edit).after
    except msgspec.DecodeError, UnicodeDecodeError:
        return -1

"""Tamper evidence. A record's hash covers the hash before it, its own bytes, and a digest of each event it wrote."""

from hashlib import sha256

import msgspec
from msgspec import Raw, Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.story.records import Logged

_OPENING = b'{"hash":"'
_HASH_END = len(_OPENING) + 64


class Edit(Struct, frozen=True, omit_defaults=True):
    """A change to a campaign's name, start or calendar. It is a link in the chain, but takes no entry number."""

    settings: Fields
    """All of them, as they now are."""
    after: int | None
    """The newest entry at the time. None for what format 1 had edited in place, which no head covers."""
    recorded_at: str = ""
    author: str = ""
    hash: str = ""


def first_hash(opened: bytes) -> str:
    return sha256(opened).hexdigest()


def digest(topic: str, state: bytes) -> str:
    return sha256(topic.encode() + state).hexdigest()[:32]


def linked(record: Logged | Edit, previous: str) -> tuple[str, Raw]:
    """The hash of a record that has none yet, and its state. That begins with the hash, which covers the rest."""
    rest = b'",' + msgspec.json.encode(record)[1:]
    hash = _hash(previous, rest)
    return hash, Raw(_OPENING + hash.encode() + rest)


def hash_of(state: bytes) -> str:
    return state[len(_OPENING) : _HASH_END].decode(errors="replace")


def follows(previous: str, state: bytes) -> bool:
    return state.startswith(_OPENING) and hash_of(state) == _hash(previous, state[_HASH_END:])


def _hash(previous: str, rest: bytes) -> str:
    return sha256(previous.encode() + rest).hexdigest()

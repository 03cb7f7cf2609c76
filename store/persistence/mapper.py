"""Between entries and events and eventsourcing's stored events. Topics are fixed names, never module paths."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_
from typing import Any

import msgspec
from eventsourcing.persistence import Mapper, StoredEvent, Transcoder
from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.errors import Damaged
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import COMMON_EVENTS, Event, Recorded, Superseded
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.rulesets import RULESETS
from scarbook.domain.story.records import Logged
from scarbook.store.persistence.chain import Edit
from scarbook.store.persistence.tables import Row

OPENED_TOPIC = "campaign-opened"
EDITED_TOPIC = "campaign-edited"
ENTRY_TOPIC = "entry"

encode = msgspec.json.Encoder().encode
_UNREADABLE = "what is stored of this campaign cannot be read: run scarbook verify"
_LOG = msgspec.json.Decoder(list[Logged])
_CAMPAIGN_RECORDS: dict[str, msgspec.json.Decoder[Any]] = {
    OPENED_TOPIC: msgspec.json.Decoder(Fields),
    EDITED_TOPIC: msgspec.json.Decoder(Edit),
    ENTRY_TOPIC: msgspec.json.Decoder(Logged),
}


class DomainEvent(Struct, frozen=True, gc=False):
    """A campaign's first settings, an `Edit`, a `Logged` entry or a `Recorded` event, at its place in a stream."""

    originator_id: str
    originator_version: int
    topic: str
    body: Any
    """What has been hashed is saved as `msgspec.Raw`, so that the very same bytes are stored."""


def stream_of(campaign: str, character: str) -> str:
    """A campaign's own stream goes by its id."""
    return f"{campaign}/{character}"


def campaign_of(stream: str) -> str:
    """Of a character's stream, or the campaign's own."""
    return stream.partition("/")[0]


def edits_of(campaign: str) -> str:
    return f"{campaign}:edits"


def decoded[T](decoder: msgspec.json.Decoder[T], stored: bytes) -> T:
    try:
        return decoder.decode(stored)
    except (TypeError, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(_UNREADABLE) from error


class _Json(Transcoder):
    def encode(self, obj: Any) -> bytes:
        return encode(obj)

    def decode(self, data: bytes) -> Any:
        return msgspec.json.decode(data)


class EventMapper(Mapper[str]):
    def __init__(self) -> None:
        super().__init__(_Json())

    def to_stored_event(self, domain_event: DomainEvent) -> StoredEvent:  # type: ignore[override]
        state = self.transcoder.encode(domain_event.body)
        return StoredEvent(domain_event.originator_id, domain_event.originator_version, domain_event.topic, state)

    def to_domain_event(self, stored_event: StoredEvent) -> DomainEvent:
        topic, state = stored_event.topic, stored_event.state
        if topic in _CAMPAIGN_RECORDS:
            body = decoded(_CAMPAIGN_RECORDS[topic], state)
        else:
            [body] = mapper_for(topic.partition(":")[0]).events([(topic, state)])
        return DomainEvent(str(stored_event.originator_id), stored_event.originator_version, topic, body)


class RulesetMapper:
    """Reads rows of topic and state in bulk, which is several times quicker, and upcasts what is old."""

    def __init__(self, game: Ruleset[Any, Any]) -> None:
        kinds: tuple[type[Event], ...] = (*game.events, *COMMON_EVENTS, Superseded)
        recorded: Any = msgspec.defstruct(
            "Stored", [("event", reduce(or_, kinds))], bases=(Recorded,), frozen=True, gc=False
        )
        self.topics = {kind: f"{game.name}:{kind.__struct_config__.tag}" for kind in kinds}
        self._events = msgspec.json.Decoder(list[recorded])
        self._checkpoint = msgspec.json.Decoder(game.character)
        self._event_upcasts = game.event_upcasts
        self._entry_upcasts = sorted(game.entry_upcasts.items())
        self._old_topics = {f"{game.name}:{tag}" for tag in self._event_upcasts}

    def log(self, rows: Sequence[Row]) -> list[Logged]:
        log = decoded(_LOG, _array([state for _, state in rows]))
        for version, upcast in self._entry_upcasts:
            log = [replace(logged, entry=upcast(logged.entry)) if logged.rules < version else logged for logged in log]
        return log

    def events(self, rows: Sequence[Row]) -> list[Recorded]:
        old = self._old_topics
        return decoded(self._events, _array([self._upcast(state) if topic in old else state for topic, state in rows]))

    def checkpoint(self, state: bytes | None) -> Character | None:
        return decoded(self._checkpoint, state) if state else None

    def _upcast(self, state: bytes) -> bytes:
        recorded = msgspec.json.decode(state)
        while upcast := self._event_upcasts.get(recorded["event"]["type"]):
            recorded["event"] = upcast(recorded["event"])
        return encode(recorded)


@cache
def mapper_for(ruleset: str) -> RulesetMapper:
    return RulesetMapper(RULESETS[ruleset])


def holding(word: str, rows: Sequence[Row]) -> list[Row]:
    """The rows whose JSON holds this case-folded word anywhere, which is several times quicker than decoding them."""
    as_stored = encode(word)[1:-1].decode()
    try:
        return [(topic, state) for topic, state in rows if as_stored in str(state, "utf-8").casefold()]
    except (TypeError, UnicodeDecodeError) as error:
        raise Damaged(_UNREADABLE) from error


def _array(states: list[bytes]) -> bytes:
    try:
        return b"[%b]" % b",".join(states)
    except TypeError as error:  # an edit by hand in SQLite leaves text where there were bytes
        raise Damaged(_UNREADABLE) from error

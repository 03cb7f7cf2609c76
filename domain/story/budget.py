"""What one request may cost, counted as it is decided: a short request can stand for a great deal."""

from collections.abc import Sequence

import msgspec

from scarbook.domain import limits
from scarbook.domain.errors import PastLimit
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.decision import too_many_events
from scarbook.domain.model.events import Event

_encode = msgspec.json.Encoder().encode


class Budget:
    def __init__(self) -> None:
        self.renew()

    def renew(self) -> None:
        self._entries = self._rolls_and_events = self._bytes = self._redecided = 0

    def expect_entries(self, more: int) -> None:
        if self._entries + more > limits.REQUEST_ENTRIES:
            raise PastLimit(f"one request is limited to {limits.REQUEST_ENTRIES:,} entries")

    def spend_entry(self, fields: Fields) -> None:
        self.expect_entries(1)
        self._entries += 1
        self._spend_bytes(len(_encode(fields)))

    def spend_rolls(self, dice: int) -> None:
        self._rolls_and_events += dice
        if self._rolls_and_events > limits.ROLLS_AND_EVENTS:
            raise too_many_events()

    def spend_events(self, events: Sequence[Event], replaced: Sequence[Event]) -> None:
        """Only growth counts, so that a life of any length can be corrected."""
        self.spend_rolls(len(events) - len(replaced))
        self._spend_bytes(len(_encode(events)) - (len(_encode(replaced)) if replaced else 0))

    def expect_correction(self) -> None:
        """The first correction may take what its story needs. A batch of them may not multiply that without end."""
        if self._redecided > limits.REDECIDED_ENTRIES:
            raise PastLimit(
                f"one request's corrections are limited to {limits.REDECIDED_ENTRIES:,} entries decided again"
            )

    def spend_redecided(self, entries: int) -> None:
        self._redecided += entries

    def _spend_bytes(self, size: int) -> None:
        self._bytes += size
        if self._bytes > limits.WRITTEN_BYTES:
            most = limits.WRITTEN_BYTES // 2**20
            raise PastLimit(f"the entries and events that one request comes to are limited to {most} MB")

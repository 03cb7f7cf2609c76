"""What a webhook's status tells the GM. It is stored as text, a line for each problem."""

import re
from collections.abc import Collection
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

_LEFT_OUT = re.compile(r"left out a line of entry (\d+) \((.*)\)")
_MOST_LEFT_OUT = 10


class Problems(Struct, frozen=True):
    trouble: str | None = None
    """Why the latest message did not get through. It ends when one does."""
    left_out: dict[int, str] = {}
    """By entry, why Discord refused its line. It stays until that entry is corrected."""

    @classmethod
    def read(cls, stored: str | None) -> Self:
        trouble, left_out = None, {}
        for line in (stored or "").splitlines():
            if refusal := _LEFT_OUT.fullmatch(line):
                left_out[int(refusal[1])] = refusal[2]
            else:
                trouble = line
        return cls(trouble, left_out)

    def text(self, between: str) -> str | None:
        refusals = [f"left out a line of entry {entry} ({why})" for entry, why in self.left_out.items()]
        return between.join(filter(None, [self.trouble, *refusals[-_MOST_LEFT_OUT:]])) or None

    def with_trouble(self, trouble: str | None) -> Self:
        return replace(self, trouble=trouble)

    def leaving_out(self, entry: int, why: str) -> Self:
        return replace(self, trouble=None, left_out=self.left_out | {entry: why})

    def retrying(self, entries: Collection[int]) -> Self:
        return replace(self, left_out={entry: why for entry, why in self.left_out.items() if entry not in entries})

"""Unsaved changes laid over a stored sequence, so that a batch or a dry run sees its own entries."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator
from heapq import merge
from operator import attrgetter

from scarbook.domain.story.positions import Position
from scarbook.domain.story.records import Outcome, StoryEntry


class Overlay[T: (StoryEntry, Outcome)]:
    __slots__ = ("_order", "changed")

    def __init__(self) -> None:
        self.changed: dict[Position, T | None] = {}
        self._order: list[Position] = []

    def put(self, position: Position, item: T | None) -> None:
        """None takes the item out."""
        if position not in self.changed:
            insort(self._order, position)
        self.changed[position] = item

    def after(self, position: Position) -> list[T]:
        later = self._order[bisect_right(self._order, position) :]
        return [item for place in later if (item := self.changed[place])]

    def over(self, stored: Iterable[T], start: Position, *, backwards: bool = False) -> Iterator[T]:
        if not self.changed:
            return iter(stored)
        split = bisect_left(self._order, start)
        # A copy, because callers put as they walk.
        positions = reversed(self._order[:split]) if backwards else self._order[split:]
        unsaved = (item for position in positions if (item := self.changed[position]))
        kept = (item for item in stored if item.position not in self.changed)
        return merge(unsaved, kept, key=attrgetter("position"), reverse=backwards)

"""X2: decide one character again from a point in the story, and keep only what differs."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import count, islice
from operator import attrgetter

from msgspec.structs import replace

from scarbook.domain.errors import Conflict, Fault, Malformed, PastLimit
from scarbook.domain.events import Event
from scarbook.domain.story import END, Beat, Position, Step, fold_back
from scarbook.domain.table import Life, Table, checkpoint_due

MOST_FAULTS = 20
Write = Callable[[Life, Beat, list[Event], bool], int]
"""Appends a beat's events to a life's stream, superseding its old ones if told to, and gives the first's version."""


class Moves:
    """The moves of the clock from a point on: read only as far as is needed, and once for all characters."""

    def __init__(self, table: Table, start: Position) -> None:
        self._unread, self._read = table.beats(start, "clock"), list[Beat]()

    def between(self, after: Position, until: Position) -> Iterator[Beat]:
        read = self._read
        for index in count(bisect_right(read, after, key=attrgetter("position"))):
            if index == len(read):
                read += islice(self._unread, 1)
            if index == len(read) or read[index].position >= until:
                return
            if read[index].position > after:
                yield read[index]


class Redecision:
    def __init__(
        self, table: Table, life: Life, start: Position, moves: Moves, write: Write, *, may_settle: bool
    ) -> None:
        """`may_settle`: only the beat at `start` changed, so a checkpoint that comes out the same ends the work."""
        self._table, self._life, self._start, self._write, self._may_settle = table, life, start, write, may_settle
        self._character, self._unchecked = fold_back(table.steps(life, start, backwards=True))
        self._moves, self._done = moves, start
        self.faults: list[Fault] = []
        self.visited = 0

    def run(self, corrected: Beat | None, until: Position = END) -> None:
        """`corrected` is what now stands at the start, if anything does."""
        steps = self._table.steps(self._life, self._start)
        old = next(steps, None)
        if old and old.position == self._start:
            settled = self._visit(corrected or old.beat, old, void=not corrected)
            old = next(steps, None)
        else:
            settled = bool(corrected and self._visit(corrected, None))
        while not settled and len(self.faults) < MOST_FAULTS:
            self._pass_time(min(old.position, until) if old else until)
            if not old or old.position >= until:
                self._table.become(self._life, self._character, self._unchecked)
                return
            settled = self._visit(old.beat, old)
            old = next(steps, None)

    def _pass_time(self, until: Position) -> None:
        """Visit the moves of the clock that concern the character now, though they did not before."""
        while character := self._character:
            due, wants_rest = character.due, character.wants_rest
            if due is None and not wants_rest:
                return
            for move in self._moves.between(self._done, until):
                if (due is not None and due <= move.end) or (wants_rest and move.entry["kind"] == "rest"):
                    self._visit(move, None)
                    break
            else:
                return

    def _visit(self, beat: Beat, old: Step | None, *, void: bool = False) -> bool:
        """Whether everything after this beat is sure to stay as it is."""
        self._done, self.visited = beat.position, self.visited + 1
        life, events = self._life, [] if void else self._decide(beat)
        step = old
        if events != (old.events if old else []):
            first = self._write(life, beat, events, old is not None)
            step = Step(life.id, beat, events, first, self._table.version + 1) if events else None
        if step and self._character:
            self._unchecked += len(events)
            keep = bool(old and old.checkpoint) or checkpoint_due(self._character, self._unchecked)
            if keep:
                self._unchecked = 0
                if step.checkpoint != self._character:
                    step = replace(step, checkpoint=self._character)
        if step is not old:
            life.steps.put(beat.position, step)
        return self._may_settle and bool(old and old.checkpoint and step and step.checkpoint == old.checkpoint)

    def _decide(self, beat: Beat) -> list[Event]:
        ruleset, rules = self._table.ruleset, self._table.rules_at(beat.position)
        try:
            entry = ruleset.read(beat.entry)
            outcome = ruleset.decide(self._life.id, self._character, entry, beat.number, beat.time, rules)
        except PastLimit:
            raise
        except (Malformed, Conflict) as error:
            self.faults += error.in_entry(beat.number).faults
            return []
        self._character = outcome.character
        return outcome.events

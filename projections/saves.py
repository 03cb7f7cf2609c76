"""What would have prevented a death. Each save is proved by recording it in a draft that is then dropped."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache

from msgspec.structs import replace

from scarbook.domain import limits
from scarbook.domain.corrections import resolve
from scarbook.domain.draft import Draft
from scarbook.domain.entries import Blow
from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.events import Died, Revived
from scarbook.domain.form import Fields
from scarbook.domain.revise import Focus
from scarbook.domain.story import END, Logged, Step
from scarbook.domain.table import Table
from scarbook.projections.reader import Reader
from scarbook.projections.view import Save, Way, amend, just

MOST_SAVES = 10
_MOST_WAYS = 30


class WhatIf:
    def __init__(self, reader: Reader, fatal: Step) -> None:
        self._reader, self._fatal, self._id = reader, fatal, fatal.character
        later = reader.shelf.all_steps(fatal.position, self._id, highlights=True)
        # What follows a revival is another life.
        self._until = next((step.position for step in later if Revived() in step.events), END)

    def saves(self, chain: list[Step], source: Step) -> list[Save]:
        """`chain` runs from the death backwards."""
        found: list[Save] = []
        ways = (way for step in sorted(chain, key=lambda step: step is not source) for way in self._ways(step))
        for _, way in zip(range(_MOST_WAYS), ways, strict=False):
            if len(found) < MOST_SAVES - 1 and (save := self._smallest(way)):
                found.append(save)
        if rescue := self._rescued(Save("", [])):
            found.append(rescue)
        if not found and source in chain:
            void = just(f"#{source.beat.number} never happening", {"kind": "void", "target": source.beat.number})
            found += filter(None, [self._smallest(void)])
        return found

    def lives_without(self, corrections: list[Logged]) -> bool | None:
        shelf, game = self._reader.shelf, self._reader.settings.game
        undo: list[int] = []
        for position, root in {correction.position: correction.root for correction in corrections}.items():
            logged, family = shelf.logged(root), shelf.corrections(position)
            voided = resolve(game, logged, family).voided
            direct = [c.number for c in family if c.entry["target"] == root and not c.fills and c.number not in voided]
            undo += direct if logged.entry["kind"] != "insert" else [] if root in voided else [root]
        table = self._tried([{"kind": "void", "target": number} for number in sorted(undo, reverse=True)])
        return self._still_fatal(table) is None if table and corrections else None

    def _ways(self, step: Step) -> Iterator[Way]:
        entry = self._reader.settings.game.read(step.beat.entry)
        yield from self._reader.view.ways(replace(step, events=self._reader.events(step)), entry)
        if isinstance(entry, Blow):
            number, most = step.beat.number, min(entry.total, limits.NUMBER)
            yield Way(
                lambda less: Save(f"{less} less damage on #{number}", [amend(step, **entry.lessened(less))]), most
            )

    def _smallest(self, way: Way) -> Save | None:
        """On its own if that is enough, or else with help arriving in time."""
        return _smallest(way, self._alone) or _smallest(way, self._rescued)

    def _alone(self, save: Save) -> Save | None:
        table = self._tried(save.entries)
        return save if table and not self._still_fatal(table) else None

    def _rescued(self, save: Save) -> Save | None:
        table = self._tried(save.entries)
        if not table or not (fatal := self._still_fatal(table)):
            return save if table else None
        character = table.character_before(self._id, fatal.position)
        if not character or fatal.beat.track != "clock" or not (rescue := self._reader.view.rescue(character)):
            return None
        fight, died = self._reader.fight_before(fatal.position), next(e for e in fatal.events if isinstance(e, Died))
        round = fight.round_at(fatal.beat.time + died.offset) if fight else None
        text = f"{rescue.text} {f'by round {round}' if round else f'before #{fatal.beat.number}'}"
        inserts = [{"kind": "insert", "before": fatal.beat.number, "entry": entry} for entry in rescue.entries]
        return self._alone(Save(f"{save.text}, and {text}" if save.text else text, [*save.entries, *inserts]))

    def _tried(self, entries: list[Fields]) -> Table | None:
        draft = Draft(self._reader.table(), focus=Focus(self._id, self._until))
        try:
            for entry in entries:
                draft.record(entry)
        except (Malformed, Conflict):
            return None
        return draft.table

    def _still_fatal(self, table: Table) -> Step | None:
        """The step of a death, unless it comes of something that happened after the real one."""
        for step in table.steps(table.life(self._id), self._until, backwards=True):
            for event in step.events:
                if isinstance(event, Died):
                    return step if table.logged(event.source).position <= self._fatal.position else None
                if isinstance(event, Revived):
                    return None
            if step.checkpoint and not step.checkpoint.death:
                break
        return None


def _smallest(way: Way, attempt: Callable[[Save], Save | None]) -> Save | None:
    @cache
    def proved(size: int) -> Save | None:
        return attempt(way.of_size(size))

    if way.most < 1 or not proved(way.most):
        return None
    return proved(1 + bisect_left(range(1, way.most), True, key=lambda size: bool(proved(size))))

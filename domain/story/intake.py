"""Taking in what was just typed: what is copied into it, the server's dice (C5), and whom it may name (C6)."""

from functools import partial
from typing import Any

from scarbook.domain.errors import Malformed, unknown
from scarbook.domain.inputs.common import Rules
from scarbook.domain.inputs.entries import Entry, EntryContext, Join
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.moves import Rest
from scarbook.domain.model.calendar.almanac import Almanac
from scarbook.domain.model.dice import Roll
from scarbook.domain.story.positions import END, Position
from scarbook.domain.story.unit_of_work import UnitOfWork


class Intake:
    """A `position` is where the entry will stand: `END`, unless it is a correction's."""

    def __init__(self, work: UnitOfWork, roll: Roll, almanac: Almanac | None, *, auto: bool) -> None:
        self._work, self._roll, self._almanac, self._auto = work, roll, almanac, auto
        self.rolling = True

    def written_out(self, entry: Entry, position: Position, dice: str | None) -> tuple[Entry, list[Fields] | None]:
        """The entry with what it copies, and the several that it stands for, if it does (G1)."""
        work = self._work
        now = work.time if position == END else work.time_at(position)
        context = EntryContext(
            character=lambda id: work.character_before(id, position),
            ids=work.ids,
            rules=work.rules_at(position),
            now=now,
            roll=self._roll if self.is_auto(dice) else None,
            time_of=partial(self._almanac.time_of, now=now) if self._almanac else None,
        )
        if fields := entry.written_out(context):
            entry = work.ruleset.read(fields)
        return entry, entry.expanded(context)

    def completed(self, entry: Entry, position: Position, dice: str | None) -> Entry:
        """The entry with its rolls, and checked."""
        if self.is_auto(dice) and (rolls := self.omitted_rolls(entry, position)):
            entry = self._work.ruleset.read(entry.fields() | rolls)
        self.check_characters(entry, position, {})
        entry.check_complete()
        return self.with_house_rules_read(entry)

    def is_auto(self, dice: str | None) -> bool:
        """`dice` is the entry's own choice, which overrides the campaign's."""
        return self.rolling and (dice == "auto" if dice else self._auto)

    def omitted_rolls(self, entry: Entry, position: Position) -> Fields:
        if isinstance(entry, Rest) and entry.rolls_for_all:
            characters = self._resting(position)
        else:
            characters = [found for id in entry.named if (found := self._work.character_before(id, position))]
        return entry.omitted_rolls(self._roll, characters, self._work.rules_at(position))

    def check_characters(self, entry: Entry, position: Position, before: Fields) -> None:
        """`before` is the entry as it was, where it is being amended."""
        if isinstance(entry, Join):
            return
        if self.rolling:  # the entries of an exported journal come with their rolls
            entry.check_new(before)
        for id in dict.fromkeys(entry.named + entry.rolls_for):
            if character := self._work.character_before(id, position):
                entry.check_typed(character, before)
            elif id in entry.named:
                raise self._absent(id, "character" if getattr(entry, "character", None) else "characters")
            elif not before:  # a correction may leave dice for someone who is no longer there: they are spare
                raise self._absent(id, "faces")

    def with_house_rules_read(self, entry: Entry) -> Entry:
        """A `rules` entry with its rules checked and in their stored spelling. Any other comes back as it is."""
        if not isinstance(entry, Rules):
            return entry
        try:
            changes = self._work.ruleset.house_rules.read(entry.set).fields()
        except Malformed as error:
            raise error.under("set") from None
        if not changes:
            raise Malformed("must give a value to at least one house rule", "set")
        return entry.model_copy(update={"set": changes})

    def _resting(self, position: Position) -> list[Any]:
        """The party gets dice in case a correction hurts them. Unhurt NPCs do not: a crowd must cost nothing."""
        work = self._work
        maybe_hurt = work.waiting.wanting("rest") if position == END else work.active_across(position)
        characters = filter(None, (work.character_before(id, position) for id in sorted(maybe_hurt | work.party())))
        return [character for character in characters if character.wants_rest or not (character.npc or character.death)]

    def _absent(self, id: str, field: str) -> Malformed:
        if self._work.aggregate(id).character:
            return Malformed(f"{id!r} has not joined by then", field)
        return Malformed(unknown("character", id, self._work.ids()), field)

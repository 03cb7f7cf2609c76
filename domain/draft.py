"""Recording entries, unsaved. A real write, a dry run and a death report's saves all go through here."""

from collections.abc import Sequence
from itertools import count, islice

from msgspec import Struct

from scarbook.domain import limits
from scarbook.domain.corrections import Resolved
from scarbook.domain.dice import Roll
from scarbook.domain.entries import CORRECTIONS, Entry, Join, Move, Rules
from scarbook.domain.errors import Malformed, PastLimit, ScarbookError
from scarbook.domain.events import Event, Superseded
from scarbook.domain.form import Fields
from scarbook.domain.intake import Intake
from scarbook.domain.outcome import too_many_events
from scarbook.domain.revise import Fate, Focus, revise
from scarbook.domain.story import Beat, Logged, Step, position_of
from scarbook.domain.table import Life, Table, checkpoint_due


class Revision(Struct, frozen=True, gc=False):
    """Events appended to one character's stream for one story entry."""

    character: str
    name: str
    entry: int
    first: int
    events: list[Event]


class Written(Struct, frozen=True, gc=False):
    """What recording one entry came to."""

    logged: Logged
    revisions: list[Revision]
    beat: Beat | None
    """What the entry put in the story, for an insert too."""
    resolved: Resolved | None = None
    """For a correction: what the story entry now is."""
    fates: Sequence[Fate] = ()


class Draft:
    def __init__(self, table: Table, roll: Roll | None = None, *, auto: bool = False, focus: Focus | None = None):
        """`auto` is the campaign's choice of dice. `focus` makes it a what-if that must never be saved."""
        self.table = table
        self.written: list[Written] = []
        self._roll, self._focus = roll, focus
        self._intake = Intake(table, self._counted_roll, auto=auto)
        self._revisions: list[Revision] = []
        self._made = self._redecided = 0

    def record(self, data: object, *, rolling: bool = True) -> None:
        """After a refusal the draft is half-changed, and must be dropped."""
        try:
            entry = self.table.ruleset.read(data)
            self._intake.rolling = rolling and self._roll is not None
            if entry.kind in CORRECTIONS:
                self._correct(entry)
            elif isinstance(entry, Join) and entry.count:
                for fields in self._crowd(entry, entry.count):
                    self._append(self.table.ruleset.read(fields))
            else:
                self._append(entry)
        except ScarbookError as error:
            error.in_entry(self.table.version + 1)
            raise

    def forget_work(self) -> None:
        """Start the limits on work afresh: a journal is many requests."""
        self._made = self._redecided = 0

    def _append(self, entry: Entry) -> None:
        table, number = self.table, self.table.version + 1
        position = position_of(number)
        entry, rules = self._intake.new(entry, position, at_end=True), table.rules_at(position)
        beat = Beat(
            position, number, table.time, entry.seconds(rules) if isinstance(entry, Move) else 0, entry.fields()
        )
        for id in table.concerned(entry, beat.end):
            life = table.life(id)
            outcome = table.ruleset.decide(id, life.character, entry, number, beat.time, rules)
            if events := outcome.events:
                character, unchecked = outcome.character, life.unchecked + len(events)
                checkpoint = character if checkpoint_due(character, unchecked) else None
                table.become(life, character, 0 if checkpoint else unchecked)
                life.steps.put(position, Step(id, beat, events, self._write(life, beat, events), number, checkpoint))
        table.story.put(position, beat)
        table.time = beat.end
        if type(entry) is Rules:
            table.add_rules(beat)
        self._log(Logged(number, position, beat.entry))

    def _correct(self, entry: Entry) -> None:
        # The first correction may take what its story needs. A batch of them may not multiply that without end.
        if self._redecided > limits.REDECIDED_STEPS:
            raise PastLimit(
                f"one request's corrections are limited to {limits.REDECIDED_STEPS:,} entries decided again"
            )
        change = self._intake.correction(entry)
        fates, redecided = revise(self.table, change, self._write, self._focus)
        self._redecided += redecided
        if not change.logged.in_story:
            self.table.corrections(change.logged.position).append(change.logged)
        self._log(change.logged, change.resolved, fates)

    def _crowd(self, entry: Join, size: int) -> list[Fields]:
        if len(self.written) + size > limits.REQUEST_ENTRIES:
            raise PastLimit(f"one request is limited to {limits.REQUEST_ENTRIES:,} entries", "count")
        fields = {field: value for field, value in entry.fields().items() if field != "count"}
        if len(entry.id) > limits.SLUG - 7:
            raise Malformed("is too long to be numbered", "id")
        taken = set(self.table.ids())
        free = islice((n for n in count(1) if f"{entry.id}-{n}" not in taken), size)
        return [fields | {"id": f"{entry.id}-{n}", "name": f"{entry.name or entry.id} {n}"} for n in free]

    def _write(self, life: Life, beat: Beat, events: list[Event], supersedes: bool = False) -> int:
        appended = [Superseded(), *events] if supersedes else events
        self._spend(len(appended))
        self._revisions.append(
            Revision(
                life.id, life.character.name if life.character else life.id, beat.number, life.version + 1, appended
            )
        )
        life.version += len(appended)
        return life.version - len(events) + 1

    def _log(self, logged: Logged, resolved: Resolved | None = None, fates: Sequence[Fate] = ()) -> None:
        beat = self.table.story.changed[logged.position] if logged.in_story else None
        self.written.append(Written(logged, self._revisions, beat, resolved, fates))
        self._revisions = []
        self.table.log.append(logged)
        self.table.version = logged.number

    def _counted_roll(self, dice: int, sides: int) -> list[int]:
        self._spend(dice)
        return self._roll(dice, sides) if self._roll else []

    def _spend(self, made: int) -> None:
        self._made += made
        if self._made > limits.ROLLS_AND_EVENTS:
            raise too_many_events()

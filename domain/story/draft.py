"""Recording entries, unsaved. A real write, a dry run and a death report's saves all go through here."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct

from scarbook.domain.errors import Malformed, ScarbookError
from scarbook.domain.inputs.common import Rules
from scarbook.domain.inputs.corrections import CORRECTIONS, Amend, Insert, Void
from scarbook.domain.inputs.entries import Entry
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.moves import Move
from scarbook.domain.model.calendar.almanac import Almanac
from scarbook.domain.model.dice import Roll
from scarbook.domain.model.events import Event, Superseded
from scarbook.domain.story.aggregate import CharacterAggregate
from scarbook.domain.story.budget import Budget
from scarbook.domain.story.correction_intake import CorrectionIntake, stands_for_several
from scarbook.domain.story.intake import Intake
from scarbook.domain.story.positions import END, position_of
from scarbook.domain.story.records import Logged, Outcome, StoryEntry
from scarbook.domain.story.revise import BeforeAndAfter, Focus, revise
from scarbook.domain.story.rule_changes import UnacceptedChanges
from scarbook.domain.story.unit_of_work import UnitOfWork

_Correction = Void | Amend | Insert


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
    story_entry: StoryEntry | None
    """What the entry put in the story, for an insert too."""
    corrects: str | None = None
    """For a correction: the kind of story entry that it comes down to."""
    changed: Sequence[BeforeAndAfter] = ()


class Draft:
    def __init__(
        self,
        work: UnitOfWork,
        roll: Roll | None = None,
        *,
        auto: bool = False,
        almanac: Almanac | None = None,
        together: bool = False,
        accept_rule_changes: bool = False,
        journal: bool = False,
        focus: Focus | None = None,
        before_retelling: Callable[[], None] = lambda: None,
    ) -> None:
        """
        auto: the campaign's dice are the server's.
        together: all that is recorded is one group (G3).
        journal: each entry takes just one number, and says for itself which group it is in.
        focus: a what-if, which must never be saved.
        before_retelling: is called before what may make earlier entries read otherwise: a correction, or a change
            of who is who.
        """
        self.work = work
        self.written: list[Written] = []
        self._roll, self._focus, self._journal = roll, focus, journal
        self._accepts_rule_changes, self._before_retelling = accept_rule_changes, before_retelling
        self._group = work.version + 1 if together else None
        self._budget = Budget()
        # Nothing here refers back to the draft, so it is freed at once and not left to the collector.
        self._intake = Intake(work, partial(_counted_roll, self._budget, roll), almanac, auto=auto)
        self._corrections = CorrectionIntake(work, self._intake)
        self._revisions: list[Revision] = []

    def record(self, entry: Entry, *, rolling: bool = True) -> None:
        """After a refusal the draft is half-changed, and must be dropped."""
        first = self.work.version + 1
        self._intake.rolling = rolling and self._roll is not None
        try:
            entry, several = self._written_out(entry)
            if several is None:
                self._record_one(entry, self._own_group(entry) if self._journal else self._group)
            elif self._journal:
                raise stands_for_several(entry, "one entry of a journal")
            else:
                for fields in several:
                    self._record_one(self.work.ruleset.read(fields), self._group or first)
        except ScarbookError as error:
            error.in_entry(self.work.version + 1, unrecorded=True)
            raise

    def forget_work(self) -> None:
        """Start the limits on work afresh: a journal is many requests."""
        self._budget.renew()

    def _written_out(self, entry: Entry) -> tuple[Entry, Iterable[Fields] | None]:
        if entry.kind not in CORRECTIONS:
            entry, several = self._intake.written_out(entry, END, entry.dice)
            if several:
                self._budget.expect_entries(len(several))
            return entry, several
        if isinstance(entry, Void) and entry.whole:
            group = self.work.logged(entry.target).entry.get("group")
            return entry, self._corrections.voids_of_group(entry, group) if group else None
        return self._corrections.written_out(entry) if isinstance(entry, Insert) else (entry, None)

    def _own_group(self, entry: Entry) -> int | None:
        """A group is a run of entries, named after the first."""
        group, newest = entry.group, self.work.version
        if group in (None, newest + 1) or (newest and self.work.logged(newest).entry.get("group") == group):
            return group
        raise Malformed("must be this entry's own number, or the group of the entry before it", "group")

    def _record_one(self, entry: Entry, group: int | None) -> None:
        if entry.group != group:
            entry = self.work.ruleset.read(entry.fields() | {"group": group})
        if isinstance(entry, _Correction):
            self._correct(entry)
        else:
            self._append(self._intake.completed(entry, END, entry.dice))

    def _append(self, entry: Entry) -> None:
        work, number = self.work, self.work.version + 1
        position, rules, fields = position_of(number), work.rules_at(END), entry.fields()
        self._budget.spend_entry(fields)
        seconds = entry.length(rules) if isinstance(entry, Move) else 0
        story_entry = StoryEntry(position, number, work.time, seconds, fields, type(entry))
        end = story_entry.end
        for id in work.concerned(entry, end):
            aggregate = work.aggregate(id)
            decision = work.ruleset.decide(id, aggregate.character, entry, number, story_entry.time, rules)
            if decision.events:
                if not aggregate.character or aggregate.character.identity != decision.character.identity:
                    self._before_retelling()
                work.become(aggregate, decision.character)
                first = self._write(aggregate, number, decision.events, None)
                outcome = Outcome(id, story_entry, decision.events, first, number)
                aggregate.unchecked = aggregate.keep(outcome, decision.character, aggregate.unchecked, number)
                aggregate.last = position
        work.story.put(position, story_entry)
        work.time = end
        if isinstance(entry, Rules):
            work.add_rules(story_entry)
        self._log(Written(Logged(number, position, fields), self._revisions, story_entry))

    def _correct(self, entry: _Correction) -> None:
        self._before_retelling()
        self._budget.expect_correction()
        correction = self._corrections.understood(entry)
        logged = correction.logged
        self._budget.spend_entry(logged.entry)
        revised = revise(self.work, logged, correction.was, correction.now, self._write, self._focus)
        self._budget.spend_redecided(revised.visited)
        if revised.rule_changes and not self._accepts_rule_changes:
            raise UnacceptedChanges(revised.rule_changes, self.work.ruleset)
        inserted = self.work.story.changed[logged.position] if logged.in_story else None
        self._log(Written(logged, self._revisions, inserted, correction.kind, revised.changed))

    def _write(self, aggregate: CharacterAggregate, entry: int, events: list[Event], old: Outcome | None) -> int:
        self._budget.spend_events(events, old.events if old else ())
        appended = [Superseded(), *events] if old else events
        name = aggregate.character.name if aggregate.character else aggregate.id
        self._revisions.append(Revision(aggregate.id, name, entry, aggregate.version + 1, appended))
        aggregate.version += len(appended)
        return aggregate.version - len(events) + 1

    def _log(self, written: Written) -> None:
        self.written.append(written)
        self.work.add_to_log(written.logged)
        self._revisions = []


def _counted_roll(budget: Budget, roll: Roll | None, dice: int, sides: int) -> list[int]:
    budget.spend_rolls(dice)
    return roll(dice, sides) if roll else []

"""One consistent reading of a campaign, for one audience."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, islice

from msgspec import Struct

from scarbook.domain.errors import Forbidden, NotFound, quoted, unknown
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import HOUR, ROUND
from scarbook.domain.model.events import Event
from scarbook.domain.story.positions import BEGINNING, END, Position, just_after, position_of
from scarbook.domain.story.records import Outcome, StoryEntry
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience import Audience
from scarbook.projections.audience.sightings import Sightings
from scarbook.projections.read_repository import ReadRepository
from scarbook.projections.sheets.past_story import void_entry
from scarbook.projections.views import VIEWS
from scarbook.projections.wording.entries import Clause
from scarbook.projections.wording.narrator import Narrator


class OngoingFight(Struct, frozen=True):
    entry: int
    title: str | None
    time: int

    def round_at(self, time: int) -> int | None:
        """Counting stops after an hour: that fight was just never ended."""
        return (time - self.time) // ROUND + 1 if time - self.time < HOUR else None


class Reader(Narrator):
    def __init__(self, repository: ReadRepository, settings: Settings, audience: Audience) -> None:
        self.repository, self.settings, self.sightings = repository, settings, Sightings(repository, settings, audience)
        self._visible: dict[str, Character | None] = {}
        self._named: dict[str, Character | None] = {}
        super().__init__(VIEWS[settings.ruleset], audience, self._known, repository.logged, self._in_force)

    def work(self) -> UnitOfWork:
        return UnitOfWork(self.repository, self.settings.game)

    def visible(self, id: str) -> Character | None:
        """The character as this audience knows them now."""
        if id not in self._visible:
            if self.sightings.concerns(id):
                self._visible[id] = self._if_seen(self.sightings.last_seen(id))
            else:
                self._visible[id] = self._if_seen(self.repository.aggregate_state(id).character)
        return self._visible[id]

    def load(self, ids: Sequence[str]) -> None:
        """For one who is about to ask `visible` of each of these."""
        ids = [id for id in ids if not self.sightings.concerns(id)]
        self._visible.update(zip(ids, map(self._if_seen, self.repository.characters(ids)), strict=True))

    def named(self, id: str) -> Character | None:
        """As `visible`, for telling of someone whose sheet is not needed. It takes no fold."""
        if id not in self._named:
            character = self.visible(id) if self.sightings.concerns(id) else self.repository.who(id)
            self._named[id] = self._if_seen(character)
        return self._named[id]

    def subject(self, outcome: Outcome) -> Character:
        """Whom an outcome that this audience knows of befell."""
        return self.named(outcome.character) or self.character(outcome.character)

    def character(self, id: str, *, numbers: bool = False) -> Character:
        """A hidden character is answered exactly as one that does not exist."""
        if not (character := self.visible(id)):
            known = self.repository.ids() if self.audience.sees_all else ()
            raise NotFound(unknown("character", id, known), "character")
        if numbers and not self.audience.counts(character):
            raise Forbidden(f"{quoted(id)} is an NPC, whose numbers are the GM's", "character")
        return character

    def stream_length(self, id: str) -> int:
        """For the GM. One whose joining was voided has a stream still."""
        if not (version := self.repository.aggregate_state(id).version):
            raise NotFound(unknown("character", id, self.repository.ids()), "character")
        return version

    def outcomes(self, start: Position, only: str | None = None, *, highlights: bool = False) -> Iterator[Outcome]:
        """From `start` on, in story order: those that this audience knows of. Some may be of secret entries."""
        in_force = self.repository.all_outcomes(start, only, highlights=highlights)
        return filter(self._knows_of, self.sightings.outcomes(in_force, start, only))

    def outcomes_at(self, positions: Sequence[Position]) -> list[Outcome]:
        wanted = set(positions)
        found = self.sightings.outcomes(self.repository.outcomes_at(positions), min(wanted, default=END))
        return [outcome for outcome in found if outcome.position in wanted and self._knows_of(outcome)]

    def tells(self, story_entry: StoryEntry) -> bool:
        """False for a secret entry, and for one, such as a note, about a hidden character."""
        fields = self.audience.fields(story_entry)
        return bool(fields) and ("character" not in fields or bool(self.named(fields["character"])))

    def events(self, outcome: Outcome) -> list[Event]:
        """Those whose numbers this audience gets."""
        character, story_entry = self.subject(outcome), outcome.story_entry
        numbered = (event for event in outcome.events if self.gets_numbers(character, story_entry, event))
        return [shown for event in numbered if (shown := self.shown(character, story_entry, event))]

    def clauses(self, outcome: Outcome, *, dice: bool = False) -> list[Clause]:
        if not self.audience.reads_outcome(outcome):
            return []
        return self.clauses_of(self.subject(outcome), outcome.story_entry, outcome.events, dice=dice)

    def told(self, outcome: Outcome, events: Sequence[Event] | None = None) -> str:
        """Empty where this audience is told nothing."""
        character = self.named(outcome.character)
        if not character or not self.audience.reads_outcome(outcome):
            return ""
        return self.line(character, outcome.story_entry, events or outcome.events)

    def fight_begun_by(self, story_entry: StoryEntry | None) -> OngoingFight | None:
        if not story_entry or story_entry.kind != "fight" or not self.audience.reads(story_entry.number):
            return None
        return OngoingFight(story_entry.number, self.title(story_entry), story_entry.time)

    def fight_before(self, position: Position) -> OngoingFight | None:
        fights = self.repository.story_entries(position, "fight", backwards=True)
        return self.fight_begun_by(next((fight for fight in fights if self.audience.reads(fight.number)), None))

    def session(self, name: str) -> tuple[StoryEntry, Position]:
        """By its title or its place from 1: the entry that starts it, and where it ends."""
        wanted, repository = name.strip().casefold(), self.repository
        numbered = wanted.isascii() and wanted.isdecimal() and len(wanted) < 10 and int(wanted) > 0
        found = repository.sessions_from(int(wanted)) if numbered else []
        if wanted and not found:
            sessions = repository.story_entries(BEGINNING, "session")
            titled = dropwhile(lambda session: (self.title(session) or "").casefold() != wanted, sessions)
            found = list(islice(titled, 2))
        if not found:
            raise NotFound(f"no session is numbered or titled {quoted(name)}", "session")
        return found[0], found[1].position if len(found) > 1 else END

    def position_after(self, number: int) -> Position:
        """A void or an amendment has no place in the story, so it stands for the moment it was recorded."""
        logged = self.repository.logged(number) if number else None
        return just_after(logged.position if logged and logged.in_story else position_of(number))

    def _if_seen(self, character: Character | None) -> Character | None:
        return character if character and self.audience.sees(character) else None

    def _knows_of(self, outcome: Outcome) -> bool:
        return bool(self.named(outcome.character)) and self.sightings.shows(outcome)

    def _known(self, id: str) -> Character | None:
        return self.named(id) or self.repository.who(id)

    def _in_force(self, number: int) -> StoryEntry | None:
        at = self.repository.story_entries_at
        # Only an inserted or a void entry is not at its own number.
        if found := at([position_of(number)]):
            return found[0]
        position = self.repository.logged(number).position
        if found := at([position]):
            return found[0]
        # It may have been voided in secret, and then what came of it is still told as it was.
        secret = number in self.audience.secrets.entries
        return void_entry(self.repository, self.settings.game, position) if secret else None

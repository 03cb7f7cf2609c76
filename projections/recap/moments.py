"""A stretch of the story, cut into fights and what lies between them, as one audience knows it."""

from collections.abc import Iterator
from heapq import merge
from itertools import takewhile
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Event
from scarbook.domain.story.positions import Position, just_after
from scarbook.domain.story.records import Outcome, StoryEntry
from scarbook.projections.reader import OngoingFight, Reader
from scarbook.projections.recap.english import counted, foe
from scarbook.projections.timeline.lines import minor_foe
from scarbook.projections.wording.phrases import in_a_sentence


class Moment(Struct, frozen=True):
    """What one entry did to one character."""

    outcome: Outcome
    fields: Fields
    """The entry; empty if it is hidden."""
    events: list[Event]
    before: Character
    after: Character
    name: str
    minor: str | None
    """What they are one of, if they are a minor foe."""
    of_the_party: bool

    @property
    def story_entry(self) -> StoryEntry:
        return self.outcome.story_entry

    @property
    def key(self) -> tuple[int, str]:
        return self.story_entry.number, self.after.id


class Scene(Struct, frozen=True):
    fight: OngoingFight | None
    moments: list[Moment] = []
    notes: list[StoryEntry] = []

    def round(self, time: int) -> str:
        number = self.fight.round_at(time) if self.fight else None
        return f" in round {number}" if number else ""


class Mention(Struct, frozen=True):
    """One clause. When a recap is too long, the lightest go first."""

    position: Position
    weight: int
    subject: str
    predicate: str
    kind: Literal["blow", "death", "saved", "failed", "note", "other"] = "other"
    about: str | None = None
    """Whom it befell, if that is one of the party."""
    deed: str = ""
    """The predicate, with `{}` for whom it befell."""
    understood: str = ""
    """A shorter text, for when the reader has them in mind already."""

    @property
    def text(self) -> str:
        return f"{self.subject} {self.predicate}".rstrip()


# What mentions weigh. A ruleset's own harms lie between SCRATCH and TURNING_POINT.
SCRATCH, TURNING_POINT, NOTE, FOES_DEATH, DEATH = 10, 50, 60, 70, 100


def scenes(reader: Reader, start: Position, end: Position) -> Iterator[Scene]:
    repository = reader.repository
    story: Iterator[StoryEntry | Outcome] = merge(
        repository.story_entries(start, "fight"),
        repository.story_entries(start, "note"),
        reader.outcomes(start),
        key=attrgetter("position"),
    )
    scene, states = Scene(reader.fight_before(start)), dict[str, Character]()
    for part in takewhile(lambda part: part.position < end, story):
        story_entry = part.story_entry if isinstance(part, Outcome) else part
        if isinstance(part, Outcome):
            scene.moments.extend(_moment(reader, part, states))
        if story_entry.kind == "note":  # one about an NPC, if voided in secret, comes only with its outcome
            if story_entry.number not in (note.number for note in scene.notes[-1:]) and reader.tells(story_entry):
                scene.notes.append(story_entry)
        elif story_entry.track == "fight" and reader.tells(story_entry):
            yield scene
            scene = Scene(reader.fight_begun_by(story_entry))
    yield scene


def _moment(reader: Reader, outcome: Outcome, states: dict[str, Character]) -> Iterator[Moment]:
    id, story_entry = outcome.character, outcome.story_entry
    if reader.sightings.concerns(id):
        before, after = (reader.sightings.last_seen(id, at) for at in (outcome.position, just_after(outcome.position)))
    else:
        before = states.get(id) or reader.work().character_before(id, outcome.position)
        after = states[id] = outcome.applied(before)
    if before and after:
        readable, name = reader.audience.reads_outcome(outcome), reader.name(after, outcome.position)
        events = (reader.shown(after, story_entry, event) for event in outcome.events if readable or event.highlight)
        numbers = reader.audience.counts(after)
        yield Moment(
            outcome=outcome,
            fields=reader.audience.fields(story_entry) if readable else {},
            events=[event for event in events if event and (numbers or event.highlight or reader.view.seen(event))],
            before=before,
            after=after,
            name=foe(name) if after.npc else in_a_sentence(name),
            minor=minor_foe(after, name),
            of_the_party=not after.npc and numbers,
        )


def who_did(reader: Reader, story_entry: StoryEntry | None) -> tuple[str | None, str | None]:
    """Whom an entry is `by`, and what they are one of if they are a minor foe."""
    by = reader.audience.fields(story_entry).get("by") if story_entry else None
    if not story_entry or not by:
        return None, None
    name, actor = reader.label(by, story_entry), reader.actor(by)
    return in_a_sentence(name) if actor and not actor.npc else foe(name), minor_foe(actor, name) if actor else None


def doer(reader: Reader, story_entry: StoryEntry | None) -> str | None:
    """As a sentence has them: by name, or as `a broo`."""
    name, minor = who_did(reader, story_entry)
    return counted(1, minor) if minor else name

"""The rest of what is worth telling: the GM's notes, lasting harm, revivals, afflictions and retirements."""

from collections.abc import Iterator
from textwrap import shorten

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.events import Died, PresenceSet, Revived, Scarred
from scarbook.projections.reader import Reader
from scarbook.projections.recap.blow_words import described_scar
from scarbook.projections.recap.moments import DEATH, NOTE, SCRATCH, TURNING_POINT, Mention, Moment, Scene
from scarbook.projections.timeline.lines import highlight
from scarbook.projections.wording.afflictions import is_drowning, is_fire

LONGEST_NOTE = 400
_HARMFUL_PARTS = ("damage", "fatigue", "dies", "maims", "conditions", "grade", "penalty")


def notes(reader: Reader, scene: Scene) -> Iterator[Mention]:
    for note in scene.notes:
        text = reader.headline(note)
        cut = shorten(text, LONGEST_NOTE, placeholder="\u2026")
        yield Mention(note.position, NOTE, cut if len(cut) > 1 else text[:LONGEST_NOTE], "", "note")


def happenings(reader: Reader, scene: Scene, fatal: set[int]) -> Iterator[Mention]:
    for moment in scene.moments:
        if moment.fields.get("kind") == "afflict" and moment.story_entry.number in fatal:
            continue  # the death names it
        for weight, text in () if moment.minor else _of(reader, moment):
            yield Mention(moment.outcome.position, weight, moment.name, text, about=moment.name)


def _of(reader: Reader, moment: Moment) -> Iterator[tuple[int, str]]:
    fields, party = moment.fields, moment.of_the_party
    if fields.get("kind") != "hit" and (scar := described_scar(reader, moment)):
        yield SCRATCH + 5, f"will carry a scar: {scar}"
    for event in moment.events:
        if isinstance(event, Revived):
            yield DEATH, highlight(reader, event, moment.story_entry)
        elif isinstance(event, PresenceSet) and party:
            yield NOTE, "retired" if event.presence == "retired" else "returned"
        elif event.highlight and not isinstance(event, Died | Scarred) and not moment.after.death:
            yield NOTE + 5 if party else TURNING_POINT, reader.view.highlight(event)
    harmful = any(stage.get(part) for stage in fields.get("stages", ()) for part in _HARMFUL_PARTS)
    if party and fields.get("kind") == "afflict" and harmful and moment.after.timers != moment.before.timers:
        yield TURNING_POINT - 5, _afflicted(reader.text(fields["name"], moment.story_entry), fields)


def _afflicted(name: str, fields: Fields) -> str:
    if is_fire(fields):
        return "caught fire"
    if is_drowning(name):
        return "began to drown"
    catching = any("contagious" in stage.get("conditions", ()) for stage in fields["stages"])
    return f"came down with {name}" if catching else f"was stricken by {name}"

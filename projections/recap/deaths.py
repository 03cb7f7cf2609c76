"""Deaths with their causes. Minor foes are counted."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from scarbook.domain.model.events import Died
from scarbook.domain.story.records import StoryEntry
from scarbook.projections.reader import Reader
from scarbook.projections.recap.blow_words import means, weakness
from scarbook.projections.recap.english import counted, number
from scarbook.projections.recap.moments import DEATH, FOES_DEATH, Mention, Moment, Scene, doer
from scarbook.projections.wording.phrases import listed

_MOST_KILLERS = 4
_AFTER_ITS_BLOW = {"bled to death": "bled out", "died of a fatal wound": "died of the wound"}
"""Shorter ways to die, where the blow has been told."""


def deaths_in(scene: Scene) -> list[tuple[Moment, Died]]:
    return [(moment, event) for moment in scene.moments for event in moment.events if isinstance(event, Died)]


def deaths(reader: Reader, scene: Scene, blows: set[int]) -> Iterator[Mention]:
    """`blows` are the hits that the recap tells of."""
    minor: dict[str, list[tuple[Moment, Died]]] = defaultdict(list)
    for moment, died in deaths_in(scene):
        if moment.minor:
            minor[moment.minor].append((moment, died))
        else:
            weight = DEATH if moment.of_the_party else FOES_DEATH
            subject, predicate = _death(reader, scene, moment, died, died.source in blows)
            yield Mention(moment.outcome.position, weight, subject, predicate, "death")
    for sort, fallen in minor.items():
        yield Mention(fallen[-1][0].outcome.position, FOES_DEATH - 1, *_counted(reader, sort, fallen))


def _death(reader: Reader, scene: Scene, moment: Moment, died: Died, blow_is_told: bool) -> tuple[str, str]:
    when = scene.round(moment.story_entry.time + died.offset)
    verb, source = reader.how_they_died(died, moment.story_entry)
    if moment.fields.get("kind") != "hit":
        return moment.name, _AFTER_ITS_BLOW.get(verb, verb) + when if blow_is_told else f"{verb}{when}{source}"
    name = doer(reader, moment.story_entry)
    if not name or (moment.of_the_party and not reader.actor(moment.fields["by"])):
        return moment.name, f"{verb}{when}{source}"
    how = means(reader, moment) if moment.of_the_party else ""
    details = f" with {how}{weakness(reader, moment)}" if how else ""
    return name, f"killed {moment.name}{when}{details}"


def _counted(reader: Reader, sort: str, fallen: list[tuple[Moment, Died]]) -> tuple[str, str]:
    killers = Counter(_killer(reader, moment.story_entry, died) for moment, died in fallen)
    named = [(name, count) for name, count in killers.most_common(_MOST_KILLERS) if name]
    if len(killers) == 1 and named:
        return named[0][0], f"killed {counted(len(fallen), sort)}"
    shares = listed([f"{number(count)} to {name}" for name, count in named])
    return counted(len(fallen), sort), "fell" + (f", {shares}" if shares else "")


def _killer(reader: Reader, during: StoryEntry, died: Died) -> str | None:
    return doer(reader, during if died.source == during.number else reader.story_entry(died.source))

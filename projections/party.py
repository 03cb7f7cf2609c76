"""How the party stands: who is hurt, and when they will be whole."""

from msgspec import Struct

from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import DAY, ceil_div
from scarbook.domain.story.positions import END, Position
from scarbook.projections.reader import Reader
from scarbook.projections.wording.phrases import plural, spaced, span


class Fitness(Struct, frozen=True):
    """How one of the party stands."""

    character: str
    name: str
    hurts: list[str]
    """Such as `right leg 3/4`."""
    conditions: list[str]
    whole_at: int | None
    """When they will have fully recovered, if nothing more befalls them; none if they need help."""
    text: str
    """Such as `unhurt`, `whole tomorrow` or `will not recover without surgery`."""


def party(reader: Reader) -> list[Fitness]:
    """The living player characters who have not retired, in the order they joined."""
    members = filter(None, map(reader.visible, reader.repository.ids(party_only=True)))
    return [
        fitness(reader, character, reader.repository.time, END)
        for character in sorted(members, key=lambda character: character.entry)
        if reader.audience.counts(character) and character.presence == "active"
    ]


def fitness(reader: Reader, character: Character, now: int, position: Position) -> Fitness:
    """Of a living character, at that time and place in the story."""
    view, (hp, max_hp) = reader.view, reader.view.hit_points(character)
    if (hurts := view.telling.hurts(character)) is None:
        hurts = [f"{hp}/{max_hp}"] if hp < max_hp else []
    recovery = view.recovery(reader.audience.outlook(view, character), now, reader.work().rules_at(position))
    conditions = [spaced(condition) for condition in reader.audience.sheet(view, character).conditions]
    if recovery.time is None:
        text = recovery.text[:1].lower() + recovery.text[1:].rstrip(".")
    else:
        text = f"whole {_when(reader, now, recovery.time)}" if recovery.time > now else "unhurt"
    return Fitness(character.id, reader.name(character), hurts, conditions, recovery.time, text)


def _when(reader: Reader, now: int, then: int) -> str:
    day = reader.settings.almanac.day
    if day(then) == day(now):
        return f"in {span(then - now)}"
    return "tomorrow" if day(then) == day(now + DAY) else f"in {plural(ceil_div(then - now, DAY), 'day')}"

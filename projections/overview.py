"""A campaign at a glance."""

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import DAY, ceil_div
from scarbook.domain.story.positions import END, Position
from scarbook.projections.reader import OngoingFight, Reader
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


class Overview(Struct, frozen=True):
    id: str
    name: str
    ruleset: str
    dice: str
    start: str | None
    calendar: Fields | None
    house_rules: Fields | None
    """Those in force now; only the GM gets them."""
    secret_characters: list[str] | None
    """Only for the GM."""
    version: int
    head: str | None
    """The hash of the newest entry, which vouches for every entry and event before it; only for the GM."""
    time: int
    date: str
    fight: OngoingFight | None
    round: int | None
    party: list[Fitness] | None = None


def overview(reader: Reader, *, with_party: bool) -> Overview:
    settings, repository, gm = reader.settings, reader.repository, reader.audience.sees_all
    fight = reader.fight_before(END)
    return Overview(
        id=settings.id,
        name=reader.audience.text(settings.name) if settings.name else settings.id,
        ruleset=settings.ruleset,
        dice=settings.dice,
        start=settings.start,
        calendar=settings.calendar.fields() if settings.calendar else None,
        house_rules=repository.house_rules()[-1][1].model_dump(mode="json", exclude_none=True) if gm else None,
        secret_characters=sorted(repository.secrets().characters) if gm else None,
        version=repository.version,
        head=repository.hash if gm else None,
        time=repository.time,
        date=settings.almanac.shown(repository.time),
        fight=fight,
        round=fight.round_at(repository.time) if fight else None,
        party=party(reader) if with_party else None,
    )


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

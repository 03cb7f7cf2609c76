"""A campaign at a glance."""

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.story.positions import END
from scarbook.projections.party import Fitness, party
from scarbook.projections.reader import OngoingFight, Reader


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

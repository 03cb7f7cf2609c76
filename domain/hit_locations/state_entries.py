"""The entries that state what a character is: `character`, `change` and `ruling`."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from scarbook.domain.errors import Fault, Malformed
from scarbook.domain.hit_locations.bodies import BodyName
from scarbook.domain.hit_locations.character import Fighter, Kind
from scarbook.domain.hit_locations.kit import Kit
from scarbook.domain.inputs.entries import Join, OnCharacter
from scarbook.domain.inputs.fields import (
    D20,
    WHOLE,
    WORD,
    ById,
    Count,
    Few,
    Label,
    Number,
    Positive,
    Skill,
    Slug,
    field_name,
)
from scarbook.domain.inputs.form import Fields, Form, invalid
from scarbook.domain.inputs.marks import Marks

_SIZES, _FOR_A_BODY = ("con", "siz"), "is required, unless locations gives a whole body"


class Condition(Form):
    useless: bool | None = None
    """At 0 hit points or less, until healed above 0; otherwise until ruled away."""
    bleeding: bool | None = None
    needs_surgery: bool | None = None
    maimed: Annotated[int, Field(ge=0, le=3), WHOLE] | None = None
    """The maiming roll to show. It does not change the maximum."""
    misses: Few[D20] | None = None


class LocationState(Condition):
    id: Slug
    hp: Number | None = None
    max_hp: Positive | None = None
    armour: Count | None = None
    natural_armour: Count | None = None


class GivenLocation(LocationState):
    kind: Annotated[Kind, WORD] | None = None
    range: tuple[D20, D20] | None = None
    """The lowest and highest d20 number that hits it."""


class Stated(Condition, Marks):
    """C9: a sheet's own names, for one `location` or as maps by location."""

    location: Slug | None = None
    hp: Number | ById[Number] | None = None
    max_hp: Positive | ById[Positive] | None = None
    armour: Count | ById[Count] | None = None
    """What is worn. A number with no `location` covers the whole body, and so does `all` in a map."""
    natural_armour: Count | ById[Count] | None = None
    prone: bool | None = None
    """True lasts as a trip does: until they stand, or for a minute."""
    stunned_turns: Count | None = None
    unconscious: bool | None = None
    """True lasts until a ruling or a heal of a vital location ends it."""

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        for field in ("hp", "max_hp", *Condition.model_fields):
            value = getattr(self, field)
            if value is not None and not isinstance(value, dict) and not self.location:
                raise invalid("location", f"is required with {field}")
        return self

    def by_location(self, body: list[str]) -> dict[str, Fields]:
        stated: dict[str, Fields] = {}
        for field in ("hp", "max_hp", "armour", "natural_armour", *Condition.model_fields):
            value = getattr(self, field)
            places = [self.location] if self.location and not isinstance(value, dict) else body
            for id, item in spread(value, places).items():
                stated.setdefault(id, {})[field] = item
        for location in getattr(self, "locations", None) or ():
            stated.setdefault(location.id, {}).update(
                location.model_dump(exclude_none=True, exclude={"id", "kind", "range"})
            )
        return stated


def spread(value: Any, locations: list[str]) -> Fields:
    """A map by location, from one value for them all, or from a map in which `all` stands for the rest."""
    if not isinstance(value, dict):
        return {} if value is None else dict.fromkeys(locations, value)
    if "all" not in value or "all" in locations:
        return value
    return dict.fromkeys(locations, value["all"]) | {id: item for id, item in value.items() if id != "all"}


def check_hp(id: str, hp: int | None, max_hp: int) -> None:
    if hp is not None and hp > max_hp:
        raise Malformed(f"{hp} is above the maximum of {id!r}, {max_hp}", "hp")


class NewFighter(Kit, Stated, Join):
    """A character joins. Give `con` and `siz` for a named body, or `locations` for any other."""

    endurance: Skill
    healing_rate: Positive | None = None
    """CON / 6 if left out."""
    con: Positive | None = None
    undead: Slug | None = None
    """Makes them undead, and names the location that holds them together."""
    body: Annotated[BodyName, WORD] | None = None
    locations: Few[GivenLocation] | None = None
    """A whole body covering 1-20 once; or, beside `con` and `siz`, the state of some locations."""

    @property
    def gives_own_body(self) -> bool:
        return any(location.range or location.kind for location in self.locations or ())

    @classmethod
    def read(cls, data: object) -> Self:
        """`_has_a_body` runs only once all else has passed, and would ask for one number at each try."""
        try:
            return super().read(data)
        except Malformed as error:
            if isinstance(data, dict) and "locations" not in map(field_name, data):
                known = {*map(field_name, data), *(fault.field for fault in error.faults)}
                error.faults += [Fault(_FOR_A_BODY, field) for field in _SIZES if field not in known]
            raise

    @model_validator(mode="after")
    def _has_a_body(self) -> Self:
        if not self.gives_own_body:
            for field in _SIZES:
                if not getattr(self, field):
                    raise invalid(field, _FOR_A_BODY)
        elif self.body:
            raise invalid("body", "give body or a whole list of locations, not both")
        elif not self.healing_rate and not self.con:
            raise invalid("healing_rate", "is required when there is no con to take it from")
        else:
            _check_body(self.locations or [])
        return self


def _check_body(locations: list[GivenLocation]) -> None:
    covered: dict[int, str] = {}
    for index, location in enumerate(locations):
        if not (location.range and location.kind and location.max_hp):
            field = next(field for field in ("range", "kind", "max_hp") if not getattr(location, field))
            raise invalid(f"locations.{index}.{field}", "is required")
        if location.id in covered.values():
            raise invalid(f"locations.{index}.id", f"{location.id!r} is given twice")
        low, high = location.range
        if low > high:
            raise invalid(f"locations.{index}.range", "must go from low to high")
        for number in range(low, high + 1):
            if covered.setdefault(number, location.id) != location.id:
                raise invalid(f"locations.{index}.range", f"{number} already hits {covered[number]!r}")
    if gaps := [str(number) for number in range(1, 21) if number not in covered]:
        raise invalid("locations", f"must cover 1-20 once, but nothing is on {', '.join(gaps)}")


class Ruling(Stated, OnCharacter):
    """The GM's last word: sets just what it names, with no test, bleeding or scar of its own."""

    kind: Literal["ruling"] = "ruling"
    locations: Few[LocationState] | None = None

    def check_typed(self, character: Fighter, before: Fields) -> None:
        if any(before.get(field) != self.fields().get(field) for field in ("hp", "max_hp", "locations")):
            for id, stated in self.by_location(list(character.locations)).items():
                if id in character.locations:
                    check_hp(id, stated.get("hp"), stated.get("max_hp", character.locations[id].max_hp))


class Change(Kit, OnCharacter):
    """Alters a character from now on. A new maximum keeps the damage taken."""

    kind: Literal["change"] = "change"
    name: Label | None = None
    endurance: Skill | None = None
    healing_rate: Positive | None = None
    armour: Count | ById[Count] | None = None
    natural_armour: Count | ById[Count] | None = None
    max_hp: ById[Positive] | None = None

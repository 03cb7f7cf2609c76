"""The hit-locations sheet."""

from functools import lru_cache

from msgspec import Struct

from scarbook.domain.afflictions.outlook import foreseen_death
from scarbook.domain.afflictions.state import BEGINS, HARMS, Grade
from scarbook.domain.hit_locations.character import Fighter, Impalement, Kind, Location, Severity, Ward
from scarbook.domain.hit_locations.conditions import FATIGUE, conditions, fatigue_level, grade, worn_armour
from scarbook.domain.hit_locations.kit import Weapon
from scarbook.domain.hit_locations.ruleset import HitLocations
from scarbook.domain.model.clock import Timer
from scarbook.domain.model.defences import Defence
from scarbook.projections.hit_locations.words import loss
from scarbook.projections.sheets.sheet import (
    AfflictionRow,
    PublicSheet,
    Sheet,
    affliction_rows,
    public_fields,
    sheet_fields,
)

_RULES = HitLocations()


class SeenLocation(Struct, frozen=True, kw_only=True):
    id: str
    kind: Kind
    severity: Severity
    useless: bool
    bleeding: bool
    severed: bool
    lost: str | None
    """What maiming has cost it, such as `from the elbow or knee`."""


class LocationRow(SeenLocation, frozen=True, kw_only=True):
    range: tuple[int, int]
    hp: int
    max_hp: int
    armour: int
    """Worn and natural together."""
    natural_armour: int
    needs_surgery: bool
    maimed: int
    misses: tuple[int, ...]
    stunned_turns: int


class LuckRow(Struct, frozen=True):
    left: int
    max: int


class FatigueRow(Struct, frozen=True):
    level: int
    name: str
    action_points: int | None
    """The penalty; none, here and for Initiative, where they can do nothing at all."""
    initiative: int | None
    movement: str


class Offer(Struct, frozen=True):
    """A flag that an `amend` could still set on an entry, to their gain."""

    entry: int
    field: str


class PublicLocationsSheet(PublicSheet, frozen=True, kw_only=True):
    locations: list[SeenLocation]


class LocationsSheet(Sheet, frozen=True, kw_only=True):
    endurance: int
    healing_rate: int
    stunned_turns: int
    locations: list[LocationRow]
    siz: int | None
    undead: str | None
    weapons: list[Weapon]
    damage_modifier: str | None
    defences: dict[str, Defence]
    luck: LuckRow | None
    offers: list[Offer]
    """`luck` on the latest hit they took, if it dealt a Major Wound that nobody has tended."""
    ward: Ward | None
    fatigue: FatigueRow
    grade: Grade
    """How hard their skill rolls are."""
    impaled: tuple[Impalement, ...]
    afflictions: list[AfflictionRow]


def sheet(character: Fighter) -> LocationsSheet:
    alive, level = not character.death, fatigue_level(character)
    tiredness, most_luck = FATIGUE[level], character.luck_points
    offered = character.luck_would_cut if character.has_luck else None
    return LocationsSheet(
        **sheet_fields(character, conditions(character), character.locations, foreseen(character)),
        endurance=character.endurance,
        healing_rate=character.healing_rate,
        stunned_turns=character.stun.left if character.stun and alive else 0,
        locations=_rows(character),
        siz=character.siz,
        undead=character.undead,
        weapons=list(character.weapons.values()),
        damage_modifier=character.damage_modifier,
        defences=dict(character.defences),
        luck=None if most_luck is None else LuckRow(most_luck - character.luck_spent, most_luck),
        offers=[Offer(offered, "luck")] if offered else [],
        ward=character.ward if alive else None,
        fatigue=FatigueRow(level, tiredness.name, tiredness.action_points, tiredness.initiative, tiredness.movement),
        grade=grade(character),
        impaled=character.impaled,
        afflictions=affliction_rows(character),
    )


def public_sheet(character: Fighter) -> PublicLocationsSheet:
    bleeding = _bleeding(character)
    rows = [
        SeenLocation(
            id=at.id,
            kind=at.kind,
            severity=at.severity,
            useless=at.useless,
            bleeding=at.id in bleeding,
            severed=at.severed,
            lost=loss(at.kind, at.maimed) if at.maimed else None,
        )
        for at in character.locations.values()
    ]
    return PublicLocationsSheet(**public_fields(character, conditions(character)), locations=rows)


def foreseen(character: Fighter) -> Timer | None:
    return foreseen_death(_RULES, character, ("bleed", BEGINS, HARMS))


def _rows(character: Fighter) -> list[LocationRow]:
    bleeding, alive, afflicted = _bleeding(character), not character.death, character.afflictions
    return [
        _row(at, worn_armour(character, id) if afflicted else at.armour, id in bleeding, alive)
        for id, at in character.locations.items()
    ]


@lru_cache(4096)  # a hit changes one location, and its answer shows them all
def _row(at: Location, worn: int, bleeding: bool, alive: bool) -> LocationRow:
    return LocationRow(
        id=at.id,
        kind=at.kind,
        severity=at.severity,
        useless=at.useless,
        bleeding=bleeding,
        severed=at.severed,
        lost=loss(at.kind, at.maimed) if at.maimed else None,
        range=at.range,
        hp=at.hp,
        max_hp=at.max_hp,
        armour=worn + at.natural_armour,
        natural_armour=at.natural_armour,
        needs_surgery=at.needs_surgery,
        maimed=at.maimed,
        misses=at.misses,
        stunned_turns=at.stun.left if at.stun and alive else 0,
    )


def _bleeding(character: Fighter) -> list[object]:
    return [timer.subject for timer in character.timers if timer.what in ("blood-loss", "bleed")]

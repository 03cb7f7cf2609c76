"""Foundry VTT actors of the `mythras` system. They store no totals, so these are worked out as it does."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BeforeValidator, Field

from scarbook.domain.errors import Malformed, quoted
from scarbook.domain.inputs.fields import Many, Text
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.clock import ceil_div
from scarbook.store.files.creatures.attributes import damage_modifier, healing_rate
from scarbook.store.files.creatures.creature import Creature, Location, Weapon
from scarbook.store.files.creatures.kit import skill_with
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.words import ENDURANCE, plain
from scarbook.store.files.foreign import Foreign, Loose

_SYSTEM = AliasChoices("system", "data")  # older exports say `data`
_Names = Annotated[
    Many[Text], BeforeValidator(lambda value: [value] * bool(value) if isinstance(value, str) else value)
]
_STARTING_HP = 5
"""A new actor's locations have this much, plus their `baseHp`, whatever its size."""


class _Score(Foreign):
    value: Loose = 0
    mod: Loose = 0


class _Modifier(Foreign):
    mod: Loose = 0


class _Fatigue(Foreign):
    value: Text | None = None


class _Attributes(Foreign):
    hitPointMod: _Modifier = Field(default_factory=_Modifier)
    healingRate: _Modifier = Field(default_factory=_Modifier)
    damageMod: _Modifier = Field(default_factory=_Modifier)
    luckPoints: _Modifier = Field(default_factory=_Modifier)
    fatigue: _Fatigue = Field(default_factory=_Fatigue)


class _System(Foreign):
    characteristics: dict[str, _Score]
    attributes: _Attributes = Field(default_factory=_Attributes)
    abilitiesDesc: str = ""
    journal: str = ""


class _Item(Foreign):
    id: Text = Field("", validation_alias="_id")
    name: Text = ""
    type: Text = ""
    system: dict[str, Any] = Field(default_factory=dict, validation_alias=_SYSTEM)


class _Actor(Foreign):
    system: _System = Field(validation_alias=_SYSTEM)
    items: Annotated[list[_Item], Field(max_length=5000, fail_fast=True)]

    def each[Shape: Foreign](self, shape: type[Shape], *types: str) -> Iterator[tuple[_Item, Shape]]:
        return ((item, _details(shape, item)) for item in self.items if item.type in types)


class _Location(Foreign):
    rollRangeStart: Loose
    rollRangeEnd: Loose = 0
    baseHp: Loose = 0
    maxHpMod: Loose = 0
    currentHp: Loose | None = None
    naturalArmor: Loose = 0


class _Armour(Foreign):
    ap: Loose = 0
    equipped: bool = False
    location: _Names = Field(default_factory=list)
    locationName: _Names = Field(default_factory=list)

    def covers(self, item: _Item) -> bool:
        linked_by_id = self.location and "Unequipped" not in self.location
        return self.equipped and (item.id in self.location if linked_by_id else item.name in self.locationName)


class _Skill(Foreign):
    primaryChar: Text = ""
    secondaryChar: Text = ""
    trainingVal: Loose = 0
    miscBonus: Loose = 0
    weapons: Text = ""

    def total(self, scores: dict[str, int]) -> int:
        return scores.get(self.primaryChar, 0) + scores.get(self.secondaryChar, 0) + self.trainingVal + self.miscBonus


class _Weapon(Foreign):
    damage: Text | None = None
    damageModifier: bool = True
    size: Text | None = Field(None, validation_alias=AliasChoices("force", "size"))
    impale_size: Text | None = Field(None, validation_alias="impale-size")


def recognises(data: Fields) -> bool:
    return isinstance(data.get("items"), list) and ("system" in data or "data" in data)


def read(data: Fields, ask: Asker) -> Creature:
    if not any(isinstance(item, dict) and item.get("type") == "hitLocation" for item in data["items"]):
        raise Malformed("this Foundry actor has no hit locations: is it of the mythras system?")
    actor = _Actor.read(data)
    attributes = actor.system.attributes
    scores = {
        name.casefold(): score.value + score.mod for name, score in actor.system.characteristics.items() if score.value
    }
    if missing := [name for name in ("con", "siz") if name not in scores]:
        raise Malformed(f"it has no {missing[0].upper()}: is it an actor of the mythras system?")
    styles = {f"{item.name} {style.weapons}": style.total(scores) for item, style in actor.each(_Skill, "combatStyle")}
    endurance = (item for item in actor.items if plain(item.name) in ENDURANCE and "skill" in item.type.casefold())
    strength = scores.get("str")
    return Creature(
        locations=_locations(actor, ceil_div(scores["con"] + scores["siz"], 5) + attributes.hitPointMod.mod, ask),
        endurance=next((_details(_Skill, item).total(scores) for item in endurance), None),
        healing_rate=healing_rate(scores["con"], attributes.healingRate.mod),
        siz=scores["siz"],
        damage_modifier=damage_modifier(strength + scores["siz"], attributes.damageMod.mod) if strength else None,
        luck_points=max(0, ceil_div(scores.get("pow", 0), 6) + attributes.luckPoints.mod),
        weapons=[
            Weapon(item.name, one.damage, one.size, one.impale_size, skill_with(item.name, styles), one.damageModifier)
            for item, one in actor.each(_Weapon, "melee-weapon", "ranged-weapon")
        ],
        abilities=f"{actor.system.abilitiesDesc}\n{actor.system.journal}",
        fatigue=attributes.fatigue.value or None,
    )


def _locations(actor: _Actor, base_hp: int, ask: Asker) -> list[Location]:
    places, armour = list(actor.each(_Location, "hitLocation")), [piece for _, piece in actor.each(_Armour, "armor")]
    if len(places) > 20:
        raise Malformed(f"it has {len(places)} hit locations, and a d20 has room for 20")
    locations = [
        Location(
            item.name,
            (at.rollRangeStart, at.rollRangeEnd or at.rollRangeStart),
            max_hp=max(1, base_hp + at.baseHp + at.maxHpMod),
            armour=max([0, *(piece.ap for piece in armour if piece.covers(item))]),
            natural_armour=at.naturalArmor,
            hp=at.currentHp,
        )
        for item, at in places
    ]
    for location in _never_filled_in(locations, [at for _, at in places], ask):
        location.hp = None
    return locations


def _never_filled_in(locations: list[Location], stored: list[_Location], ask: Asker) -> list[Location]:
    """Those whose current hit points are only what the system began them at, which is no wound."""
    untouched = [at for at, kept in zip(locations, stored, strict=True) if at.hp == _STARTING_HP + kept.baseHp]
    if len(untouched) == len(locations) or not any(at.hp for at in locations):
        return locations
    doubtful = [at for at in untouched if at.hp is not None and at.hp < at.max_hp]
    if 2 * len(doubtful) <= len(locations):
        return []
    text = "Most of its locations have just the hit points that every new actor starts with. Are those wounds?"
    return doubtful if ask.choice("wounds", text, ["no", "yes"]) == "no" else []


def _details[Shape: Foreign](shape: type[Shape], item: _Item) -> Shape:
    try:
        return shape.read(item.system)
    except Malformed as error:
        raise error.under(f"items[{quoted(item.name)}]") from None

"""The Mythras Encounter Generator's creatures."""

from typing import Any

from pydantic import Field

from scarbook.domain.inputs.fields import Few, Many, Text
from scarbook.domain.inputs.form import Fields
from scarbook.store.files.creatures.attributes import healing_rate
from scarbook.store.files.creatures.creature import Creature, Location, Weapon
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.shared import ListedLocation, Scores
from scarbook.store.files.foreign import Foreign, Loose


class _Weapon(Foreign):
    name: Text = ""
    damage: Text | None = None
    size: Text | None = None
    add_damage_modifier: bool = True


class _Style(Foreign):
    value: Loose = 0
    weapons: Few[_Weapon] = Field(default_factory=list)


class _Attributes(Foreign):
    damage_modifier: Text | None = None
    luck_points: Loose | None = None


class _Creature(Foreign):
    stats: Many[dict[str, Any]]
    skills: Many[dict[str, Any]] = Field(default_factory=list)
    hit_locations: Few[ListedLocation]
    combat_styles: Few[_Style] = Field(default_factory=list)
    attributes: _Attributes = Field(default_factory=_Attributes)
    natural_armor: bool = False
    notes: str = ""
    features: Many[str] = Field(default_factory=list)
    spirits: Many[Any] = Field(default_factory=list)


def recognises(data: Fields) -> bool:
    return "hit_locations" in data and "stats" in data


def read(data: Fields, ask: Asker) -> Creature:
    given = _Creature.read(data)
    scores = Scores.read({name: value for group in (*given.stats, *given.skills) for name, value in group.items()})
    rate = healing_rate(scores.con)
    remarks = [f"Healing Rate {rate}, " + (f"from CON {scores.con}." if scores.con else "as it has no CON.")]
    if given.spirits:
        remarks.append(f"its bound spirits ({len(given.spirits)}) are left out.")
    return Creature(
        locations=[
            Location(at.name, at.range, at.hp, natural_armour=at.ap)
            if given.natural_armor
            else Location(at.name, at.range, at.hp, armour=at.ap)
            for at in given.hit_locations
        ],
        endurance=scores.endurance,
        healing_rate=rate,
        siz=scores.siz,
        damage_modifier=given.attributes.damage_modifier,
        luck_points=given.attributes.luck_points,
        weapons=[
            Weapon(one.name, one.damage, one.size, skill=style.value, modifier=one.add_damage_modifier)
            for style in given.combat_styles
            for one in style.weapons
        ],
        abilities="\n".join([given.notes, *given.features]),
        remarks=remarks,
    )

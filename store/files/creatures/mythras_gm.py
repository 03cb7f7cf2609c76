"""mythras-gm's characters and templates, with their wounds and fatigue."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.fields import Few, Many, Text
from scarbook.domain.inputs.form import Fields
from scarbook.store.files.creatures.attributes import healing_rate
from scarbook.store.files.creatures.creature import Creature, Location, Weapon
from scarbook.store.files.creatures.kit import skill_with, takes_modifier
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.shared import ListedLocation, Scores
from scarbook.store.files.foreign import Foreign, Loose


class _Location(ListedLocation):
    current_hp: Loose | None = None


class _Item(Foreign):
    name: Text = ""
    damage: Text | None = None
    size: Text | None = None
    force: Text | None = None
    impale_size: Text | None = None
    armor: Any = None


class _Attributes(Foreign):
    damage_modifier: Text | None = None
    healing_rate: Loose | None = None
    luck_points: Loose | None = None


class _Extras(Foreign):
    abilities: Any = None
    traits: Any = None


def _named(item: Any) -> Any:
    return {"name": item} if isinstance(item, str) else item


class _Character(Foreign):
    type: Text = "npc"
    status: Text = "active"
    characteristics: dict[str, Any]
    attributes: _Attributes = Field(default_factory=_Attributes)
    skills: dict[str, Any] = Field(default_factory=dict)
    hit_locations: Few[_Location] = Field(default_factory=list)
    equipment: Many[Annotated[_Item, BeforeValidator(_named)]] = Field(default_factory=list)
    combat_styles: Annotated[dict[Text, Loose], Field(max_length=100)] = Field(default_factory=dict)
    fatigue: Text | None = None
    extras: _Extras = Field(default_factory=_Extras)


def recognises(data: Fields) -> bool:
    return "hit_locations" in data and isinstance(data.get("characteristics"), dict)


def read(data: Fields, ask: Asker) -> Creature:
    given = _Character.read(data)
    if "dead" in (given.status.casefold(), (given.fatigue or "").casefold()):
        raise Malformed("the file says that it is dead")
    scores = Scores.read(given.characteristics | given.skills)
    natural = given.type == "creature" and not any(item.armor for item in given.equipment)
    lists = (found if isinstance(found, list) else [found] for found in (given.extras.abilities, given.extras.traits))
    return Creature(
        locations=[
            Location(at.name, at.range, at.hp, 0 if natural else at.ap, at.ap if natural else 0, at.current_hp)
            for at in given.hit_locations
        ],
        endurance=scores.endurance,
        healing_rate=given.attributes.healing_rate or healing_rate(scores.con),
        npc=given.type != "pc",
        siz=scores.siz,
        damage_modifier=given.attributes.damage_modifier,
        luck_points=given.attributes.luck_points,
        weapons=[_weapon(item, given.combat_styles) for item in given.equipment if item.damage],
        abilities="\n".join(item for items in lists for item in items if isinstance(item, str)),
        fatigue=given.fatigue,
    )


def _weapon(item: _Item, styles: dict[str, int]) -> Weapon:
    skill = skill_with(item.name, styles)
    return Weapon(item.name, item.damage, item.size or item.force, item.impale_size, skill, takes_modifier(item.name))

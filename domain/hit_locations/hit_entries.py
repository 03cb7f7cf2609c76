"""The `hit` entry."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import model_validator

from scarbook.domain.errors import Malformed
from scarbook.domain.hit_locations.character import Fighter
from scarbook.domain.hit_locations.effects import Effects
from scarbook.domain.hit_locations.fields import Locations, SkillRoll, WoundRolls
from scarbook.domain.hit_locations.kit import GivenSize, ImpaleSize, Parry, weapon_of, with_modifier
from scarbook.domain.inputs.blows import Blow
from scarbook.domain.inputs.entries import EntryContext, missing_roll, only_when_new
from scarbook.domain.inputs.fields import (
    D20,
    D100,
    WORD,
    Count,
    Number,
    Skill,
    Slug,
    Text,
)
from scarbook.domain.inputs.form import Fields, invalid
from scarbook.domain.inputs.names import as_id
from scarbook.domain.model.dice import Dice, Roll

_EFFECT_ROLLS = {"bleed": "bleed_roll", "stun-location": "stun_location_roll"}


class Hit(WoundRolls, Blow):
    """A blow that landed, or was parried. What it leaves out is taken from the attacker's weapon."""

    location: Slug | None = None
    """Where it landed. Give this or `location_roll`."""
    location_roll: D20 | None = None
    locations: Locations | None = None
    """Several in place of `location`, or `all`, each recorded as a hit of its own."""
    magic: Number = 0
    """Added to the damage before the parry; may be negative."""
    parry: Annotated[Parry, WORD] | None = None
    """Give one of this, `parry_with` and `parry_size`."""
    parry_with: Slug | None = None
    """The weapon of the victim's that parried."""
    attack_size: GivenSize | None = None
    parry_size: GivenSize | None = None
    armour: Count | None = None
    """The armour for this hit only: 0 bypasses it."""
    luck: bool = False
    """A Luck Point keeps the location one point short of Major."""
    effects: Effects | None = None
    """Special effects, such as `bleed`, `impale` or `sunder`. One that has no rule is kept as a label."""
    impale_size: ImpaleSize | None = None
    """The size of what stays in the wound, if not `attack_size`."""
    attack_roll: D100 | Annotated[Literal["none"], WORD] | None = None
    """What opposes the Endurance roll; `none` for a fall or a trap."""
    attack_skill: Skill | None = None
    bleed_roll: SkillRoll | None = None
    """Endurance against the `bleed` effect."""
    stun_location_roll: SkillRoll | None = None
    """Endurance against the `stun-location` effect."""
    dismembers: bool = False
    """A Major Wound maims at once."""
    scar: Text | None = None
    """What the scar looks like, if it leaves one."""
    shares_rolls: bool = False
    """Set by Scarbook on the hits of one blast or fall, whose consequence rolls are asked for once."""

    displaces: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **Blow.displaces,
        "location": ("location_roll",),
        "location_roll": ("location",),
        "parry": ("parry_size", "parry_with"),
        "parry_size": ("parry", "parry_with"),
        "parry_with": ("parry", "parry_size"),
    }
    consequence_rolls: ClassVar[frozenset[str]] = frozenset(
        {"attack_roll", "attack_skill", "attack_size", *WoundRolls.model_fields, *_EFFECT_ROLLS.values()}
    )

    @classmethod
    def displaced(cls, entry: Fields, changes: Fields) -> set[str]:
        both_sizes = {"attack_size"} if changes.get("parry") and "parry_size" in entry else set()
        return super().displaced(entry, changes) | both_sizes

    def uses(self, effect: str) -> int:
        return self.effects.count(effect) if self.effects else 0

    @property
    def _first_term(self) -> int:
        """How many dice the weapon's own term has."""
        dice = self.damage_dice
        return dice.first_term if dice.sides and dice.sides[0] > 0 else 0

    @property
    def maximised(self) -> int:
        """E2: how many dice count at their highest."""
        return min(self.uses("maximise-damage"), self._first_term) if self.effects else 0

    @property
    def counted_faces(self) -> list[int]:
        faces, sides = self.faces or [], self.damage_dice.sides
        if not (maximised := self.maximised):
            return faces
        return [*sides[:maximised], *(faces[maximised:] if len(faces) == len(sides) else faces)]

    def misfit(self, dice: Dice, faces: list[int]) -> str | None:
        return dice.misfit(self.counted_faces if len(faces) + self.maximised == len(dice.sides) else faces)

    @property
    def needs_faces(self) -> bool:
        return self.maximised < len(self.damage_dice.sides)

    def rolled_faces(self, roll: Roll) -> list[int]:
        faces = super().rolled_faces(roll)
        if self.uses("impale"):  # E6: the better of two rolls
            start, end = self.maximised, self._first_term
            faces[start:end] = max(faces[start:end], super().rolled_faces(roll)[start:end], key=sum)
        return faces

    def written_out(self, context: EntryContext) -> Fields | None:
        """K1."""
        attacker_id, weapon_id = self.by and as_id(self.by), self.weapon and as_id(self.weapon)
        attacker: Fighter | None = context.character(attacker_id) if attacker_id and weapon_id else None
        if not attacker or not (weapon := attacker.weapons.get(weapon_id or "")):
            if attacker and attacker.weapons and self.damage is None:
                weapon_of(attacker.weapons, weapon_id or "", "weapon")
            return None
        damage = weapon.damage
        if damage is not None and weapon.modifier and attacker.damage_modifier:
            damage = with_modifier(damage, attacker.damage_modifier)
        copied = {
            "damage": damage,
            "attack_size": weapon.size,
            "impale_size": weapon.impale_size,
            "attack_skill": weapon.skill,
        }
        return {field: value for field, value in copied.items() if value is not None} | self.fields()

    def expanded(self, context: EntryContext) -> list[Fields] | None:
        """G1."""
        if not self.locations and not self.characters:
            return None
        hits = []
        for hit in self.one_each(context, self.fields_but("locations") | self.shared_faces(context)):
            if self.locations:
                hit |= self._omitted_consequences(context.roll) if context.roll else {}
                body = context.character(hit["character"]).locations
                places = body if self.locations == "all" else self.locations
                hits += [hit | {"location": location, "shares_rolls": True} for location in places]
            else:
                hits.append(hit)
        return hits

    def omitted_rolls(self, roll: Roll, characters: list[Any], rules: Any) -> Fields:
        where = {} if self.location else self.omitted(roll, location_roll=20)
        return super().omitted_rolls(roll, characters, rules) | self._omitted_consequences(roll) | where

    def _omitted_consequences(self, roll: Roll) -> Fields:
        tests = {field: 100 for effect, field in _EFFECT_ROLLS.items() if self.uses(effect)}
        return self.omitted_wound_rolls(roll) | self.omitted(roll, **tests)

    def check_complete(self) -> None:
        super().check_complete()
        if self.locations:
            raise only_when_new("locations")
        if not self.location and not self.location_roll:
            raise missing_roll("location", "location or location_roll")
        if self.parry_size and not self.attack_size:
            raise Malformed("is required with parry_size", "attack_size")

    @model_validator(mode="after")
    def _says_it_once(self) -> Self:
        if self.location and self.location_roll:
            raise invalid("location_roll", "give location or location_roll, not both")
        if self.locations and (self.location or self.location_roll):
            raise invalid("locations", "give one location or a list of them, not both")
        parries = [field for field in ("parry", "parry_with", "parry_size") if getattr(self, field)]
        if len(parries) > 1:
            raise invalid(parries[0], f"give {parries[0]} or {parries[1]}, not both")
        if not self.effects:
            return self
        for one, other in (("sunder", "bypass-armour"), ("circumvent-parry", "enhance-parry")):
            if self.uses(one) and self.uses(other):
                raise invalid("effects", f"{one} and {other} exclude each other")
        for effect in ("sunder", "bypass-armour"):
            if self.armour is not None and self.uses(effect):
                raise invalid("armour", f"cannot be given beside {effect}, which works on the victim's own")
        return self

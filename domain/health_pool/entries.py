"""The entries of the health-pool rules."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from scarbook.domain import limits
from scarbook.domain.afflictions.state import Flavour
from scarbook.domain.errors import Malformed
from scarbook.domain.health_pool.character import Combatant, Severity, WoundState, WoundTerms
from scarbook.domain.inputs.blows import Blow, Mending
from scarbook.domain.inputs.entries import EntryContext, Join, OnCharacter, missing_roll
from scarbook.domain.inputs.fields import (
    WHOLE,
    WORD,
    ById,
    Count,
    EntryNumber,
    Few,
    Label,
    Many,
    Number,
    Positive,
    Slug,
    Text,
)
from scarbook.domain.inputs.form import Fields, Form, invalid
from scarbook.domain.inputs.marks import Marks
from scarbook.domain.inputs.moves import Rest
from scarbook.domain.model.character import Character
from scarbook.domain.model.clock import NIGHT, HouseRules
from scarbook.domain.model.defences import GivenDefences
from scarbook.domain.model.dice import Damage, Roll

Body = Annotated[int, Field(ge=-10, le=10), WHOLE]
Stamina = Annotated[int, Field(ge=-10, le=limits.STAMINA), WHOLE]
Knowledge = Literal["none", "some", "deep"]


def _check_faces(character: Combatant, faces: Sequence[int], before: Sequence[int], field: str) -> None:
    """P6: a face too big for the die is refused when typed."""
    sides = character.healing_dice[1]
    for slot, face in enumerate(faces):
        if face > sides and before[slot : slot + 1] != [face]:
            raise Malformed(f"{character.id}'s healing die is a d{sides}, which cannot show {face}", field)


def _topped_up(faces: list[int], character: Combatant, times: int, roll: Roll) -> list[int]:
    count, sides = character.healing_dice
    return faces + roll(max(0, count * times - len(faces)), sides)


class PoolHit(Blow):
    """A blow that landed."""

    damage: Damage
    """A number, or dice such as `1d8+1d2+1`."""
    flavour: Annotated[Flavour, WORD] | None = None
    """Overrides the dice. Required for damage with no dice."""
    wound: WoundTerms | None = None
    """The terms of any wound it deals, in place of the house rules."""

    @model_validator(mode="after")
    def _has_a_flavour(self) -> Self:
        if not self.flavour and not any(sides > 0 for sides in self.damage_dice.sides):
            raise invalid("flavour", "is required for damage with no dice: superficial or aggravated")
        return self


class Medicine(OnCharacter):
    """A Medicine roll, on damage or on a wound."""

    kind: Literal["treatment"] = "treatment"
    aim: Annotated[Literal["damage", "stabilise", "treat"], WORD]
    roll: Number | None = None
    """The Medicine total."""
    bonus: Number = 0
    """Only for `dice: auto`, which makes an omitted total a d20 plus this."""
    faces: Few[Positive] | None = None
    """The healing dice, for `aim: damage`."""
    knowledge: Annotated[Knowledge, WORD] = "none"
    wound: EntryNumber | None = None
    """Narrows it to wounds from this hit."""
    by: Text | None = None

    consequence_rolls: ClassVar[frozenset[str]] = frozenset({"faces"})

    def omitted_rolls(self, roll: Roll, characters: list[Any], rules: Any) -> Fields:
        made: Fields = {"roll": roll(1, 20)[0] + self.bonus} if self.roll is None else {}
        if self.aim == "damage" and characters:
            made["faces"] = _topped_up(self.faces or [], characters[0], 1, roll)
        return made

    def check_complete(self) -> None:
        if self.roll is None:
            raise missing_roll("roll", "the Medicine total")

    def check_typed(self, character: Combatant, before: Fields) -> None:
        _check_faces(character, self.faces or [], before.get("faces", []), "faces")


class PoolHeal(Mending):
    """Magic or a potion: removes superficial damage first, then aggravated."""


class PickUp(OnCharacter):
    """Brings someone who is Down back to 1 health."""

    kind: Literal["pick-up"] = "pick-up"
    by: Text | None = None


class PoolRest(Rest):
    """Moves the clock. Each full 8 hours, those resting roll their healing dice. A bare rest is 8 hours."""

    characters: Annotated[list[Slug], Field(max_length=limits.NUMBER, fail_fast=True)] | None = None
    """Who rests; everyone if left out."""
    not_resting: Few[Slug] | None = None
    """Everyone rests but these."""
    faces: ById[Many[Positive]] | None = None
    """Healing dice by character, used in order."""

    consequence_rolls: ClassVar[frozenset[str]] = frozenset({"faces"})

    @cached_property
    def named(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.characters or ()))

    @property
    def rolls_for(self) -> tuple[str, ...]:
        return tuple(self.faces or ())

    @property
    def rolls_for_all(self) -> bool:
        return self.characters is None

    def roll_path(self, field: str, character: str) -> tuple[str, ...]:
        return field, character

    def includes(self, character: Character) -> bool:
        return self.characters is None and character.wants_rest and character.id not in (self.not_resting or ())

    def reach(self, rules: HouseRules) -> Hashable:
        return self.length(rules), self.characters is None, frozenset(self.not_resting or ())

    def omitted_rolls(self, roll: Roll, characters: list[Any], rules: Any) -> Fields:
        nights, given = self.length(rules) // NIGHT, self.faces or {}
        resting = [c for c in characters if nights and (self.characters is None or c.id in self.named)]
        made = {
            c.id: _topped_up(given.get(c.id, []), c, nights, roll)
            for c in resting
            if c.id not in (self.not_resting or ())
        }
        return {"faces": given | made} if made else {}

    def check_typed(self, character: Combatant, before: Fields) -> None:
        id = character.id
        _check_faces(character, (self.faces or {}).get(id, []), before.get("faces", {}).get(id, []), f"faces.{id}")

    def written_out(self, context: EntryContext) -> Fields | None:
        context.check_known(self.not_resting or (), "not_resting")
        return super().written_out(context)

    @model_validator(mode="after")
    def _says_who_once(self) -> Self:
        if self.characters is not None and self.not_resting:
            raise invalid("not_resting", "give characters or not_resting, not both")
        return self


class GivenWound(Form):
    entry: EntryNumber | None = None
    """The hit whose wounds are meant. Left out, this adds a wound, with no deadline."""
    severity: Annotated[Severity, WORD] | None = None
    state: Annotated[WoundState, WORD] = "open"
    text: Text | None = None
    """For a new wound."""

    @model_validator(mode="after")
    def _says_which(self) -> Self:
        if not self.entry and not self.severity:
            raise invalid("severity", "is required for a new wound; give entry to name an existing one")
        return self


class PoolState(Marks):
    """C9: a sheet's own names."""

    health: Number | None = None
    """Reached by adding superficial damage, or by removing damage as a heal does."""
    superficial: Count | None = None
    aggravated: Count | None = None
    wounds: Few[GivenWound] | None = None

    @model_validator(mode="after")
    def _fits_the_pool(self) -> Self:
        if self.health is not None and self.superficial is not None:
            raise invalid("health", "give health or superficial, not both")
        if any(scar.location for scar in self.scars or ()):
            raise invalid("scars", "have no location in the health-pool ruleset")
        return self

    def check_health(self, max_health: int) -> None:
        if self.health is not None and self.health > (most := max_health - (self.aggravated or 0)):
            raise Malformed(f"{self.health} is above the most it can be, {most}", "health")


class Protection(Form):
    armour: Count | None = None
    """Comes off each hit's total."""
    defences: GivenDefences | None = None
    """By damage type: `immune`, `half` or `double`."""


class NewCombatant(Protection, PoolState, Join):
    """A character joins."""

    max_health: Positive
    body: Body
    """Sizes the healing dice."""
    stamina: Stamina
    """Half of it is the number of healing dice."""


class PoolRuling(PoolState, OnCharacter):
    """The GM's last word: sets just what it names. Down and death by aggravated damage follow from the numbers."""

    kind: Literal["ruling"] = "ruling"
    max_health: Positive | None = None

    def check_new(self, before: Fields) -> None:
        for given in self.wounds or ():
            if given.entry and given.text and given.fields() not in before.get("wounds", ()):
                raise Malformed(f"text is for a new wound; to reword that of entry {given.entry}, amend it", "wounds")

    def check_typed(self, character: Combatant, before: Fields) -> None:
        if before.get("health") != self.health:
            self.check_health(self.max_health or character.max_health)


class PoolChange(Protection, OnCharacter):
    """Alters a character from now on. A new maximum keeps the damage taken."""

    kind: Literal["change"] = "change"
    name: Label | None = None
    max_health: Positive | None = None
    body: Body | None = None
    stamina: Stamina | None = None

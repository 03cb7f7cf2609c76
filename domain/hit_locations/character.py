"""A character as the hit-locations rules see them."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.afflictions.state import Afflictable, FatigueCause
from scarbook.domain.hit_locations.house_rules import LocationRules
from scarbook.domain.hit_locations.kit import Size, Weapon
from scarbook.domain.model.character import Pending
from scarbook.domain.model.decision import Decision

Kind = Literal["leg", "arm", "limb", "head", "torso"]
Severity = Literal["none", "minor", "serious", "major"]

TEST_OF_A_MAJOR_HIT = "Endurance against the Major Wound"
"""The stored reason of the one pending roll that a Luck Point can spare them."""


def severity_of(hp: int, max_hp: int) -> Severity:
    """L4."""
    if hp > 0:
        return "none" if hp >= max_hp else "minor"
    return "major" if hp <= -max_hp else "serious"


class Strain(Struct, frozen=True):
    """The exertion that marked a healing period (L14)."""

    entry: int
    day: int
    roll: int | None


class Stun(Struct, frozen=True):
    roll: int
    turns: int = 0
    rounds: int = 0
    """Whole rounds since it began, less one."""
    turns_per_round: int = 1

    @property
    def left(self) -> int:
        """L7."""
        return self.roll - max(self.turns, self.rounds * self.turns_per_round)

    def eased(self, *, by_turn: bool) -> Stun:
        return replace(self, turns=self.turns + 1) if by_turn else replace(self, rounds=self.rounds + 1)


class Location(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: Kind
    range: tuple[int, int]
    max_hp: int
    hp: int
    armour: int = 0
    """What is worn there."""
    natural_armour: int = 0
    disabled: bool = False
    """Useless until above 0 hit points."""
    crippled: bool = False
    """Useless for good."""
    severed: bool = False
    needs_surgery: bool = False
    maimed: int = 0
    maimings: int = 0
    misses: tuple[int, ...] = ()
    out_of_fight: bool = False
    knocks_out: bool = False
    """L17: keeps the character unconscious until it is healed."""
    wounded_at: int | None = None
    """When the running maiming clock started."""
    maim_roll: int | None = None
    maim_group: int | None = None
    """The hits that share that roll (G1)."""
    strain: Strain | None = None
    stun: Stun | None = None
    first_aid_used: bool = False

    @property
    def vital(self) -> bool:
        return self.kind in ("head", "torso")

    @property
    def severity(self) -> Severity:
        return severity_of(self.hp, self.max_hp)

    @property
    def useless(self) -> bool:
        return self.disabled or self.crippled or (self.stun is not None and not self.vital)


class Effort(Struct, frozen=True):
    """An exertion with days still to come."""

    entry: int
    days: int
    rolls: tuple[int | None, ...]
    time: int
    """Of its next day."""
    done: int = 0


class Ward(Struct, frozen=True):
    weapon: str
    size: Size
    locations: tuple[str, ...]


class Impalement(Struct, frozen=True):
    entry: int
    location: str
    size: Size


class Fighter(Afflictable, frozen=True, kw_only=True):
    endurance: int
    healing_rate: int
    locations: dict[str, Location]
    siz: int | None = None
    undead: str | None = None
    """The location that holds them together (K7)."""
    weapons: dict[str, Weapon] = {}  # noqa: RUF012 - msgspec copies an empty default
    damage_modifier: str | None = None
    luck_points: int | None = None
    luck_spent: int = 0
    luck_would_cut: int | None = None
    """The latest hit, if it dealt a Major Wound that nobody has tended."""
    ward: Ward | None = None
    impaled: tuple[Impalement, ...] = ()
    fatigue: dict[FatigueCause, int] = {}  # noqa: RUF012
    stun: Stun | None = None
    unconscious: bool = False
    """From a blow (L8) or a ruling. `conditions.is_unconscious` counts every cause."""
    exertions: tuple[Effort, ...] = ()
    """A queue, soonest first. All repeat daily, so one timer for the first serves however many there are."""

    @property
    def wants_session(self) -> bool:
        return self.luck_spent > 0

    @property
    def luck_left(self) -> int | None:
        return None if self.luck_points is None else self.luck_points - self.luck_spent

    @property
    def has_luck(self) -> bool:
        """Whether it is worth offering them. One who is not counted may have some."""
        return self.luck_points is None or self.luck_spent < self.luck_points

    @property
    def asked(self) -> tuple[Pending, ...]:
        if not self.pending or not self.has_luck:
            return super().asked
        return tuple(replace(p, offers=("luck",)) if p.why == TEST_OF_A_MAJOR_HIT else p for p in super().asked)

    @property
    def size(self) -> int:
        return super().size + len(self.exertions) + len(self.impaled)

    def shifted(self, seconds: int) -> Self:
        exertions = tuple(replace(effort, time=effort.time + seconds) for effort in self.exertions)
        character = replace(super().shifted(seconds), exertions=exertions)
        for id, at in self.locations.items():
            if at.wounded_at is not None:
                character = character.at(id, wounded_at=at.wounded_at + seconds)
        return character

    def at(self, location: str, /, **changes: object) -> Self:
        return replace(self, locations={**self.locations, location: replace(self.locations[location], **changes)})

    def stun_of(self, location: str | None) -> Stun | None:
        """A location's (E5), or with none the character's own (L7)."""
        return self.locations[location].stun if location else self.stun

    def with_stun(self, location: str | None, stun: Stun | None) -> Self:
        return self.at(location, stun=stun) if location else replace(self, stun=stun)


FighterDecision = Decision[Fighter, LocationRules]

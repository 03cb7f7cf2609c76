"""What every ruleset's character has."""

from operator import attrgetter
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain.model.clock import THREATS, Timer
from scarbook.domain.model.dice import Roll, parse_dice

Presence = Literal["prepared", "active", "retired"]
_DUE = attrgetter("due")


class Scar(Struct, frozen=True):
    entry: int
    location: str | None
    text: str


class Rename(Struct, frozen=True):
    entry: int
    before: str
    after: str


class Pending(Struct, frozen=True):
    """A roll that the rules needed and nobody has made yet (C5)."""

    entry: int
    field: str
    sides: int | None
    """The die that is wanted; none where `dice` says, or for what is not rolled, such as a skill."""
    why: str
    slots: tuple[int, ...] = ()
    """Where the field is a list: the places in it that are missing, from 0."""
    keys: tuple[str, ...] = ()
    """Where the field is a map of lists: which of them, such as an affliction's stage."""
    dice: tuple[str, ...] = ()
    """Where the slots are not all one plain die: the dice behind each."""
    group: int | None = None
    """The hits of this group share the roll (G1)."""
    offers: tuple[str, ...] = ()
    """Flags of the entry that may be set in place of rolling: `luck`."""

    @property
    def die(self) -> str | None:
        """What to roll, such as `1d3`, `2d10` or `2d6, 2d6`."""
        return f"{len(self.slots) or 1}d{self.sides}" if self.sides else ", ".join(self.dice) or None

    def rolled(self, roll: Roll) -> list[int]:
        """The values that fill it in, by the server's dice."""
        if self.sides:
            return roll(len(self.slots) or 1, self.sides)
        return [dice.total(dice.roll(roll)) for dice in map(parse_dice, self.dice)]


class Death(Struct, frozen=True):
    cause: str
    entry: int
    time: int


class Character(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    name: str
    npc: bool
    entry: int
    """The entry that brought them in."""
    presence: Presence = "active"
    renames: tuple[Rename, ...] = ()
    tags: tuple[str, ...] = ()
    tagged_by: int = 0
    scars: tuple[Scar, ...] = ()
    pending: tuple[Pending, ...] = ()
    timers: tuple[Timer, ...] = ()
    """In the order they were started, which settles ties (C2)."""
    death: Death | None = None

    @property
    def identity(self) -> object:
        """All that bears on whether they are known, and as whom."""
        return self.entry, self.name, self.npc, self.presence, self.renames

    @property
    def due(self) -> int | None:
        """The earliest clock reading at which something happens to them."""
        return min(map(_DUE, self.timers)) if self.timers and not self.death else None

    @property
    def wants_rest(self) -> bool:
        """Whether a rest concerns them. The others cost nothing when the clock moves."""
        return bool(self.timers) and not self.death

    @property
    def wants_session(self) -> bool:
        """Whether the start of a session concerns them. The others cost nothing then."""
        return False

    @property
    def wants_rules(self) -> bool:
        """Whether a change of house rules concerns them at once. It can only while something is `due`."""
        return False

    @property
    def urgent(self) -> bool:
        """Whether they have a countdown or a wanted roll, and so must stay in sight."""
        for timer in () if self.death else self.timers:
            if timer.rank in THREATS:
                return True
        return bool(self.pending)

    @property
    def asked(self) -> tuple[Pending, ...]:
        """The pending rolls as the table is asked for them: one that several hits share is asked once (G1)."""
        if not self.pending:
            return ()
        once: dict[object, Pending] = {}
        for index, roll in enumerate(self.pending):
            once.setdefault((roll.group, roll.field) if roll.group else index, roll)
        return tuple(replace(roll, group=None) if roll.group else roll for roll in once.values())

    def sharing(self, roll: Pending) -> list[Pending]:
        """The pending rolls that one answer to this one fills in, itself among them."""
        alike = [other for other in self.pending if other.field == roll.field and other.group]
        group = next((other.group for other in alike if other.entry == roll.entry), None)
        return [other for other in alike if other.group == group] or [roll]

    @property
    def size(self) -> int:
        """How many things their sheet has gathered."""
        return len(self.scars) + len(self.pending)

    def shifted(self, seconds: int) -> Self:
        """The same character with every clock reading they hold moved. A ruleset that keeps others extends this."""
        timers = tuple(replace(timer, time=timer.time + seconds) for timer in self.timers)
        death = self.death and replace(self.death, time=self.death.time + seconds)
        return replace(self, timers=timers, death=death)

    def timer(self, what: str, subject: str | int | None = None) -> Timer | None:
        for timer in self.timers:
            if timer.subject == subject and timer.what == what:
                return timer
        return None

    def starting(self, timer: Timer) -> Self:
        others = [t for t in self.timers if t.subject != timer.subject or t.what != timer.what]
        return replace(self, timers=(*others, timer))

    def stopping(self, what: str, subject: str | int | None = None) -> Self:
        return replace(self, timers=tuple([t for t in self.timers if t.subject != subject or t.what != what]))

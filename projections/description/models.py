"""The description that the terminal, the page and the bot draw from."""

from typing import Any, Literal

from msgspec import Struct

FieldType = Literal[
    "text", "id", "integer", "boolean", "choice", "dice", "duration", "list", "map", "group", "either", "fields"
]
Reference = Literal["character", "location", "weapon", "attacker-weapon", "entry", "affliction"]
"""What a value names. A `weapon` is the entry's own character's; an `attacker-weapon` is one of whoever `by` names."""
ActionGroup = Literal["fight", "care", "time", "character", "story", "correction"]


class Choice(Struct, frozen=True):
    value: str
    label: str


class FieldDescription(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    label: str
    type: FieldType
    """`fields` is a map whose shape depends on the rest of the entry, as an amendment's `set` does."""
    help: str = ""
    required: bool = False
    common: bool = False
    """Often given: a form shows it without being unfolded."""
    default: Any = None
    min: int | None = None
    max: int | None = None
    choices: tuple[Choice, ...] = ()
    """All that a `choice` takes. For any other type: words it takes besides, or suggestions."""
    refers: Reference | None = None
    """An `id` must name one. A `text` may, or may be anything else."""
    aliases: tuple[str, ...] = ()
    """Other names for it in a command."""
    faces: str | None = None
    """For `dice`: the field that holds what they showed."""
    item: FieldDescription | None = None
    """The items of a `list`, or the values of a `map`."""
    keys: Reference | None = None
    """What the keys of a `map` name."""
    fields: tuple[FieldDescription, ...] = ()
    """The parts of a `group` or a `duration`, or the alternatives of an `either`."""


class Toggle(Struct, frozen=True):
    """One key that sets a field, or takes it off again."""

    key: str
    field: str
    value: str | bool
    label: str


class Action(Struct, frozen=True, kw_only=True):
    """One kind of entry."""

    kind: str
    label: str
    help: str
    group: ActionGroup
    verb: str
    """Its word in a command."""
    shorthand: tuple[str, ...]
    """The fields that a command takes in order, without their names."""
    player: bool
    """A player may record it: on their own character, or on anyone they can see if `by` is their own."""
    fields: tuple[FieldDescription, ...]
    toggles: tuple[Toggle, ...]


class Fact(Struct, frozen=True, omit_defaults=True):
    """One value to show. It is left out where the sheet lacks it, as an NPC's public sheet does."""

    path: str
    """A field, or with dots a field of a field."""
    label: str
    glance: bool = False
    """Belongs in a roster's row, unless it has its `usual` value."""
    usual: Any = None
    max: str | None = None
    """The path of its maximum."""


class Track(Struct, frozen=True, omit_defaults=True):
    """A number that runs down from a maximum, shown as a bar."""

    path: str
    max: str
    label: str
    lost_to: tuple[Fact, ...] = ()
    """The kinds of damage that make up what is missing."""


class Looks(Struct, frozen=True):
    """The ways in which a figure can draw a location, each with the path of the value that calls for it."""

    gone: str = "severed"
    partly_gone: str = "lost"
    useless: str = "useless"
    bleeding: str = "bleeding"


class Body(Struct, frozen=True, kw_only=True):
    """The sheet's locations. Each has an `id`, a `kind` and a `severity`; a full sheet's also have a `range`."""

    path: str
    track: Track
    severities: tuple[str, ...]
    """From unhurt to worst."""
    die: int
    roll_field: str
    """The field of a hit that takes this die in place of a location."""
    facts: tuple[Fact, ...]
    flags: tuple[Fact, ...]
    """Shown by their label when they hold."""
    looks: Looks = Looks()


class Remedy(Struct, frozen=True, omit_defaults=True):
    """The entry that deals with a condition, a countdown or a listed item."""

    kind: str
    label: str
    copies: dict[str, str] = {}
    """The entry's fields that are taken from the deadline or the item, each with the field to take."""
    sets: dict[str, Any] = {}
    unless: tuple[str, ...] = ()
    """The conditions under which it is not offered."""


class Listing(Struct, frozen=True, omit_defaults=True):
    """A list on the sheet."""

    path: str
    label: str
    line: str
    """One item, with `{field}` for each of its values."""
    glance: bool = False
    over_when: dict[str, Any] = {}
    """An item with these values is left out of a glance."""
    remedies: tuple[Remedy, ...] = ()


class Referents(Struct, frozen=True):
    """A list on the sheet whose items a field can refer to."""

    path: str
    key: str
    """The field that names an item."""
    dice: str | None = None
    """The field with the dice that an item brings."""


class Countdown(Struct, frozen=True, omit_defaults=True):
    text: str
    """Follows the character's name, as `bleeds out` does."""
    fatal: bool = True
    remedy: Remedy | None = None


class SheetLayout(Struct, frozen=True, kw_only=True):
    """What a ruleset adds to every sheet's name, conditions, tags, scars, deadlines and pending rolls."""

    body: Body | None = None
    tracks: tuple[Track, ...] = ()
    facts: tuple[Fact, ...] = ()
    lists: tuple[Listing, ...] = ()
    weapons: Referents = Referents("weapons", "id", "damage")
    afflictions: Referents = Referents("afflictions", "name")
    conditions: dict[str, str] = {}
    """Their labels. Any other condition is shown as it is."""
    condition_counts: dict[str, str] = {}
    """By condition: the path of a number to show beside it."""
    offers: dict[str, Remedy] = {}
    """By condition: the entry to offer while it holds."""
    countdowns: dict[str, Countdown] = {}
    """By a deadline's `what`."""


class RollDescription(Struct, frozen=True, omit_defaults=True):
    label: str
    counts_as: str
    """What the rules take it for while it is pending."""
    words: tuple[str, ...] = ()
    """What may be said in place of a number."""


class RulesetDescription(Struct, frozen=True, kw_only=True):
    name: str
    label: str
    summary: str
    actions: tuple[Action, ...]
    sheet: SheetLayout
    public: tuple[str, ...]
    """The fields of an NPC's sheet that players get."""
    rolls: dict[str, RollDescription]
    """By a pending roll's `field`."""
    house_rules: tuple[FieldDescription, ...]
    round_seconds: int

    def action(self, kind: str) -> Action | None:
        return next((action for action in self.actions if action.kind == kind), None)

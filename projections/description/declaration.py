"""What a ruleset's author says of it. The rest of its description is read from its entries' models."""

from collections.abc import Mapping

from msgspec import Struct

from scarbook.domain.rulesets import Installed
from scarbook.projections.description.models import ActionGroup, Reference, RollDescription, SheetLayout, Toggle


class ActionHint(Struct, frozen=True):
    label: str
    group: ActionGroup
    shorthand: tuple[str, ...] = ()
    common: tuple[str, ...] = ()
    """The fields that a form shows at once, besides those of the shorthand and the required ones."""
    verb: str | None = None
    """Its word in a command, if that is not its kind."""
    player: bool = False
    toggles: tuple[Toggle, ...] = ()


class FieldHint(Struct, frozen=True):
    label: str | None = None
    refers: Reference | None = None
    keys: Reference | None = None
    aliases: tuple[str, ...] = ()
    suggestions: tuple[str, ...] = ()
    faces: str | None = None
    called: str | None = None
    """In a sentence, such as an amendment's, where the label would not do. A flag's must serve after `not` too."""


class Declaration(Struct, frozen=True, kw_only=True):
    label: str
    summary: str
    sheet: SheetLayout
    actions: dict[str, ActionHint] = {}
    """By kind."""
    fields: dict[str, FieldHint] = {}
    """By name, or by a dotted path from the kind, such as `hit.weapon`. The longest that fits is used."""
    rolls: dict[str, RollDescription] = {}

    @property
    def field_hints(self) -> dict[str, FieldHint]:
        return COMMON_FIELDS | self.fields


DECLARATIONS: Mapping[str, Declaration] = Installed("declaration")


def hint_for(hints: Mapping[str, FieldHint], path: str) -> FieldHint:
    parts = path.split(".")
    endings = (".".join(parts[start:]) for start in range(len(parts)))
    return next((hints[ending] for ending in endings if ending in hints), FieldHint())


COMMON_ACTIONS = {
    "character": ActionHint("Add a character", "character", ("name",), ("npc", "count", "prepared"), verb="add"),
    "hit": ActionHint("Hit", "fight", ("character", "damage"), ("faces", "by")),
    "advance": ActionHint("Move the clock", "time", common=("rounds", "minutes", "hours", "days")),
    "rest": ActionHint("Rest", "time", common=("hours", "days", "weeks")),
    "note": ActionHint("Note", "story", ("text",), ("character", "secret")),
    "session": ActionHint("Start a session", "story", ("title",)),
    "fight": ActionHint("Start a fight", "story", ("title",)),
    "end-fight": ActionHint("End the fight", "story"),
    "rules": ActionHint("Change house rules", "story"),
    "change": ActionHint("Change a character", "character", ("character",), ("name",)),
    "ruling": ActionHint("Ruling", "character", ("character",), ("tags",)),
    "kill": ActionHint("Kill", "character", ("character",), ("note",)),
    "revive": ActionHint("Revive", "character", ("character",), ("note",)),
    "enter": ActionHint("Bring on screen", "character", ("character",)),
    "retire": ActionHint("Take off screen", "character", ("character",)),
    "void": ActionHint("Undo", "correction", ("target",), ("note",), verb="undo"),
    "amend": ActionHint("Correct", "correction", ("target",), ("note",), verb="fix"),
    "insert": ActionHint("Insert", "correction", ("before",), ("note",)),
}

COMMON_FIELDS = {
    "id": FieldHint("Short name"),
    "npc": FieldHint("NPC"),
    "count": FieldHint("How many", called="count"),
    "hp": FieldHint("Hit points"),
    "max_hp": FieldHint("Maximum hit points"),
    "character": FieldHint("Who", "character", aliases=("who",), called="on"),
    "characters": FieldHint("Who", "character", called="on"),
    "by": FieldHint("By", "character"),
    "damage": FieldHint(faces="faces"),
    "faces": FieldHint("What the dice showed", called="the dice showed"),
    "dice": FieldHint("Who rolls what is left out", called="dice"),
    "note": FieldHint(aliases=("why",)),
    "scar": FieldHint("A scar", called="scar"),
    "target": FieldHint("Entry", "entry"),
    "before": FieldHint("Before entry", "entry"),
    "prepared": FieldHint("Keep off screen for later", called="kept off screen"),
    "whole": FieldHint("With all that was entered together"),
    "to": FieldHint("Until"),
    "set": FieldHint("Changes"),
    "month_days": FieldHint("Days in a month"),
}

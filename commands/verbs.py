"""The first word of a command: one of a ruleset's actions, or one of the language's own."""

from functools import cache
from inspect import getdoc
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from scarbook.commands.arguments import UNREADABLE
from scarbook.domain import limits
from scarbook.domain.errors import Malformed, quoted, unknown
from scarbook.domain.inputs.fields import WORD, Count, EntryNumber, Few, Label, Positive, Slug, Text
from scarbook.domain.inputs.form import Form
from scarbook.domain.inputs.names import folded
from scarbook.projections.description.declaration import COMMON_FIELDS
from scarbook.projections.description.fields import FieldReader
from scarbook.projections.description.models import Action, ActionGroup, RulesetDescription

EntryOrZero = Annotated[int, Field(ge=0, le=limits.ENTRY_NUMBER)]
"""0 is before the first entry."""


class Verb(Form):
    """A command that is not simply an entry. Its docstring is its help."""

    shorthand: ClassVar[tuple[str, ...]] = ()
    group: ClassVar[ActionGroup] = "correction"


class Next(Verb):
    """Move on a round, or several."""

    shorthand = ("rounds",)
    group = "time"
    rounds: Count = 1


class Roll(Verb):
    """Fill in a pending roll: `roll 4 44`, `roll 4 pass`, `roll 4 luck`. With no value the dice are rolled for you."""

    shorthand = ("entry", "values")
    group = "fight"
    entry: EntryNumber | None = None
    """A name may stand in its place, or nothing before a word such as `pass`, if only one roll fits."""
    values: Few[Label] | None = None
    field: Label | None = None
    """Which roll, if the entry wants several that fit."""
    character: Slug | None = None
    """Whose roll."""


class Record(Verb):
    """Record any entry by its kind: `record ruling bren hp.head=2`."""

    shorthand = ("kind",)
    group = "story"
    kind: Label


class Undo(Verb):
    """Void an entry, however old. With no number: the latest, and all that was made together with it."""

    shorthand = ("target",)
    target: EntryNumber | None = None
    whole: bool = False
    """With the others of its group."""
    note: Text | None = None
    secret: bool = False


class Redo(Verb):
    """Take back the latest undo."""


class Fix(Verb):
    """Amend an entry: `fix 27 damage=6`, `fix 27 location=10 --parry half --why misread`. `field=` removes a field."""

    shorthand = ("target",)
    target: EntryNumber


class Insert(Verb):
    """Put a forgotten entry before another: `insert 7 hit bren head 3`."""

    shorthand = ("before", "kind")
    before: EntryNumber
    kind: Label


class Read(Verb):
    """A command that records nothing."""


class Look(Read):
    """A reading that players may make too, and of which they may be given less."""

    audience: Annotated[Literal["players", "gm"], WORD] = "gm"
    """`players` shows a GM what players would get."""


class Status(Look):
    """Everyone present, or one character's sheet."""

    shorthand = ("character",)
    character: Slug | None = None
    at: EntryOrZero | None = None
    """Just after this entry of the story, as now known."""
    known_at: EntryOrZero | None = None
    """As believed when this entry was the newest."""
    all: bool = False
    """Those off screen too."""


class Clock(Look):
    """The date, the round and the countdowns."""


class Party(Look):
    """Who of the party is hurt, and when they will be whole."""


class Pending(Look):
    """Rolls that the rules needed and nobody has made."""


class Log(Read):
    """The latest entries, or those after a number."""

    shorthand = ("character",)
    character: Slug | None = None
    after: EntryOrZero | None = None
    limit: Positive = 20
    kind: Label | None = None
    session: Label | None = None
    search: Label | None = None


class Death(Look):
    """How a character died, and what would have saved them."""

    shorthand = ("character",)
    character: Slug
    entry: EntryNumber | None = None
    """For an earlier death: the entry that led to it."""


class Trace(Look):
    """How the scar or wound from an entry came about."""

    shorthand = ("character", "entry")
    character: Slug
    entry: EntryNumber


class Recap(Look):
    """A session in a few lines, by default the latest, as players see it."""

    shorthand = ("session",)
    session: Label | None = None
    """Its title, or its place among the sessions, from 1."""
    audience: Annotated[Literal["players", "gm"], WORD] = "players"


class Help(Read):
    """The commands, or all that one of them takes."""

    shorthand = ("command",)
    command: Label | None = None


OWN_VERBS: dict[str, type[Verb]] = {
    form.__name__.lower(): form
    for form in (
        *(Next, Roll, Record, Undo, Redo, Fix, Insert),
        *(Status, Clock, Party, Pending, Log, Death, Trace, Recap, Help),
    )
}


@cache
def own_action(verb: str, *, with_help: bool = False) -> Action:
    form = OWN_VERBS[verb]
    fields = tuple(FieldReader(COMMON_FIELDS, with_help=with_help).fields(form, verb))
    return Action(
        kind=verb,
        label=verb.capitalize(),
        help=getdoc(form) or "",
        group=form.group,
        verb=verb,
        shorthand=form.shorthand,
        player=issubclass(form, Look | Help | Roll),
        fields=fields,
        toggles=(),
    )


def verbs_of(ruleset: RulesetDescription) -> list[str]:
    return list(dict.fromkeys([*(action.verb for action in ruleset.actions), *OWN_VERBS]))


def verb_for(typed: str, ruleset: RulesetDescription) -> str:
    """A verb may be cut short. An entry's kind does for its verb, as `treatment` does for `treat`."""
    wanted, verbs = folded(typed), verbs_of(ruleset)
    if action := ruleset.action(wanted):
        return action.verb
    begun = [wanted] if wanted in verbs else [verb for verb in verbs if wanted and verb.startswith(wanted)]
    if len(begun) > 1:
        raise Malformed(f"{quoted(typed)} could be {', '.join(begun)}", UNREADABLE)
    if not begun:
        raise Malformed(f"{unknown('word', typed, verbs)} (help lists the commands)", UNREADABLE)
    return begun[0]


def action_for(typed: str, ruleset: RulesetDescription) -> Action:
    """One of the ruleset's entries, by its kind or its verb."""
    verb = verb_for(typed, ruleset)
    if not (action := next((action for action in ruleset.actions if action.verb == verb), None)):
        raise Malformed(f"{quoted(typed)} is not a kind of entry", "kind")
    return action

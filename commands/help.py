"""`help`, written from the ruleset's description."""

from scarbook.commands.arguments import as_option, choices_of
from scarbook.commands.display.columns import columns
from scarbook.commands.shorthand import usage
from scarbook.commands.verbs import OWN_VERBS, Read, own_action, verb_for, verbs_of
from scarbook.domain.rulesets import DEFAULT_RULESET, RULESETS
from scarbook.projections.description.describe import describe
from scarbook.projections.description.models import Action, FieldDescription

_READING = "Reading"
_BY_GROUP = {
    "fight": "In a fight",
    "care": "Care",
    "time": "Time",
    "character": "Characters",
    "story": "The story",
    "correction": "Corrections",
}
HEADINGS = (*_BY_GROUP.values(), _READING)


def help_lines(ruleset: str, typed: str | None = None, *, for_gm: bool = True) -> list[str]:
    if typed:
        action = described(ruleset, verb_for(typed, describe(ruleset, with_help=False)), with_help=True)
        options = [(f"  {_option(field)}", _about(action, field)) for field in action.fields]
        return [usage(action), *action.help.splitlines(), *columns(options)]
    actions = [described(ruleset, verb) for verb in verbs_of(describe(ruleset, with_help=False))]
    lines = []
    for title in HEADINGS:
        if usages := [f"  {usage(a)}" for a in actions if heading(a) == title and (for_gm or a.player)]:
            lines += [f"{title}:", *usages]
    if not for_gm:
        lines.append("Anything else, such as a hit on a foe, can be proposed to the GM in the same words.")
    return [*lines, "Any field can follow as --field value or field=value. For a command's fields: help hit"]


def described(ruleset: str, verb: str, *, with_help: bool = False) -> Action:
    if verb in OWN_VERBS:
        return own_action(verb, with_help=with_help)
    return next(action for action in describe(ruleset, with_help=with_help).actions if action.verb == verb)


def installed_actions() -> dict[str, Action]:
    """By verb, those of every ruleset, for a list of commands that is made before any campaign is chosen."""
    actions: dict[str, Action] = {}
    for name in sorted(RULESETS, key=lambda name: name != DEFAULT_RULESET):
        for verb in verbs_of(describe(name, with_help=False)):
            actions.setdefault(verb, described(name, verb))
    return actions


def heading(action: Action) -> str:
    reads = action.verb in OWN_VERBS and issubclass(OWN_VERBS[action.verb], Read)
    return _READING if reads else _BY_GROUP[action.group]


def _option(field: FieldDescription) -> str:
    return ", ".join(as_option(name) for name in (field.name, *field.aliases))


def _about(action: Action, field: FieldDescription) -> str:
    if (action.kind, field.name) == ("character", "id"):
        return "What commands call them. Made from the name if left out."
    words = choices_of(field.item or field) or choices_of(field)
    listed = f" ({', '.join(words[:12])}{', …' * (len(words) > 12)})" if words else ""
    return f"{' '.join(field.help.split()) or field.label}{listed}{' Required.' * field.required}"

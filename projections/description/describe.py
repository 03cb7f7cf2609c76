"""Putting a ruleset's description together from its declaration and its models."""

from functools import cache
from inspect import getdoc

from msgspec.structs import replace

from scarbook.domain.errors import NotFound, unknown
from scarbook.domain.inputs.entries import Entry
from scarbook.domain.model.clock import ROUND
from scarbook.domain.rulesets import RULESETS
from scarbook.projections.description.declaration import COMMON_ACTIONS, DECLARATIONS, ActionHint
from scarbook.projections.description.fields import FieldReader, label_of
from scarbook.projections.description.models import Action, RulesetDescription
from scarbook.projections.views import VIEWS

_NOT_TYPED = ("kind", "group", "shares_rolls")


@cache
def describe(name: str, *, with_help: bool = True) -> RulesetDescription:
    """Without `with_help` the fields have no `help`, and it takes a small part of the time."""
    if name not in RULESETS:
        raise NotFound(unknown("ruleset", name, RULESETS), "ruleset")
    rules, declared = RULESETS[name], DECLARATIONS[name]
    reader = FieldReader(declared.field_hints, with_help=with_help)
    hints = declared.actions | {kind: hint for kind, hint in COMMON_ACTIONS.items() if kind not in declared.actions}
    kinds = [kind for kind in dict.fromkeys([*hints, *rules.kinds]) if kind in rules.kinds]
    _, public_sheet = VIEWS[name].shapes
    return RulesetDescription(
        name=name,
        label=declared.label,
        summary=declared.summary,
        actions=tuple(_action(kind, rules.kinds[kind], hints.get(kind), reader) for kind in kinds),
        sheet=declared.sheet,
        public=public_sheet.__struct_fields__,
        rolls=declared.rolls,
        house_rules=tuple(reader.fields(rules.house_rules, "house_rules")),
        round_seconds=ROUND,
    )


def _action(kind: str, entry: type[Entry], hint: ActionHint | None, reader: FieldReader) -> Action:
    fields = {field.name: field for field in reader.fields(entry, kind) if field.name not in _NOT_TYPED}
    required = tuple(name for name, field in fields.items() if field.required)
    hint = hint or ActionHint(label_of(kind), "fight", required)
    common = [name for name in (*hint.shorthand, *required, *hint.common) if name in fields]
    own = [name for name in fields if name not in Entry.model_fields]
    return Action(
        kind=kind,
        label=hint.label,
        help=getdoc(entry) or "",
        group=hint.group,
        verb=hint.verb or kind,
        shorthand=hint.shorthand,
        player=hint.player,
        toggles=hint.toggles,
        fields=tuple(replace(fields[name], common=name in common) for name in dict.fromkeys([*common, *own, *fields])),
    )

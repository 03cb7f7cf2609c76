"""A proposal in words. It holds every field, since the GM accepts what they read, and nothing that the rules decide."""

from collections.abc import Mapping

from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.declaration import DECLARATIONS
from scarbook.projections.description.describe import describe
from scarbook.projections.description.models import Action, FieldDescription
from scarbook.projections.wording.escaping import one_line
from scarbook.projections.wording.fields import FieldWording
from scarbook.projections.wording.phrases import spaced

_IN_THE_LEAD = {"character": " ", "characters": " ", "location": ", ", "weapon": ", with "}


def in_words(entries: list[Fields], ruleset: str, names: Mapping[str, str]) -> str:
    """A line for each entry. `names`: of those whom the proposer can see, by id."""
    actions = {action.kind: action for action in describe(ruleset, with_help=False).actions}
    wording = FieldWording(DECLARATIONS[ruleset].field_hints, lambda id: names.get(id, id), whole=True)
    return "\n".join(one_line(_entry(entry, actions[entry["kind"]], wording)) for entry in entries)


def _entry(entry: Fields, action: Action, wording: FieldWording) -> str:
    """Such as `Ana: hit Troll, left leg, with broad sword. Damage: 9.`"""

    def value_of(field: FieldDescription) -> str:
        value = entry[field.name]
        if isinstance(value, bool):
            return "yes" if value else "no"
        return spaced(str(value)) if field.type == "choice" else wording.value(value, f"{action.kind}.{field.name}")

    fields = [field for field in action.fields if field.name in entry]
    shown = {field.name: value_of(field) for field in fields}
    lead = f"{shown['by']}: {action.label.lower()}" if "by" in shown else action.label
    lead += "".join(before + shown[name] for name, before in _IN_THE_LEAD.items() if name in shown)
    rest = [f"{field.label}: {shown[field.name]}" for field in fields if field.name not in ("by", *_IN_THE_LEAD)]
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in (lead, *rest))

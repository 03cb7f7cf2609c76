"""A proposal in words. It holds every field, since the GM accepts what they read, and nothing that the rules decide."""

from collections.abc import Mapping

from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.models import FieldDescription, RulesetDescription
from scarbook.projections.wording.phrases import field_words, spaced

_IN_THE_LEAD = {"character": " ", "location": ", ", "weapon": ", with "}


def in_words(entries: list[Fields], ruleset: RulesetDescription, names: Mapping[str, str]) -> str:
    """`names`: of those whom the proposer can see, by id."""
    return "\n".join(_entry(entry, ruleset, names) for entry in entries)


def _entry(entry: Fields, ruleset: RulesetDescription, names: Mapping[str, str]) -> str:
    """Such as `Ana: hit Troll, left leg, with broad sword. Damage: 9.`"""
    action = ruleset.action(entry["kind"])
    assert action, "the entry was read by this ruleset"
    fields = [field for field in action.fields if field.name in entry]
    shown = {field.name: _value(field, entry[field.name], names) for field in fields}
    lead = f"{shown['by']}: {action.label.lower()}" if "by" in shown else action.label
    lead += "".join(before + shown[name] for name, before in _IN_THE_LEAD.items() if name in shown)
    rest = [f"{field.label}: {shown[field.name]}." for field in fields if field.name not in ("by", *_IN_THE_LEAD)]
    return " ".join([f"{lead}.", *rest])


def _value(field: FieldDescription, value: object, names: Mapping[str, str]) -> str:
    if not isinstance(value, str):
        return _plain(value)
    if field.refers == "character":
        return names.get(value, value)
    return spaced(value) if field.refers or field.type == "choice" else value


def _plain(value: object) -> str:
    match value:
        case dict():
            return "(" + ", ".join(f"{field_words(key)} {_plain(part)}" for key, part in value.items()) + ")"
        case list():
            return ", ".join(map(_plain, value))
        case bool():
            return "yes" if value else "no"
    return "none" if value is None else str(value)

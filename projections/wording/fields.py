"""The fields of an amendment, a change of house rules or a proposal, in the table's words."""

from collections.abc import Callable, Mapping

from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.declaration import FieldHint, hint_for
from scarbook.projections.wording.phrases import field_words, listed, spaced

_LONGEST_VALUE = 200
_MOST_ITEMS = 100


class FieldWording:
    def __init__(
        self, hints: Mapping[str, FieldHint], name: Callable[[str], str] = str, *, whole: bool = False
    ) -> None:
        """`name` gives a character's, for their id. `whole` cuts nothing short."""
        self._hints, self._name = hints, name
        self._longest = None if whole else _LONGEST_VALUE
        self._most = None if whole else _MOST_ITEMS

    def fields(self, fields: Fields, path: str) -> str:
        """Such as `location left leg, Endurance against bleeding 43`. `path` is their entry's kind."""
        return ", ".join(self._field(field, value, f"{path}.{field}") for field, value in fields.items())

    def value(self, value: object, path: str) -> str:
        """Of the field at `path`, such as `hit.weapon`."""
        return self._value(value, hint_for(self._hints, path), path)[: self._longest]

    def _field(self, field: str, value: object, path: str) -> str:
        hint = hint_for(self._hints, path)
        called = hint.called or (_in_lower_case(hint.label) if hint.label else field_words(field))
        if isinstance(value, bool):
            return called if value else f"not {called}"
        return f"{called} {'left out' if value is None else self.value(value, path)}"

    def _value(self, value: object, hint: FieldHint, path: str) -> str:
        match value:
            case dict() if hint.keys:
                keyed = FieldHint(refers=hint.keys)
                pairs = (f"{self._value(k, keyed, path)} {self._value(v, FieldHint(), path)}" for k, v in value.items())
                return f"({', '.join(pairs)})"
            case dict():
                return f"({self.fields(value, path)})"
            case list():
                return listed([self._value(item, hint, path) for item in value[: self._most]]) or "none"
            case str() if hint.refers == "character":
                return self._name(value)
            case str() if hint.refers or value in hint.suggestions:
                return spaced(value)
            case int() if hint.refers == "entry":
                return f"#{value}"
        return "-" if value is None else str(value)


def _in_lower_case(label: str) -> str:
    """`CON` and `Healing Rate` are names, and keep their capitals."""
    return label if label.isupper() or (" " in label and label.istitle()) else label[0].lower() + label[1:]

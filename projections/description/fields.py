"""Describing a form's fields from their annotations."""

from collections.abc import Iterable, Iterator, Mapping
from types import NoneType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from msgspec.structs import replace
from pydantic import WithJsonSchema
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python
lazy from docstring_parser import parse_from_object  # it reads source files, which a command has no time for

from scarbook.domain import limits
from scarbook.domain.inputs.form import Form
from scarbook.domain.model.clock import Duration
from scarbook.projections.description.declaration import FieldHint, hint_for
from scarbook.projections.description.models import Choice, FieldDescription
from scarbook.projections.wording.phrases import field_words, spaced


def label_of(name: str) -> str:
    return spaced(field_words(name)).capitalize()


def choices_of(values: Iterable[object]) -> tuple[Choice, ...]:
    return tuple(Choice(str(value), label_of(str(value))) for value in values)


class FieldReader:
    def __init__(self, hints: Mapping[str, FieldHint], *, with_help: bool) -> None:
        self._hints, self._with_help = hints, with_help

    def fields(self, form: type[Form], path: str) -> Iterator[FieldDescription]:
        helps = _docstrings(form) if self._with_help else {}
        for name, info in form.model_fields.items():
            hint = hint_for(self._hints, f"{path}.{name}")
            blank = FieldDescription(name=name, label=hint.label or label_of(name), type="text")
            default = None if info.is_required() else info.get_default(call_default_factory=True, validated_data={})
            yield replace(
                self._typed(blank, info.annotation, info.metadata, f"{path}.{name}"),
                help=helps.get(name, ""),
                required=info.is_required(),
                default=to_jsonable_python(default, exclude_none=True),
                aliases=hint.aliases,
            )

    def _typed(self, field: FieldDescription, annotation: Any, metadata: list[Any], path: str) -> FieldDescription:
        origin, arguments, hint = get_origin(annotation), get_args(annotation), hint_for(self._hints, path)
        if origin is Annotated:
            return self._typed(field, arguments[0], [*metadata, *_flattened(arguments[1:])], path)
        if origin is Union:
            return self._union(field, [option for option in arguments if option is not NoneType], metadata, path)
        if origin is Literal:
            return replace(field, type="choice", choices=choices_of(arguments))
        if origin in (list, tuple):
            size = len(arguments) if origin is tuple and ... not in arguments else None
            return replace(field, type="list", item=self._typed(field, arguments[0], [], path), min=size, max=size)
        if origin is dict and arguments[1] is Any:
            return replace(field, type="fields")
        if origin is dict:
            return replace(field, type="map", item=self._typed(field, arguments[1], [], path), keys=hint.keys)
        if isinstance(annotation, type) and issubclass(annotation, Form):
            parts = tuple(self.fields(annotation, path))
            return replace(field, type="duration" if issubclass(annotation, Duration) else "group", fields=parts)
        if annotation is bool:
            return replace(field, type="boolean")
        if annotation is int:
            return replace(
                field, type="integer", min=_bound(metadata, "ge"), max=_bound(metadata, "le"), refers=hint.refers
            )
        kind: Literal["id", "text"] = "id" if _is_id(metadata) else "text"
        return replace(field, type=kind, refers=hint.refers, choices=choices_of(hint.suggestions))

    def _union(self, field: FieldDescription, options: list[Any], metadata: list[Any], path: str) -> FieldDescription:
        if set(options) == {int, str}:  # a number, or an expression
            return replace(field, type="dice", faces=hint_for(self._hints, path).faces)
        described = [self._typed(field, option, metadata, path) for option in options]
        words = tuple(choice for option in described if option.type == "choice" for choice in option.choices)
        others = [option for option in described if option.type != "choice"]
        if len(others) > 1:
            return replace(field, type="either", fields=tuple(others), choices=words)
        return replace(others[0], choices=others[0].choices + words) if others else replace(described[0], choices=words)


def _flattened(metadata: Iterable[Any]) -> Iterator[Any]:
    for item in metadata:
        yield from item.metadata if isinstance(item, FieldInfo) else [item]


def _bound(metadata: list[Any], name: str) -> int | None:
    return next((getattr(item, name) for item in metadata if hasattr(item, name)), None)


def _is_id(metadata: list[Any]) -> bool:
    schemas = (item.json_schema or {} for item in metadata if isinstance(item, WithJsonSchema))
    return any(schema.get("maxLength") == limits.SLUG for schema in schemas)


def _docstrings(form: type[Form]) -> dict[str, str]:
    classes = (base for base in reversed(form.__mro__) if issubclass(base, Form))
    return {
        field.arg_name: field.description
        for base in classes
        for field in parse_from_object(base).params
        if field.description
    }

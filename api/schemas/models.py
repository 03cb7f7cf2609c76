"""Answers are msgspec structs, for speed, and FastAPI documents pydantic models. This makes the one from the other."""

from typing import (
    Annotated,
    Any,
    ForwardRef,
    Literal,
    TypeAliasType,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from msgspec import Struct, structs
from pydantic import ConfigDict, Field, create_model

from scarbook.api.schemas.names import public_name, title_case
from scarbook.api.schemas.open_maps import OPEN_MAPS, AnyEntry, AnyEvent, AnyHouseRules
from scarbook.domain.inputs.form import Form
from scarbook.domain.model.events import COMMON_EVENTS, Superseded
from scarbook.domain.rulesets import RULESETS
from scarbook.projections.sheets.sheet import PublicSheet
from scarbook.projections.views import VIEWS
from scarbook.store.files.journal_schema import complete_schema

_models: dict[type, Any] = {}


def model_of(shape: Any) -> Any:
    """The same type, with a publicly named pydantic model in place of each struct and form."""
    origin, parts = get_origin(shape), get_args(shape)
    if origin is Literal:
        return shape
    if origin is Annotated:
        return model_of(parts[0])
    if origin:
        return origin[tuple(map(model_of, parts))]
    if not isinstance(shape, type):
        return shape
    if shape is PublicSheet:
        shape = _AnySheet
    return _model_of_class(shape)


class _AnySheet:
    """Stands for a full or public sheet of any installed ruleset."""


def _model_of_class(shape: type) -> Any:
    if shape not in _models:
        if issubclass(shape, Struct):
            _models[shape] = ForwardRef(public_name(shape))  # for a struct that holds others of its kind
            _models[shape] = _from_struct(shape)
        elif is_typeddict(shape):
            _models[shape] = _from_typed_dict(shape)
        elif issubclass(shape, Form):
            _models[shape] = _from_form(shape)
        else:
            _models[shape] = _choice(shape)
    return _models[shape]


def _from_struct(struct: type[Struct]) -> Any:
    config, fields = struct.__struct_config__, dict[str, Any]()
    if config.tag_field:
        fields[config.tag_field] = (Literal[config.tag], ...)
    for field in structs.fields(struct):
        shape = OPEN_MAPS.get((struct, field.name), field.type)
        always_there = field.required or not config.omit_defaults
        # Named by alias, since a struct's field may share its name with a method of pydantic's.
        declared = Field(alias=field.encode_name) if always_there else Field(None, alias=field.encode_name)
        fields[f"field_{field.name}"] = (model_of(shape), declared)
    plain = ConfigDict(json_schema_extra=_without_defaults)
    return create_model(public_name(struct), __doc__=struct.__doc__, __config__=plain, **fields)


def _from_typed_dict(shape: Any) -> Any:
    """These declare the fields that are always there. An entry's or event's own stand beside them."""
    fields: dict[str, Any] = {
        name: (model_of(hint), ... if name in shape.__required_keys__ else None)
        for name, hint in get_type_hints(shape).items()
    }
    config = ConfigDict(extra="allow", json_schema_extra=_without_defaults)
    return create_model(public_name(shape), __doc__=shape.__doc__, __config__=config, **fields)


def _without_defaults(schema: dict[str, Any]) -> None:
    for field in schema["properties"].values():
        field.pop("default", None)


def _from_form(form: type[Form]) -> Any:
    open_maps: dict[str, Any] = {
        name: (model_of(shape), form.model_fields[name]) for (owner, name), shape in OPEN_MAPS.items() if owner is form
    }
    config = ConfigDict(json_schema_extra=lambda schema: complete_schema(schema, form))
    return create_model(public_name(form), __base__=form, __doc__=form.__doc__, __config__=config, **open_maps)


def _choice(shape: type) -> Any:
    """What the installed rulesets have in the place of a stand-in. Any other class is itself."""
    if shape is AnyEntry:
        entries = {f"{title_case(name)}Entry": game.kinds.values() for name, game in RULESETS.items()}
        return _one_of("Entry", [_one_of(name, map(model_of, kinds)) for name, kinds in entries.items()])
    if shape is AnyEvent:
        own = [event for game in RULESETS.values() for event in game.events]
        return _one_of("Event", map(model_of, [*COMMON_EVENTS, Superseded, *own]))
    if shape is AnyHouseRules:
        return _one_of("AnyHouseRules", [model_of(game.house_rules) for game in RULESETS.values()])
    if shape is _AnySheet:
        return _one_of("PublicSheet", [_model_of_class(sheet) for view in VIEWS.values() for sheet in view.shapes])
    return shape


def _one_of(name: str, models: Any) -> Any:
    named_type: Any = TypeAliasType
    return named_type(name, Union[tuple(models)])  # noqa: UP007 - the members are not known until it runs

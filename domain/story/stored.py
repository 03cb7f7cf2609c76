"""Stored entries are read as stored, and only new input is judged, so a stricter validator locks nothing out."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial, reduce
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import ConfigDict, TypeAdapter

from scarbook.domain.errors import Fault, Malformed
from scarbook.domain.inputs.form import Fields, Form

Judge = Callable[[Fields], object]
"""Raises `Malformed` for fields that it does not accept."""
_Builder = Callable[[Any], Any]
"""Makes a typed value of stored JSON, and leaves alone a value of another shape."""


def as_stored[F: Form](form: type[F], fields: Fields) -> F:
    """The form with these values, which no validator sees."""
    blank, builders = _plan(form)
    values = {}
    for name, value in fields.items():
        if name in builders:
            build = builders[name]
            values[name] = build(value) if build else value
    typed: F = blank.model_copy(update=values)
    return typed


def judged[F: Form](form: type[F], fields: Fields, typed: Collection[str], earlier: Sequence[Fields]) -> F:
    """A stored entry in which `typed` fields are new. What was accepted in its `earlier` versions is excused."""
    try:
        return form.read(fields)
    except Malformed:
        excused = refuse_new_faults(form.read, fields, earlier)
    # A fault in one field keeps the checks across fields from running, so they are run again without it.
    lapsed = set(map(_field_of, excused))
    refuse_new_faults(lambda given: form.read(_without(given, lapsed)), fields, earlier)
    return as_stored(form, fields | {name: _cleaned(form, name, fields[name]) for name in typed if name in fields})


def refuse_new_faults(judge: Judge, fields: Fields, earlier: Sequence[Fields]) -> list[Fault]:
    """Returns the faults that it excused, because an earlier version has them too, for the same value."""
    if found := _faults(judge, fields):
        old = {
            fault
            for version in earlier
            for fault in _faults(judge, version)
            if version.get(_field_of(fault)) == fields.get(_field_of(fault))
        }
        if new := [fault for fault in found if fault not in old]:
            raise Malformed(new)
    return found


def _faults(judge: Judge, fields: Fields) -> list[Fault]:
    try:
        judge(fields)
    except Malformed as error:
        return error.faults
    return []


def _field_of(fault: Fault) -> str:
    return (fault.field or "").partition(".")[0]


def _without(fields: Fields, names: Collection[str]) -> Fields:
    return {name: value for name, value in fields.items() if name not in names}


def _cleaned(form: type[Form], name: str, value: object) -> object:
    """One field's value in its stored spelling."""
    annotation = form.model_fields[name].rebuild_annotation()
    # In a list, because an adapter of a bare form takes no config.
    adapter: TypeAdapter[Any] = TypeAdapter(list[annotation], config=ConfigDict(coerce_numbers_to_str=True))  # type: ignore[valid-type]
    try:
        return adapter.dump_python(adapter.validate_python([value]), mode="json", exclude_unset=True)[0]
    except ValueError:  # it was excused, so it is the stored value typed again
        return value


@cache
def _plan(form: type[Form]) -> tuple[Any, dict[str, _Builder | None]]:
    return form.model_construct(), {name: _builder(field.annotation) for name, field in form.model_fields.items()}


def _builder(annotation: Any) -> _Builder | None:
    """None where the stored JSON is the value already."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _builder(parts[0])
    if origin is Union:
        branches = [build for part in parts if (build := _builder(part))]
        return partial(reduce, lambda value, build: build(value), branches) if branches else None
    if origin is tuple:
        return lambda value: tuple(value) if isinstance(value, list) else value
    if origin in (list, Sequence) and (item := _builder(parts[0])):
        return lambda value: [item(each) for each in value] if isinstance(value, list) else value
    if origin in (dict, Mapping):
        key, held = int if _is_int(parts[0]) else None, _builder(parts[1])  # JSON's keys are all text
        return partial(_built_map, key, held) if key or held else None
    if origin is None and isinstance(annotation, type) and issubclass(annotation, Form):
        return lambda value: as_stored(annotation, value) if isinstance(value, dict) else value
    return None


def _is_int(annotation: Any) -> bool:
    return (get_args(annotation)[0] if get_origin(annotation) is Annotated else annotation) is int


def _built_map(key: _Builder | None, held: _Builder | None, value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    return {key(name) if key else name: held(each) if held else each for name, each in value.items()}

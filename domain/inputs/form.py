"""The one frozen base of everything people send, and its errors in plain words."""

from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from scarbook.domain.errors import Fault, Malformed, quoted, unknown
from scarbook.domain.inputs.fields import field_name

Fields = dict[str, Any]
_MOST_STRAY_FIELDS = 20


def invalid(field: str, cause: str) -> PydanticCustomError:
    """For a check across fields: lets it name the field at fault."""
    return PydanticCustomError("invalid", "{cause}", {"field": field, "cause": cause})


class Form(BaseModel):
    # defer_build: a command pays only for the forms it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            form: Self = cls.__pydantic_validator__.validate_python(data)
        except ValidationError as error:
            raise Malformed(_faults(error)) from None
        return form

    def fields(self) -> Fields:
        """What was given, in its clean spelling. This is what gets stored."""
        fields: Fields = self.__pydantic_serializer__.to_python(self, mode="json", exclude_unset=True)
        return fields

    @classmethod
    def named_fields(cls, data: dict[Any, Any]) -> Fields:
        """The same map under the form's own field names. Refuses a name it does not have."""
        names = _names(cls)
        if data.keys() <= names.keys():
            return data
        named: Fields = {}
        faults = []
        for key, value in data.items():
            name = field_name(key)
            if name not in names:
                faults.append(Fault(unknown("field", str(key), names), quoted(str(key))[1:-1]))
            elif name in named:
                faults.append(Fault("is given twice", name))
            named[name] = value
            if len(faults) == _MOST_STRAY_FIELDS:
                break
        if faults:
            raise Malformed(faults)
        return named

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        try:
            data = cls.named_fields(data)
        except Malformed as error:
            raise PydanticCustomError("names", "{cause}", {"cause": str(error), "faults": error.faults}) from None
        return {key: value for key, value in data.items() if value is not None} if None in data.values() else data


@cache
def _names(form: type[Form]) -> dict[str, None]:
    return dict.fromkeys(form.model_fields)


def _faults(error: ValidationError) -> list[Fault]:
    faults: dict[str | None, Fault] = {}
    # A union reports each of its branches. The one that got furthest says most.
    for detail in sorted(error.errors(include_url=False)[:200], key=lambda d: d["type"].endswith("_type")):
        path = [str(part) for part in detail["loc"] if _is_field(part)]
        context = detail.get("ctx", {})
        for fault in context.get("faults") or [Fault(_cause(detail), context.get("field"))]:
            field = ".".join(filter(None, [*path, fault.field])) or None
            faults.setdefault(field, Fault(fault.cause, field))
    parents = {field.rpartition(".")[0] for field in faults if field}
    return [fault for field, fault in faults.items() if field not in parents]


def _is_field(part: str | int) -> bool:
    """Pydantic puts the names of a union's branches in the path too."""
    return isinstance(part, int) or not (
        "[" in part or part.startswith("constrained-") or part in ("int", "float", "str", "bool", "none")
    )


def _cause(detail: ErrorDetails) -> str:
    given, context = detail["input"], detail.get("ctx", {})
    match detail["type"]:
        case "missing":
            return "is required"
        case "value_error":
            return str(context["error"])
        case "invalid":
            return detail["msg"]
        case "model_type" | "dict_type":
            return "must be a map of fields"
        case "string_unicode":
            return "must not contain a lone surrogate"
        case "string_too_short" | "too_short" if not given:
            return "must not be empty"
        case "string_too_long":
            return f"a text is limited to {context['max_length']:,} characters"
        case "too_long":
            return f"is limited to {context['max_length']:,} items"
        case "less_than_equal":
            return f"must be at most {context['le']:,}, not {quoted(given)}"
        case "greater_than_equal":
            return f"must be at least {context['ge']:,}, not {quoted(given)}"
        case "float_parsing" | "float_type" | "finite_number":
            return f"must be a number, not {quoted(given)}"
        case "bool_parsing" | "bool_type":
            return f"must be true or false, not {quoted(given)}"
        case "list_type" | "tuple_type":
            return f"must be a list, not {quoted(given)}"
        case "string_type":
            return f"must be text, not {quoted(given)}"
        case "int_parsing" | "int_type" | "int_from_float":
            return f"must be a whole number, not {quoted(given)}"
    return f"{detail['msg'].replace('Input should', 'must')}, not {quoted(given)}"

"""The types of the fields people fill in, forgiving of how they are typed."""

from typing import Annotated, Any, Literal, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

from scarbook.domain import limits
from scarbook.domain.inputs.names import folded, slug

T = TypeVar("T")  # pydantic would give a `type` alias a schema of its own
_SPELLINGS = {"armor": "armour", "flavor": "flavour", "stabilize": "stabilise", "stabilized": "stabilised"}


def word(value: Any) -> Any:
    """A fixed word in its one spelling: `First Aid` is `first-aid`."""
    if not isinstance(value, str) or len(value) > limits.SLUG:
        return value
    spelling = folded(value)
    return _SPELLINGS.get(spelling, spelling)


def field_name(key: Any) -> str:
    return str(word(key)).replace("-", "_")


def or_initial(words: Any) -> BeforeValidator:
    """For a `Literal` whose words may also be written as their first letters, as sizes are: `S M L H E`."""
    by_initial = {whole[0]: whole for whole in get_args(words)}
    return BeforeValidator(lambda value: by_initial.get(word(value), word(value)) if isinstance(value, str) else value)


def _without_nul(text: str) -> str:
    if "\0" in text:
        raise ValueError("must not contain a NUL character")
    return text


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("must be a whole number, not true or false")
    return value


def _percentage(value: Any) -> Any:
    return value.strip().removesuffix("%") if isinstance(value, str) else _not_a_flag(value)


def _percentile(value: Any) -> Any:
    # Percentile dice show 100 as 00.
    return 100 if isinstance(value, str) and value.strip() in ("00", "000") else _percentage(value)


def _distinct_ids(value: Any) -> Any:
    if isinstance(value, dict) and len({slug(key) for key in value}) < len(value):
        raise ValueError("names the same id twice")
    return value


WHOLE = BeforeValidator(_not_a_flag)
WORD = BeforeValidator(word)

Slug = Annotated[str, BeforeValidator(slug), WithJsonSchema({"type": "string", "minLength": 1, "maxLength": 64})]
Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(_without_nul)]
Label = Annotated[str, Field(min_length=1, max_length=limits.TEXT), AfterValidator(_without_nul)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER), WHOLE]
Count = Annotated[int, Field(ge=0, le=limits.NUMBER), WHOLE]
Skill = Annotated[int, Field(ge=0, le=limits.NUMBER), BeforeValidator(_percentage)]
"""A percentage, with or without its sign."""
Positive = Annotated[int, Field(ge=1, le=limits.NUMBER), WHOLE]
EntryNumber = Annotated[int, Field(ge=1, le=limits.ENTRY_NUMBER), WHOLE]
D3 = Annotated[int, Field(ge=1, le=3), WHOLE]
D20 = Annotated[int, Field(ge=1, le=20), WHOLE]
D100 = Annotated[int, Field(ge=1, le=100), BeforeValidator(_percentile)]
DiceMode = Annotated[Literal["table", "auto"], WORD]
# fail_fast: a long list of bad items is refused at its first.
Few = Annotated[list[T], Field(max_length=limits.LIST, fail_fast=True)]
Many = Annotated[list[T], Field(max_length=limits.ROLLS_AND_EVENTS, fail_fast=True)]
ById = Annotated[dict[Slug, T], Field(max_length=limits.NUMBER), BeforeValidator(_distinct_ids)]

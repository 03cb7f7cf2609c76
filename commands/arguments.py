"""Sorting a command's words into plain ones, and those that name their field: `--by troll`, `hp.head=2`."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from msgspec import Struct

from scarbook.domain.errors import Malformed, quoted, unknown
from scarbook.domain.inputs.fields import field_name
from scarbook.domain.model.durations import is_unit
from scarbook.projections.description.models import FieldDescription

type Typed = list[str] | dict[str, Typed]
"""What was typed for a field: each text, if it was repeated, or by key what was typed after a dot."""
Known = Mapping[str, FieldDescription]

ALL = "all"
"""The key of a value given for all of a field, beside others given for its parts: `armour=4 armour.head=6`."""
UNREADABLE = "command"
"""The `field` of a fault in the command's own words, rather than in what it says."""

_PAIR = re.compile(r"(?![dw]\d)([^\W\d][\w .-]*)=(.*)", re.DOTALL | re.IGNORECASE)
# Phones turn two hyphens into a dash.
_OPTION = re.compile("(?:--|[\u2013\u2014])([^\\W\\d][^=\\s]*)(?:=(.*))?", re.DOTALL)
_MOST_DOTS = 8


class Arguments(Struct):
    plain: list[str] = []
    named: dict[str, Typed] = {}


def arguments(words: Sequence[str], known: Known, *, prose: bool = False) -> Arguments:
    """`prose`: the plain words are running text, as a note's are. After `--`, every word is plain."""
    found, rest = Arguments(), iter(_with_units_joined(words, known))
    for word in rest:
        if prose and _is_prose(word, known, begun=bool(found.plain)):
            found.plain.append(word)
        elif word == "--":
            found.plain += rest
        elif option := _OPTION.fullmatch(word):
            path, value = _option(option[1], option[2], known)
            if value is None and ((value := next(rest, None)) is None or _OPTION.fullmatch(value)):
                raise Malformed(f"{quoted(word)} needs a value", UNREADABLE)
            _put(found.named, path, value)
        elif pair := _PAIR.fullmatch(word):
            first, *keys = pair[1].split(".")
            field = field_for(first, known)
            _put(found.named, [field.name if field else field_name(first), *keys], pair[2])
        else:
            found.plain.append(word)
    return found


def named_only(words: Sequence[str], known: Known) -> Arguments:
    """For a command that has no shorthand."""
    given = arguments(words, known)
    if given.plain:
        raise Malformed(f"{quoted(given.plain[0])} should be field=value")
    return given


def by_name(fields: Sequence[FieldDescription]) -> dict[str, FieldDescription]:
    return {field.name: field for field in fields}


def choices_of(field: FieldDescription) -> list[str]:
    return [choice.value for choice in field.choices]


def field_for(typed: str, known: Known) -> FieldDescription | None:
    name = field_name(typed)
    return known.get(name) or next((field for field in known.values() if name in field.aliases), None)


def option_for(typed: str, known: Known) -> FieldDescription:
    """An option may be cut short, as `--effect` is."""
    if field := field_for(typed, known):
        return field
    begun = [name for name in known if name.startswith(field_name(typed))]
    if len(begun) > 1:
        raise Malformed(f"{quoted(f'--{typed}')} could be {', '.join(map(as_option, begun))}", UNREADABLE)
    if not begun:
        raise Malformed(unknown("option", f"--{typed}", map(as_option, known)), UNREADABLE)
    return known[begun[0]]


def as_option(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def awaited(word: str, known: Known) -> str | None:
    """If the word is an option whose value is still to come, its name."""
    option = _OPTION.fullmatch(word)
    return option[1] if option and _option(option[1], option[2], known)[1] is None else None


def _with_units_joined(words: Sequence[str], known: Known) -> list[str]:
    """`after=1d6 minutes` and `--every 2 hours` need no quotes."""
    joined: list[str] = []
    for word in words:
        named = " ".join(joined[-2:]) if is_unit(word) else ""
        before = re.search(r"(\w+)[= ][^\s=]*\d$", named[-100:])
        if before and (field := field_for(before[1], known)) and field.type == "duration":
            word = f"{joined.pop()} {word}"
        joined.append(word)
    return joined


def _is_prose(word: str, known: Known, *, begun: bool) -> bool:
    """A dash or `x=3` may be part of a text. What is nearly a field is not: `secrte=true` must not be published."""
    if word.startswith("--"):
        return word == "--" and begun
    named = _OPTION.fullmatch(word) or _PAIR.fullmatch(word)
    name = field_name(named[1].partition(".")[0]) if named else ""
    return not (field_for(name, known) or get_close_matches(name[:70], known, cutoff=0.8))


def _option(typed: str, value: str | None, known: Known) -> tuple[list[str], str | None]:
    first, *keys = typed.split(".")
    negated = field_for(first[3:], known) if first.startswith("no-") else None
    if negated and negated.type == "boolean" and value is None:
        return [negated.name], "false"
    field = option_for(first, known)
    return [field.name, *keys], "true" if field.type == "boolean" and value is None else value


def _put(named: dict[str, Typed], path: list[str], value: str) -> None:
    if len(path) > _MOST_DOTS or not all(path):
        raise Malformed(f"{quoted('.'.join(path))} is not the name of a field")
    *parents, last = path
    for key in parents:
        part = named.setdefault(key, {})
        parts: dict[str, Typed] = part if isinstance(part, dict) else {ALL: part}
        named[key] = parts
        named = parts
    if isinstance(texts := named.setdefault(last, []), dict):
        _put(named, [last, ALL], value)
    else:
        texts.append(str(value))

"""YAML with every scalar kept as typed, so that `no`, `010` and `00` mean what the field makes of them.

It is built from the parser's events because the library's own loader keeps no lines, takes the last of two equal
keys, and expands aliases without bound.
"""

from typing import Any

import yaml

from scarbook.domain import limits
from scarbook.domain.errors import Fault, Malformed, TooLarge, quoted
from scarbook.store.files.json_text import not_text

_MOST_DEPTH = 32
_NULLS = frozenset({"", "~", "null", "Null", "NULL"})
_HINTS = {
    "\t": "indent with spaces, not tabs",
    "\N{NO-BREAK SPACE}": "there is a no-break space here: type a plain one",
    "```": "remove the Markdown fence",
}
_TOO_LARGE = (
    f"a YAML journal is limited to {limits.YAML_JOURNAL_BYTES // 2**20} MB, with its aliases expanded; use JSON"
)


class Map(dict[Any, Any]):
    """Knows the line of each key."""

    __slots__ = ("lines",)
    lines: dict[Any, int]


class Items(list[Any]):
    __slots__ = ("lines",)
    lines: dict[Any, int]


def read_yaml(data: bytes) -> tuple[Any, list[Fault]]:
    """The document, and the keys that it gives twice."""
    try:
        builder = _Builder(data)
        return builder.document(), builder.repeated
    except yaml.reader.ReaderError as error:
        raise not_text(data, error.position) from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        begun = f", {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
        raise Malformed([Fault(f"not valid YAML: {error.problem}{begun}{_hint(data, line)}", line=line)]) from None


def _hint(data: bytes, line: int | None) -> str:
    """The usual causes come of pasting, and mostly cannot be seen. The parser may notice a line late."""
    near = b"\n".join(data.splitlines()[max(0, line - 2) : line]) if line else b""
    return next((f" ({hint})" for sign, hint in _HINTS.items() if sign.encode() in near), "")


class _Builder:
    def __init__(self, data: bytes) -> None:
        self._events = yaml.parse(data, yaml.CBaseLoader)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._expanded = 0
        self._room = limits.YAML_JOURNAL_BYTES - len(data)
        self.repeated: list[Fault] = []
        self._spend(0)

    def document(self) -> Any:
        documents = [
            self._node(next(self._events), 0) for event in self._events if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document is not None]
        if len(documents) > 1:
            raise Malformed("holds more than one YAML document; a journal is one")
        return documents[0] if documents else None

    def _node(self, event: Any, depth: int) -> Any:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Malformed([Fault(f"*{event.anchor} names no earlier anchor", line=_line(event))])
            value, size = self._anchors[event.anchor]
            self._spend(size)
            return value
        if depth > _MOST_DEPTH:
            raise Malformed([Fault("nested too deeply", line=_line(event))])
        expanded, last = self._expanded, event
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NULLS else event.value
        else:
            value = Map() if isinstance(event, yaml.MappingStartEvent) else Items()
            value.lines = {}
            while not isinstance(last := next(self._events), yaml.CollectionEndEvent):
                self._add(value, last, depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (
                value,
                last.end_mark.index - event.start_mark.index + self._expanded - expanded,
            )
        return value

    def _add(self, parent: Map | Items, event: Any, depth: int) -> None:
        first = self._node(event, depth)
        if isinstance(parent, Items):
            parent.lines[len(parent)] = _line(event)
            parent.append(first)
            return
        value = self._node(next(self._events), depth)
        if not isinstance(first, str):
            raise Malformed([Fault("a key must be a name", line=_line(event))])
        bases = value if isinstance(value, Items) else [value]
        if first == "<<" and all(isinstance(base, Map) for base in bases):
            for base in bases:
                parent.update({key: item for key, item in base.items() if key not in parent})
        elif first in parent.lines:
            self.repeated.append(
                Fault(f"is given twice, first on line {parent.lines[first]}", quoted(first)[1:-1], line=_line(event))
            )
        else:
            parent[first], parent.lines[first] = value, _line(event)

    def _spend(self, size: int) -> None:
        self._expanded += size
        if self._expanded > self._room:
            raise TooLarge(_TOO_LARGE)


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1

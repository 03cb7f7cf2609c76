"""JSON text, of a request, a file or an answer. A key given twice is refused, never silently dropped."""

import json
from codecs import BOM_UTF8
from typing import Any

import msgspec

from scarbook.domain.errors import Fault, Malformed, quoted

LONG_LIST = 1000
_GAP = b"\0"  # JSON never holds one


def read_json(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=_map, parse_constant=_no_constant)
    except json.JSONDecodeError as error:
        raise Malformed([Fault(f"not valid JSON: {error.msg}, at column {error.colno}", line=error.lineno)]) from None
    except UnicodeDecodeError as error:
        raise not_text(data, error.start) from None
    except RecursionError:
        raise Malformed("nested too deeply") from None
    except ValueError:
        raise Malformed("holds a number with too many digits") from None


def read_json_lazily(data: bytes, key: str) -> Any:
    """As `read_json`, but the items of the list under `key` stay `msgspec.Raw` text, in a fraction of the memory."""
    body = memoryview(data)[len(BOM_UTF8) * data.startswith(BOM_UTF8) :]
    try:
        listed = msgspec.json.decode(body, type=dict[str, msgspec.Raw])[key]
        items = msgspec.json.decode(listed, type=list[msgspec.Raw])
    except KeyError, RecursionError, ValueError:
        return read_json(data)  # which says what is wrong, and where
    start = data.find(memoryview(listed))
    return read_json(data[:start] + b"[]" + data[start + len(listed) :]) | {key: items}


def encode_in_pieces(answer: object) -> bytes:
    """A struct's long lists are encoded item by item, since one long call would hold up every other thread."""
    if not isinstance(answer, msgspec.Struct):
        return msgspec.json.encode(answer)
    fields = msgspec.structs.asdict(answer)
    lists = {name: value for name, value in fields.items() if isinstance(value, list) and len(value) > LONG_LIST}
    outline = msgspec.json.encode(msgspec.structs.replace(answer, **{name: [msgspec.Raw(_GAP)] for name in lists}))
    *befores, end = outline.split(_GAP)
    pieces = []
    for before, items in zip(befores, lists.values(), strict=True):
        pieces.append(before + msgspec.json.encode(items[0]))
        pieces += [b"," + msgspec.json.encode(item) for item in items[1:]]
    return b"".join([*pieces, end])  # a long join lets other threads run


def not_text(data: bytes, offset: int) -> Malformed:
    return Malformed([Fault("not UTF-8 or UTF-16 text: save the file as UTF-8", line=data.count(b"\n", 0, offset) + 1)])


def _map(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise Malformed("is given twice", quoted(key)[1:-1])
            seen.add(key)
    return found


def _no_constant(name: str) -> None:
    raise Malformed(f"not valid JSON: {name} is no number")

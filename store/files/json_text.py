"""JSON text, of a request, a file or an answer. A key given twice is refused, never silently dropped."""

import json
from codecs import BOM_UTF8
from typing import Any, TypeVar

import msgspec

from scarbook.domain.errors import Fault, Malformed, quoted

T = TypeVar("T")
LONG_LIST = 1000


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
    except (KeyError, RecursionError, ValueError):
        return read_json(data)  # which says what is wrong, and where
    start = data.find(memoryview(listed))
    return read_json(data[:start] + b"[]" + data[start + len(listed) :]) | {key: items}


def in_pieces(answer: T) -> T:
    """For encoding: a struct with its long lists encoded already, since one long call holds up every other thread."""
    if not isinstance(answer, msgspec.Struct):
        return answer
    encoded = {
        name: msgspec.Raw(b"[%b]" % b",".join([msgspec.json.encode(item) for item in value]))
        for name, value in msgspec.structs.asdict(answer).items()
        if isinstance(value, list) and len(value) > LONG_LIST
    }
    return msgspec.structs.replace(answer, **encoded)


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

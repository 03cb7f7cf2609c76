"""The rulesets a campaign can play: whatever is installed under the entry-point group `scarbook.rulesets`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from scarbook.domain.errors import Unavailable
from scarbook.domain.ruleset import Ruleset

GROUP = "scarbook.rulesets"
DEFAULT_RULESET = "hit-locations"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    found = sorted(entry_points(group=GROUP), key=lambda point: (point.name != DEFAULT_RULESET, point.name))
    return {point.name: point for point in found}


@cache
def _plugin(name: str) -> Any:
    point = _entry_points()[name]
    try:
        plugin = point.load()
        own_name = plugin.rules.name
    except Exception as error:
        raise Unavailable(f"the ruleset {name!r} ({point.value}) cannot be loaded: {error}") from error
    if own_name != name:
        raise Unavailable(f"the ruleset {own_name!r} is registered under another name, {name!r}")
    return plugin


class Installed[T](Mapping[str, T]):
    """One part of each plug-in, by the ruleset's name. A plug-in is imported only when it is asked for."""

    def __init__(self, part: str) -> None:
        self._part = part

    def __getitem__(self, name: str) -> T:
        part: T = getattr(_plugin(name), self._part)
        return part

    def __contains__(self, name: object) -> bool:
        return name in _entry_points()

    def __iter__(self) -> Iterator[str]:
        return iter(_entry_points())

    def __len__(self) -> int:
        return len(_entry_points())


RULESETS: Mapping[str, Ruleset[Any, Any]] = Installed("rules")

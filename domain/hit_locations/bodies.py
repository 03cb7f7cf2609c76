"""L1: bodies by name. docs/gm/rules/bodies.md says which tables follow the open rules and which are Scarbook's."""

from typing import Literal

from scarbook.domain.hit_locations.character import Kind, Location
from scarbook.domain.model.clock import ceil_div

BodyName = Literal["humanoid", "quadruped", "winged-biped", "tailed-biped", "dragon", "insect", "serpent"]

# id, kind, top of its d20 range, hit points above (CON + SIZ) / 5
# fmt: off
_BODIES: dict[BodyName, list[tuple[str, Kind, int, int]]] = {
    "humanoid": [
        ("right-leg", "leg", 3, 0), ("left-leg", "leg", 6, 0), ("abdomen", "torso", 9, 1), ("chest", "torso", 12, 2),
        ("right-arm", "arm", 15, -1), ("left-arm", "arm", 18, -1), ("head", "head", 20, 0),
    ],
    "quadruped": [
        ("right-rear-leg", "leg", 3, 0), ("left-rear-leg", "leg", 6, 0), ("hindquarters", "torso", 9, 1),
        ("forequarters", "torso", 12, 2), ("right-front-leg", "leg", 15, 0), ("left-front-leg", "leg", 18, 0),
        ("head", "head", 20, 0),
    ],
    "winged-biped": [
        ("right-leg", "leg", 3, 0), ("left-leg", "leg", 6, 0), ("abdomen", "torso", 8, 1), ("chest", "torso", 10, 2),
        ("right-wing", "limb", 12, -1), ("left-wing", "limb", 14, -1), ("right-arm", "arm", 16, -1),
        ("left-arm", "arm", 18, -1), ("head", "head", 20, 0),
    ],
    "tailed-biped": [
        ("tail", "limb", 3, -1), ("right-leg", "leg", 5, 0), ("left-leg", "leg", 7, 0), ("abdomen", "torso", 10, 1),
        ("chest", "torso", 14, 2), ("right-arm", "arm", 16, -1), ("left-arm", "arm", 18, -1), ("head", "head", 20, 0),
    ],
    "dragon": [
        ("tail", "limb", 2, 0), ("right-rear-leg", "leg", 4, 0), ("left-rear-leg", "leg", 6, 0),
        ("hindquarters", "torso", 8, 1), ("right-wing", "limb", 10, -1), ("left-wing", "limb", 12, -1),
        ("forequarters", "torso", 14, 2), ("right-front-leg", "leg", 16, 0), ("left-front-leg", "leg", 18, 0),
        ("head", "head", 20, 0),
    ],
    "insect": [
        ("right-rear-leg", "leg", 1, -1), ("left-rear-leg", "leg", 2, -1), ("right-middle-leg", "leg", 3, -1),
        ("left-middle-leg", "leg", 4, -1), ("abdomen", "torso", 9, 2), ("thorax", "torso", 13, 1),
        ("right-front-leg", "leg", 14, -1), ("left-front-leg", "leg", 15, -1), ("head", "head", 20, 0),
    ],
    "serpent": [
        ("tail", "limb", 5, 0), ("hind-body", "torso", 11, 1), ("fore-body", "torso", 17, 2), ("head", "head", 20, 0),
    ],
}
# fmt: on


def body(name: BodyName, con: int, siz: int) -> list[Location]:
    base, low, locations = ceil_div(con + siz, 5), 1, []
    for id, kind, high, extra in _BODIES[name]:
        hp = max(1, base + extra)
        locations.append(Location(id, kind, (low, high), hp, hp))
        low = high + 1
    return locations

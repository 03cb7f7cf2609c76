"""What the files of the Encounter Generator and of mythras-gm share."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from scarbook.domain.errors import quoted
from scarbook.domain.inputs.fields import Label
from scarbook.domain.inputs.form import Fields
from scarbook.store.files.creatures.words import ENDURANCE, plain
from scarbook.store.files.foreign import Foreign, Loose


def _range(value: object) -> object:
    if isinstance(value, list):
        return value
    if not (match := re.fullmatch(r"\s*(\d\d?)\s*(?:[-\u2013]\s*(\d\d?)\s*)?", str(value))):
        raise ValueError(f"must be like 01-03 or 17, not {quoted(value)}")
    return match[1], match[2] or match[1]


_Range = Annotated[tuple[int, int], BeforeValidator(_range)]


class ListedLocation(Foreign):
    name: Label
    range: _Range
    hp: Loose
    ap: Loose = 0


class Scores(Foreign):
    """The characteristics and skills that matter, from a map of all of them."""

    con: Loose = 0
    siz: Loose = 0
    endurance: Loose | None = None

    @classmethod
    def named_fields(cls, data: dict[Any, Any]) -> Fields:
        return {"endurance" if (name := plain(key)) in ENDURANCE else name: value for key, value in data.items()}

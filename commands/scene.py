"""Whom a command can mean: the characters that its caller may see, those present first."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec import to_builtins

from scarbook.domain.errors import Fault, Malformed, quoted
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import as_id, matches, only_match, spellings
from scarbook.projections.cast import Cast
from scarbook.projections.description.describe import describe
from scarbook.projections.description.models import Referents
from scarbook.projections.reader import Reader
from scarbook.projections.sheets import queries

ReadYaml = Callable[[bytes], tuple[Any, list[Fault]]]
"""Reads a value such as `{era: AF}`, and reports the keys that it gives twice."""


class Scene:
    """Sheets are plain fields here, since only the ruleset's description knows their shape."""

    def __init__(self, reader: Reader, read_yaml: ReadYaml) -> None:
        self.reader, self.read_yaml = reader, read_yaml
        self.ruleset = describe(reader.settings.ruleset, with_help=False)
        self.remarks: list[str] = []
        """What the answer should say of how the line was understood."""
        self.in_the_past = False
        """A correction may name a weapon or an affliction that is no longer on the sheet."""

    @cached_property
    def present(self) -> list[Fields]:
        sheets: list[Fields] = to_builtins(queries.sheets(self.reader, present=True))
        return sheets

    def sheet(self, typed: str) -> Fields | None:
        """Of whoever has exactly this id."""
        id = as_id(typed)
        return to_builtins(queries.sheet(self.reader, id)) if id and self.reader.visible(id) else None

    def character(self, typed: str) -> Fields:
        if sheet := self.sheet(typed):
            return sheet
        names = self._present_names
        if not matches(typed, names):  # the cast grows with the campaign, so it is read only now
            names = names + spellings(Cast(self.reader).like(typed))
        return self.taken_for(typed, only_match(typed, names, "character"))

    def characters(self, typed: str) -> list[Fields]:
        """`goblin*` is everyone present whom `goblin` fits."""
        if not typed.endswith("*"):
            return [self.character(typed)]
        ids = matches(typed[:-1], self._present_names, closest=False)
        if not (sheets := [sheet for sheet in self.present if sheet["id"] in ids]):
            raise Malformed(f"{quoted(typed)} fits nobody who is present", "character")
        return sheets

    def fitting(self, typed: str, *, whole_words: bool = False) -> list[str]:
        """The ids that it could mean, among those present."""
        sheet = self.sheet(typed)
        return [sheet["id"]] if sheet else matches(typed, self._present_names, whole_words=whole_words)

    def character_or_text(self, typed: str, *, whole_words: bool) -> str:
        if len(ids := self.fitting(typed, whole_words=whole_words)) == 1:
            return str(self.taken_for(typed, ids[0])["id"])
        if near := ids or self.fitting(typed):
            self.remark(f"Kept {quoted(typed)} as text. For the character, type {' or '.join(near[:5])}.")
        return typed

    def taken_for(self, typed: str, id: str) -> Fields:
        sheet: Fields = to_builtins(queries.sheet(self.reader, id))
        if as_id(typed) != id:
            self.remark(f"Took {quoted(typed)} for {sheet['name']}.")
        return sheet

    def remark(self, sentence: str) -> None:
        if sentence not in self.remarks:
            self.remarks.append(sentence)

    def locations(self, sheet: Fields | None) -> list[Fields]:
        body = self.ruleset.sheet.body
        return list(sheet.get(body.path, ())) if sheet and body else []

    def parts(self, refers: str | None, sheet: Fields | None) -> list[str]:
        """What a field that refers to a part of this sheet can name."""
        match refers:
            case "location":
                return [location["id"] for location in self.locations(sheet)]
            case "weapon" | "attacker-weapon":
                return list(_by_name(self.ruleset.sheet.weapons, sheet))
            case "affliction":
                return list(_by_name(self.ruleset.sheet.afflictions, sheet))
        return []

    def weapons_with_dice(self, sheet: Fields | None) -> list[str]:
        listed = self.ruleset.sheet.weapons
        return [name for name, item in _by_name(listed, sheet).items() if item.get(listed.dice or "") is not None]

    @cached_property
    def _present_names(self) -> list[tuple[str, str]]:
        return spellings({sheet["id"]: sheet["name"] for sheet in self.present})


def _by_name(listed: Referents, sheet: Fields | None) -> dict[str, Fields]:
    return {item[listed.key]: item for item in sheet.get(listed.path, ())} if sheet else {}

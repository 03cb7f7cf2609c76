"""What a correction did to a character."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct, to_builtins

from scarbook.domain.inputs.form import Fields
from scarbook.projections.sheets.sheet import PublicSheet, Sheet
from scarbook.projections.view import View
from scarbook.projections.wording.phrases import field_words, listed, plural, spaced

_MOST_DIFFERENCES = 8
_ITEMS = {"wounds": "a {} wound", "impaled": "a weapon stuck ({})", "tags": "the tag {}"}
_WORDED_APART = frozenset({"alive", "death", "conditions", "scars", "pending", "deadlines"})


class SheetChange(Struct, frozen=True):
    character: str
    text: str
    before: PublicSheet | None
    after: PublicSheet | None


def change(view: View[Any], before: PublicSheet | None, after: PublicSheet | None) -> SheetChange | None:
    sheet = after or before
    if not sheet or before == after:
        return None
    if not before or not after:
        text = f"{sheet.name} {'joins the story' if after else 'is taken out of the story'}."
    elif before.alive and not after.alive:
        text = f"{sheet.name} dies."
    else:
        said = _WORDED_APART | view.derived | {*before.conditions, *after.conditions}
        found = list(_differences(to_builtins(before), to_builtins(after), said))
        if before.alive == after.alive:
            found += _common_differences(before, after)
        else:  # beside that, only the numbers and their state now are worth saying
            found = [difference for difference in found if ", not " in difference or "now has " in difference]
            found += [f"now {listed([spaced(c) for c in after.conditions])}"] if after.conditions else []
        more = ["and more"] if len(found) > _MOST_DIFFERENCES else []
        details = "; ".join([*found[:_MOST_DIFFERENCES], *more])
        if before.alive == after.alive:
            text = f"{sheet.name}: {details or 'only the timing changes'}."
        else:
            text = f"{sheet.name} lives: {details}." if details else f"{sheet.name} lives."
    return SheetChange(sheet.id, text, before, after)


def _common_differences(before: PublicSheet, after: PublicSheet) -> Iterator[str]:
    """In what every ruleset's sheet has."""
    if ended := [spaced(c) for c in before.conditions if c not in after.conditions]:
        yield f"no longer {listed(ended)}"
    if begun := [spaced(c) for c in after.conditions if c not in before.conditions]:
        yield f"now {listed(begun)}"
    if not isinstance(before, Sheet) or not isinstance(after, Sheet):
        return
    if scars := len(after.scars) - len(before.scars):
        yield f"{plural(abs(scars), 'scar')} {'more' if scars > 0 else 'fewer'}"
    faced, faces = ({spaced(deadline.what) for deadline in sheet.deadlines} for sheet in (before, after))
    if faces - faced:
        yield f"in danger of {listed(sorted(faces - faced))}"
    asked = {(roll.entry, roll.field) for roll in before.pending}
    if rolls := sorted({field_words(roll.field) for roll in after.pending if (roll.entry, roll.field) not in asked}):
        yield f"{listed(rolls)} wanted"


def _differences(before: Fields, after: Fields, skipped: Collection[str], prefix: str = "") -> Iterator[str]:
    """In any sheet: values, groups of values, and lists of rows that each have an `id`."""
    # Where a row's numbers change too, a flag that is lifted follows from them.
    mended = prefix and any(type(new) is int and new != before.get(field) for field, new in after.items())
    for field in {**before, **after}:
        old, new, label = before.get(field), after.get(field), prefix + field_words(field)
        if old == new or field in skipped or field.partition("_")[0] in skipped:  # stunned turns go with stunned
            continue
        if isinstance(new, bool):
            if new or not mended:
                yield f"{prefix}{'now' if new else 'no longer'} {field_words(field)}"
        elif isinstance(old, dict) and isinstance(new, dict) and "name" not in new:
            yield from _differences(old, new, skipped, f"{label} ")
        elif (was := _by_id(old)) and (now := _by_id(new)) and was.keys() == now.keys():
            for id, row in now.items():
                yield from _differences(was[id], row, skipped, f"{spaced(id)} ")
        elif isinstance(old, list | tuple) and isinstance(new, list | tuple) and not prefix:
            yield from _gained_and_lost(field, list(map(_shown, old)), list(map(_shown, new)))
        elif field == "hp" and type(new) is int:
            yield f"{prefix}at {plural(new, 'hit point')}, not {old}"
        elif _shown(old) != _shown(new):
            yield f"{label} now {_shown(new)}, not {_shown(old)}"


def _gained_and_lost(field: str, old: list[str], new: list[str]) -> Iterator[str]:
    for verb, these, those in (("no longer has", old, new), ("now has", new, old)):
        if items := list(Counter(these) - Counter(those))[-5:]:
            yield f"{verb} {_ITEMS.get(field, '{}').format(listed(items))}"


def _by_id(rows: object) -> dict[str, Fields]:
    return (
        {row["id"]: row for row in rows if isinstance(row, dict) and "id" in row}
        if isinstance(rows, list | tuple)
        else {}
    )


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_shown, value[-5:])) or "none"
    if isinstance(value, dict):
        words = [item for item in value.values() if isinstance(item, str)]
        return str(value.get("name") or value.get("id") or ", ".join(words[:2]) or "none")
    return "none" if value is None else str(value)

"""From a command's words to an entry's fields."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from scarbook.commands.arguments import Arguments, Known, Typed, arguments, by_name, choices_of, field_for
from scarbook.commands.attackers import attacker_of, split_attacker, weapon_brings_dice, why_no_dice
from scarbook.commands.newcomers import check_newcomer
from scarbook.commands.scene import Scene
from scarbook.commands.shorthand import open_slots, place_words, subject_of, takes_time, usage
from scarbook.commands.values import Values, or_refused
from scarbook.commands.words import matching
from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.fields import word
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import id_from
from scarbook.domain.model.clock import Duration
from scarbook.domain.model.durations import parse_duration
from scarbook.projections.description.models import Action, FieldDescription


def entry_of(scene: Scene, action: Action, words: Sequence[str]) -> Fields:
    toggles = {f"--{toggle.value}": f"{toggle.field}={toggle.value}" for toggle in action.toggles}  # `--aggravated`
    given = arguments(
        [toggles.get(word, word) for word in words],
        options_of(scene, action),
        prose=action.group == "story" and bool(action.shorthand),
    )
    entry = {field: value for field, value in fields_of(scene, action, given).items() if value is not None}
    if "kind" in entry:
        raise Malformed(f"is {action.kind}, from the command's own word", "kind")
    _check_complete(scene, action, given, entry)
    return {"kind": action.kind, **entry}


def fields_of(scene: Scene, action: Action, given: Arguments, was: Fields | None = None) -> Fields:
    """`was` is the entry that these fields will amend."""
    known, was = by_name(action.fields), was or {}
    if action.kind == "rules":
        known["set"] = replace(known["set"], type="group", fields=scene.ruleset.house_rules)
    split_attacker(scene, given, known)
    length = _length(given, known) if takes_time(action) else {}
    place_words(scene, action, given)
    subject = subject_of(scene, given, known) or scene.sheet(was.get("character") or was.get("id", ""))
    _move_to_siblings(scene, given, known, subject)
    _move_into_parts(scene, action, given)
    attacker = attacker_of(scene, given) if "by" in given.named else scene.sheet(was.get("by", ""))
    values = Values(scene.read_yaml, scene, subject, attacker, by_anything=action.group != "care")
    fields = length | values.fields(given.named, known)
    if action.kind == "character" and not was and isinstance(fields.get("name"), str):
        fields.setdefault("id", id_from(fields["name"], "character"))
    return fields


def options_of(scene: Scene, action: Action) -> Known:
    """An entry's own fields, and those of a part that may be given without the part's name."""
    return _part_fields(scene, action) | by_name(action.fields)


def _check_complete(scene: Scene, action: Action, given: Arguments, entry: Fields) -> None:
    """The rules would refuse these too, but could not say what to type."""
    known = by_name(action.fields)
    table_rolls = word(entry.get("dice", scene.reader.settings.dice)) == "table"
    for slot in open_slots(scene, action, Arguments(named={field: [] for field in entry})):
        is_where = slot.name == "location" and table_rolls
        is_who = slot.name == "character" and "characters" in known  # neither is required, but one of them is
        if slot.name in action.shorthand and (slot.required or is_where or is_who):
            raise Malformed(f"is required, as in: {usage(action)}", slot.name)
        if (
            slot.name == "damage"
            and "weapon" in known
            and not scene.in_the_past
            and not weapon_brings_dice(scene, given)
        ):
            raise Malformed(f"is required, {why_no_dice(scene, given)}", slot.name)
    if action.kind == "character":
        check_newcomer(scene, action, entry)
    if action.kind == "rules" and "set" not in entry:
        raise Malformed(f"give a house rule as name=value: {', '.join(by_name(scene.ruleset.house_rules))}")
    if "stages" in known and entry.keys().isdisjoint(("stages", "preset")):
        presets = ", ".join(choices_of(known["preset"]))
        raise Malformed(f"name one of {presets}; or say what it does, as in damage=1d4 every=1h times=3")
    for unit in Duration.model_fields if table_rolls and takes_time(action) else ():
        if re.search(r"[dw]\d", dice := str(entry.get(unit, ""))):
            raise Malformed(f"roll {dice}, and type what it showed, as in {dice}=4 {unit}; or add --dice auto", unit)


def _length(given: Arguments, known: Known) -> Fields:
    """A move of the clock takes its plain words whole: `1d 6h`, or `to 4 March 1625`."""
    words, given.plain = given.plain, []
    if len(words) > 1 and words[0].lower() in ("to", "until") and "to" in known:
        return {"to": " ".join(words[1:])}
    length = or_refused(parse_duration, " ".join(words)) if words else {}
    # Dice may be followed by what they showed, as in `1d6 hours hours=4`.
    if twice := [unit for unit, amount in length.items() if unit in given.named and isinstance(amount, int)]:
        raise Malformed("is given twice", twice[0])
    return length


def _move_to_siblings(scene: Scene, given: Arguments, known: Known, subject: Fields | None) -> None:
    """One word does for a field and its relatives: a d20 for a location, several for one, a weapon for a parry."""
    body = scene.ruleset.sheet.body
    for name, typed in list(given.named.items()):
        if name not in known or not isinstance(typed, list) or typed[0] in ("", "null"):
            continue
        field, text, sibling = known[name], typed[0], None
        if field.refers == "location" and text.isdecimal() and body:
            sibling = body.roll_field
        elif field.refers in ("character", "location"):
            several = len(typed) > 1 or "," in text or text.endswith("*") or (field.refers, text) == ("location", "all")
            sibling = f"{name}s" if several else None
        elif field.type == "choice" and not matching(text, choices_of(field)):
            sibling = f"{name}_with" if scene.parts("weapon", subject) or not scene.reader.audience.sees_all else None
        if sibling and sibling in known:
            if sibling in given.named:
                raise Malformed("is given twice", name)
            given.named[sibling] = given.named.pop(name)


def _part_fields(scene: Scene, action: Action) -> dict[str, FieldDescription]:
    if action.kind == "rules":
        return by_name(scene.ruleset.house_rules)
    stages = by_name(action.fields).get("stages")
    return by_name(stages.item.fields) if stages and stages.item else {}


def _move_into_parts(scene: Scene, action: Action, given: Arguments) -> None:
    """`rules maim_days=3` needs no `set.`, and an affliction of one stage needs no `stages.0.`."""
    parts, own = _part_fields(scene, action), by_name(action.fields)
    loose: dict[str, Typed] = {
        name: given.named.pop(name) for name in list(given.named) if name not in own and field_for(name, parts)
    }
    if not loose:
        return
    holder = given.named
    for key in ("set",) if action.kind == "rules" else ("stages", "0"):
        if not isinstance(part := holder.setdefault(key, {}), dict) or part.keys() & loose.keys():
            raise Malformed("is given twice", key)
        holder = part
    holder |= loose

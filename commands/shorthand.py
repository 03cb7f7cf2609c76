"""Which field each plain word is for: `hit bren 9 12` is who, where and the damage."""

import re
from collections import deque

from scarbook.commands.arguments import Arguments, Known, by_name, choices_of
from scarbook.commands.attackers import weapon_brings_dice
from scarbook.commands.scene import Scene
from scarbook.commands.values import is_faces
from scarbook.commands.words import matching, running_text
from scarbook.domain.errors import Malformed, quoted
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.clock import Duration
from scarbook.domain.model.dice import parse_dice
from scarbook.projections.description.models import Action, FieldDescription

_LONGEST_NAME = 5
_SLOT_NAMES = {
    "character": "who",
    "location": "where",
    "locations": "where",
    "location_rolls": "d20s",
    "target": "entry",
}
_DICE_SO_FAR = re.compile(r"[(\d]*[dw][\d%].*|=?[\d,]+,", re.IGNORECASE)
_OPERATORS = tuple("+-*/=,")


def place_words(scene: Scene, action: Action, given: Arguments) -> list[FieldDescription]:
    """Moves each plain word under the name of its field, and gives the fields that are left without one."""
    slots = deque(open_slots(scene, action, given))
    known = by_name(action.fields)
    faces = next((field.faces for field in action.fields if field.faces), "faces" if "faces" in known else None)
    words = _with_dice_joined(given.plain) if faces else deque(given.plain)
    _take_toggles(action, given, words)
    while words:
        if faces and _only_faces_are_left(scene, given, words, slots):
            _add(given, faces, ",".join(words))
            break
        if faces and is_faces(words[0]) and not (slots and slots[0].type == "list"):
            _add(given, faces, words.popleft().removeprefix("="))
            continue
        if not slots:
            advice = " (a remark goes after --note)" if "note" in known and words[0].isalpha() else ""
            raise Malformed(f"there is no place for {quoted(words[0])} in: {usage(action)}{advice}")
        slot = slots.popleft()
        if slots and _passes_over(scene, slot, words, slots, given):
            continue
        if slot.name == "name" and "preset" in given.named and _is_location(scene, given, known, words[0]):
            slot = known.get("locations", slot)  # as in `afflict ana fire 2 chest`
        if slot.refers == "character":
            _add(given, slot.name, _character_words(scene, words))
        elif slot.refers == "location" and slot.type != "list":
            _add(given, slot.name, _location_words(scene, subject_of(scene, given, known), words))
        elif not slots and slot.item and slot.item.refers == "location":
            subject, places = subject_of(scene, given, known), []
            while words:
                places.append(_location_words(scene, subject, words))
            _add(given, slot.name, ",".join(places))
        elif not slots and slot.type == "text":
            _add(given, slot.name, running_text(words))
            words.clear()
        elif not slots and slot.type == "list" and not (faces and is_faces(words[0])):
            _add(given, slot.name, ",".join(word.rstrip(",") for word in words))
            words.clear()
        else:
            _add(given, slot.name, words.popleft())
    return list(slots)


def open_slots(scene: Scene, action: Action, given: Arguments) -> list[FieldDescription]:
    """The shorthand's fields that were not given by name."""
    known, body = by_name(action.fields), scene.ruleset.sheet.body
    named = {name.removesuffix("s") for name in given.named} | set(given.named)
    named |= {"location"} if body and body.roll_field in named else set()
    names = [name for name in action.shorthand if name not in named]
    if not names and "character" in known and "character" not in named:
        names = ["character"]  # as in `note bren text=Hello`
    return [known[name] for name in names]


def usage(action: Action) -> str:
    slots = ("time",) if takes_time(action) else action.shorthand
    return " ".join([action.verb, *(_SLOT_NAMES.get(name, name).upper() for name in slots)])


def takes_time(action: Action) -> bool:
    return Duration.model_fields.keys() <= {field.name for field in action.fields}


def subject_of(scene: Scene, given: Arguments, known: Known) -> Fields | None:
    """The sheet of whom the entry is about; of the first, if there are several."""
    typed = given.named.get("character") or given.named.get("characters")
    if "character" not in known or not isinstance(typed, list) or typed[0] in ("", "null"):
        return None
    return scene.characters(typed[0].partition(",")[0])[0]


def _take_toggles(action: Action, given: Arguments, words: deque[str]) -> None:
    """A line may end as on the page, with `7 half`, or with `7h` for short."""
    while len(words) > 1:
        last = words[-1].lower()
        for toggle in action.toggles:
            if last == (toggle.field if toggle.value is True else toggle.value):
                words.pop()
            elif re.fullmatch(rf"\d+{re.escape(toggle.key)}", last):
                words[-1] = last.removesuffix(toggle.key)
            else:
                continue
            _add(given, toggle.field, str(toggle.value).lower())
            break
        else:
            return


def _only_faces_are_left(scene: Scene, given: Arguments, words: deque[str], slots: deque[FieldDescription]) -> bool:
    """Faces need no commas after their dice (`2d6 6 3`), or where a weapon brings the dice."""
    if not all(word.isdecimal() for word in words):
        return False
    if slots:
        return bool(slots[0].faces) and len(words) > 1 and weapon_brings_dice(scene, given)
    damage = given.named.get("damage")
    return isinstance(damage, list) and bool(_DICE_SO_FAR.fullmatch(damage[0]))


def _is_location(scene: Scene, given: Arguments, known: Known, word: str) -> bool:
    ids = ["all", *scene.parts("location", subject_of(scene, given, known))]
    return bool(matching(word.partition(",")[0], ids))


def _with_dice_joined(plain: list[str]) -> deque[str]:
    """`1d6 + -1` is one word, and so is `2d6 = 6, 3`."""
    words: deque[str] = deque()
    for word in plain:
        if (
            words
            and _DICE_SO_FAR.fullmatch(words[-1])
            and (words[-1].endswith(_OPERATORS) or word.startswith(_OPERATORS))
        ):
            word = words.pop() + word
        words.append(word)
    return words


def _add(given: Arguments, name: str, text: str) -> None:
    if name in given.named:
        raise Malformed("is given twice", name)
    given.named[name] = [str(text)]


def _passes_over(
    scene: Scene, slot: FieldDescription, words: deque[str], later: deque[FieldDescription], given: Arguments
) -> bool:
    """Whether the next word is for a later field, this one being left out."""
    word = words[0]
    if slot.refers == "location" and any(field.type == "dice" for field in later):
        if word.isdecimal():
            # `hit bren 7` is 7 damage, unless the damage is known without it.
            has_faces = any(field.faces in given.named for field in later)
            return len(words) == 1 and not has_faces and not weapon_brings_dice(scene, given)
        return _is_dice(word)
    return not slot.required and not _takes(slot, word) and any(_takes(field, word) for field in later)


def _is_dice(word: str) -> bool:
    try:
        parse_dice(word.partition("=")[0])
    except ValueError:
        return False
    return True


def _takes(field: FieldDescription, word: str) -> bool:
    if matching(word, choices_of(field)):
        return True
    return field.type != "choice" and (field.type != "integer" or bool(re.match(r"[-+]?\d", word)))


def _character_words(scene: Scene, words: deque[str]) -> str:
    """`sir emile` is one name. So is `goblin 2`, if `goblin` alone could be several."""
    name = words.popleft()
    while words and name.endswith(","):
        name += words.popleft()
    for _ in range(_LONGEST_NAME):
        if not words or "," in name or scene.sheet(name):
            break
        if words[0].isdecimal() and len(scene.fitting(name)) < 2:
            break
        if not scene.fitting(f"{name} {words[0]}", whole_words=True):
            break
        name += f" {words.popleft()}"
    return name


def _location_words(scene: Scene, sheet: Fields | None, words: deque[str]) -> str:
    """`left arm` is one location."""
    name, ids = words.popleft(), scene.parts("location", sheet)
    while words and (
        name.endswith(",") or (words[0].isalpha() and matching(f"{name.rpartition(',')[2]} {words[0]}", ids))
    ):
        name += f" {words.popleft()}"
    return name

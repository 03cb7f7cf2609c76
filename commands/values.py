"""From the text typed for a field to its value, by the field's description. The rules judge the value later."""

from collections.abc import Callable

from msgspec import Struct

from scarbook.commands.arguments import ALL, Known, Typed, by_name, choices_of, field_for
from scarbook.commands.scene import ReadYaml, Scene
from scarbook.commands.words import matching
from scarbook.domain import limits
from scarbook.domain.errors import Malformed, quoted
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import only_word
from scarbook.domain.model.dice import Dice, parse_dice
from scarbook.domain.model.durations import parse_duration
from scarbook.projections.description.models import FieldDescription

_NOTHING = ("", "null")
_SHORTEST_SUGGESTED = 3


class Values(Struct, frozen=True):
    read_yaml: ReadYaml
    scene: Scene | None = None
    """None where there is no campaign yet, and so nobody to name."""
    subject: Fields | None = None
    """The sheet of whom the entry is about."""
    attacker: Fields | None = None
    by_anything: bool = True
    """A blow may come from anything, so `wolf` must not become Wolfgang. Care comes from someone at the table."""

    def fields(self, named: dict[str, Typed], known: Known) -> Fields:
        """A name that is no field is passed on, for the rules to refuse with the nearest that is."""
        fields: Fields = {}
        for key, typed in named.items():
            field = field_for(key, known)
            try:
                made = self._with_faces(field, typed) if field else {key: self.value(typed, None)}
            except Malformed as error:
                raise (error if error.faults[0].field else error.under(field.name if field else key)) from None
            if twice := made.keys() & fields.keys():
                raise Malformed("is given twice", twice.pop())
            fields |= made
        return fields

    def value(self, typed: Typed, field: FieldDescription | None) -> object:
        if field and field.type == "either":
            return self._either(typed, field)
        if isinstance(typed, dict):
            return self._by_key(typed, field)
        if len(typed) > 1 and not (field and field.type in ("list", "map")):
            raise Malformed("is given twice")
        text = ",".join(typed)
        if text in _NOTHING:
            return None
        if text.startswith(("[", "{")) and not (field and field.type == "text"):
            return self._yaml(text)
        match field:
            case FieldDescription(type="list", item=item):
                return self._list(_items(text), field, item)
            case FieldDescription(type="map"):
                return self._by_key(_keyed(_items(text)), field)
            case FieldDescription(type="group", fields=parts):
                return self._in_order(text.split(":"), parts)
            case FieldDescription(type="duration"):
                return or_refused(parse_duration, text)
        return self._one(text, field) if field else text

    def _with_faces(self, field: FieldDescription, typed: Typed) -> Fields:
        """`2d6+1=6,3` gives the dice and their faces, and `6,3` or `=6` only the faces."""
        if not field.faces or isinstance(typed, dict) or len(typed) > 1 or typed[0] in _NOTHING:
            return {field.name: self.value(typed, field)}
        dice, _, faces = f"={typed[0]}".partition("=") if is_faces(typed[0]) else typed[0].partition("=")
        made: Fields = {field.faces: _items(faces.removeprefix("="))} if faces else {}
        if any(map(str.isdigit, dice)):
            _check_dice(or_refused(parse_dice, dice))
        return ({field.name: dice} if dice else {}) | made

    def _either(self, typed: Typed, field: FieldDescription) -> object:
        if isinstance(typed, list) and typed[0].lower() in choices_of(field):
            return typed[0]
        has_parts = isinstance(typed, dict) or any(":" in text for text in typed)
        fitting = (option for option in field.fields if has_parts == (option.type in ("map", "group")))
        return self.value(typed, next(fitting, field.fields[0]))

    def _by_key(self, typed: dict[str, Typed], field: FieldDescription | None) -> object:
        if field and field.type == "list":
            if sorted(typed) != sorted(map(str, range(len(typed)))):
                raise Malformed("is a list: number its items 0, 1, 2 and so on, leaving none out")
            return [self.value(typed[str(nth)], field.item) for nth in range(len(typed))]
        if not field or field.type != "map":
            return self.fields(typed, by_name(field.fields if field else ()))
        values = {self._key(key, field): self.value(part, field.item) for key, part in typed.items()}
        if len(values) < len(typed):
            raise Malformed(f"names the same {field.keys} twice")
        return values

    def _key(self, key: str, field: FieldDescription) -> str:
        if self.scene and field.keys == "character":
            return str(self.scene.character(key)["id"])
        names = self.scene.parts(field.keys, self.subject) if self.scene and key != ALL else []
        return only_word(key, names, field.keys) if field.keys and names else key

    def _list(self, items: list[str], field: FieldDescription, item: FieldDescription | None) -> object:
        if len(items) == 1 and items[0].lower() in choices_of(field):
            return items[0]  # such as `all`
        if item and (item.refers or item.choices) and len(items) > limits.LIST:
            raise Malformed(f"is limited to {limits.LIST} items")
        if self.scene and item and item.refers == "character":
            return [sheet["id"] for typed in items for sheet in self.scene.characters(typed)]
        return [self.value([text], item) for text in items]

    def _in_order(self, texts: list[str], parts: tuple[FieldDescription, ...]) -> Fields:
        """`axe:2d6:large` is a weapon's id, damage and size."""
        if len(texts) > len(parts):
            raise Malformed(f"takes at most {':'.join(part.name for part in parts)}, not {quoted(':'.join(texts))}")
        return {part.name: self.value([text], part) for part, text in zip(parts, texts, strict=False) if text}

    def _one(self, text: str, field: FieldDescription) -> object:
        if self.scene and field.refers == "character" and field.type == "text":
            return self.scene.character_or_text(text, whole_words=self.by_anything)
        if self.scene and field.refers == "character":
            return self.scene.character(text)["id"]
        if self.scene and field.refers and field.refers != "entry":
            return self._part(self.scene, text, field)
        if field.type == "text" and len(text) < _SHORTEST_SUGGESTED:
            return text
        fitting = matching(text, choices_of(field))
        if len(fitting) == 1 and self.scene and field.type == "text" and fitting[0] != text.lower():
            self.scene.remark(f"Took {quoted(text)} for {fitting[0]}.")
        return fitting[0] if len(fitting) == 1 else text

    def _part(self, scene: Scene, text: str, field: FieldDescription) -> str:
        assert field.refers
        if field.refers == "location" and text.isdecimal():
            return location_hit_by(scene, self.subject, text)
        names = scene.parts(field.refers, self.attacker if field.refers == "attacker-weapon" else self.subject)
        if field.refers == "attacker-weapon":  # any text will do
            fitting = matching(text, names, whole_words=True)
            return fitting[0] if len(fitting) == 1 else text
        if field.refers != "location" and scene.in_the_past and not matching(text, names):
            return text
        if not names and self.subject and not scene.in_the_past and scene.reader.audience.sees_all:
            raise Malformed(f"{self.subject['name']} has no {field.refers}, so there is no {quoted(text)}")
        return only_word(text, names, field.refers) if names else text

    def _yaml(self, text: str) -> object:
        value, repeated = self.read_yaml(text.encode(errors="replace"))
        if repeated:
            raise Malformed(repeated)
        return value


def _check_dice(dice: Dice) -> None:
    """`1d4-9` is a weak blow, but `-4` is a slip: it would be stored as no damage at all."""
    if dice.most < 0 and dice.written.startswith("-"):
        raise Malformed(f"cannot be less than 0: type {dice.written[1:]}, without the minus")


def is_faces(text: str) -> bool:
    return text.startswith("=") or ("," in text and text.replace(",", "").isdecimal())


def location_hit_by(scene: Scene, sheet: Fields | None, roll: str) -> str:
    for location in scene.locations(sheet):
        if "range" in location and roll.lstrip("0") in map(str, range(location["range"][0], location["range"][1] + 1)):
            return str(location["id"])
    raise Malformed(f"give its name here, not {quoted(roll)}", "location")


def or_refused[T](parse: Callable[[str], T], text: str) -> T:
    try:
        return parse(text)
    except ValueError as error:
        raise Malformed(str(error)) from None


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.removesuffix(",").split(",")]


def _keyed(items: list[str]) -> dict[str, Typed]:
    keyed: dict[str, Typed] = {}
    for item in items:
        key, colon, value = item.partition(":")
        if not colon or key in keyed:
            raise Malformed(
                f"names {quoted(key)} twice" if colon else f"takes pairs such as name:value, not {quoted(item)}"
            )
        keyed[key] = [value]
    return keyed

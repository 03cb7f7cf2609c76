"""Types any entry into its form, guided by the ruleset's description."""

import re

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.page.hands import click_by_script

_INTERNALS = re.compile(r"[a-z]_[a-z]|[{}`]|\[object|undefined")


class Typist:
    def __init__(self, page, description, kind):
        self.form, self.kind = page.locator("dialog").first, kind
        self.fields = {
            field.name: replace(field, type="group", fields=description.house_rules)
            if field.type == "fields"
            else field
            for field in description.action(kind).fields
        }

    def is_plain(self, name, value):
        """Whether it is one number or choice, which an edit can simply replace."""
        field = self.fields.get(name)
        return field and field.type in ("integer", "choice") and name != "count" and value is not None

    def enter(self, entry):
        self._set("kind", self.kind)
        self.fill({name: value for name, value in entry.items() if name != "kind"})

    def fill(self, values):
        click_by_script(self.form.get_by_role("button", name="More options"))
        expect(self.form).not_to_contain_text(_INTERNALS)
        # In the form's order, as whose location or weapon it is must be chosen first.
        for name in sorted(values, key=lambda name: name not in ("character", "characters", "by")):
            self._type(self.fields[name], name, values[name])

    def _type(self, field, path, value):
        if value is None:
            return
        match field.type:
            case "either" if {option.type for option in field.fields} - {"integer", "text", "dice"}:
                self._either(field, path, value)
            case "duration":
                self._set(
                    path, value if isinstance(value, str) else " ".join(f"{n} {unit}" for unit, n in value.items())
                )
            case "group":
                parts = {part.name: part for part in field.fields}
                for name, part in value.items():
                    self._type(parts[name], f"{path}.{name}", part)
            case "map":
                for index, (key, item) in enumerate(value.items()):
                    self._set(f"{path}.{index}.key", key)
                    self._type(field.item, f"{path}.{index}.item", item)
            case "list" if field.item.type == "integer":
                self._set(path, " ".join("?" if item is None else str(item) for item in value))
            case "list":
                for index, item in enumerate(value if isinstance(value, list) else [value]):
                    if field.item.type not in ("text", "id", "choice"):
                        click_by_script(self.form.locator(f'fieldset[name="{path}"] > button'))
                    is_short = field.item.type == "group" and not isinstance(item, dict)
                    self._type(field.item, f"{path}.{index}", {field.item.fields[0].name: item} if is_short else item)
            case _:
                self._set(path, value)

    def _either(self, field, path, value):
        shapes = {dict: ("map", "group", "duration"), list: ("list",)}
        wanted = shapes.get(type(value), ("integer", "text", "id", "dice"))
        for option in field.fields:
            if option.type in wanted:
                return self._type(option, path, value)
            click_by_script(self.form.locator(f'.either:has(> [name="{path}"], > .field > [name="{path}"]) > button'))
        raise AssertionError(f"{path} cannot take {value}")

    def _set(self, path, value):
        control = self.form.locator(f':is(input, select)[name="{path}"]')
        text = str(value).lower() if isinstance(value, bool) else str(value)
        kind, choices = control.evaluate(
            "control => [control.type, [...control.options ?? []].map((one) => one.value)]"
        )
        if kind == "checkbox":
            control.set_checked(value, force=True)
        elif text in choices or (choices and " " not in choices):
            control.select_option(text)
        else:
            if choices:
                control.select_option(label="Other…")
            control.fill(text)

"""`make generated`: the files that are made from the models. A test fails when one is out of date."""

import json
from pathlib import Path

from scarbook.domain.inputs.entries import Entry
from scarbook.domain.rulesets import RULESETS
from scarbook.store.files.journal_schema import definitions, journal_schema

ROOT = Path(__file__).parent.parent
BUILT_IN = {name: RULESETS[name] for name in ("hit-locations", "health-pool")}
FORMS = definitions("", BUILT_IN)
_ON_EVERY_ENTRY = [*Entry.model_fields, "number", "recorded_at", "author"]
_OPENING = """\
# Entries

Every kind of entry and its fields, the same in HTTP, journals, the terminal and the library. **Bold** fields are
required. [The rules](rules.md) say what each entry does. `make generated` writes this page from the models.

Case, spaces and underscores do not matter in a field's name, an id or a fixed word. The server adds `number`,
`recorded_at` and `author`.
"""


def entry_reference():
    common = [form for form in RULESETS["hit-locations"].kinds.values() if _shared(form)]
    parts = [_OPENING, "## On every entry\n", _table(FORMS["Void"], Entry.model_fields.keys() - {"kind"})]
    parts += ["## Both rulesets\n", *map(_entry, common)]
    for name, game in BUILT_IN.items():
        parts += [f"## {name}\n", *(_entry(form) for form in game.kinds.values() if form not in common)]
        parts += ["### House rules\n", _table(FORMS[game.house_rules.__name__])]
    parts += ["## A campaign\n", _table(FORMS["Settings"]), "## Parts\n"]
    for name, schema in FORMS.items():
        if "properties" in schema and f'"$ref": "{name}"' in json.dumps([f.get("properties") for f in FORMS.values()]):
            parts += [f"### {name}\n", _table(schema)]
    return "\n".join(parts)


def _shared(form):
    return all(form in game.kinds.values() for game in BUILT_IN.values())


def _entry(form):
    schema = FORMS[form.__name__]
    own = schema["properties"].keys() - _ON_EVERY_ENTRY
    return f"### `{schema['title']}`\n\n{schema['description']}\n\n{_table(schema, own)}"


def _table(schema, only=None):
    rows = ["| field | takes | default | |", "|---|---|---|---|"]
    for name, field in schema["properties"].items():
        if only is None or name in only:
            shown = f"**`{name}`**" if name in schema.get("required", ()) else f"`{name}`"
            default = f"`{field['default']}`" if field.get("default") else ""
            rows.append(f"| {shown} | {_takes(field)} | {default} | {field.get('description', '')} |")
    return "\n".join(rows) + "\n"


def _takes(field):
    match field:
        case {"$ref": name}:
            return f"[{name}](#{name.lower()})"
        case {"anyOf": options}:
            return " or ".join(_takes(option) for option in options if option.get("type") != "null")
        case {"enum": words}:
            return ", ".join(f"`{word}`" for word in words)
        case {"const": word}:
            return f"`{word}`"
        case {"minimum": low, "maximum": high}:
            return f"{low:,} to {high:,}"
        case {"prefixItems": items}:
            return f"[{', '.join(map(_takes, items))}]"
        case {"items": item}:
            return f"list of ({_takes(item)})"
        case {"additionalProperties": dict(item)}:
            return f"map of ({_takes(item)})"
        case {"maxLength": 64}:
            return "id"
    return {"integer": "number", "number": "number", "string": "text", "boolean": "true or false", "object": "map"}[
        field["type"]
    ]


def files():
    return {
        ROOT / "docs/gm/entries.md": entry_reference(),
        ROOT / "examples/journal.schema.json": json.dumps(journal_schema(BUILT_IN), separators=(",", ":")) + "\n",
    }


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text)

"""The JSON Schema of a journal, made from the models, so that editors complete and check one."""

from typing import Any

from pydantic.json_schema import models_json_schema

from scarbook.domain.entries import CORRECTIONS
from scarbook.domain.form import Fields, Form
from scarbook.domain.rulesets import DEFAULT_RULESET, RULESETS
from scarbook.domain.settings import Settings

_STAMP = {"number": {"type": "integer"}, "recorded_at": {"type": "string"}, "author": {"type": "string"}}


def definitions(prefix: str, *more: type[Form]) -> Fields:
    """Every form by its class's name, and each ruleset's entries as `<ruleset>-entry`."""
    forms = [
        Settings,
        *more,
        *(form for game in RULESETS.values() for form in (*game.kinds.values(), game.house_rules)),
    ]
    found: Fields = models_json_schema([(form, "validation") for form in forms], ref_template=prefix + "{model}")[1][
        "$defs"
    ]

    def ref(name: str) -> Fields:
        return {"$ref": prefix + name}

    for name, game in RULESETS.items():
        for kind, form in game.kinds.items():
            schema = found[form.__name__]
            schema["title"], schema["required"] = (
                kind,
                ["kind", *(f for f in schema.get("required", ()) if f != "kind")],
            )
            schema["properties"] |= _STAMP
        story = {kind: ref(form.__name__) for kind, form in game.kinds.items() if kind not in CORRECTIONS}
        story["rules"] = {"allOf": [story["rules"], {"properties": {"set": ref(game.house_rules.__name__)}}]}
        insert = {"allOf": [ref("Insert"), {"properties": {"entry": {"oneOf": list(story.values())}}}]}
        found[f"{name}-entry"] = {"oneOf": [*story.values(), ref("Void"), ref("Amend"), insert]}
    return found


def journal_schema() -> Fields:
    def playing(name: str) -> dict[str, Any]:
        named = {"properties": {"ruleset": {"const": name}}, "required": [] if name == DEFAULT_RULESET else ["ruleset"]}
        rules = {"properties": {"house_rules": {"$ref": f"#/$defs/{RULESETS[name].house_rules.__name__}"}}}
        entries = {"items": {"$ref": f"#/$defs/{name}-entry"}}
        return {
            "if": {"properties": {"campaign": named}},
            "then": {"properties": {"campaign": rules, "entries": entries}},
        }

    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Scarbook journal",
        "type": "object",
        "properties": {
            "$schema": {"type": "string"},
            "campaign": {"$ref": "#/$defs/Settings"},
            "entries": {"type": "array"},
        },
        "required": ["campaign"],
        "additionalProperties": False,
        "allOf": [playing(name) for name in RULESETS],
        "$defs": definitions("#/$defs/"),
    }

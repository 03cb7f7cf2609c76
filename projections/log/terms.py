"""What an entry of the log can be looked up by."""

from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import as_id
from scarbook.domain.story.records import Logged


def kind_term(kind: str) -> str:
    return f"kind {kind}"


def character_term(id: str) -> str:
    return f"character {id}"


def terms_of(logged: Logged) -> set[str]:
    """Its kind and that of what it inserts, and whoever it changed, names or is `by`."""
    fields: Fields = logged.entry.get("entry") or logged.entry.get("set") or logged.entry
    kinds = logged.kind, fields.get("kind")
    by = fields.get("by") and as_id(fields["by"])
    ids = *logged.wrote, fields.get("character"), by, *(fields.get("characters") or ())
    return {*map(kind_term, filter(None, kinds)), *map(character_term, filter(None, ids))}

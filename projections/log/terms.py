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
    entry = logged.entry
    fields: Fields = entry.get("entry") or entry.get("set") or entry
    terms = {kind_term(entry["kind"])}
    if fields is not entry and fields.get("kind"):
        terms.add(kind_term(fields["kind"]))
    by = fields.get("by") and as_id(fields["by"])
    for id in {*logged.wrote, fields.get("character"), by, *(fields.get("characters") or ())}:
        if id:
            terms.add(character_term(id))
    return terms

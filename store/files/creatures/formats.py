"""Telling which tool a file is from, and finding the creatures in it."""

import json
import re
from functools import partial
from typing import NoReturn

from scarbook.domain import limits
from scarbook.domain.errors import Malformed, TooLarge
from scarbook.domain.inputs.form import Fields
from scarbook.store.files.creatures import builder, encounter_generator, foundry, mythras_gm
from scarbook.store.files.creatures.creature import Candidate
from scarbook.store.files.creatures.questions import Asker
from scarbook.store.files.creatures.text import stat_blocks
from scarbook.store.files.json_text import not_text, read_json

_TOOLS = (encounter_generator, foundry, mythras_gm, builder)
_EXPECTED = (
    "expected stat blocks as text, or the JSON of the Mythras Encounter Generator, the character builder, "
    "mythras-gm or a Foundry VTT actor (mythras system)"
)
_BEGINS_AS_JSON = re.compile(r'\s*(?://|(?:\[\s*)?(?:\{\s*["}]|\]\s*$))')
_FENCED = re.compile(r"\s*```\w{0,10}(.*)```\s*", re.DOTALL)


def candidates(file: bytes | str) -> list[Candidate]:
    data = file.encode(errors="replace") if isinstance(file, str) else file
    if len(data) > limits.REQUEST_BYTES:
        raise TooLarge(f"a character file is limited to {limits.REQUEST_BYTES // 2**20} MB")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise not_text(data, error.start) from None
    text = fenced[1] if (fenced := _FENCED.fullmatch(text)) else text  # as copied from a chat
    found = _in_json(text.encode()) if _BEGINS_AS_JSON.match(text) else stat_blocks.candidates(text)
    if not found:
        raise Malformed(f"this holds no stat block, and is from no tool that Scarbook knows; {_EXPECTED}")
    if len(found) > limits.REQUEST_ENTRIES:
        raise TooLarge(f"one request is limited to {limits.REQUEST_ENTRIES:,} entries")
    return found


def _in_json(data: bytes) -> list[Candidate]:
    try:
        document = read_json(data)
    except Malformed as error:
        cause = "this is a pack of many records, not an actor" if "Extra data" in str(error) else error
        raise Malformed(f"{cause}; {_EXPECTED}") from None
    listed = document.get("enemies") if isinstance(document, dict) else document
    listed = listed if isinstance(listed, list) else [document]
    records = [record if isinstance(record, dict) else {} for record in listed]
    tools = [next((tool for tool in _TOOLS if tool.recognises(record)), None) for record in records]
    if not any(tools):
        if any("months" in record or "calendar" in record for record in records):
            raise Malformed("this is a calendar, not creatures: set it as the campaign's calendar")
        listing = any("race" in record and "rank" in record for record in records)
        what = "a catalogue listing, not creatures" if listing else "JSON from a tool that Scarbook does not know"
        raise Malformed(f"this is {what}; {_EXPECTED}")
    return [
        Candidate(_name(record, nth), partial(tool.read if tool else _unknown, record))
        for nth, (record, tool) in enumerate(zip(records, tools, strict=True), 1)
    ]


def _name(record: Fields, nth: int) -> str:
    name = record.get("name")
    return (isinstance(name, str) and " ".join(name.encode(errors="replace").decode().split())) or f"Creature {nth}"


def _unknown(record: Fields, ask: Asker) -> NoReturn:
    raise Malformed("it is not a creature in any form that Scarbook knows")

"""Checking a proposal, by nothing but what its player can see."""

import re
from collections.abc import Sequence
from functools import partial

from scarbook.domain.errors import Malformed, PastLimit, ScarbookError, unknown
from scarbook.domain.inputs.entries import Entry, EntryContext, Join, OnCharacters
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.projections.reader import Reader
from scarbook.projections.sheets.queries import sheets
from scarbook.store.commands import understood
from scarbook.store.proposals.proposal import NewProposal
from scarbook.store.proposals.wording import in_words
from scarbook.store.recording.request import as_typed

_LONGEST_TEXT = 1_500
"""In characters. A GM must be able to read all of it, even in a chat message."""
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


def drafted(reader: Reader, given: NewProposal) -> tuple[list[Fields], str]:
    """Its entries in their clean spelling, and the same in words."""
    typed: Sequence[object] = given.entries or understood(reader, given.text or "")[0]
    names, entries = {sheet.id: sheet.name for sheet in sheets(reader)}, []
    for item, data in enumerate(typed, 1):
        try:
            entry = reader.settings.game.read(as_typed(data))
            for field, value in entry:
                _check_storable(value, field)
            if isinstance(entry, Join):
                names.setdefault(entry.id, entry.name or entry.id)
            for id in entry.named:
                if id not in names:
                    raise Malformed(unknown("character", id, names), "character")
            if (entry.dice or reader.settings.dice) == "table":
                _check_rolls(reader, entry)
        except ScarbookError as error:
            raise error.in_item(item) if len(typed) > 1 else error from None
        entries.append(entry.fields())
    text = in_words(entries, reader.settings.ruleset, names)
    if len(text) > _LONGEST_TEXT:
        raise PastLimit(f"a proposal is limited to {_LONGEST_TEXT:,} characters, once it is put into words")
    return entries, text


def _check_storable(value: object, field: str) -> None:
    """An open map, such as an amendment's `set`, is stored now, though no form reads it until the GM accepts."""
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise Malformed("must not contain a NUL character or a lone surrogate", field)
    if isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            _check_storable(part, field)


def _check_rolls(reader: Reader, entry: Entry) -> None:
    """The player has the dice in hand now. A GM who was told of a missing roll could only decline."""
    outside_the_party: list[str] = []

    def of_the_party(id: str) -> Character | None:
        if (character := reader.visible(id)) and reader.audience.counts(character):
            return character
        outside_the_party.append(id)
        return None

    game, now = reader.settings.game, reader.repository.time
    time_of = partial(reader.settings.almanac.time_of, now=now)
    context = EntryContext(of_the_party, lambda _: (), game.house_rules(), now, time_of=time_of)
    if isinstance(entry, OnCharacters) and entry.characters:  # G1: the dice are rolled once for all
        entry = game.read(entry.fields_but("characters") | {"character": entry.characters[0]})
    try:
        whole = game.read(entry.written_out(context) or entry)
    except ScarbookError:
        return  # the kit or the clock may be otherwise by the time that the GM accepts
    try:
        parts = whole.expanded(context)
        for part in [whole] if parts is None else map(game.read, parts[:1]):
            part.check_complete()
    except ScarbookError as error:
        # Any other fault may come only of not knowing a foe's body or kit, so it waits for the GM.
        if not outside_the_party or any(fault.field == "faces" for fault in error.faults):
            raise

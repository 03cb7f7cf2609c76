"""Checking a proposal, by nothing but what its player can see."""

from collections.abc import Sequence
from contextlib import suppress

from scarbook.domain.errors import Malformed, PastLimit, ScarbookError, unknown
from scarbook.domain.inputs.entries import Entry, EntryContext, Join
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character
from scarbook.projections.description.describe import describe
from scarbook.projections.reader import Reader
from scarbook.projections.sheets.queries import sheets
from scarbook.store.commands import understood
from scarbook.store.proposals.proposal import NewProposal
from scarbook.store.proposals.wording import in_words
from scarbook.store.recording.request import as_typed

_LONGEST_TEXT = 1_500
"""In characters. A GM must be able to read all of it, even in a chat message."""


def drafted(reader: Reader, given: NewProposal) -> tuple[list[Fields], str]:
    """Its entries in their clean spelling, and the same in words."""
    typed: Sequence[object] = given.entries or understood(reader, given.text or "")[0]
    names, entries = {sheet.id: sheet.name for sheet in sheets(reader)}, []
    for item, data in enumerate(typed, 1):
        try:
            entry = reader.settings.game.read(as_typed(data))
            for id in () if isinstance(entry, Join) else entry.named:
                if id not in names:
                    raise Malformed(unknown("character", id, names), "character")
            if (entry.dice or reader.settings.dice) == "table":
                _check_rolls(reader, entry)
        except ScarbookError as error:
            raise error.in_item(item) if len(typed) > 1 else error from None
        entries.append(entry.fields())
    text = in_words(entries, describe(reader.settings.ruleset, with_help=False), names)
    if len(text) > _LONGEST_TEXT:
        raise PastLimit(f"a proposal is limited to {_LONGEST_TEXT:,} characters, once it is put into words")
    return entries, text


def _check_rolls(reader: Reader, entry: Entry) -> None:
    """The player has the dice in hand now. A GM who was told of a missing roll could only decline."""

    def of_the_party(id: str) -> Character | None:
        character = reader.named(id)
        return character if character and reader.audience.counts(character) else None

    game, whole = reader.settings.game, None
    context = EntryContext(of_the_party, lambda _: (), game.house_rules(), reader.repository.time)
    with suppress(ScarbookError):  # it depends on what is hidden, so it waits for the GM
        if entry.expanded(context) is None:
            whole = game.read(entry.written_out(context) or entry)
    if whole:
        whole.check_complete()

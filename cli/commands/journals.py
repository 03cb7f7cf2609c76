"""Commands for journal files."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import msgspec

from scarbook.cli.commands.options import USUAL, Options
from scarbook.cli.context import Context
from scarbook.cli.terminal import progress, say, say_document, say_json
from scarbook.commands.display.sheets import roster
from scarbook.domain.errors import Conflict, Fault, ScarbookError
from scarbook.projections.description.describe import describe
from scarbook.store import Scarbook
from scarbook.store.config import Config
from scarbook.store.files.journal import Journal
lazy from scarbook.store.files.journal_schema import journal_schema


def export(file: Path | None = None, *, options: Options = USUAL) -> None:
    """Write the whole campaign, secrets included, as a journal: to a new file, or to standard output."""
    context = Context(options)
    if not file:
        say_document(context.campaign.journal().decode())
        return
    with progress("Exporting", None):
        context.campaign.write_journal(file)
    context.show({"file": str(file)}, [f"Wrote {file}."])


def play(journal: Path, *, json: bool = False) -> None:
    """Play a journal in memory and print what happened. Nothing is stored.

    Parameters
    ----------
    json
        Print only the sheets, as JSON.
    """
    lines, numbers = list[str](), count(1)
    with _naming(journal), Scarbook() as book:
        opened = Journal.read(journal)
        with progress("Playing", len(opened.entries)) as advance:

            def played(texts: list[str]) -> None:
                lines.extend([] if json else [f"#{next(numbers)} {text}" for text in texts])
                advance(len(texts))

            campaign = book.play(opened, played)
            sheets, ruleset = msgspec.to_builtins(campaign.sheets()), campaign.overview(party=False).ruleset
    if json:
        say_json({"characters": sheets})
    else:
        say(*lines, "", *roster(describe(ruleset, with_help=False), sheets))
        _say_rule_changes(opened)


def restore(journal: Path, *, id: str | None = None, json: bool = False) -> None:
    """Store a journal in the local database as a new campaign, whole or not at all.

    Parameters
    ----------
    id
        In place of the journal's own id.
    """
    with Scarbook(Config().db) as book, _naming(journal):
        opened = Journal.read(journal)
        with progress("Restoring", len(opened.entries)) as advance:
            try:
                campaign = book.restore(opened, lambda texts: advance(len(texts)), id=id).overview()
            except Conflict as error:
                raise Conflict(f"{error}; give this one another with --id") from None
    if json:
        say_json(msgspec.to_builtins(campaign) | {"rule_changes": opened.rule_changes})
    else:
        say(f"Restored {campaign.id}: {campaign.version:,} entries. To work on it: scarbook use {campaign.id}")
        _say_rule_changes(opened)


def schema(*, json: bool = True) -> None:
    """Print the JSON Schema of a journal, for an editor to complete and check one."""
    say_json(journal_schema())


def _say_rule_changes(journal: Journal) -> None:
    if changes := journal.rule_changes:
        say("Its entries were decided by today's rules, which have changed since:", *(f"- {text}" for text in changes))


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    try:
        yield
    except ScarbookError as error:
        raise ScarbookError(Fault(f"{file}{',' if fault.line else ':'} {fault}") for fault in error.faults) from None

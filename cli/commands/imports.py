"""Commands that read other tools' files."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from scarbook.cli.commands.campaigns import show_campaign
from scarbook.cli.commands.options import USUAL, Options
from scarbook.cli.context import Context
from scarbook.cli.playing import PREVIEW, answer_lines
from scarbook.cli.terminal import ask, complain
from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.store.files.creatures.options import ImportOptions
from scarbook.store.files.creatures.report import Question
from scarbook.store.recording.answers import Answer

_STANDARD_INPUT = Path("-")
File = Annotated[Path, Parameter(allow_leading_hyphen=True, help="With none, or `-`, standard input is read.")]


def import_file(
    file: File = _STANDARD_INPUT,
    *,
    npc: bool = False,
    pc: bool = False,
    secret: bool = False,
    prepared: bool = False,
    only: Sequence[str] = (),
    answer: Sequence[str] = (),
    dry_run: bool = False,
    options: Options = USUAL,
) -> None:
    """Add creatures from pasted stat blocks, or from another tool's file.

    Parameters
    ----------
    npc
        As NPCs, whatever the file implies.
    pc
        As player characters, whatever the file implies.
    prepared
        Keep them off screen until `enter`.
    secret
        Hidden from players.
    only
        Just the creature of this name. It may be repeated.
    answer
        ID=VALUE, for a question that the preview asks. It may be repeated.
    dry_run
        Only show what would be added, inferred, skipped and asked.
    """
    if npc and pc:
        raise Malformed("give --npc or --pc, not both")
    context, answers = Context(options), ImportOptions.read({"answers": list(answer)}).answers
    campaign, data = context.campaign, _read(file)

    def run(*, dry_run: bool) -> Answer:
        as_npc = npc if npc or pc else None
        return campaign.import_characters(
            data, npc=as_npc, secret=secret, prepared=prepared, answers=answers, only=only, dry_run=dry_run
        )

    if context.asks and not dry_run:
        asked = set(answers)
        while question := next((q for q in run(dry_run=True).questions or () if q.id not in asked), None):
            asked.add(question.id)
            unanswered = f"Enter for {question.default}" if question.default else "Enter to skip this creature"
            if typed := ask(f"{_worded(question)} ({unanswered}):"):
                answers[question.id] = typed
    result = run(dry_run=dry_run)
    preview = [PREVIEW] if dry_run else []
    context.show(result, [*answer_lines(result), *_questions(result, answers), *preview])


def calendar(file: File = _STANDARD_INPUT, *, start: str | None = None, options: Options = USUAL) -> None:
    """Take the campaign's calendar from another tool's file.

    Parameters
    ----------
    start
        The date, in that calendar, at which the campaign begins.
    """
    context = Context(options)
    show_campaign(context, context.campaign.import_calendar(_read(file), start=start))


def _read(file: Path) -> bytes:
    """One byte past the limit is enough for it to be refused."""
    if file != _STANDARD_INPUT:
        with file.open("rb") as opened:
            return opened.read(limits.REQUEST_BYTES + 1)
    if sys.stdin.isatty():
        complain(
            f"paste the text, then press {'Ctrl-Z and Enter' if sys.platform == 'win32' else 'Ctrl-D'} on a new line"
        )
    return sys.stdin.buffer.read(limits.REQUEST_BYTES + 1)


def _questions(result: Answer, answers: dict[str, str]) -> Iterator[str]:
    for question in result.questions or ():
        if question.id not in answers:
            yield f"{_worded(question)} Say so with --answer {question.id}={question.default or 'VALUE'}"


def _worded(question: Question) -> str:
    return f"{question.name}: {question.text}" + (f" [{', '.join(question.choices)}]" if question.choices else "")

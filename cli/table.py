"""The lines of `scarbook table`: one process for the whole evening, so that a line costs no start-up."""

import re
from collections.abc import Sequence

from scarbook.cli.commands import MODULES
from scarbook.cli.context import Context
from scarbook.cli.line import run_line
from scarbook.cli.main import main
from scarbook.cli.terminal import interactive
from scarbook.commands.arguments import UNREADABLE
from scarbook.commands.words import split
from scarbook.domain.errors import Fault, Malformed, ScarbookError

TERMINAL_COMMANDS = (
    *("death", "timeline", "recap", "import", "export"),
    *("invite", "tokens", "revoke", "propose", "proposals", "accept", "decline", "webhook"),
)
"""Those of the terminal's own that work on the table's campaign."""
_LEAVING = ("quit", "exit")


def run_script(context: Context, script: bytes) -> None:
    """Stops at the first refusal, since later lines may count on it."""
    for number, line in enumerate(_lines(script), 1):
        try:
            if not line.lstrip().startswith("#") and not run_typed(context, line):
                return
        except ScarbookError as error:
            raise ScarbookError(Fault(str(fault), line=number) for fault in error.faults) from None


def run_typed(context: Context, line: str) -> bool:
    """False when the line says to leave."""
    words: Sequence[str] = split(line)
    words = words[1:] if words and words[0] == "scarbook" else words
    if not words or words[0] in _LEAVING:
        return not words
    if words[0] in TERMINAL_COMMANDS:
        server = ["--server", context.options.server] if context.options.server else []
        if main([*words, "--campaign", context.campaign.id, *server]) and not interactive():
            raise ScarbookError(f"{words[0]} was refused")
    elif words[0] in MODULES:
        raise Malformed(f"{words[0]} is not for the table: leave it, and run scarbook {words[0]}", UNREADABLE)
    else:
        run_line(words, context)
    return True


def _lines(script: bytes) -> list[str]:
    try:
        return re.split(r"\r\n?|\n", script.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = script.count(b"\n", 0, error.start) + 1
        raise ScarbookError([Fault("is not UTF-8 text: save the file as UTF-8", line=line)]) from None

"""The prompt for play."""

import sys

from scarbook.cli.commands.options import USUAL, Options
from scarbook.cli.context import Context
from scarbook.cli.table import run_script
from scarbook.cli.terminal import interactive
lazy from scarbook.cli.prompt import run_prompt


def table(*, options: Options = USUAL) -> None:
    """A prompt for the whole evening, with history, completion and the countdowns in view."""
    if interactive():
        run_prompt(Context(options))
    else:
        run_script(Context(options), sys.stdin.buffer.read())

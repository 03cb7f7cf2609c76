"""The `scarbook` command."""

import gc
import os
import sys
from collections.abc import Sequence

from scarbook.cli.commands import MODULES
from scarbook.cli.terminal import complain, use_utf8
from scarbook.commands.arguments import UNREADABLE
from scarbook.domain.errors import Malformed, ScarbookError, quoted
lazy from scarbook.cli.app import run_command
lazy from scarbook.cli.line import run_line
lazy from scarbook.commands.help import installed_actions

_SHARED_OPTIONS = ("-c", "--campaign", "--server", "--json")


def _own_command(typed: str) -> str | None:
    """The terminal's command that the word is or begins, unless the command language has a claim to it."""
    begun = [name for name in MODULES if name.startswith(typed)]
    if typed in begun or not begun:
        return typed if begun else None
    verbs = [verb for verb in installed_actions() if verb.startswith(typed) and verb not in MODULES]
    if typed in verbs:
        return None
    if len(begun + verbs) > 1:
        raise Malformed(f"{quoted(typed)} could be {', '.join(begun + verbs)}", UNREADABLE)
    return begun[0]


def _command_first(words: list[str]) -> list[str]:
    """The options that every command shares may also come before it."""
    start = 0
    while start < len(words) and (option := words[start].partition("=")[0]) in _SHARED_OPTIONS:
        start += 1 if option == "--json" or "=" in words[start] else 2
    return [*words[start : start + 1], *words[:start], *words[start + 1 :]]


def _dispatch(words: list[str]) -> None:
    """Each way imports only what it needs, since that is most of a command's time."""
    begins_with_a_word = bool(words and words[0] and not words[0].startswith("-"))
    name = _own_command(words[0]) if begins_with_a_word else None
    if begins_with_a_word and not name:
        run_line(words)
    else:
        run_command([name, *words[1:]] if name else words)


def main(arguments: Sequence[str] | None = None) -> int:
    use_utf8()
    try:
        _dispatch(_command_first(list(sys.argv[1:] if arguments is None else arguments)))
        sys.stdout.flush()
    except ScarbookError as error:
        complain(*map(str, error.faults))
        return 2 if error.faults[0].field == UNREADABLE else 1
    except BrokenPipeError:  # as in `scarbook log | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except KeyboardInterrupt, EOFError:
        return 130
    return 0


def run() -> None:
    """A command makes many objects and few cycles, so the collector's passes are mostly wasted, the last one too."""
    gc.set_threshold(50_000, 20, 50)
    status = main()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()

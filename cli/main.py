"""The `scarbook` command."""

import gc
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from cyclopts import App, CycloptsError, Group, Parameter

from scarbook.cli.terminal import complain
from scarbook.domain.errors import ScarbookError

_COMMANDS = {
    "At the table": (
        "table",
        "hit next treat heal rest advance roll turn pick-up kill revive fight end-fight session note record",
    ),
    "Corrections": ("corrections", "undo redo fix insert"),
    "Reading": ("reading", "status log pending death trace timeline"),
    "Campaigns": ("campaigns", "new use campaigns edit add import export invite tokens revoke webhook"),
    "Journals": ("journals", "play restore schema"),
    "Running a server": ("operating", "serve verify rebuild backup copy-to"),
}
_NAMES = [name for _, names in _COMMANDS.values() for name in names.split()]
_FUNCTIONS = {"next": "next_round", "import": "import_file"}


def _app(only: str | None) -> App:
    app = App(
        name="scarbook",
        help="Record every hit, correct any past roll, and explain a death down to the die.",
        version=lambda: version("scarbook"),
        default_parameter=Parameter(negative=()),
        result_action="return_none",
    )
    for order, (title, (module, names)) in enumerate(_COMMANDS.items()):
        group = Group(title, sort_key=order)
        for name in (name for name in names.split() if only in (None, name)):
            function = _FUNCTIONS.get(name, name.replace("-", "_"))
            commands = __import__(f"scarbook.cli.commands.{module}", fromlist=[function])
            app.command(getattr(commands, function), name=name, group=group)
    if not only:
        app.register_install_completion_command()
    return app


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    matches = [name for name in _NAMES if words and words[0] and name.startswith(words[0])]
    command = words[0] if words and words[0] in _NAMES else matches[0] if len(matches) == 1 else None
    try:
        _app(command)([command, *words[1:]] if command else words, exit_on_error=False, print_error=False)
        sys.stdout.flush()
    except ScarbookError as error:
        complain(*map(str, error.faults))
        return 1
    except CycloptsError as error:
        complain(str(error))
        return 2
    except BrokenPipeError:  # as in `scarbook log | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except (KeyboardInterrupt, EOFError):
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

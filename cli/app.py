"""The terminal's own commands, as cyclopts runs them."""

from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version

from cyclopts import App, CycloptsError, Group, Parameter

from scarbook.cli.commands import GROUPS, MODULES
from scarbook.commands.arguments import UNREADABLE
from scarbook.domain.errors import Malformed
lazy from scarbook.cli.line import run_line
lazy from scarbook.commands.help import HEADINGS, heading, installed_actions


def run_command(words: list[str]) -> None:
    app = App(
        name="scarbook",
        help="Record every hit, correct any past roll, and explain a death down to the die.",
        version=lambda: version("scarbook"),
        default_parameter=Parameter(negative=()),
        result_action="return_none",
    )
    if words and words[0] in MODULES:
        app.command(_function(words[0]), name=words[0])
    else:
        _add_every_command(app)
    try:
        app(words, exit_on_error=False, print_error=False)
    except CycloptsError as error:
        raise Malformed(str(error), UNREADABLE) from None


def _function(name: str) -> Callable[..., None]:
    """Only the module of the command that is run gets imported."""
    module = import_module(f"scarbook.cli.commands.{MODULES[name]}")
    function: Callable[..., None] = getattr(module, "import_file" if name == "import" else name.replace("-", "_"))
    return function


def _add_every_command(app: App) -> None:
    """For `--help` and the shell's completion, which list the command language's words too."""

    def playing(verb: str) -> Callable[..., None]:
        return lambda *words: run_line([verb, *words])

    groups = {title: Group(title, sort_key=order) for order, title in enumerate(dict.fromkeys([*HEADINGS, *GROUPS]))}
    for title, commands in GROUPS.items():
        for name in commands:
            app.command(_function(name), name=name, group=groups[title])
    for verb, action in installed_actions().items():
        if verb not in MODULES:
            app.command(playing(verb), name=verb, group=groups[heading(action)], help=action.help or action.label)
    app.register_install_completion_command()

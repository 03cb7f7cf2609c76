"""The arguments that the terminal's own commands share."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Parameter

from scarbook.cli.context import Choices
from scarbook.domain.errors import Malformed, quoted


@Parameter(name="*", group="Where and how")
@dataclass(frozen=True)
class Options(Choices):
    campaign: Annotated[str | None, Parameter(alias="-c")] = None
    """In place of the remembered campaign."""
    server: str | None = None
    """A server's URL or an invitation link, or `local` for the local database."""
    json: bool = False
    """Print the result as JSON."""


USUAL = Options()


def only_id(ids: list[str], typed: str, what: str) -> str:
    """`ids` are those that what was typed is a part of."""
    if len(ids) != 1:
        raise Malformed(f"{quoted(typed)} could be {', '.join(ids)}" if ids else f"there is no {what} {quoted(typed)}")
    return ids[0]

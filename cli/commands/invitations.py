"""Letting players in, and out again."""

from typing import Literal

from scarbook.cli import served
from scarbook.cli.backend import Local
from scarbook.cli.commands.options import USUAL, Options, only_id
from scarbook.cli.context import Context
from scarbook.commands.display.columns import columns

_ONLY_HERE = (
    "It works only on this computer. For other devices, run scarbook serve --host with this computer's address on"
    " your network, and put that address in the link."
)


def invite(
    name: str, *characters: str, role: Literal["gm", "player", "viewer"] = "player", options: Options = USUAL
) -> None:
    """Make a token, and its invitation link: `invite "Bren's player" bren`."""
    context = Context(options)
    ids = [context.character(typed) for typed in characters]
    token = context.campaign.tokens.create({"role": role, "name": name, "characters": ids})
    backend = context.backend
    address = served.last_address(backend.where) if isinstance(backend, Local) else backend.where
    lines = [f"Token {token.id}, shown only now. Its link:", f"{address}/#token={token.token}"]
    if served.is_loopback(address):
        lines.append(_ONLY_HERE)
    if role == "player":
        lines.append(f"They play {', '.join(ids)}." if ids else "With no character, they can only watch and propose.")
    context.show(token, lines)


def tokens(*, options: Options = USUAL) -> None:
    """List the campaign's tokens."""
    context = Context(options)
    found = context.campaign.tokens.all()
    rows = [(token.id, token.role, token.name, ", ".join(token.characters)) for token in found]
    context.show({"tokens": found}, columns([("id", "role", "name", "characters"), *rows]))


def revoke(id: str, *, options: Options = USUAL) -> None:
    """Revoke a token."""
    context = Context(options)
    begun = [token.id for token in context.campaign.tokens.all() if id and token.id.startswith(id.lower())]
    id = only_id(begun, id, "token")
    context.campaign.tokens.revoke(id)
    context.show({"revoked": id}, [f"Revoked {id}."])

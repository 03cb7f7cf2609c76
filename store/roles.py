"""Who is calling, and what a player may record. Which routes each role reaches is in api/access.py."""

from typing import Literal

from msgspec import Struct

from scarbook.domain.entries import Amend
from scarbook.domain.errors import Forbidden, Unidentified
from scarbook.domain.pending import differences, wanted
from scarbook.domain.table import Table
from scarbook.projections.audience import GM, Audience, Players
from scarbook.store.shelf import StoredShelf

Role = Literal["owner", "gm", "player", "viewer"]
_ONLY = "a player may record a treatment of their own characters and fill in their pending rolls, and nothing else"


class Caller(Struct, frozen=True):
    role: Role
    name: str
    id: str = "owner"
    campaign: str | None = None
    """The only one that a campaign's token reaches."""
    characters: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.role in ("owner", "gm")

    def audience(self, shelf: StoredShelf) -> Audience:
        """Every read and write passes through here."""
        if self.campaign and not shelf.has_token(self.id):
            raise Unidentified("this token was revoked")
        return GM if self.is_gm else Players(shelf.secrets(), self.characters)


OWNER = Caller("owner", "owner")
ONLOOKER = Caller("viewer", "viewer", "viewer")


def check_player(caller: Caller, table: Table, audience: Audience, data: object) -> None:
    """Asked before the rules are, so that no refusal of theirs can tell a player anything."""
    lives = (table.life(id).character for id in caller.characters if caller.role == "player")
    own = [character for character in lives if character and audience.sees(character)]
    entry = table.ruleset.read(data)
    if entry.secret:
        raise Forbidden(_ONLY, "secret")
    if entry.kind == "treatment" and any(character.id in entry.named for character in own):
        return
    if isinstance(entry, Amend) and any(roll.entry == entry.target for character in own for roll in character.pending):
        was = table.entry_in_force(entry.target)
        before, changes = was.fields(), was.named_fields(entry.set)
        gaps = wanted(was, entry.target, own)
        # Setting a field to what it already holds would let a player test guesses at a secret entry.
        if (
            changes.keys() <= {path[0] for path in gaps}
            and (changed := differences(before, before | changes))
            and changed <= gaps
        ):
            return
    raise Forbidden(_ONLY)

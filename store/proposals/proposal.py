"""A proposal as it is sent, stored and shown."""

from typing import Annotated, Literal, Self

import msgspec
from msgspec import Struct
from pydantic import Field, model_validator

from scarbook.domain.inputs.fields import Few, Label
from scarbook.domain.inputs.form import Fields, Form, invalid
from scarbook.store.persistence.database import Database, marks
from scarbook.store.persistence.tables import Row

Status = Literal["open", "accepted", "declined", "withdrawn"]
COLUMNS = "id, author, text, entries, status, proposed_at, entry"


class NewProposal(Form):
    text: Label | None = None
    """One command, such as `hit troll 9 12 --by ana`."""
    entries: Annotated[Few[Fields], Field(min_length=1)] | None = None

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if (self.text is None) == (self.entries is None):
            raise invalid("text", "give either text or entries")
        return self


class Proposal(Struct, frozen=True):
    """`text` says in words what `entries` hold. `entry` is the number of the last that accepting it recorded."""

    id: str
    author: str
    text: str
    entries: list[Fields]
    status: Status
    proposed_at: str
    entry: int | None

    @classmethod
    def of(cls, row: Row) -> Self:
        id, author, text, entries, status, proposed_at, entry = row
        return cls(id, author, text, msgspec.json.decode(entries), status, proposed_at, entry)


def proposal_marks(database: Database, campaigns: list[str]) -> dict[str, set[Row]]:
    """By campaign: the open proposals, and the newest, which shows that one came and went between two looks."""
    found: dict[str, set[Row]] = {}
    query = f"""SELECT campaign, status, id FROM proposals WHERE campaign IN ({marks(campaigns)}) AND status = 'open'
        UNION ALL SELECT campaign, 'newest', (SELECT MAX(id) FROM proposals WHERE proposals.campaign = heads.campaign)
        FROM heads WHERE campaign IN ({marks(campaigns)})"""
    for campaign, which, id in database.rows(query, *campaigns, *campaigns):
        found.setdefault(campaign, set()).add((which, id))
    return found

"""Query parameters and headers that several routes share. A query is a form, so a misspelt name is refused."""

import re
from typing import Annotated, Literal

from fastapi import Depends, Header, Query, Request
from pydantic import ConfigDict, Field

from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.fields import WORD
from scarbook.domain.inputs.form import Form
from scarbook.store import Campaign

Version = Annotated[int, Field(ge=0, le=limits.ENTRY_NUMBER)]
AudienceName = Annotated[Literal["gm", "players"], WORD]
_VERSION = re.compile(r'(?:W/)?"?([0-9]{1,10})"?')
KEY_HELP = "Makes a retry safe: the same key and body get the first answer again."
IF_MATCH_HELP = 'A version, such as "12". The answer is 412 if the campaign has moved on.'


class Parameters(Form):
    model_config = ConfigDict(use_attribute_docstrings=True, defer_build=False)


class Viewpoint(Parameters):
    audience: AudienceName = "gm"
    """With `players`, a GM gets what the players get. Nobody else gets more by saying `gm`."""

    def on(self, campaign: Campaign) -> Campaign:
        return campaign.as_players_see_it() if self.audience == "players" else campaign


class Moment(Viewpoint):
    at: Version | None = None
    """Just after that story entry, as now known."""
    known_at: Version | None = None
    """As believed when that entry was the newest."""


class Shareable(Parameters):
    audience: AudienceName | None = None
    """A file that is made to be shared is the players' view, unless a GM says `gm`. JSON is the caller's own."""

    def on(self, campaign: Campaign, *, to_share: bool) -> Campaign:
        return Viewpoint(audience=self.audience or ("players" if to_share else "gm")).on(campaign)


class WriteOptions(Parameters):
    dry_run: bool = False
    """Answers the same, with 200, and stores nothing."""
    accept_rule_changes: bool = False
    """Lets a correction through that also changes something because the rules have changed; else it gets a 409."""
    together: bool = False
    """The entries are one action, which is undone as one."""


async def _no_query(request: Request) -> None:
    Parameters.read(dict(request.query_params))


async def idempotency_key(
    key: Annotated[str | None, Header(alias="Idempotency-Key", description=KEY_HELP)] = None,
) -> str | None:
    if key is not None and not 1 <= len(key) <= 255:
        raise Malformed("must have from 1 to 255 characters", "Idempotency-Key")
    return key


async def if_version(given: Annotated[str, Header(alias="If-Match", description=IF_MATCH_HELP)] = "*") -> int | None:
    if given == "*":
        return None
    if version := _VERSION.fullmatch(given):
        return int(version[1])
    raise Malformed('must be a version in quotes, such as "12"', "If-Match")


NO_QUERY = Depends(_no_query)
Key = Annotated[str | None, Depends(idempotency_key)]
IfVersion = Annotated[int | None, Depends(if_version)]
ViewpointQuery = Annotated[Viewpoint, Query()]

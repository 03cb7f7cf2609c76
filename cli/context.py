"""Which campaign a command works on, and where: as chosen now, or as remembered."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from scarbook.cli.backend import AnyCampaign, Backend, Local
from scarbook.cli.served import is_loopback, key_of
from scarbook.cli.terminal import interactive, say, say_json
from scarbook.commands.readings import Reading
from scarbook.commands.words import join
from scarbook.domain.errors import Malformed
from scarbook.domain.inputs.names import only_word
from scarbook.projections.description.models import RulesetDescription
from scarbook.store.config import Config, data_folder
lazy from scarbook.cli.remote.campaign import Remote

_MOST_LISTED = 10


@dataclass(frozen=True)
class Choices:
    """What one command says in place of what is remembered."""

    campaign: str | None = None
    server: str | None = None
    json: bool = False


class Context:
    def __init__(self, options: Choices) -> None:
        self.options, self.config = options, Config()
        self._file = data_folder() / "terminal.json"

    @cached_property
    def backend(self) -> Backend:
        url, _, invitation = self._server.partition("/#token=")
        if url == "local":
            return Local(self.config.db)
        if not url.startswith(("http://", "https://")):
            raise Malformed("must start with http:// or https://, or be `local`", "server")
        # The generated owner's token is for this machine's own server, and is sent to no other.
        usual = self.config.token or is_loopback(url)
        return Remote(url.rstrip("/"), invitation or (self.config.owner_token() if usual else ""))

    @cached_property
    def campaign(self) -> AnyCampaign:
        return self.backend.campaign(self._chosen())

    @cached_property
    def ruleset(self) -> RulesetDescription:
        return self.campaign.ruleset()

    def _chosen(self) -> str:
        if typed := self.options.campaign or self.config.campaign:
            return self.match_campaign(typed)
        if remembered := self._remembered.get(self._place):
            return remembered
        if not (ids := self.backend.ids()):
            raise Malformed("there is no campaign yet: scarbook new ID")
        if len(ids) > 1:
            listed = ", ".join(ids[:_MOST_LISTED]) + (", …" if len(ids) > _MOST_LISTED else "")
            raise Malformed(f"choose a campaign ({listed}): scarbook use ID")
        return ids[0]

    def match_campaign(self, typed: str) -> str:
        return only_word(typed, self.backend.ids(), "campaign")

    def remember(self, campaign: str) -> None:
        choices = self._remembered | {self._place: campaign, "server": self._server}
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.touch(0o600)  # an invitation link holds a token
        self._file.write_text(json.dumps(choices))

    def show(self, result: object, lines: Iterable[str]) -> None:
        if self.options.json:
            say_json(result)
        else:
            say(*lines)

    def reading(self, *words: str) -> Reading:
        reading = self.campaign.command(join(words))
        assert isinstance(reading, Reading)
        return reading

    def character(self, typed: str) -> str:
        """The id of whom the command language takes this name for."""
        return str(self.reading("status", f"character={typed}").result["id"])

    @property
    def asks(self) -> bool:
        """Whether someone is there to answer a question."""
        return interactive() and not self.options.json

    @property
    def _server(self) -> str:
        return self.options.server or self.config.url or self._remembered.get("server", "local")

    @property
    def _place(self) -> str:
        return key_of(self.backend.where)

    @cached_property
    def _remembered(self) -> dict[str, str]:
        return _read(self._file)


def _read(file: Path) -> dict[str, str]:
    try:
        return dict(json.loads(file.read_bytes())) if file.exists() else {}
    except ValueError, TypeError:
        raise Malformed(f"{file} is damaged: delete it, then scarbook use ID") from None

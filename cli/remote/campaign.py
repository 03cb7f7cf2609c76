"""The methods of the library's `Campaign` that the terminal uses, each as one request."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from scarbook.cli.backend import CampaignList
from scarbook.cli.remote.client import Client, Query
from scarbook.commands.completions import Completion
from scarbook.commands.readings import Reading
from scarbook.projections.audit.report import DeathReport
from scarbook.projections.description.models import RulesetDescription
from scarbook.projections.overview import Overview
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.projections.timeline.items import Timeline
from scarbook.store.access.tokens import Token
from scarbook.store.files.atomic import write_file
from scarbook.store.proposals.proposal import Proposal
from scarbook.store.recording.answers import Answer
from scarbook.store.webhooks.webhook import WebhookState


class _Answer(Answer, frozen=True):
    """Entries and sheets are kept as they came, since their fields are the ruleset's."""

    entries: list[Any]
    characters: list[Any]
    changes: list[Any] | None = None


class _Lists(Struct):
    """The API wraps each list in an object."""

    completions: list[Completion] = []
    pending: list[WantedRoll] = []
    proposals: list[Proposal] = []
    tokens: list[Token] = []


class Remote:
    def __init__(self, url: str, token: str) -> None:
        self.where, self._client = url, Client(url, token)

    def campaigns(self) -> CampaignList:
        found, after = CampaignList(), ""
        while (page := self._client.get("/campaigns", CampaignList, {"after": after})).ids:
            found.campaigns += page.campaigns
            found.damaged += page.damaged
            after = max(part[-1].id for part in (page.campaigns, page.damaged) if part)
        return found

    def ids(self) -> list[str]:
        return self.campaigns().ids

    def create(self, settings: object) -> Overview:
        return self._client.decoded(self._client.send("POST", "/campaigns", settings), Overview)

    def campaign(self, id: str) -> RemoteCampaign:
        return RemoteCampaign(id, self._client, f"/campaigns/{quote(id, safe='', errors='replace')}")


class RemoteCampaign(Struct, frozen=True):
    id: str
    client: Client
    path: str
    audience: str | None = None

    def as_players_see_it(self) -> Self:
        return replace(self, audience="players")

    def overview(self) -> Overview:
        return self.client.get(self.path, Overview)

    def ruleset(self) -> RulesetDescription:
        return self.client.get(f"/rulesets/{self.overview().ruleset}", RulesetDescription)

    def pending(self) -> list[WantedRoll]:
        return self.client.get(f"{self.path}/pending", _Lists).pending

    def completions(self, text: str) -> list[Completion]:
        return self.client.get(f"{self.path}/completions", _Lists, {"text": text}).completions

    def command(self, text: str, *, dry_run: bool = False, accept_rule_changes: bool = False) -> Answer | Reading:
        query: Query = {"dry_run": dry_run, "accept_rule_changes": accept_rule_changes}
        reply = self.client.send("POST", f"{self.path}/commands", {"text": text}, query)
        return (
            self.client.decoded(reply, _Answer) if reply.json().get("entries") else self.client.decoded(reply, Reading)
        )

    def record(
        self,
        entries: object,
        *,
        if_version: int | None = None,
        together: bool = False,
        accept_rule_changes: bool = False,
    ) -> Answer:
        query: Query = {"together": together, "accept_rule_changes": accept_rule_changes}
        return self.client.decoded(
            self.client.send("POST", f"{self.path}/entries", entries, query, if_version), _Answer
        )

    def import_characters(
        self,
        file: bytes,
        *,
        npc: bool | None,
        secret: bool,
        prepared: bool,
        answers: Mapping[str, str],
        only: Sequence[str],
        dry_run: bool,
    ) -> Answer:
        query: Query = {"npc": npc, "secret": secret, "prepared": prepared, "only": list(only), "dry_run": dry_run}
        query["answers"] = [f"{id}={answer}" for id, answer in answers.items()]
        return self.client.decoded(self.client.send("POST", f"{self.path}/imports", file, query), _Answer)

    def import_calendar(self, file: bytes, *, start: str | None) -> Overview:
        return self.client.decoded(self.client.send("PUT", f"{self.path}/calendar", file, {"start": start}), Overview)

    def edit(self, changes: object) -> Overview:
        return self.client.decoded(self.client.send("PATCH", self.path, changes), Overview)

    def death(self, character: str, *, entry: int | None = None) -> DeathReport:
        query: Query = {"entry": entry, "audience": self.audience}
        return self.client.get(f"{self.path}/characters/{quote(character)}/death", DeathReport, query)

    def timeline(self, **filter: str | int | None) -> Timeline:
        return self.client.get(f"{self.path}/timeline", Timeline, {**filter, "audience": self.audience})

    def export_timeline(self, format: str, *, audience: str, **filter: str | None) -> str:
        query: Query = {**filter, "format": format, "audience": audience}
        return self.client.send("GET", f"{self.path}/timeline", query=query).text

    def recap(self, session: str | None, *, audience: str) -> str:
        return self.client.send("GET", f"{self.path}/recap", query={"session": session, "audience": audience}).text

    def journal(self) -> bytes:
        return self.client.send("GET", f"{self.path}/journal").content

    def write_journal(self, file: Path) -> None:
        write_file(file, self.journal())

    @property
    def tokens(self) -> RemoteTokens:
        return RemoteTokens(self.client, f"{self.path}/tokens")

    @property
    def proposals(self) -> RemoteProposals:
        return RemoteProposals(self.client, f"{self.path}/proposals")

    @property
    def webhook(self) -> RemoteWebhook:
        return RemoteWebhook(self.client, f"{self.path}/webhook")


class _Resource(Struct, frozen=True):
    client: Client
    path: str


class RemoteTokens(_Resource, frozen=True):
    def create(self, invitation: object) -> Token:
        return self.client.decoded(self.client.send("POST", self.path, invitation), Token)

    def all(self) -> list[Token]:
        return self.client.get(self.path, _Lists).tokens

    def revoke(self, id: str) -> None:
        self.client.send("DELETE", f"{self.path}/{id}")


class RemoteProposals(_Resource, frozen=True):
    def propose(self, proposal: object) -> Proposal:
        return self.client.decoded(self.client.send("POST", self.path, proposal), Proposal)

    def all(self, *, settled: bool = False) -> list[Proposal]:
        return self.client.get(self.path, _Lists, {"settled": settled}).proposals

    def accept(self, id: str, *, accept_rule_changes: bool = False) -> Answer:
        reply = self.client.send("POST", f"{self.path}/{id}/accept", query={"accept_rule_changes": accept_rule_changes})
        return self.client.decoded(reply, _Answer)

    def remove(self, id: str) -> None:
        self.client.send("DELETE", f"{self.path}/{id}")


class RemoteWebhook(_Resource, frozen=True):
    def point_at(self, url: str) -> WebhookState:
        return self.client.decoded(self.client.send("PUT", self.path, {"url": url}), WebhookState)

    def state(self) -> WebhookState:
        return self.client.get(self.path, WebhookState)

    def remove(self) -> None:
        self.client.send("DELETE", self.path)

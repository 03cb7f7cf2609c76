"""Where campaigns are: in the local database, or on a server. The type checker holds every call to both."""

import weakref

from msgspec import Struct

from scarbook.domain.errors import Damaged
from scarbook.projections.overview import Overview
from scarbook.store import Campaign, Scarbook
lazy from scarbook.cli.remote.campaign import Remote, RemoteCampaign

type Backend = Local | Remote
type AnyCampaign = Campaign | RemoteCampaign


class Problem(Struct):
    detail: str


class DamagedCampaign(Struct):
    id: str
    problem: Problem


class CampaignList(Struct):
    """As the API lists them."""

    campaigns: list[Overview] = []
    damaged: list[DamagedCampaign] = []

    @property
    def ids(self) -> list[str]:
        return [*(campaign.id for campaign in self.campaigns), *(campaign.id for campaign in self.damaged)]


class Local:
    def __init__(self, db: str) -> None:
        self.where, self._book = db, Scarbook(db)
        # Closing folds SQLite's -wal file in, so that a copy of the one file is the whole database.
        weakref.finalize(self, self._book.close)

    def campaigns(self) -> CampaignList:
        found = CampaignList()
        for id in self.ids():
            try:
                found.campaigns.append(self.campaign(id).overview(party=False))
            except Damaged as error:
                found.damaged.append(DamagedCampaign(id, Problem(str(error))))
        return found

    def ids(self) -> list[str]:
        return self._book.ids()

    def create(self, settings: object) -> Overview:
        return self._book.create(settings).overview()

    def campaign(self, id: str) -> Campaign:
        return self._book.campaign(id)

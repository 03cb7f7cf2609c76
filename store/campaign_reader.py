"""Everything that one caller can read of one campaign."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain import limits
from scarbook.domain.errors import Forbidden, Malformed, unknown
from scarbook.domain.inputs.names import checked_slug
from scarbook.projections import overview
from scarbook.projections.audit.report import DeathReport, Trace, death_report
from scarbook.projections.audit.trace import trace
from scarbook.projections.cast import Cast
from scarbook.projections.description.describe import describe
from scarbook.projections.description.models import RulesetDescription
from scarbook.projections.log import FeedItem, LogEntry, StreamEvent, feed
from scarbook.projections.log import entries as log
from scarbook.projections.log.events import events
from scarbook.projections.overview import Overview
from scarbook.projections.party import Fitness, party
from scarbook.projections.reader import Reader
from scarbook.projections.recap.recap import recap
from scarbook.projections.sheets import history
from scarbook.projections.sheets import queries as sheets
from scarbook.projections.sheets.history import History
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.projections.sheets.sheet import PublicSheet
from scarbook.projections.timeline import exports
from scarbook.projections.timeline import items as timeline
from scarbook.projections.timeline.items import Timeline
from scarbook.store.access.roles import Caller
from scarbook.store.files.atomic import write_file
from scarbook.store.index.heads import Heads
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence.database import Database
from scarbook.store.upkeep.export import journal_chunks

ExportFormat = Literal["markdown", "timelinejs", "chronos"]

AudienceName = Literal["players", "gm"]


class CampaignReader(Struct, frozen=True):
    id: str
    caller: Caller
    _database: Database
    _heads: Heads

    def overview(self, *, party: bool = True) -> Overview:
        return self._read(lambda reader: overview.overview(reader, with_party=party))

    def party(self) -> list[Fitness]:
        """Who of the party is hurt, and when they will be whole."""
        return self._read(party)

    def ruleset(self) -> RulesetDescription:
        """What a client needs to draw this campaign's sheets and forms."""
        return describe(self._read(lambda reader: reader.settings.ruleset))

    def visible_names(self) -> dict[str, str]:
        """Whom this caller may see, by id, under the names that they know them by."""
        return self._read(lambda reader: Cast(reader).everyone())

    def sheet(self, character: str, *, at: int | None = None, known_at: int | None = None) -> PublicSheet:
        """`at`: just after that story entry, as now known. `known_at`: as believed when that entry was the newest."""
        return self._read(lambda reader: sheets.sheet(reader, _id(character), at, known_at))

    def sheets(self, *, at: int | None = None, known_at: int | None = None, present: bool = False) -> list[PublicSheet]:
        return self._read(lambda reader: sheets.sheets(reader, at, known_at, present=present))

    def pending(self) -> list[WantedRoll]:
        return self._read(sheets.pending)

    def log(self, **filter: object) -> list[LogEntry]:
        """Filtered by `character`, `kind`, `session` and `search`; paged by `after`, `before`, `limit`, `backwards`."""
        return self._read_as_gm(lambda reader: log.log(reader, log.LogFilter.read(filter)))

    def entry(self, number: int) -> LogEntry:
        return self._read_as_gm(lambda reader: log.entry(reader, number))

    def news(self, *, after: int = 0, limit: int = 100) -> list[FeedItem]:
        """What the live feed says of each entry."""
        return self._read(lambda reader: feed.news(reader, *_page(after, limit)))

    def latest(self, *, limit: int = 20, before: int | None = None) -> list[FeedItem]:
        """The newest entries that this caller is told of, as they now stand, newest first."""
        return self._read(lambda reader: feed.latest(reader, _page(0, limit)[1], before))

    def events(self, character: str, *, after: int = 0, limit: int = limits.PAGE) -> list[StreamEvent]:
        return self._read_as_gm(lambda reader: events(reader, _id(character), *_page(after, limit)))

    def history(self, character: str, *, limit: int = 200, before: int | None = None) -> History:
        """The latest points. For those before them, pass the answer's `earlier` as `before`."""
        return self._read(lambda reader: history.history(reader, _id(character), _page(0, limit)[1], before))

    def death(self, character: str, *, entry: int | None = None) -> DeathReport:
        """The latest death, or the one that `entry` led to."""
        return self._read(lambda reader: death_report(reader, _id(character), entry))

    def trace(self, character: str, entry: int) -> Trace:
        """How the scar or wound from this entry came about."""
        return self._read(lambda reader: trace(reader, _id(character), entry))

    def timeline(self, **filter: object) -> Timeline:
        """Filtered by `character`, `session` and `detail`; paged by `after` and `limit`."""
        return self._read(lambda reader: timeline.page(reader, timeline.Filter.read(filter)))

    def export_timeline(self, format: ExportFormat, *, audience: AudienceName = "players", **filter: object) -> str:
        """Whole, unless `limit` is given. It is made to be shared, so it holds secrets only for `audience="gm"`."""
        return self.timeline_file(format, audience=audience, **filter).decode()

    def timeline_file(self, format: ExportFormat, *, audience: AudienceName = "players", **filter: object) -> bytes:
        """The same in UTF-8. A server sends this, since to decode or encode a long one holds up every thread."""
        return self._shared_with(audience)._read(
            lambda reader: exports.export(reader, format, timeline.Filter.read(filter))
        )

    def recap(self, session: str | None = None, *, audience: AudienceName = "players") -> str:
        """One session, by default the latest, as Markdown that fits in a Discord message."""
        named = None if session is None else str(session)
        return self._shared_with(audience)._read(lambda reader: recap(reader, named))

    def journal(self) -> bytes:
        """The whole campaign as JSON, one entry to a line."""
        return self._read_as_gm(lambda reader: b"".join(_journal(reader)))

    def write_journal(self, file: Path, *, replace: bool = False) -> None:
        """The same, straight to a file, which is whole or not there at all."""
        self._read_as_gm(lambda reader: write_file(file, _journal(reader), replace=replace))

    def as_players_see_it(self) -> Self:
        return replace(self, caller=replace(self.caller, role="viewer")) if self.caller.is_gm else self

    def _shared_with(self, audience: AudienceName) -> Self:
        if audience not in ("players", "gm"):
            raise Malformed(unknown("audience", audience, ("players", "gm")), "audience")
        return self if audience == "gm" else self.as_players_see_it()

    def _read[T](self, projection: Callable[[Reader], T]) -> T:
        with self._database.snapshot():
            head = self._heads.current(self.id)
            repository, known = SqlReadRepository(self._database, head), len(head.aggregate_states)
            result = projection(Reader(repository, head.settings, self.caller.audience(repository)))
        if len(head.aggregate_states) != known:
            self._heads.reweigh(head)
        return result

    def _read_as_gm[T](self, projection: Callable[[Reader], T]) -> T:
        if not self.caller.is_gm:
            raise Forbidden("this is for the GM: it holds every secret")
        return self._read(projection)


def _journal(reader: Reader) -> Iterator[bytes]:
    assert isinstance(reader.repository, SqlReadRepository)
    return journal_chunks(reader.repository)


def _id(character: str) -> str:
    return checked_slug(character, "character")


def _page(after: int, limit: int) -> tuple[int, int]:
    if not 0 <= after <= limits.ENTRY_NUMBER:
        raise Malformed(f"must be from 0 to {limits.ENTRY_NUMBER:,}", "after")
    if not 1 <= limit <= limits.PAGE:
        raise Malformed(f"must be from 1 to {limits.PAGE:,}", "limit")
    return after, limit

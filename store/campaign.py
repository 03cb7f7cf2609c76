"""One campaign, as one caller sees it. The HTTP routes and the terminal's commands are each one call here."""

from collections.abc import Callable
from typing import Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scarbook.domain import limits
from scarbook.domain.errors import Malformed
from scarbook.domain.fields import checked_slug
from scarbook.domain.form import Fields
from scarbook.projections import death, exports, history, log, sheets, timeline
from scarbook.projections.death import DeathReport, Trace
from scarbook.projections.history import History
from scarbook.projections.log import News
from scarbook.projections.overview import Overview, overview
from scarbook.projections.reader import Reader
from scarbook.projections.sheet import Glimpse
from scarbook.projections.sheets import WantedRoll
from scarbook.projections.timeline import Timeline
from scarbook.store import composing
from scarbook.store.answers import Answer
from scarbook.store.db.database import Database, NeedsSnapshot
from scarbook.store.heads import Heads, bump_edition
from scarbook.store.mapper import encode
from scarbook.store.roles import Caller
from scarbook.store.shelf import StoredShelf
from scarbook.store.tokens import Tokens
from scarbook.store.webhook import Webhook
from scarbook.store.writer import Request, Writer

T = TypeVar("T")
ExportFormat = Literal["markdown", "timelinejs", "chronos"]
_EXPORT_PAGE = 5000


class Campaign(Struct, frozen=True):
    id: str
    caller: Caller
    _database: Database
    _heads: Heads
    _writer: Writer

    def record(
        self, entries: object, *, dry_run: bool = False, key: str | None = None, if_version: int | None = None
    ) -> Answer:
        """One entry, or a list that is stored whole or not at all. A retry with the same `key` is safe."""
        return self._writer.write(Request(self.id, self.caller, entries, dry_run, key, if_version))

    def fill(
        self, roll: object, *, dry_run: bool = False, key: str | None = None, if_version: int | None = None
    ) -> Answer:
        """Fill in a pending roll: `{character, entry, field, values}`. With no `values` the server rolls."""
        compose = composing.filling(roll, self.caller)
        return self._writer.write(Request(self.id, self.caller, roll, dry_run, key, if_version, compose))

    def import_characters(
        self,
        file: bytes,
        *,
        npc: bool | None = None,
        dry_run: bool = False,
        key: str | None = None,
        if_version: int | None = None,
    ) -> Answer:
        """Another tool's character file, recorded as ordinary entries. `npc` overrides what the file implies."""
        compose = composing.importing(file, npc)
        return self._writer.write(
            Request(self.id, self.caller, {"file": file, "npc": npc}, dry_run, key, if_version, compose)
        )

    def edit(self, changes: object) -> Overview:
        """Its `name`, `start` or `calendar`."""
        with self._database.transaction():
            bump_edition(self._database, self.id)
            settings = self._heads.stored_settings(self.id).edited(changes)
            self._database.rows(
                "UPDATE campaigns SET settings = ? WHERE campaign = ?", encode(settings.fields()), self.id
            )
        return self.overview()

    def overview(self) -> Overview:
        return self._read(overview)

    def sheet(self, character: str, *, at: int | None = None, known_at: int | None = None) -> Glimpse:
        """`at`: just after that story entry, as now known. `known_at`: as believed when that entry was the newest."""
        return self._read(lambda reader: sheets.sheet(reader, _id(character), at, known_at))

    def sheets(self, *, at: int | None = None, known_at: int | None = None, present: bool = False) -> list[Glimpse]:
        return self._read(lambda reader: sheets.sheets(reader, at, known_at, present=present))

    def pending(self) -> list[WantedRoll]:
        return self._read(sheets.pending)

    def log(self, *, after: int = 0, limit: int = 100) -> list[Fields]:
        return self._read(lambda reader: log.log(reader, *_page(after, limit)))

    def news(self, *, after: int = 0, limit: int = 100) -> list[News]:
        """What the live feed says of each entry."""
        return self._read(lambda reader: log.news(reader, *_page(after, limit)))

    def events(self, character: str, *, after: int = 0, limit: int = limits.PAGE) -> list[Fields]:
        return self._read(lambda reader: log.events(reader, _id(character), *_page(after, limit)))

    def history(self, character: str, *, limit: int = 200) -> History:
        return self._read(lambda reader: history.history(reader, _id(character), _page(0, limit)[1]))

    def death(self, character: str, *, entry: int | None = None) -> DeathReport:
        """The latest death, or the one that `entry` led to."""
        return self._read(lambda reader: death.death_report(reader, _id(character), entry))

    def trace(self, character: str, entry: int) -> Trace:
        """How the scar or wound from this entry came about."""
        return self._read(lambda reader: death.trace(reader, _id(character), entry))

    def timeline(self, **filter: object) -> Timeline:
        """Filtered by `character`, `session` and `detail`; paged by `after` and `limit`."""
        return self._read(lambda reader: timeline.page(reader, timeline.Filter.read(filter)))

    def export_timeline(self, format: ExportFormat, **filter: object) -> str:
        """Whole, unless `limit` is given."""
        return self._read(lambda reader: exports.export(reader, format, timeline.Filter.read(filter)))

    def journal(self) -> bytes:
        """The whole campaign as JSON, one entry to a line."""

        def lines(reader: Reader) -> bytes:
            pages = (reader.shelf.log(n, n + _EXPORT_PAGE) for n in range(0, reader.shelf.version, _EXPORT_PAGE))
            entries = b",\n".join([b",\n".join([encode(log.as_recorded(logged)) for logged in page]) for page in pages])
            return b'{"campaign":%b,"entries":[\n%b\n]}\n' % (encode(reader.settings.fields()), entries)

        return self._read(lines)

    def as_players_see_it(self) -> "Campaign":
        return replace(self, caller=replace(self.caller, role="viewer")) if self.caller.is_gm else self

    @property
    def tokens(self) -> Tokens:
        return Tokens(self._database, self._heads, self.id)

    @property
    def webhook(self) -> Webhook:
        return Webhook(self._database, self._heads, self.id)

    def _read(self, projection: Callable[[Reader], T]) -> T:
        try:  # from memory, once the head is known to be current
            return self._project(projection)
        except NeedsSnapshot:
            with self._database.snapshot():
                return self._project(projection)

    def _project(self, projection: Callable[[Reader], T]) -> T:
        head = self._heads.current(self.id)
        shelf, known = StoredShelf(self._database, head), len(head.standings)
        result = projection(Reader(shelf, head.settings, self.caller.audience(shelf)))
        if len(head.standings) != known:
            self._heads.reweigh(head)
        return result


def _id(character: str) -> str:
    return checked_slug(character, "character")


def _page(after: int, limit: int) -> tuple[int, int]:
    if not 0 <= after <= limits.ENTRY_NUMBER:
        raise Malformed(f"must be from 0 to {limits.ENTRY_NUMBER:,}", "after")
    if not 1 <= limit <= limits.PAGE:
        raise Malformed(f"must be from 1 to {limits.PAGE:,}", "limit")
    return after, limit

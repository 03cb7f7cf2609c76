"""An installation: its database, and the campaigns in it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from scarbook.domain.inputs.names import checked_slug
from scarbook.domain.inputs.settings import Settings
from scarbook.store.access.roles import OWNER, Caller
from scarbook.store.access.tokens import TokenLookup
from scarbook.store.campaign import Campaign
from scarbook.store.files.journal import Journal
from scarbook.store.index.check import rule_changes
from scarbook.store.index.heads import Heads
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence.replay import ReplayedCharacter, replay_character
from scarbook.store.persistence.sqlite import MEMORY
from scarbook.store.recording.playback import play_back
from scarbook.store.recording.settings import campaign_ids, open_campaign, taken
from scarbook.store.recording.writer import Writer
from scarbook.store.upkeep import rebuilding, restoring, transfer, verify
from scarbook.store.upkeep.migration import open_database

_ENTRIES_IN_MEMORY = 20_000
Progress = Callable[[list[str]], None]
"""Is given the texts of each batch of entries as it is played."""


class Scarbook:
    """Safe to share between threads, and to open from several processes at once."""

    def __init__(self, where: str | Path = MEMORY) -> None:
        """`where` is a SQLite path or a `postgresql://` URL. With none, nothing is kept."""
        self.database = open_database(where)
        self.heads = Heads(self.database)
        self.token_lookup = TokenLookup(self.database)
        self.writer = Writer(self.database, self.heads)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def create(self, settings: object) -> Campaign:
        resolved = Settings.resolved(settings)
        restoring.discard_unfinished(self.database, resolved.id)
        open_campaign(self.database, resolved)
        return self.campaign(resolved.id)

    def campaign(self, id: str, caller: Caller = OWNER) -> Campaign:
        """A handle: whether the campaign exists shows at its first use."""
        return Campaign(checked_slug(id, "campaign"), caller, self.database, self.heads, self.writer)

    def ids(self, *, after: str = "", limit: int = 2**31) -> list[str]:
        return campaign_ids(self.database, after, limit)

    def marks(self, ids: list[str]) -> dict[str, tuple[int, int]]:
        """For each campaign, something that changes whenever it does."""
        return {row.campaign: (row.version, row.edition) for row in self.heads.rows(ids)}

    def read_together[T](self, reads: Sequence[tuple[str, Callable[[], T]]]) -> list[T | Exception]:
        """Small reads, each with its campaign's id. They share one snapshot, and one query for what has changed."""
        results: list[T | Exception] = []
        with self.heads.read_ahead([id for id, _ in reads]):
            for _, read in reads:
                try:
                    results.append(read())
                except Exception as error:
                    results.append(error)
        return results

    def play(self, journal: Journal, progress: Progress | None = None) -> Campaign:
        """Record a journal batch by batch. A refusal leaves the earlier batches, so use a `Scarbook()` of its own."""
        return self.campaign(play_back(self.database, self.heads, journal, progress))

    def restore(self, journal: Journal, progress: Progress | None = None, *, id: str | None = None) -> Campaign:
        """Store a journal as a new campaign, whole or not at all."""
        journal = journal.renamed(id) if id else journal
        if (wanted := journal.id) and self.marks([wanted]):
            raise taken(wanted)
        # Deciding is the slow part, and holds no lock here.
        with _scratch(len(journal.entries)) as scratch:
            played = scratch.play(journal, progress).id
            restoring.bring_in(scratch.database, self.database, played)
        return self.campaign(played)

    def backup(self, file: str | Path) -> list[str]:
        """Copy the installation into a new SQLite file, which is checked, or leave none. Gives the campaigns' ids."""
        return transfer.backup(self.database, Path(file))

    def copy_to(self, other: Scarbook) -> list[str]:
        """Every campaign, with its tokens and webhook, whole or not at all. Gives their ids."""
        return transfer.copy_installation(self.database, other.database)

    def replay(self, id: str, character: str) -> ReplayedCharacter:
        """A character's aggregate from the stored events alone, through eventsourcing's `Repository`."""
        with self.database.snapshot():
            settings = self.heads.current(self.campaign(id).id).settings
            return replay_character(self.database, settings, checked_slug(character, "character"))

    def verify(self, id: str) -> list[str]:
        """Everything in which the stored campaign disagrees with itself. Empty if all is well."""
        return verify.verify(self.database, self.campaign(id).id)

    def rule_changes(self, id: str) -> list[str]:
        """Where today's rules would decide the campaign's entries otherwise. That is no damage: the events stand."""
        with self.database.snapshot():
            return list(rule_changes(SqlReadRepository(self.database, self.heads.current(self.campaign(id).id))))

    def rebuild(self, id: str) -> None:
        """Throw the campaign's index away and make it again from its stored events."""
        rebuilding.rebuild(self.database, self.campaign(id).id)


@contextmanager
def _scratch(entries: int) -> Iterator[Scarbook]:
    if entries <= _ENTRIES_IN_MEMORY:
        with Scarbook() as book:
            yield book
    else:
        with TemporaryDirectory(prefix="scarbook-") as folder, Scarbook(Path(folder) / "restoring.db") as book:
            yield book

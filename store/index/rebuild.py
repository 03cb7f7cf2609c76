"""Making the index again from the stored events, a page at a time."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter

from scarbook.domain.story.positions import BEGINNING, Position
from scarbook.domain.story.records import Logged
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience.keeping import secrets_from
from scarbook.projections.replay import CharacterReplay, CorrectionAt, Replay
from scarbook.projections.sheets.past_story import PastStory
from scarbook.store.index import rows, tables
from scarbook.store.index.checkpoints import CheckpointMaker, corrections_of, past_versions
from scarbook.store.index.log_terms import term_rows
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.index.secrets import write_secrets
from scarbook.store.persistence.tables import Row, RowChanges, Table

_PAGE = 2000
_POSITION = attrgetter("position")


class Rebuild:
    def __init__(self, repository: SqlReadRepository, *, to_check: bool = False) -> None:
        """Each page must be stored before the next is asked for: checkpoints and secrets read the rows before them.

        `to_check` leaves out checkpoints and the log's terms, whose rows depend on how the campaign was written.
        """
        self._repository, self._campaign, self._checkpoints = repository, repository.campaign, not to_check
        self._terms: list[Row] = []
        self.replay = Replay(repository, repository.head.settings, None if to_check else self._note_terms)
        retimings = sorted((each for each in self.replay.corrections if rows.retimes(each.kind)), key=_POSITION)
        self._of_rules = [retiming for retiming in retimings if retiming.kind == "rules"]
        self._of_moves = [retiming for retiming in retimings if retiming.kind != "rules"]
        self.time = 0
        """The campaign's clock, once the story has been read."""

    def pages(self) -> Iterator[tuple[Table, list[Row]]]:
        yield from _in_pages(self._story_rows())
        yield from _in_pages(row for id in sorted(self.replay.stream_lengths) for row in self._character_rows(id))
        yield from _in_pages(self._secret_rows())
        yield from _in_pages((tables.LOG_TERMS, row) for row in self._terms)

    def _note_terms(self, log: list[Logged]) -> None:
        self._terms += term_rows(self._campaign, log)

    def _story_rows(self) -> Iterator[tuple[Table, Row]]:
        campaign = self._campaign
        for found in self.replay.corrections:
            yield tables.CORRECTIONS, rows.correction_row(campaign, found.position, found.number, found.kind)
        for story_entry in self.replay.story():
            self.time = story_entry.end
            yield tables.STORY, rows.story_row(campaign, story_entry)

    def _character_rows(self, id: str) -> Iterator[tuple[Table, Row]]:
        campaign, replayed, character = self._campaign, self.replay.character(id), None
        corrections, taken = corrections_of(replayed, self._retimings_during(replayed)), set[Position]()
        maker = CheckpointMaker(corrections, taken) if self._checkpoints else None
        for span, events, time, character in replayed.outcomes():
            yield tables.OUTCOMES, rows.outcome_row(campaign, id, span, events)
            for checkpoint in maker.after(span, events, time, character) if maker else ():
                yield tables.CHECKPOINTS, rows.checkpoint_row(campaign, id, checkpoint)
        yield tables.CHARACTERS, rows.character_row(campaign, id, character)
        if waiting := rows.waiting_row(campaign, character):
            yield tables.WAITING, waiting
        for span in replayed.replaced:
            yield tables.REPLACED_OUTCOMES, rows.replaced_row(campaign, id, span, span.replaced_by)
        for entry in past_versions(replayed, corrections) if maker else ():
            past = PastStory(self._repository, self._repository.head.settings, entry)
            past_maker = CheckpointMaker(corrections, taken, entry)
            for outcome in replayed.outcomes_known_at(entry, past.shifts):
                for checkpoint in past_maker.after(*outcome):
                    yield tables.CHECKPOINTS, rows.checkpoint_row(campaign, id, checkpoint)

    def _secret_rows(self) -> Iterator[tuple[Table, Row]]:
        repository, changes = self._repository, RowChanges()
        concealing = repository.queries.log_entries([(number,) for number in self.replay.concealing])
        work = UnitOfWork(repository, repository.head.settings.game)
        write_secrets(self._campaign, secrets_from(concealing, work, repository), changes)
        return ((tables.SECRETS, row) for row in changes.puts[tables.SECRETS])

    def _retimings_during(self, replayed: CharacterReplay) -> list[CorrectionAt]:
        """A move outside their life changes nothing in it. Earlier house rules may: they say how long a month is."""
        positions = [span.position for span in (*replayed.in_force[:1], *replayed.in_force[-1:], *replayed.replaced)]
        first, last = min(positions, default=BEGINNING), max(positions, default=BEGINNING)
        start = bisect_left(self._of_moves, first, key=_POSITION)
        end = bisect_right(self._of_moves, last, key=_POSITION)
        return self._of_rules + self._of_moves[start:end]


def _in_pages(found: Iterable[tuple[Table, Row]]) -> Iterator[tuple[Table, list[Row]]]:
    pages: dict[Table, list[Row]] = defaultdict(list)
    for table, row in found:
        page = pages[table]
        page.append(row)
        if len(page) == _PAGE:
            yield table, pages.pop(table)
    yield from pages.items()

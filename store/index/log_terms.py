"""Finding the log's entries by kind or by character.

The log never changes, so this index may lag behind it. It is written a block at a time, in the pauses of play and never
by a hit. Whatever it has not reached is simply read through.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import msgspec

from scarbook.domain.story.draft import Draft
from scarbook.domain.story.records import Logged
from scarbook.projections.log.terms import terms_of
from scarbook.store.index.queries import Queries, paged
from scarbook.store.index.tables import LOG_TERMS
from scarbook.store.persistence.mapper import decoded, encode
from scarbook.store.persistence.tables import Row, RowChanges

SHORTEST_BLOCK, LONGEST_BLOCK = 32, 256
_PAUSES = frozenset({"session", "fight", "end-fight", "rest", "note"})
_MOST_CAUGHT_UP = 1000
"""Entries, by one write, besides as many as it adds."""
_DONE = ""
"""A term that every block has a row for."""
_NUMBERS = msgspec.json.Decoder(list[int])


def write_terms(queries: Queries, draft: Draft, changes: RowChanges) -> None:
    if not any(logged.kind in _PAUSES for logged in draft.work.log):
        return
    after = _reached(queries)
    last = min(draft.work.repository.version, after + _MOST_CAUGHT_UP + len(draft.written))
    if last - after >= SHORTEST_BLOCK:
        for row in term_rows(queries.campaign, queries.log(after, last)):
            changes.put(LOG_TERMS, row)


def expected_terms(queries: Queries) -> Iterator[Row]:
    """What the blocks that are stored should hold."""
    ends = queries.select("block_end", LOG_TERMS, "term = ? ORDER BY block_end", _DONE)
    for after, last in pairwise([0, *(end for (end,) in ends)]):
        yield from term_rows(queries.campaign, queries.log(after, last))


def candidates(queries: Queries, term: str, after: int, last: int, *, backwards: bool) -> Iterator[int]:
    """Of the entries above `after` and up to `last`: those with this term, and all that are not indexed yet."""
    where = f"term = ? AND block_end > ? AND block_end < ? ORDER BY block_end {'DESC' * backwards} LIMIT ?"

    def page(previous: Row | None, size: int) -> list[Row]:
        low, high = after, last + LONGEST_BLOCK
        if previous:
            low, high = (low, previous[0]) if backwards else (previous[0], high)
        return queries.select("block_end, numbers", LOG_TERMS, where, term, low, high, size)

    unindexed = range(max(after, _reached(queries)) + 1, last + 1)
    if backwards:
        yield from reversed(unindexed)
    for _, stored in paged(page):
        numbers = sorted(decoded(_NUMBERS, stored), reverse=backwards)
        yield from (number for number in numbers if after < number <= last)
    if not backwards:
        yield from unindexed


def term_rows(campaign: str, log: list[Logged]) -> Iterator[Row]:
    """For a run of entries that follows the end of a block."""
    for start in range(0, len(log), LONGEST_BLOCK):
        block = log[start : start + LONGEST_BLOCK]
        numbers: dict[str, list[int]] = defaultdict(list, {_DONE: []})
        for logged in block:
            for term in terms_of(logged):
                numbers[term].append(logged.number)
        yield from ((campaign, term, block[-1].number, encode(found)) for term, found in numbers.items())


def _reached(queries: Queries) -> int:
    """The last entry that is indexed."""
    found = queries.select("block_end", LOG_TERMS, "term = ? ORDER BY block_end DESC LIMIT 1", _DONE)
    return int(found[0][0]) if found else 0

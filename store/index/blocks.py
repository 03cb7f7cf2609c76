"""The story's times, held so that changing the length of an early move rewrites few rows.

The story is cut into blocks of 256 entry numbers. An entry's time is its row's plus its block's shift. When a move
changes its length, the later rows of its own block are rewritten, and each later block's shift is changed. The newest
block is never shifted, but rewritten too, so that a new entry's row needs nothing read.
"""

from collections.abc import Iterator

from scarbook.domain.story.positions import END, Position, position_of
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.store.index import tables
from scarbook.store.index.queries import BLOCK_DIGITS, Queries
from scarbook.store.index.rows import story_row
from scarbook.store.persistence.tables import RowChanges

Block = str
"""The digits that its positions begin with, so it sorts just before them."""


def block_of(position: Position) -> Block:
    return position[:BLOCK_DIGITS]


def write_story(queries: Queries, work: UnitOfWork, changes: RowChanges) -> None:
    """The rows of the story entries that are new, changed or moved."""
    campaign, newest = queries.campaign, block_of(position_of(work.repository.version))
    older = {block_of(position) for position in work.story.changed if position < newest}
    shifts = _stored_shifts(queries, min(older), newest if work.shifts else max(older)) if older else {}
    if work.shifts:
        rewritten = {newest, *map(block_of, work.shifts.positions)}
        for block in _blocks(min(rewritten), newest):
            if block in rewritten:
                _rewrite(queries, work, block, changes)
            elif seconds := work.shifts.at(block):
                shifts[block] = shifts.get(block, 0) + seconds
                changes.put(tables.BLOCK_SHIFTS, (campaign, block, shifts[block]))
    for position, story_entry in work.story.changed.items():
        if story_entry:
            changes.put(tables.STORY, story_row(campaign, story_entry, shifts.get(block_of(position), 0)))
        else:
            changes.remove(tables.STORY, (campaign, position))


def _stored_shifts(queries: Queries, first: Block, last: Block) -> dict[Block, int]:
    return dict(queries.select("block, seconds", tables.BLOCK_SHIFTS, "block BETWEEN ? AND ?", first, last))


def _blocks(first: Block, last: Block) -> Iterator[Block]:
    return (f"{number:0{BLOCK_DIGITS}x}" for number in range(int(first, 16), int(last, 16) + 1))


def _rewrite(queries: Queries, work: UnitOfWork, block: Block, changes: RowChanges) -> None:
    after = max(block, work.shifts.positions[0])
    stored = queries.select("*", tables.STORY, "position > ? AND position < ?", after, block + END)
    for campaign, position, time, *rest in stored:
        if position not in work.story.changed and (seconds := work.shifts.at(position)):
            changes.put(tables.STORY, (campaign, position, time + seconds, *rest))

"""The links of a chain of causes, for a death report or a trace."""

from msgspec import Struct

from scarbook.domain.errors import NotFound, quoted
from scarbook.domain.model.character import Pending
from scarbook.domain.model.clock import HOUR
from scarbook.domain.story.records import Outcome
from scarbook.projections.audit.words import link_text
from scarbook.projections.reader import Reader


class ChainLink(Struct, frozen=True):
    entry: int
    time: int
    date: str
    round: int | None
    text: str


def outcome_of(reader: Reader, id: str, entry: int) -> Outcome:
    if 1 <= entry <= reader.repository.version:
        for outcome in reader.repository.outcomes_at([reader.repository.logged(entry).position]):
            if outcome.character == id and outcome.story_entry.number == entry:
                return outcome
    raise NotFound(f"entry {entry} did nothing to {quoted(id)}", "entry")


def link_of(reader: Reader, outcome: Outcome, source: Outcome) -> ChainLink:
    """Rounds are those of the source's fight. A link from an earlier occasion says when it was instead."""
    entry, fight = outcome.story_entry, reader.fight_before(outcome.position)
    date, text = reader.settings.almanac.shown(entry.time), link_text(reader, outcome, source)
    same_fight = fight == reader.fight_before(source.position)
    round = fight.round_at(entry.time) if fight and same_fight else None
    if not round and source.story_entry.time - entry.time >= HOUR:
        text = f"{text} That was on {date}."
    return ChainLink(entry=entry.number, time=entry.time, date=date, round=round, text=text)


def missing_rolls(reader: Reader, id: str, chain: list[Outcome]) -> list[Pending]:
    entries = {outcome.story_entry.number for outcome in chain}
    pending = reader.audience.outlook(reader.view, reader.character(id)).pending
    return [reader.audience.roll(reader.view, roll) for roll in pending if roll.entry in entries]

"""The log, filtered and paged in either direction. It is the GM's alone."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Annotated, cast

from pydantic import Field

from scarbook.domain import limits
from scarbook.domain.errors import Malformed, NotFound, unknown
from scarbook.domain.inputs.fields import Slug, Text
from scarbook.domain.inputs.form import Form
from scarbook.domain.story.positions import BEGINNING, END, anchor
from scarbook.domain.story.records import Logged
from scarbook.projections.audience.secret import texts_in
from scarbook.projections.log.in_force import InForce, voided_by
from scarbook.projections.log.shapes import LogEntry, as_recorded
from scarbook.projections.log.terms import character_term, kind_term, terms_of
from scarbook.projections.reader import Reader

_SEARCHED_PAGE = 500
Bound = Annotated[int, Field(ge=0, le=limits.ENTRY_NUMBER)]


class LogFilter(Form):
    after: Bound = 0
    before: Bound | None = None
    limit: Annotated[int, Field(ge=1, le=limits.PAGE)] = 100
    backwards: bool = False
    """Newest first."""
    character: Slug | None = None
    """Entries that changed them, name them, or are `by` them."""
    kind: Slug | None = None
    session: Text | None = None
    """Its title, or its place from 1. A correction belongs to the session of what it corrects."""
    search: Text | None = None
    """Words that must all occur, in any case."""

    @cached_property
    def words(self) -> list[str]:
        return list(dict.fromkeys((self.search or "").casefold().split()))


def log(reader: Reader, wanted: LogFilter) -> list[LogEntry]:
    return _shown(reader, list(islice(_matching(reader, wanted), wanted.limit)))


def entry(reader: Reader, number: int) -> LogEntry:
    if not 1 <= number <= reader.repository.version:
        raise NotFound(f"there is no entry {number}: the newest is {reader.repository.version}", "entry")
    return _shown(reader, [reader.repository.logged(number)])[0]


def _matching(reader: Reader, wanted: LogFilter) -> Iterator[Logged]:
    repository, kinds = reader.repository, reader.settings.game.kinds
    if wanted.kind and wanted.kind not in kinds:
        raise Malformed(unknown("kind of entry", wanted.kind, kinds), "kind")
    if wanted.character:
        reader.stream_length(wanted.character)  # refuses one who never was
    after, last = wanted.after, repository.version if wanted.before is None else wanted.before - 1
    last, start, end, later = min(last, repository.version), BEGINNING, END, []
    if wanted.session:
        session, end = reader.session(wanted.session)
        start, played = session.position, min(last, repository.version if end == END else anchor(end))
        later = [c for c in repository.corrections_between(start, end) if max(after, played) < c.number <= last]
        after, last = max(after, anchor(start) - 1), played
    if terms := _terms(wanted):
        found = repository.log_with(terms[0], after, last, backwards=wanted.backwards)
    else:
        size, longest = _SEARCHED_PAGE if wanted.search else wanted.limit, max(wanted.words, key=len, default="")
        found = scan(reader, after, last, size, longest, backwards=wanted.backwards)
    parts: list[Iterable[Logged]] = [reversed(later), found] if wanted.backwards else [found, later]
    return (logged for part in parts for logged in part if start <= logged.position < end and _fits(logged, wanted))


def scan(reader: Reader, after: int, last: int, size: int, word: str = "", *, backwards: bool) -> Iterator[Logged]:
    """The entries above `after` and up to `last`, read so many at a time. Those that lack `word` may be left out."""
    if backwards:
        for top in range(last, after, -size):
            yield from reversed(reader.repository.log(max(after, top - size), top, word))
    else:
        for bottom in range(after, last, size):
            yield from reader.repository.log(bottom, min(last, bottom + size), word)


def _terms(wanted: LogFilter) -> list[str]:
    """The likely rarer first."""
    return [term(value) for term, value in ((character_term, wanted.character), (kind_term, wanted.kind)) if value]


def _fits(logged: Logged, wanted: LogFilter) -> bool:
    if (wanted.character or wanted.kind) and not terms_of(logged).issuperset(_terms(wanted)):
        return False
    if not wanted.search:
        return True
    said = " ".join([logged.text, logged.author, *texts_in(logged.entry)]).casefold()
    return all(word in said for word in wanted.words)


def _shown(reader: Reader, page: Sequence[Logged]) -> list[LogEntry]:
    in_force, voids, shown = InForce(reader, page), voided_by(reader, page), []
    for logged in page:
        added = {"text": logged.text, "hash": logged.hash, "fills": logged.fills, "rules_version": logged.rules}
        item = cast(LogEntry, as_recorded(logged) | added | {"void": logged.number in voids})
        if item["void"]:
            item["voided_by"] = voids[logged.number]
        if logged.in_story and (story_entry := in_force.story_entries.get(logged.position)):
            outcomes = in_force.outcomes[logged.position]
            restated = len(outcomes) != len(logged.wrote) or any(o.recorded_by != logged.number for o in outcomes)
            if restated or story_entry.fields != logged.entry:
                item["now"] = {"entry": story_entry.fields, "text": in_force.text(logged.position)}
        shown.append(item)
    return shown

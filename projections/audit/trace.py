"""How a scar or a wound came about."""

from itertools import islice

from scarbook.domain.story.records import Outcome
from scarbook.projections.audit import corrections
from scarbook.projections.audit.chain import LASTING_CHANGES
from scarbook.projections.audit.links import link_of, missing_rolls, outcome_of
from scarbook.projections.audit.report import Trace
from scarbook.projections.reader import Reader


def trace(reader: Reader, id: str, entry: int) -> Trace:
    """A scar or a wound carries the `entry` to ask for."""
    character, source = reader.character(id, numbers=True), outcome_of(reader, id, entry)
    chain = sorted({link.position: link for link in (*_harm_before(reader, source), source)}.items())
    links = [link for _, link in chain]
    touching = corrections.corrections_of(reader, links, links[0].position)
    date = reader.settings.almanac.shown(source.story_entry.time)
    return Trace(
        character=id,
        entry=entry,
        text=f"What befell {reader.name(character)} on {date}{reader.dealt_by(source.story_entry)}.",
        chain=[link_of(reader, outcome, source) for outcome in links],
        corrections=[corrections.shown(reader, c) for c in touching if corrections.may_read(reader, c)],
        pending=missing_rolls(reader, id, links),
    )


def _harm_before(reader: Reader, source: Outcome) -> list[Outcome]:
    """The wounds that were still open, and what had been done for good to the same place."""
    repository, id = reader.repository, source.character
    if not (before := reader.work().character_before(id, source.position)):
        return []
    wounds = reader.view.causes.open_wounds(before, source, repository.outcomes(id, source.position, backwards=True))
    places = {getattr(event, "location", None) for event in source.events} - {None}
    lasting = islice(repository.lasting(id, source.position), LASTING_CHANGES)
    maimings = (
        o
        for o in lasting
        if any(e.highlight and e.lasting and getattr(e, "location", None) in places for e in o.events)
    )
    return [*wounds, *maimings]

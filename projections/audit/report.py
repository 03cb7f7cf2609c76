"""Why a character died."""

from msgspec import Struct

from scarbook.domain.errors import NotFound, quoted
from scarbook.domain.model.character import Death, Pending
from scarbook.domain.story.records import Outcome
from scarbook.projections.audit import corrections
from scarbook.projections.audit.causes import Save
from scarbook.projections.audit.chain import Chain
from scarbook.projections.audit.corrections import ChainCorrection
from scarbook.projections.audit.links import ChainLink, link_of, missing_rolls, outcome_of
from scarbook.projections.audit.saves import SaveFinder
from scarbook.projections.audit.what_if import Fatality, WhatIf
from scarbook.projections.audit.words import headline, summary
from scarbook.projections.reader import Reader


class Trace(Struct, frozen=True, kw_only=True):
    character: str
    entry: int
    text: str
    chain: list[ChainLink]
    corrections: list[ChainCorrection]
    pending: list[Pending]
    """Rolls of the chain that nobody has made."""


class DeathReport(Trace, frozen=True, kw_only=True):
    cause: str
    time: int
    date: str
    lived_as_first_typed: bool | None
    """Whether undoing `corrections` would prevent this death; none if there are none, or they cannot be undone."""
    saves: list[Save]
    """Each leaves the character alive."""
    delays: list[Save]
    """Each prevents this death, though another entry then kills."""
    summary: list[str]
    """The corrections, missing rolls, saves and delays in sentences."""
    deaths: list[Death]
    """Every death of this character. Ask for an earlier one by its `entry`."""


def death_report(reader: Reader, id: str, entry: int | None = None) -> DeathReport:
    character = reader.character(id, numbers=True)
    deaths = [Fatality.of(outcome) for outcome in reader.repository.deaths(id)]
    if not (matching := [death for death in deaths if entry in (None, death.source)]):
        raise NotFound(f"{quoted(id)} has not died" + (f" of entry {entry}" if entry else ""), "character")
    death = matching[-1]
    what_if, source = WhatIf(reader, death, deaths), outcome_of(reader, id, death.source)
    causes = Chain(what_if, source)
    chain = sorted((_link_outcome(reader, id, number) for number in causes.entries()), key=lambda link: link.position)
    # Correcting an old link would replay everything since, so saves are looked for among the recent ones.
    recent = [link for link in reversed(chain) if link.position >= causes.recent_from and link != source]
    prospects = SaveFinder(what_if).find([source, *recent])

    touching = corrections.corrections_of(reader, [*chain, death.outcome], causes.recent_from)
    readable = [correction for correction in touching if corrections.may_read(reader, correction)]
    as_first_typed = what_if.tried(corrections.undoing(reader, touching)) if touching and readable == touching else None
    lived = as_first_typed.escapes(death) if as_first_typed else None
    shown, pending = [corrections.shown(reader, c) for c in readable], missing_rolls(reader, id, chain)
    return DeathReport(
        character=id,
        entry=death.source,
        text=headline(reader, character, death, source, chain),
        chain=[link_of(reader, outcome, source) for outcome in chain],
        corrections=shown,
        pending=pending,
        cause=death.event.cause,
        time=death.time,
        date=reader.settings.almanac.shown(death.time),
        lived_as_first_typed=lived,
        saves=prospects.saves,
        delays=prospects.delays,
        summary=summary(reader.name(character), shown, lived, pending, prospects),
        deaths=[Death(each.event.cause, each.source, each.time) for each in deaths],
    )


def _link_outcome(reader: Reader, id: str, entry: int) -> Outcome:
    """A change of house rules is a link too, though it has no events."""
    story_entry = reader.story_entry(entry)
    if story_entry and story_entry.track == "rules":
        return Outcome(id, story_entry, [], 0, entry)
    return outcome_of(reader, id, entry)

"""The corrections that touched a chain of entries."""

from msgspec import Struct

from scarbook.domain.inputs.form import Fields
from scarbook.domain.story.corrections import first_typed, resolve
from scarbook.domain.story.positions import Position
from scarbook.domain.story.records import Logged, Outcome
from scarbook.projections.audit.causes import void
from scarbook.projections.reader import Reader
from scarbook.projections.wording.corrections import correction_headline


class ChainCorrection(Struct, frozen=True):
    """A correction that touched the chain."""

    number: int
    target: int
    """The story entry it comes down to."""
    author: str
    recorded_at: str
    note: str | None
    text: str


def corrections_of(reader: Reader, chain: list[Outcome], since: Position) -> list[Logged]:
    """Those made to these entries, and those from `since` on that changed what these entries did."""
    repository, id = reader.repository, chain[0].character
    positions = {outcome.position for outcome in chain}
    entries = {outcome.story_entry.number for outcome in chain}
    candidates = [
        *repository.corrections_at(sorted(positions)),
        *repository.corrections_between(since, max(positions)),
        *(repository.logged(o.recorded_by) for o in chain if o.recorded_by != o.story_entry.number),
    ]

    def touches(correction: Logged) -> bool:
        first, digests = correction.wrote.get(id, (1, []))
        written = repository.stream(id, first - 1, first - 1 + len(digests)) if digests else []
        return correction.position in positions or any(recorded.entry in entries for recorded in written)

    by_number = {correction.number: correction for correction in candidates if not correction.fills}
    return [correction for _, correction in sorted(by_number.items()) if touches(correction)]


def may_read(reader: Reader, correction: Logged) -> bool:
    return reader.audience.sees_all or (reader.audience.reads(correction.root) and not correction.entry.get("secret"))


def shown(reader: Reader, correction: Logged) -> ChainCorrection:
    audience, note = reader.audience, correction.entry.get("note")
    if audience.sees_all:
        corrects = first_typed(reader.repository.logged(correction.root))["kind"]
        words = correction_headline(correction, corrects, reader.settings.ruleset, reader)
    else:  # what an amendment set may be another character's numbers, which are the GM's
        words = f"#{correction.root} was corrected."
    return ChainCorrection(
        number=correction.number,
        target=correction.root,
        author=audience.text(correction.author),
        recorded_at=correction.recorded_at,
        note=note and audience.text(note),
        text=words,
    )


def undoing(reader: Reader, corrections: list[Logged]) -> list[Fields]:
    """The voids that would put these corrections' entries back as they were first typed."""
    numbers: list[int] = []
    for position, root in {correction.position: correction.root for correction in corrections}.items():
        logged, family = reader.repository.logged(root), reader.repository.corrections(position)
        voided = resolve(reader.settings.game, logged, family).voided
        if logged.kind == "insert":
            numbers += [] if root in voided else [root]
        else:
            numbers += [
                c.number for c in family if c.entry["target"] == root and not c.fills and c.number not in voided
            ]
    return [void(number) for number in sorted(numbers, reverse=True)]

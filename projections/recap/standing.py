"""The party as a session left it."""

import re

from scarbook.domain.story.positions import Position, just_after, position_of
from scarbook.projections.party import Fitness, fitness
from scarbook.projections.reader import Reader
from scarbook.projections.recap.english import length, number
from scarbook.projections.wording.escaping import markdown_text
from scarbook.projections.wording.phrases import listed

_LONGEST, _MOST_HURTS, _MOST_NAMED = 600, 3, 8


def standing(reader: Reader, end: Position) -> str:
    repository, work = reader.repository, reader.work()
    last = next(repository.story_entries(end, backwards=True), None)
    ids = repository.party_around(min(end, just_after(position_of(repository.version))))
    members = (character for id in ids if (character := work.character_before(id, end)))
    party = [
        fitness(reader, character, last.end if last else 0, end)
        for character in members
        if reader.named(character.id) and reader.audience.counts(character) and not character.npc
        if not character.death and character.presence == "active"
    ]
    unhurt = [member.name for member in party if member.text == "unhurt" and not member.conditions]
    parts = [f"{listed(unhurt) if len(unhurt) <= _MOST_NAMED else number(len(unhurt))}, unhurt"] if unhurt else []
    parts += [_member(member) for member in party if member.text != "unhurt" or member.conditions]
    shown, size = [], 0
    for part in map(markdown_text, parts):
        if (size := size + length(part) + 2) <= _LONGEST:
            shown.append(part)
    more = [f"and {number(len(parts) - len(shown))} more"] if len(shown) < len(parts) else []
    return f"Standing: {'; '.join([*shown, *more])}." if shown else ""


def _member(member: Fitness) -> str:
    hurts = [hurt.replace("(healing)", "on the mend") for hurt in member.hurts[:_MOST_HURTS]]
    hurts += ["more"] * (len(member.hurts) > _MOST_HURTS)
    text = re.sub("^will not (fully )?recover without", "needs", member.text)
    outlook = [] if text == "unhurt" else [text if hurts else re.sub("^whole", "well", text)]
    return ", ".join(filter(None, [member.name, listed(hurts), listed(member.conditions[:_MOST_HURTS]), *outlook]))

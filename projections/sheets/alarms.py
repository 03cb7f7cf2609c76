"""What a GM should be asked about before a write goes ahead."""

from collections.abc import Iterator

from msgspec import Struct

from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Died
from scarbook.projections.wording.narrator import Narrator
from scarbook.projections.wording.phrases import sentence, spaced


class Alarm(Struct, frozen=True):
    """A player character is newly killed or maimed."""

    character: str
    what: str
    text: str


def alarms(narrator: Narrator, before: Character | None, after: Character | None) -> Iterator[Alarm]:
    if not before or not after or after.npc:
        return
    view, name = narrator.view, narrator.name(after)
    if after.death and not before.death and (source := narrator.story_entry(after.death.entry)):
        verb, tail = narrator.how_they_died(Died(after.death.cause, after.death.entry), source)
        cause = "" if source.kind == "kill" else f"{spaced(after.death.cause)}, from "
        how = f" {sentence(verb)}{tail}." if tail or source.kind == "afflict" else ""
        yield Alarm(after.id, "death", f"{name} dies ({cause}#{source.number}).{how}")
    if harm := view.lasting_harm(after):
        old = view.lasting_harm(before)
        for part in (part for part, times in harm.items() if times > old.get(part, 0)):
            yield Alarm(after.id, "maiming", f"{name}'s {spaced(part)} is maimed.")

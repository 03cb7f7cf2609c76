"""What a correction says for itself."""

from scarbook.domain.story.records import Logged
from scarbook.projections.description.declaration import DECLARATIONS
from scarbook.projections.wording.fields import FieldWording
from scarbook.projections.wording.narrator import Narrator


def correction_headline(correction: Logged, corrects: str, ruleset: str, narrator: Narrator) -> str:
    """For the GM. `corrects` is the kind of story entry that it comes down to."""

    def name(id: str) -> str:
        return narrator.name(character) if (character := narrator.actor(id)) else id

    entry = correction.entry
    match correction.kind:
        case "void":
            return f"Void #{entry['target']}."
        case "amend":
            changes = FieldWording(DECLARATIONS[ruleset].field_hints, name).fields(entry["set"], corrects)
            return f"{'Rolled for' if correction.fills else 'Amend'} #{entry['target']}: {changes}."
    return f"Insert before #{entry['before']}."

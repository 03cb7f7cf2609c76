"""All that an `add` lacks, said at once."""

from msgspec.structs import replace

from scarbook.commands.arguments import by_name, choices_of
from scarbook.commands.scene import Scene
from scarbook.commands.shorthand import usage
from scarbook.domain.errors import Fault, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.models import Action, FieldDescription


def check_newcomer(scene: Scene, action: Action, entry: Fields) -> None:
    """A ruleset may ask for one field only once it has another, so it is asked again with stand-ins for those named."""
    known, missing = by_name(action.fields), list[Fault]()
    if entry.keys() - known.keys():
        return  # what seems missing may be misspelt, and the rules offer the nearest name
    stand_ins: Fields = {}
    while True:
        faults = _faults(scene, action, entry | stand_ins)
        lacking = {name: known[name] for name in faults if name in known and name not in entry | stand_ins}
        if not lacking:
            break
        missing += (faults[name] for name in lacking)
        stand_ins |= {name: _stand_in(field) for name, field in lacking.items()}
    if missing:
        # The id is made from the name, which is the command's plain word.
        missing = [replace(fault, field="name") if fault.field == "id" else fault for fault in missing]
        pairs = (f"{fault.field}=…" for fault in missing if fault.field != "name")
        wrong = (fault for name, fault in faults.items() if name in entry)
        raise Malformed([*wrong, *missing, Fault(f"type it as in: {' '.join([usage(action), *pairs])}")])


def _faults(scene: Scene, action: Action, entry: Fields) -> dict[str, Fault]:
    form = scene.reader.settings.game.kinds[action.kind]
    try:
        form.read({name: value for name, value in entry.items() if name in form.model_fields})  # not an insert's `why`
    except Malformed as error:
        return {fault.field: fault for fault in error.faults if fault.field}
    return {}


def _stand_in(field: FieldDescription) -> object:
    return next(iter(choices_of(field)), field.min or 1)

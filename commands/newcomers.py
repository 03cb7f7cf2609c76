"""What an `add` lacks, and how to type it."""

from msgspec.structs import replace

from scarbook.commands.arguments import by_name
from scarbook.commands.scene import Scene
from scarbook.commands.shorthand import usage
from scarbook.domain.errors import Fault, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.models import Action


def check_newcomer(scene: Scene, action: Action, entry: Fields) -> None:
    known, form = by_name(action.fields), scene.reader.settings.game.kinds[action.kind]
    if entry.keys() - known.keys():
        return  # what seems missing may be misspelt, and the rules offer the nearest name
    try:
        form.read({name: value for name, value in entry.items() if name in form.model_fields})  # not an insert's `why`
    except Malformed as error:
        if missing := [fault.field for fault in error.faults if fault.field in known and fault.field not in entry]:
            # The id is made from the name, which is the command's plain word.
            faults = [replace(fault, field="name") if fault.field == "id" else fault for fault in error.faults]
            line = " ".join([usage(action), *(f"{field}=…" for field in missing if field != "id")])
            raise Malformed([*faults, Fault(f"type it as in: {line}")]) from None

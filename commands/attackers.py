"""Who struck, and with what: `--by troll:axe`."""

import re

from scarbook.commands.arguments import Arguments, Known
from scarbook.commands.scene import Scene
from scarbook.commands.words import matching
from scarbook.domain.errors import Malformed, quoted
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import only_word

_WITH_WEAPON = re.compile(r"([^:]*[^:\s]):([^\W\d][^:]*)")


def split_attacker(scene: Scene, given: Arguments, known: Known) -> None:
    """Into `by` and `weapon`. Both may be cut short, if the troll has such a weapon."""
    by = given.named.get("by")
    if "weapon" not in known or not isinstance(by, list) or not (both := _WITH_WEAPON.fullmatch(by[0])):
        return
    if "weapon" in given.named:
        raise Malformed("is given twice", "weapon")
    who, weapon = both.groups()
    held = {id: scene.parts("weapon", scene.sheet(id)) for id in scene.fitting(who)}
    if armed := [id for id, names in held.items() if matching(weapon, names)]:
        if len(armed) > 1:
            raise Malformed(f"{quoted(who)} could be {', '.join(armed[:12])}", "by")
        who = scene.taken_for(who, armed[0])["id"]
        weapon = only_word(weapon, held[who], "weapon")
    elif not held:
        scene.remark(f"Kept {quoted(who)} as text: nobody here has that name.")
    elif len(held) == 1 and (names := next(iter(held.values()))):
        scene.remark(f"Kept {quoted(weapon)} as text: the weapons of {next(iter(held))} are {', '.join(names)}.")
    given.named |= {"by": [who, *by[1:]], "weapon": [weapon]}


def attacker_of(scene: Scene, given: Arguments) -> Fields | None:
    by = given.named.get("by")
    ids = scene.fitting(by[0], whole_words=True) if isinstance(by, list) else []
    return scene.sheet(ids[0]) if len(ids) == 1 else None


def weapon_brings_dice(scene: Scene, given: Arguments) -> bool:
    weapon = given.named.get("weapon")
    armed = scene.weapons_with_dice(attacker_of(scene, given))
    return isinstance(weapon, list) and bool(matching(weapon[0], armed, whole_words=True))


def why_no_dice(scene: Scene, given: Arguments) -> str:
    """For a hit that gives no damage of its own."""
    by, attacker = given.named.get("by"), attacker_of(scene, given)
    if not isinstance(by, list):
        return "or name a weapon, as in --by troll:axe"
    if not attacker:
        return f"since {quoted(by[0])} is no character whose weapon could bring it"
    if names := scene.weapons_with_dice(attacker):
        return "or name the weapon: --by " + " or ".join(f"{attacker['id']}:{name}" for name in names[:12])
    return f"since {attacker['name']} has no weapon that brings it"

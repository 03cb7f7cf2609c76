"""What a player may record. It is asked before the rules are, so that no refusal of theirs tells a player anything."""

from scarbook.domain.errors import Forbidden
from scarbook.domain.inputs.corrections import Amend
from scarbook.domain.inputs.entries import Entry
from scarbook.domain.inputs.names import as_id
from scarbook.domain.model.character import Character
from scarbook.domain.story.pending import differences, wanted
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience import Audience
from scarbook.projections.description.describe import describe
from scarbook.projections.views import VIEWS
from scarbook.store.access.roles import Caller

_ONLY = (
    "a player may fill in their own rolls, and treat their own characters, or anyone they can see when `by` is one of "
    "their own; anything else they propose"
)


def check_player(caller: Caller, work: UnitOfWork, audience: Audience, entry: Entry) -> None:
    if entry.secret:
        raise Forbidden(_ONLY, "secret")
    own = {id: character for id in caller.characters if (character := known(id, work, audience))}
    if not (_fills_own_rolls(entry, own, work) if isinstance(entry, Amend) else _may_act(entry, own, work, audience)):
        raise Forbidden(_ONLY)


def known(id: str, work: UnitOfWork, audience: Audience) -> Character | None:
    """The character, if the audience can see them, with only the wanted rolls that it knows of."""
    character = work.aggregate(id).character
    return audience.outlook(VIEWS[work.ruleset.name], character) if character and audience.sees(character) else None


def _may_act(entry: Entry, own: dict[str, Character], work: UnitOfWork, audience: Audience) -> bool:
    action = describe(work.ruleset.name, with_help=False).action(entry.kind)
    if not action or not action.player or not entry.named:
        return False
    if all(id in own for id in entry.named):
        return True
    if not own or "by" not in vars(entry):
        return False
    if as_id(vars(entry)["by"]) not in own:
        raise Forbidden(f"must be your own character when it is done to another: {' or '.join(own)}", "by")
    return all(known(id, work, audience) for id in entry.named)


def _fills_own_rolls(entry: Amend, own: dict[str, Character], work: UnitOfWork) -> bool:
    rolls = [roll for character in own.values() for roll in character.asked if roll.entry == entry.target]
    if not rolls:
        return False
    was = work.entry_in_force(entry.target)
    before, changes = was.fields(), was.named_fields(entry.set)
    if any(changes == {offer: True} for roll in rolls for offer in roll.offers):
        return True
    gaps, changed = wanted(was, entry.target, own.values()), differences(before, before | changes)
    # Setting a field to what it already holds would let a player test guesses at a secret entry.
    return changes.keys() <= {path[0] for path in gaps} and bool(changed) and changed <= gaps

"""Afflictions and defences in words, for any ruleset."""

from scarbook.domain.afflictions import events as ev
from scarbook.domain.afflictions.state import HARMS
from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.defences import Defence
from scarbook.projections.wording.phrases import listed, span


def affliction_words(event: ev.AfflictionEvent) -> str | None:
    match event:
        case ev.ResistanceTested(roll=None, resisted=True):
            return f"{event.name} does not take hold."
        case ev.ResistanceTested():
            return f"{'Resists' if event.resisted else 'Fails to resist'} {event.name}{_contest(event)}."
        case ev.Afflicted(terms=terms):
            onset = min(stage.after for stage in terms.stages)
            timing = [f"sets in after {span(onset)}"] if onset else []
            timing += [f"lasts {span(terms.lasts)}"] if terms.lasts else []
            return f"{event.name} takes hold{f': it {listed(timing)}' if timing else ''}."
        case ev.StageBegan():
            parts = [listed(event.conditions)] if event.conditions else []
            parts += [f"rolls are {event.grade}"] if event.grade != "standard" else []
            parts += [f"{event.armour} more armour"] if event.armour else []
            parts += [f"{event.penalty} to all rolls"] if event.penalty else []
            return f"{event.name}: {'; '.join(parts)}." if parts else None
        case ev.Repeated() if event.part == HARMS:
            return f"Suffers from {event.name}."
        case ev.AfflictionEnded():
            return f"{event.name} {'is ended' if event.how == 'cured' else 'is over'}."
    return None


def affliction_seen(event: ev.AfflictionEvent) -> str | None:
    """An onlooker sees what it does, and not what it is."""
    return f"Now {listed(event.conditions)}." if isinstance(event, ev.StageBegan) and event.conditions else None


def is_drowning(name: str) -> bool:
    return "drown" in name.casefold()


def is_fire(affliction: Fields) -> bool:
    return affliction.get("damage_type") == "fire"


def defence_words(defence: Defence, damage_type: str | None = None) -> str:
    if defence == "immune":
        return f"immune to {damage_type or 'it'}"
    how = "halved by a resistance" if defence == "half" else "doubled by a weakness"
    return f"{how} to {damage_type}" if damage_type else how


def defences_words(defences: dict[str, Defence]) -> str:
    each = [f"immune to {kind}" if how == "immune" else f"{how} damage from {kind}" for kind, how in defences.items()]
    return ", ".join(each) or "no defences"


def _contest(test: ev.ResistanceTested) -> str:
    if not isinstance(test.roll, int) or test.potency_roll is None:
        return ""
    return f": Endurance {test.roll} (of {test.skill}) against potency {test.potency_roll} (of {test.potency})"

"""Kit, special effects and fatigue in words."""

from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations.conditions import DEAD, FATIGUE
from scarbook.domain.model.events import Event
from scarbook.projections.wording.afflictions import defences_words
from scarbook.projections.wording.phrases import indefinite, listed, plural, sentence, spaced, span

_CAUSES = {"effort": "effort", "blood": "loss of blood", "air": "lack of air"}
# A fever tires as loss of blood does, and the event does not say which it was.
_GAINS = {"effort": "fatigue from effort", "blood": "lasting fatigue", "air": "fatigue from lack of air"}


def fight_words(event: Event) -> str | None:
    """None where an onlooker would put it the same way."""
    match event:
        case ev.Equipped():
            return _kit(event)
        case ev.LuckSpent(left=None):
            return "Spends a Luck Point."
        case ev.LuckSpent(left=int(left)) if left < 0:
            return f"Spends a Luck Point, though none was left ({left})."
        case ev.LuckSpent():
            return f"Spends a Luck Point: {event.left or 'none'} left."
        case ev.Sundered():
            return f"Armour {event.left + event.lost} -> {event.left}."
        case ev.BleedOpened():
            return "Bleeding: a level of fatigue each round."
        case ev.Impaled():
            return f"Impaled: {indefinite(event.size)} weapon stays in."
        case ev.Fatigued() if event.level < DEAD:
            change = f"{event.levels:+} {_GAINS[event.cause] if event.levels > 0 else 'fatigue'}"
            return f"{sentence(FATIGUE[event.level].name)} ({change})."
        case ev.HoldSet(lasts=int(lasts)):
            return f"No recovery from {_CAUSES[event.cause]} for {span(lasts)}."
    return None


def fight_seen(event: Event) -> str | None:
    match event:
        case ev.WardBegan():
            return f"Wards the {listed([spaced(id) for id in event.locations])} with the {spaced(event.weapon)}."
        case ev.WardEnded():
            return f"No longer wards with the {spaced(event.weapon)}."
        case ev.Sundered():
            return "The armour is split."
        case ev.BleedOpened():
            return "Bleeding."
        case ev.Impaled():
            return "Impaled."
        case ev.PulledOut():
            return "the weapon comes out."
        case ev.Tripped():
            return "Falls prone."
        case ev.StoodUp():
            return "Gets up."
        case ev.Fatigued() if event.level < DEAD:
            return "Weakens." if event.levels > 0 else "Gains strength."
    return None


def _kit(event: ev.Equipped) -> str:
    parts = []
    if event.weapons is not None:
        parts.append(f"has {listed([spaced(weapon.id) for weapon in event.weapons]) or 'no weapons'}")
    if event.damage_modifier:
        parts.append(f"damage modifier {event.damage_modifier}")
    if event.luck_points is not None:
        parts.append(plural(event.luck_points, "Luck Point"))
    if event.defences is not None:
        parts.append(defences_words(event.defences))
    if event.siz:
        parts.append(f"SIZ {event.siz}")
    return sentence(f"{'; '.join(parts)}.")

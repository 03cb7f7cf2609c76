"""Hit-locations events in words. A clause follows its location, as in `left leg: 5 -> -3, Serious.`"""

from scarbook.domain.afflictions.events import AfflictionEvent
from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations.effects import EFFECTS
from scarbook.domain.model.events import Event
from scarbook.projections.hit_locations.fight_words import fight_seen, fight_words
from scarbook.projections.wording.afflictions import affliction_seen, affliction_words, defence_words
from scarbook.projections.wording.phrases import field_words, listed, plural, spaced, span, whose

# L15
_LIMB = ("the hand or foot", "from the elbow or knee", "from the shoulder or hip")
_LOSSES = {
    "head": ("one sense organ", "two sense organs", "three sense organs, half the face or the jaw"),
    "torso": ("a disfiguring scar", "a gruesome scar", "a scar beyond belief"),
}
_METHODS = {"first-aid": "First Aid", "healing": "Healing"}
_HOW_MUCH = {"half": "half", "full": "fully"}
_TESTS = {"bleed_roll": " against Bleed", "stun_location_roll": " against Stun Location"}
_STATED = {"disabled": "useless", "crippled": "useless for good"}


def words(event: Event) -> str | None:
    match event:
        case ev.PeriodSet():
            return None
        case ev.Struck():
            return _arithmetic(event) + _labels(event)
        case ev.Harmed():
            return _harm(event)
        case AfflictionEvent():
            return affliction_words(event)
        case ev.HpMoved():
            return _hit_points(event)
        case ev.EnduranceTested():
            return _endurance(event)
        case ev.Stunned():
            return f"{_stunned(event.location)} for {plural(event.turns, 'turn')}."
        case ev.StunEased(by_turn=True):
            return f"{_stunned(event.location)} for {plural(event.left, 'more turn')}."
        case ev.KnockedOut() if event.lasts:
            return f"Unconscious for {span(event.lasts)}."
        case ev.BleedingBegan():
            return f"Bleeding: {span(event.lasts)}."
        case ev.Treated() if isinstance(event.roll, int):
            return f"{_treatment(event)}: {event.roll} against {event.skill}."
        case ev.Maimed():
            misses = f"; {', '.join(map(str, event.misses))} on the d20 now miss" if event.misses else ""
            return f"{_maiming(event)}: at most {plural(event.max_hp, 'hit point')}{misses}."
        case ev.LocationSet():
            stated = (
                f"{field_words(_STATED.get(field, field))} {_value(value)}" for field, value in event.stated.items()
            )
            return f"{', '.join(stated)}."
        case ev.Changed():
            return f"Endurance {event.endurance}, Healing Rate {event.healing_rate}."
        case ev.Joined():
            joins = "Joins, undead" if event.undead else "Joins"
            return f"{joins}, with Endurance {event.endurance} and Healing Rate {event.healing_rate}."
        case ev.ExertionBegan():
            return f"Exertion for {plural(event.days, 'day')}."
        case ev.Exerted() if event.marks:
            return f"Exertion slows the healing of the {', '.join(map(spaced, event.marks))}."
    return fight_words(event) or seen(event)


def seen(event: Event) -> str | None:
    match event:
        case ev.Struck():
            return None if event.dealt else "a hit that does no harm."
        case AfflictionEvent():
            return affliction_seen(event)
        case ev.Wounded():
            return f"a {event.severity.title()} Wound."
        case ev.HpMoved():
            return "whole again." if event.severity == "none" else f"mending, {event.severity.title()}."
        case ev.Stunned():
            return f"{_stunned(event.location)}."
        case ev.StunEnded():
            return "no longer stunned." if event.location else "No longer stunned."
        case ev.Disabled():
            return _disabled(event)
        case ev.UseRegained():
            return "usable again."
        case ev.BackInFight():
            return "no longer keeps them out of the fight."
        case ev.KnockedOut():
            return "Unconscious."
        case ev.Roused() if event.awake:
            return "Comes round."
        case ev.BleedingBegan():
            return "Bleeding."
        case ev.BleedingStopped():
            return "the bleeding stops."
        case ev.Treated():
            return f"{_treatment(event)}."
        case ev.SurgeryDone():
            return "surgery done." if event.operated else "no longer needs surgery."
        case ev.Maimed():
            return f"{_maiming(event)}."
        case ev.Joined():
            return "Joins."
    return fight_seen(event)


def loss(kind: str, roll: int) -> str:
    return _LOSSES.get(kind, _LIMB)[roll - 1]


def _maiming(event: ev.Maimed) -> str:
    return f"{'Severed' if event.dismembered and event.crippled else 'Maimed'} ({loss(event.kind, event.roll)})"


def _disabled(event: ev.Disabled) -> str:
    parts = ["useless for good" if event.for_good else "useless"]
    parts += ["drops what it holds"] if event.drops else []
    parts += ["out of the fight"] if event.out_of_fight else []
    parts += ["needs surgery"] if event.needs_surgery else []
    return f"{'; '.join(parts)}."


def _stunned(location: str | None) -> str:
    return f"The {spaced(location)} is stunned" if location else "Stunned"


def _arithmetic(hit: ev.Struck) -> str:
    rolled = str(hit.damage)
    if hit.magic:
        rolled += f" {'+' if hit.magic > 0 else '-'} {abs(hit.magic)} magic"
    cuts = []
    if hit.parry != "none":
        cuts.append(
            f"{_HOW_MUCH[hit.parry]} parried" + (f" with the {spaced(hit.parry_with)}" if hit.parry_with else "")
        )
    if hit.ward != "none" and hit.ward_with:
        cuts.append(f"{_HOW_MUCH[hit.ward]} warded by the {spaced(hit.ward_with)}")
    if hit.defence:
        cuts.append(defence_words(hit.defence, hit.damage_type))
    return _sum(rolled, cuts, {"armour": hit.armour, "that splits it": hit.sundered, "luck": hit.luck}, hit.dealt)


def _harm(harm: ev.Harmed) -> str:
    cuts = [defence_words(harm.defence)] if harm.defence else []
    if not cuts and not harm.armour and harm.dealt != harm.damage:
        cuts = ["halved"]
    return _sum(str(harm.damage), cuts, {"armour": harm.armour}, harm.dealt)


def _sum(rolled: str, cuts: list[str], less: dict[str, int], dealt: int) -> str:
    """Such as `17 + 2 magic, half parried, - 2 armour = 8.`"""
    taken_off = ""
    for what, points in less.items():
        if points:
            taken_off += f" - {points} {what}"
    text = ", ".join([rolled, *cuts]) + ("," if cuts and taken_off else "") + taken_off
    return f"{text} damage." if text.isdigit() else f"{text} = {dealt}."


def _labels(hit: ev.Struck) -> str:
    names = [spaced(effect).title() if effect in EFFECTS else effect for effect in hit.effects]
    return f" With {listed(names)}." if names else ""


def _hit_points(event: ev.HpMoved) -> str:
    text = f"{event.before} -> {event.hp}, {'whole' if event.severity == 'none' else event.severity.title()}."
    if type(event) is ev.HpMoved:
        return f"hurt and healed by turns, {text}"
    if type(event) is ev.Recovered:
        return f"mends{f' ({event.strain} less for exertion)' if event.strain else ''}, {text}"
    return text if type(event) is ev.Wounded else f"healed, {text}"


def _endurance(test: ev.EnduranceTested) -> str | None:
    endurance = f"Endurance{_TESTS.get(test.field, '')}"
    if not isinstance(test.roll, int):
        return test.roll and f"{endurance} {'passed' if test.passed else 'failed'}."
    rolled = f"{endurance}{':' * (test.field in _TESTS)} {test.roll} (of {test.skill})"
    if test.attack_roll is None:
        return f"{rolled} {'succeeded' if test.passed else 'failed'}."
    verb = "beat" if test.passed else "lost to"
    attack = f"the attack's {'critical ' * (test.critical == 'attacker')}{test.attack_roll}"
    return f"{rolled}{', a critical,' * (test.critical == 'victim')} {verb} {attack}."


def _treatment(event: ev.Treated) -> str:
    return f"{whose(event.by, _METHODS[event.method])} {'succeeded' if event.success else 'failed'}"


def _value(value: object) -> object:
    if isinstance(value, tuple):
        return " ".join(map(str, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else value

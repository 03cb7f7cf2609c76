"""From a blow to a wound (L2): total, magic, parry, ward, defences, armour, Luck. Then its special effects."""

from scarbook.domain.hit_locations import events as ev
from scarbook.domain.hit_locations import special_effects, wards
from scarbook.domain.hit_locations.character import Fighter, FighterDecision, Location
from scarbook.domain.hit_locations.conditions import graded_endurance, worn_armour
from scarbook.domain.hit_locations.d100 import Rolls
from scarbook.domain.hit_locations.hit_entries import Hit
from scarbook.domain.hit_locations.kit import Parry, Size, parry_by_size
from scarbook.domain.hit_locations.wounds import wound
from scarbook.domain.model.clock import ceil_div
from scarbook.domain.model.defences import defence_against, defended


def hit(decision: FighterDecision, entry: Hit) -> None:
    wards.drop_to_parry(decision, entry.parry_with)
    location = _landed_on(decision.character, entry)
    if entry.location_roll in location.misses:
        decision.no_effect(f"a {entry.location_roll} misses: that part is gone")
        return
    rolls = Rolls(
        source=decision.entry,
        endurance=graded_endurance(decision.character),
        endurance_roll=entry.endurance_roll,
        stun_roll=entry.stun_roll,
        maim_roll=entry.maim_roll,
        attack_roll=entry.attack_roll,
        attack_skill=entry.attack_skill,
        group=entry.group if entry.shares_rolls else None,
    )
    dealt = _strike(decision, entry, location, rolls)
    if dealt:
        wound(decision, location.id, dealt, rolls, "hit", scar=entry.scar, dismembers=entry.dismembers)
    if entry.effects:
        special_effects.after_the_wound(decision, entry, location.id, dealt, rolls)


def spend_luck(decision: FighterDecision) -> None:
    left = decision.character.luck_left
    decision.add(ev.LuckSpent(None if left is None else left - 1))


def _landed_on(character: Fighter, entry: Hit) -> Location:
    if entry.location:
        return character.locations[entry.location]
    return next(at for at in character.locations.values() if at.range[0] <= (entry.location_roll or 0) <= at.range[1])


def _strike(decision: FighterDecision, entry: Hit, location: Location, rolls: Rolls) -> int:
    """Gives the damage that is left to wound."""
    character, damage = decision.character, max(0, entry.total)
    arriving = max(0, damage + entry.magic)
    parry = _parry(character, entry)
    ward = wards.in_the_way(character, location.id) if entry.attack_roll != "none" else None
    warded = parry_by_size(_attack_size(entry), ward.size) if ward else "none"
    defence = defence_against(character.defences, entry.damage_type)
    through = defended(_cut(_cut(arriving, parry), warded), defence)
    armour = _armour(character, entry, location)
    sundered = min(armour, max(0, through - armour)) if entry.uses("sunder") else 0
    harm = max(0, through - armour - sundered)
    dealt = min(harm, max(0, location.hp + location.max_hp - 1)) if entry.luck else harm
    struck = ev.Struck(
        location.id,
        damage,
        dealt,
        d20=entry.location_roll,
        magic=entry.magic,
        parry=parry,
        armour=armour,
        luck=harm - dealt,
        by=entry.by,
        weapon=entry.weapon,
        parry_with=entry.parry_with,
        ward=warded,
        ward_with=ward.weapon if ward else None,
        damage_type=entry.damage_type,
        defence=defence,
        sundered=sundered,
        effects=tuple(entry.effects or ()),
    )
    decision.add(struck)
    if parry != "none":
        decision.add(ev.Parried(location.id, parry, arriving - _cut(arriving, parry)))
    if not entry.attack_size and (ward or (entry.parry_with and not _forced_parry(entry))):
        decision.want(decision.entry, "attack_size", None, "the size of the attacking weapon", rolls.group)
    if sundered:
        special_effects.sunder(decision, location, sundered)
    if struck.luck:
        spend_luck(decision)
    return dealt


def _attack_size(entry: Hit) -> Size:
    return entry.attack_size or "medium"


def _forced_parry(entry: Hit) -> Parry | None:
    """E8."""
    return "none" if entry.uses("circumvent-parry") else "full" if entry.uses("enhance-parry") else None


def _parry(character: Fighter, entry: Hit) -> Parry:
    size = character.weapons[entry.parry_with].size if entry.parry_with else entry.parry_size
    return _forced_parry(entry) or (parry_by_size(_attack_size(entry), size) if size else entry.parry or "none")


def _cut(damage: int, parry: Parry) -> int:
    return damage if parry == "none" else ceil_div(damage, 2) if parry == "half" else 0


def _armour(character: Fighter, entry: Hit, location: Location) -> int:
    """K4. Each use of E1 takes away the larger of what is left."""
    if entry.armour is not None:
        return entry.armour
    layers = sorted((worn_armour(character, location.id), location.natural_armour), reverse=True)
    return sum(layers[entry.uses("bypass-armour") :])

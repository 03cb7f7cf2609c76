"""Random entries of every kind that the hit-locations rules have."""

from scarbook.conformance import RandomPlay
from tests.support.chance.shared import affliction, some

PLACES = ["right-leg", "abdomen", "right-arm", "head"]
# Everyone has the same weapons, so that a hit copies the same fields from them whatever is corrected (K1).
WEAPONS = [{"id": "axe", "damage": "1d6", "size": "large", "skill": 60}, {"id": "shield", "size": "medium"}]
EFFECTS = [
    ["bleed"], ["sunder"], ["impale"], ["stun-location", "force-failure"], ["trip", "scar-foe"], ["bypass-armour"],
    ["circumvent-parry", "Entangle"], ["bleed", "impale", "maximise-damage"],
]  # fmt: skip


def join(dice, who):
    return {
        "kind": "character",
        "id": who,
        "con": dice.randint(6, 18),
        "siz": 12,
        "endurance": 60,
        "weapons": WEAPONS,
        **some(dice, npc=[True], armour=[1, 3], natural_armour=[1], luck_points=[1, 2], defences=[{"fire": "half"}]),
        **dice.choice([{}] * 8 + [{"undead": "head"}, {"prepared": True, "npc": True}]),
    }


def entries(dice, who):
    at = {"character": who, "location": dice.choice(PLACES)}
    rolls = some(
        dice, endurance_roll=["pass", "pass", 9, 40, 70], attack_roll=[5, 30], stun_roll=[1, 3], maim_roll=[1, 2, 3]
    )
    blow = {"kind": "hit", **at, "damage": dice.choice([1, 2, 3, 5, 7, 12]), **rolls}
    return [
        *[blow | some(dice, parry=["half"], dismembers=[False, True], luck=[False, True])] * 6,
        {"kind": "hit", "character": who, "damage": "1d6", "dice": "auto"},
        *[
            {
                "kind": "treatment",
                **at,
                "method": dice.choice(["first-aid", "healing"]),
                "skill": 40,
                "roll": dice.randint(1, 60),
            }
        ]
        * 3,
        *[{"kind": "heal", **at, "hp": dice.choice([0, 3, 20])}] * 2,
        *[blow | {"effects": dice.choice(EFFECTS)} | some(dice, bleed_roll=["fail", 70], damage_type=["fire"])] * 3,
        *[_affliction(dice, who)] * 2,
        *[dice.choice(_rarer(dice, who, rolls)) for _ in range(5)],
        {"kind": "turn", "character": who},
        {"kind": "exertion", "character": who, "days": dice.randint(1, 9), **some(dice, rolls=[[1, 3]])},
        dice.choice(
            [
                {"kind": "maim", **at, "roll": dice.randint(1, 3)},
                {"kind": "change", "character": who, "healing_rate": 2, "max_hp": {at["location"]: dice.randint(2, 9)}},
                {
                    "kind": "ruling",
                    **at,
                    **some(dice, hp=[1, -9], useless=[True, False], bleeding=[True, False], scar=["s"]),
                },
                {
                    "kind": "rules",
                    "set": {"maim_days": dice.randint(1, 5), "major_wounds": dice.choice(["deadly", "by-location"])},
                },
                {"kind": "rules", "set": dice.choice([{"preset": "published"}, {"major_limbs": "lost"}])},
            ]
        ),
    ]


def _affliction(dice, who):
    parts = [
        {"damage": dice.choice([1, "1d4"]), "locations": dice.sample(PLACES, 2), "armour_stops": "natural"},
        {"fatigue": dice.choice([1, "1d2"]), "cause": dice.choice(["effort", "blood", "air"])},
        {"heals": 2},
        {"conditions": [dice.choice(["blinded", "unconscious"])], "grade": "hard", "armour": 2},
        dice.choice([{"dies": True}, {"maims": 1, "locations": ["right-arm"]}]),
    ]
    return {
        **affliction(dice, who, parts),
        **some(dice, endurance_roll=["pass", 45]),
        **dice.choice([{}, {}, {"potency": 60, **some(dice, resist_roll=["fail", 20], potency_roll=[30])}]),
    }


def _rarer(dice, who, rolls):
    them, at = {"character": who}, {"location": dice.choice(PLACES)}
    # A campaign that is typed right has other group numbers, so no roll of a blast is left pending.
    every_roll = {"endurance_roll": "pass", "stun_roll": 1, "maim_roll": 1, "bleed_roll": "pass", "attack_roll": "none"}
    every_roll |= {"attack_skill": 50, "attack_size": "large"}
    return [
        {
            "kind": "hit",
            **them,
            **at,
            **rolls,
            "damage": 6,
            "parry_with": "shield",
            **some(dice, attack_size=["large"]),
        },
        {
            "kind": "hit",
            **them,
            **at,
            "by": who,
            "weapon": "axe",
            "attack_size": "large",
            "attack_skill": 60,
            "dice": "auto",
        },
        {"kind": "hit", **them, "locations": dice.sample(PLACES, 2), "damage": 3, **every_roll},
        {"kind": "fall", **them, "metres": dice.choice([1, 4]), "dice": "auto"},
        {"kind": "ward", **them, **dice.choice([{}, {"weapon": "shield", "locations": PLACES[:3]}])},
        {"kind": "pull-out", **them, **some(dice, damage=[2, 6], barbed=[True])},
        {
            "kind": "fatigue",
            **them,
            "levels": dice.choice([-1, 1, 3]),
            **some(dice, cause=["air"], holds=[{"hours": 2}]),
        },
        {"kind": "heal", **them, **at, "hp": dice.choice(["minor", "1d6"]), **some(dice, surgery=[True])},
        {"kind": "afflict", **them, "preset": dice.choice(["venom", "disease", "regeneration"]), "dice": "auto"},
        {"kind": "cure", **them, "name": "Rot"},
        {"kind": "change", **them, **some(dice, siz=[8, 30], luck_points=[3], natural_armour=[2], armour=[0, 4])},
        {"kind": "rest", "days": 2, "not_resting": [who]},
        {"kind": dice.choice(["luck", "luck", "stand"]), **them},
        {"kind": dice.choice(["enter", "enter", "retire"]), **them},
        {"kind": "session", "title": "An evening"},
    ]


PLAY = RandomPlay("hit-locations", join, entries)

"""Random entries of every kind that the health-pool rules have."""

from scarbook.conformance import RandomPlay
from tests.support.chance.shared import affliction, some


def join(dice, who):
    return {
        "kind": "character",
        "id": who,
        "max_health": dice.randint(12, 30),
        "body": 0,
        "stamina": 3,
        **some(dice, npc=[True], armour=[1], defences=[{"fire": "double"}]),
        **dice.choice([{}] * 9 + [{"prepared": True, "npc": True}]),
    }


def entries(dice, who):
    sides, faces = dice.choice([4, 6, 8]), [dice.randint(1, 4) for _ in range(dice.randint(1, 4))]
    aid = {
        "kind": "treatment",
        "character": who,
        "roll": dice.randint(8, 32),
        "knowledge": dice.choice(["none", "some", "deep"]),
    }
    return [
        *[{"kind": "hit", "character": who, "damage": f"1d{sides}", "faces": [dice.randint(1, sides)]}] * 7,
        *[aid | {"aim": dice.choice(["damage", "stabilise", "treat"]), **some(dice, faces=[faces])}] * 3,
        {"kind": "heal", "character": who, "hp": dice.randint(1, 9)},
        *[_affliction(dice, who)] * 2,
        *[dice.choice(_rarer(dice, who)) for _ in range(3)],
        {"kind": "pick-up", "character": who},
        {
            "kind": "rest",
            "hours": dice.choice([8, 20]),
            **some(dice, characters=[[who]], faces=[{who: faces}], dice=["auto"]),
        },
        dice.choice(
            [
                {"kind": "change", "character": who, "max_health": dice.randint(8, 30), **some(dice, stamina=[1, 6])},
                {
                    "kind": "ruling",
                    "character": who,
                    **some(dice, health=[1, -2], wounds=[[{"severity": "major"}]], tags=[["t"]]),
                },
                {"kind": "rules", "set": {"wounds": {"fatal": {"worsens_after": {"days": dice.randint(1, 3)}}}}},
            ]
        ),
    ]


def _affliction(dice, who):
    parts = [
        {"damage": dice.choice([1, "1d4"]), "flavour": dice.choice(["superficial", "aggravated"])},
        {"heals": 2},
        {"conditions": ["blinded"], "penalty": -1, "armour": 1},
        dice.choice([{"dies": True}, {"heals": 1}]),
    ]
    return {
        **affliction(dice, who, parts),
        **dice.choice([{}, {}, {"potency": 60, **some(dice, resist_roll=["fail"])}]),
    }


def _rarer(dice, who):
    them = {"character": who}
    return [
        {
            "kind": "hit",
            "characters": [who],
            "damage": "1d4",
            "faces": [4],
            "damage_type": "fire",
            "wound": {"penalty": -1},
        },
        {"kind": "heal", **them, "hp": "1d6", **some(dice, faces=[[3]])},
        {"kind": "afflict", **them, "preset": dice.choice(["venom", "disease", "regeneration"]), "dice": "auto"},
        {"kind": "cure", **them, "name": "Rot"},
        {"kind": "change", **them, "armour": dice.randint(0, 2)},
        {"kind": "rules", "set": {"medicine_limit": dice.choice(["none", "once-per-rest"])}},
        {"kind": dice.choice(["enter", "enter", "retire"]), **them},
    ]


PLAY = RandomPlay("health-pool", join, entries)

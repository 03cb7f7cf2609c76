"""Characters of our own, in the shapes of other tools' files."""

CENTAUR = {
    "name": "Centaur Scout (Rank 2)",
    "stats": [{"STR": 15}, {"CON": 14}, {"SIZ": 22}],
    "skills": [{"Athletics": 60}, {"Endurance": 58}],
    "hit_locations": [
        {"name": "HEAD", "range": "18-20", "hp": 6, "ap": 2},
        {"name": "Hind legs", "range": "01-06", "hp": 7, "ap": 1},
        {"name": "Hindquarters", "range": "07-12", "hp": 9, "ap": 1},
        {"name": "Mane", "range": "13", "hp": 3, "ap": 0},
        {"name": "Arm", "range": "14-15", "hp": 5, "ap": 0},
        {"name": "arm", "range": "16-17", "hp": 5, "ap": 0},
    ],
    "spirits": [],
}
WRAITH = {"name": "Wraith", "stats": [{"POW": 17}], "skills": [], "hit_locations": []}


def _item(type, name, **system):
    return {"_id": f"id-{name}", "type": type, "name": name, "system": system}


ACTOR = {
    "name": "Hild",
    "type": "character",
    "system": {
        "characteristics": {"con": {"value": "12", "mod": 1}, "siz": {"value": 13, "mod": ""}},
        "attributes": {"hitPointMod": {"mod": 1}, "healingRate": {"mod": "1"}},
    },
    "items": [
        _item("hitLocation", "Head", rollRangeStart=19, rollRangeEnd=20, baseHp=-9, currentHp=5),
        _item("hitLocation", "Legs", rollRangeStart="1", rollRangeEnd="9", maxHp="0", currentHp="2"),
        _item(
            "hitLocation",
            "Chest",
            rollRangeStart=10,
            rollRangeEnd=18,
            baseHp=2,
            maxHpMod="1",
            currentHp=10,
            naturalArmor=1,
        ),
        _item("armor", "Mail", ap=4, equipped=True, location=["id-Chest"]),
        _item("armor", "Shirt", ap="1", equipped=True, location="id-Chest"),
        _item("armor", "Plate", ap=8, equipped=False, location=["id-Chest"]),
        _item("armor", "Cap", ap=3, equipped=True, location=["Unequipped"], locationName=["Head"]),
        _item(
            "standardSkill",
            "Endurance",
            primaryChar="con",
            secondaryChar="con",
            trainingVal="20",
            miscBonus=5,
            totalVal=0,
        ),
    ],
}

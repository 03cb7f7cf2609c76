"""Random entries of every kind, and a second, plain reading of X3-X5 to hold corrections against."""

from msgspec import to_builtins

IDS = ["a", "b", "c", "d"]
PLACES = ["right-leg", "abdomen", "right-arm", "head"]
STAMP = ("number", "recorded_at", "author", "events", "dice")


def some(dice, /, **options):
    """Each field at about even odds, with one of its values."""
    return {field: dice.choice(values) for field, values in options.items() if dice.random() < 0.5}


def common(dice, who):
    length = dice.choice(
        [{"rounds": 1}, {"rounds": 3}, {"minutes": 7}, {"hours": 9}, {"days": 1}, {"days": 5}, {"months": 1}]
    )
    return [
        *[{"kind": "advance", **length}] * 4,
        {"kind": "rest", **length},
        {"kind": "revive", "character": who},
        {"kind": "revive", "character": who},
        dice.choice(
            [{"kind": "kill", "character": who}, {"kind": "note", "text": "x", "character": who}, {"kind": "fight"}]
        ),
        {"kind": "rules", "set": {"month_days": dice.choice([3, 30])}},
    ]


def located(dice, who):
    at = {"character": who, "location": dice.choice(PLACES)}
    rolls = some(
        dice, endurance_roll=["pass", "pass", 9, 40, 70], attack_roll=[5, 30], stun_roll=[1, 3], maim_roll=[1, 2, 3]
    )
    blow = {"kind": "hit", **at, "damage": dice.choice([1, 2, 3, 5, 7, 12]), **rolls}
    return [
        {
            "kind": "character",
            "id": who,
            "con": dice.randint(6, 18),
            "siz": 12,
            "endurance": 60,
            **some(dice, npc=[True]),
        },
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
            ]
        ),
    ]


def pooled(dice, who):
    sides, faces = dice.choice([4, 6, 8]), [dice.randint(1, 4) for _ in range(dice.randint(1, 4))]
    aid = {
        "kind": "treatment",
        "character": who,
        "roll": dice.randint(8, 32),
        "knowledge": dice.choice(["none", "some", "deep"]),
    }
    return [
        {
            "kind": "character",
            "id": who,
            "max_health": dice.randint(12, 30),
            "body": 0,
            "stamina": 3,
            **some(dice, npc=[True]),
        },
        *[{"kind": "hit", "character": who, "damage": f"1d{sides}", "faces": [dice.randint(1, sides)]}] * 7,
        *[aid | {"aim": dice.choice(["damage", "stabilise", "treat"]), **some(dice, faces=[faces])}] * 3,
        {"kind": "heal", "character": who, "hp": dice.randint(1, 9)},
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


def entry(dice, ruleset, joining=None):
    who = joining or dice.choice(IDS)
    own = (located if ruleset == "hit-locations" else pooled)(dice, who)
    return own[0] if joining else dice.choice([*own, *common(dice, who)])


def entry_or_correction(dice, ruleset, log):
    if dice.random() < 0.65:
        return entry(dice, ruleset)
    target = dice.randint(dice.choice([1, max(1, len(log) - 8)]), len(log))
    if dice.random() < 0.65:
        return dice.choice(
            [{"kind": "void", "target": target}, {"kind": "insert", "before": target, "entry": entry(dice, ruleset)}]
        )
    old = log[target - 1].get("entry", log[target - 1])
    new = next((e for e in (entry(dice, ruleset) for _ in range(99)) if e["kind"] == old["kind"]), {"note": "n"})
    changes = {
        field: value for field, value in new.items() if field not in ("kind", "id", "dice") and dice.random() < 0.7
    }
    return {"kind": "amend", "target": target, "set": changes or {"note": "n"}}


def as_logged(answered):
    return {k: v for k, v in answered.items() if k not in STAMP and (k != "text" or answered["kind"] == "note")}


def story_of(log):
    """(number, entry) in the order it happened."""

    def in_force(number):
        return not any(e["kind"] == "void" and e["target"] == number and in_force(n) for n, e in enumerate(log, 1))

    order, entries = [], {}
    for number, logged in enumerate(log, 1):
        if logged["kind"] == "amend" and in_force(number):
            changes, target = logged["set"], entries[logged["target"]]
            for field, displaced in (("damage", "faces"), ("location", "location_roll")):
                if field in changes:
                    target.pop(displaced, None)
            target.update(changes)
        elif logged["kind"] not in ("void", "amend"):
            order.insert(order.index(logged["before"]) if "before" in logged else len(order), number)
            entries[number] = as_logged(logged.get("entry", logged))
    return [(number, entries[number]) for number in order if in_force(number)]


def renumbered(sheets, numbers):
    """Sheets whose entry numbers are places in `numbers`, from 1, given those numbers themselves."""

    def walk(value):
        if isinstance(value, dict):
            return {key: numbers[item - 1] if key == "entry" else walk(item) for key, item in value.items()}
        return [walk(item) for item in value] if isinstance(value, list | tuple) else value

    return walk(to_builtins(sheets))


def plain(sheets):
    return renumbered(sheets, range(1, 2**31))

"""What the random entries of both rulesets share."""


def some(dice, /, **options):
    """Each field at about even odds, with one of its values."""
    return {field: dice.choice(values) for field, values in options.items() if dice.random() < 0.5}


def affliction(dice, who, parts):
    """Of one or two stages, each one of these parts."""
    return {
        "kind": "afflict",
        "character": who,
        "name": dice.choice(["Rot", "Hex"]),
        "stages": [part | _timing(dice) for part in dice.sample(parts, dice.randint(1, 2))],
        **some(dice, lasts=[{"rounds": 4}, {"days": 2}], damage_type=["fire"]),
    }


def _timing(dice):
    every = {"every": dice.choice([{"rounds": 1}, {"hours": 8}, {"days": 1}])}
    repeats = dice.choice([{}, every, every | {"times": 3}, every | {"times": 3}])
    return repeats | some(dice, after=[{"rounds": 2}, {"hours": 8}])

"""When a random stage of an affliction begins and repeats."""

from tests.support.odds import some


def stage_timing(dice):
    every = {"every": dice.choice([{"rounds": 1}, {"hours": 8}, {"days": 1}])}
    repeats = dice.choice([{}, every, every | {"times": 3}, every | {"times": 3}])
    return repeats | some(dice, after=[{"rounds": 2}, {"hours": 8}])

"""Random entries for every ruleset, by its name."""

from scarbook.conformance.random_play import CHARACTERS
from scarbook_d20 import random_play as d20
from tests.support import chance_locations, chance_pool

IDS = list(CHARACTERS)
PLAYS = {play.ruleset: play for play in (chance_locations.PLAY, chance_pool.PLAY, d20.PLAY)}


def entry(dice, ruleset, joining=None):
    return PLAYS[ruleset].join(dice, joining) if joining else PLAYS[ruleset].entry(dice)


def entry_or_correction(dice, ruleset, log):
    return PLAYS[ruleset].entry_or_correction(dice, log)

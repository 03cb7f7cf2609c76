"""Random entries for every ruleset, by its name."""

from scarbook.conformance.random_play import CHARACTERS
from scarbook_d20 import random_play as d20
from tests.support.chance import health_pool, hit_locations

IDS = list(CHARACTERS)
PLAYS = {play.ruleset: play for play in (hit_locations.PLAY, health_pool.PLAY, d20.PLAY)}

import os
from random import Random

import pytest

from scarbook.conformance import RandomPlay, Violation, check_corrections, check_death_reports, check_secrecy
from scarbook.conformance.simulation import Simulation
from scarbook.domain.rulesets import RULESETS
from scarbook.domain.story import aggregate
from scarbook.domain.story.redecide import Redecision
from tests.support.chance import PLAYS

SEEDS = int(os.environ.get("SIMULATION_SEEDS", "14"))
ENTRIES = 130


def simulate(database, ruleset, seed, entries):
    simulation = Simulation(database, PLAYS[ruleset], Random(seed))
    simulation.run(entries)
    return simulation


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("ruleset", RULESETS)
def test_live_rebuilt_and_typed_right_sheets_always_agree(tmp_path, monkeypatch, ruleset, seed):
    if seed % 2:  # so that corrections often run into a checkpoint
        monkeypatch.setattr(aggregate, "CHECKPOINT_EVENTS", 1)
    simulation = simulate(tmp_path / "simulated.db", ruleset, seed, ENTRIES)
    assert 0 < len(simulation.story) < len(simulation.log)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_they_agree_on_postgres_too(postgres, ruleset):
    simulation = simulate(postgres.database(), ruleset, 1000, ENTRIES)
    assert 0 < len(simulation.story) < len(simulation.log)


@pytest.mark.parametrize("ruleset", ["hit-locations", "health-pool"])
def test_the_simulation_catches_a_correction_that_forgets_the_clock(tmp_path, monkeypatch, ruleset):
    monkeypatch.setattr(Redecision, "_awaited", lambda self, until: None)
    with pytest.raises(AssertionError, match="the golden rule"):
        simulate(tmp_path / "simulated.db", ruleset, 0, 400)


@pytest.mark.parametrize("check", [check_corrections, check_death_reports, check_secrecy])
def test_no_check_passes_a_play_whose_hits_are_all_refused(check):
    misspelt = RandomPlay("d20", PLAYS["d20"].join, lambda _, who: [{"kind": "hit", "character": who, "damge": 3}])
    with pytest.raises(Violation, match=r"no random 'hit' entry can be recorded.*damge: unknown field"):
        check(misspelt, 0)

"""Whatever is typed in a secret entry or correction is in nothing that players can read."""

from contextlib import suppress
from random import Random

import pytest

from scarbook.domain.errors import Conflict, Malformed
from tests.support.chance import IDS, PLAYS
from tests.support.entries import amend, void
from tests.support.reading import everything


def marked(fields):
    """With Zz in each of its texts."""
    texts = {name: f"Zz{name}" for name in ("name", "text", "title", "scar", "note") if name in fields}
    carried = {name: marked(fields[name]) for name in ("entry", "set") if name in fields}
    return fields | texts | carried | ({"tags": ["zztag"]} if "tags" in fields else {})


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("ruleset", PLAYS)
def test_in_any_story_and_though_it_is_undone(play, ruleset, seed):
    dice, chance = Random(seed), PLAYS[ruleset]
    gm, players = play(*(chance.join(dice, id) | {"npc": id in IDS[2:]} for id in IDS), ruleset=ruleset)
    log = gm.log() + gm.record({"kind": "note", "text": "Zzplot", "secret": True}).entries
    for _ in range(40):
        named = dice.choice([logged for logged in log if logged["kind"] in ("character", "afflict")])
        options = [void(len(log)), amend(named["number"], name="Alias"), chance.entry_or_correction(dice, log)]
        [entry] = dice.choices(options, weights=[1, 1, 4])
        with suppress(Malformed, Conflict):
            log += gm.record(marked(entry) | {"secret": True} if dice.random() < 0.4 else entry).entries
    assert "zz" in everything(gm, *IDS).lower()
    assert "zz" not in everything(players, *IDS).lower()

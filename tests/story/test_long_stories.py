"""Stories of several blocks, where a correction moves much and decides little."""

import random
from contextlib import suppress

import pytest

from scarbook.conformance.simulation import Simulation, by_id
from scarbook.conformance.story import plain, renumbered, story_of, typed_right
from scarbook.domain.errors import Conflict, Malformed
from scarbook.domain.rulesets import RULESETS
from scarbook.domain.story import aggregate
from scarbook.store import Scarbook
from scarbook.store.index import checkpoints
from tests.support import chance
from tests.support.entries import ANA, amend, hit, hp, rounds, void

DAY = {"kind": "advance", "days": 1}


def retiming(dice, log):
    """A correction that changes how long an earlier stretch of the story lasts."""
    moves = [number for number, entry in enumerate(log, 1) if entry["kind"] in ("advance", "rest")]
    length = {dice.choice(["rounds", "hours", "days", "months"]): dice.randint(1, 3)}
    month = {"kind": "rules", "set": {"month_days": dice.randint(20, 40)}}
    target = dice.choice(moves)
    inserted = dice.choice([{"kind": "advance", **length}, {"kind": "advance", **length}, month])
    return dice.choice([amend(target, **length), void(target), {"kind": "insert", "before": target, "entry": inserted}])


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("seed", range(2))
def test_moving_old_time_keeps_the_golden_rule_and_the_past(db, monkeypatch, ruleset, seed):
    monkeypatch.setattr(aggregate, "CHECKPOINT_EVENTS", 4)
    monkeypatch.setattr(checkpoints, "FAR", 5)
    dice = random.Random(seed)
    played = Simulation(db, chance.PLAYS[ruleset], dice)
    played.record(rounds(1))
    for _ in range(60):
        with suppress(Malformed, Conflict):
            played.record(played.play.entry_or_correction(dice, played.log))
        played.record([{"kind": "note", "text": "..."}] * dice.randint(1, 30))
        with suppress(Malformed, Conflict):
            played.record([retiming(dice, played.log) for _ in range(dice.choice([1, 1, 3]))])
    played.book.close()
    story = story_of(ruleset, played.log)
    clean, numbers = typed_right(ruleset, story), [number for number, _ in story]
    with Scarbook(db) as book:
        campaign = book.campaign("simulated")
        for _ in ("as written", "rebuilt"):
            assert book.verify("simulated") == []
            assert campaign.overview().time == clean.overview().time
            for place in (*dice.sample(range(1, len(numbers)), 10), len(numbers)):
                assert plain(campaign.sheets(at=numbers[place - 1])) == renumbered(clean.sheets(at=place), numbers)
            for version in played.believed:
                assert by_id(campaign.sheets(known_at=version)) == played.believed[version]
            book.rebuild("simulated")


def aged(book, days):
    """Ana is grazed each day and heals each night. Entry 3 is the first night."""
    campaign = book.create({"id": f"aged-{days}"})
    foes = ([hit(1), DAY, ANA | {"id": f"foe-{day}"}, hit(1, character=f"foe-{day}")] for day in range(days))
    campaign.record([ANA, *(entry for day in foes for entry in day)])
    return campaign


def rows_read(book, job):
    read, rows = [], book.database.rows

    def counted(*query):
        read.extend(found := rows(*query))
        return found

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(book.database, "rows", counted)
        job()
    return len(read)


def test_lengthening_the_first_advance_reads_no_more_of_an_old_campaign(memory):
    young, old = aged(memory, 128), aged(memory, 768)
    first, second = (rows_read(memory, lambda c=c: c.record(amend(3, days=2))) for c in (young, old))
    assert second <= first * 1.2
    assert old.overview().time == 769 * 86_400
    assert hp(old.record(DAY).characters[0]) == 7


@pytest.mark.parametrize("correction", [amend(2, damage=7), amend(3, days=2), amend(1, con=18)])
@pytest.mark.parametrize("rebuilt", [False, True])
def test_known_at_reads_no_more_of_an_old_campaign_after_an_old_correction(memory, correction, rebuilt):
    costs = []
    for campaign in (aged(memory, 150), aged(memory, 500)):
        version, believed = campaign.overview().version, campaign.sheet("ana")
        campaign.record(correction)
        if rebuilt:
            memory.rebuild(campaign.id)
        assert campaign.sheet("ana", known_at=version) == believed
        costs.append(rows_read(memory, lambda c=campaign, v=version: c.sheet("ana", known_at=v)))
    assert max(costs) < 100


def test_an_amendment_does_not_read_those_before_it(memory, campaign):
    campaign.record([ANA, hit(1), amend(2, damage=2)])
    first = rows_read(memory, lambda: campaign.record(amend(2, damage=3)))
    campaign.record([amend(2, damage=1 + number % 2) for number in range(200)])
    assert rows_read(memory, lambda: campaign.record(amend(2, damage=3))) <= first + 1
    assert hp(campaign.record(void(205)).characters[0]) == 5


def test_known_at_keeps_the_month_of_its_day_though_the_rules_changed_before_the_character_joined(memory, campaign):
    months = [{"kind": "advance", "months": 1}, *[hit(0)] * 40]
    campaign.record([{"kind": "rules", "set": {"month_days": 2}}, ANA, hit(8, endurance_roll="pass"), *months])
    campaign.record({"kind": "kill", "character": "ana"})
    believed = campaign.sheet("ana")
    campaign.record(amend(1, set={"month_days": 3}))
    memory.rebuild("ford")
    campaign.record({"kind": "revive", "character": "ana"})
    assert (campaign.sheet("ana", known_at=45), believed.death.time) == (believed, 2 * 86_400)
    assert campaign.sheet("ana", known_at=46).death.time == 3 * 86_400

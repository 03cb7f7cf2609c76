"""A1-A8 under the hit-locations rules."""

import pytest

from tests.rules.given import HOUR, Fighter, refused

EACH_ROUND = {"every": {"rounds": 1}}


def names(ida):
    return [affliction.name for affliction in ida.sheet.afflictions]


def test_a1_a_cure_ends_all_of_that_name():
    ida = Fighter()
    for name in ("Rot", "Hex", "rot"):
        ida.afflict({"conditions": [f"{name.lower()}ted"]}, name=name)
    ida.do("cure", name="ROT")
    assert (names(ida), ida.conditions) == (["Hex"], {"hexted"})


@pytest.mark.parametrize(
    ("resist_roll", "potency_roll", "caught", "pending"),
    [
        ("fail", None, True, []),
        ("pass", None, False, []),
        (None, 30, False, ["resist_roll"]),
        (29, 30, True, []),
        (30, 30, False, []),
        (51, 30, True, []),
        (40, 6, True, []),  # a critical of potency 60
        (99, 61, False, []),
        (99, None, False, ["potency_roll"]),
    ],
)
def test_a1_resisting(resist_roll, potency_roll, caught, pending):
    ida = Fighter()
    ida.afflict({"grade": "hard"}, potency=60, resist_roll=resist_roll, potency_roll=potency_roll)
    assert (bool(names(ida)), [field for _, field in ida.pending]) == (caught, pending)


def test_a1_of_a_secret_one_players_get_only_its_effects():
    ida = Fighter()
    stages = EACH_ROUND | {"damage": "1d4", "locations": ["chest"]}, {"after": {"hours": 1}, "dies": True}
    ida.afflict(*stages, name="Nightshade", secret=True)
    ida.advance(rounds=2)
    players = ida.campaign.as_players_see_it()
    sheet = players.sheet("ida")
    assert (list(sheet.afflictions), list(sheet.deadlines), list(sheet.pending)) == ([], [], [])
    assert next(at.hp for at in sheet.locations if at.id == "chest") == 5
    assert "Nightshade" not in repr([players.news(), players.timeline()])


def test_a2_lasting_parts_hold_from_when_the_clock_reaches_the_stage_until_the_end():
    ida = Fighter()
    stage = {"after": {"hours": 1}, "conditions": ["unconscious"], "grade": "herculean", "armour": 2}
    ida.afflict(stage | {"locations": ["head"]}, lasts={"hours": 2})
    assert ida.conditions == set()
    ida.advance(hours=1)
    assert (ida.conditions, ida.sheet.grade) == ({"unconscious", "prone"}, "herculean")
    assert (ida.at("head").armour, ida.at("chest").armour) == (2, 0)
    ida.advance(hours=1)
    assert (names(ida), ida.conditions, ida.sheet.grade, ida.at("head").armour) == ([], set(), "standard", 0)


def test_a3_healing_shows_at_once_and_harm_when_the_clock_next_moves():
    ida = Fighter(hp={"chest": 1})
    ida.afflict({"heals": 3, "damage": 1, "locations": ["chest"]})
    assert ida.hp("chest") == 4
    ida.advance(seconds=1)
    assert (ida.hp("chest"), names(ida)) == (3, [])


def test_a3_a_stage_that_kills_is_announced():
    ida = Fighter()
    entry = ida.afflict({"after": {"hours": 1}, "dies": True})
    ida.advance(hours=1)
    assert ([(d.what, d.time, d.affliction) for d in ida.sheet.deadlines], ida.death) == (
        [("affliction", HOUR, "Rot")],
        None,
    )
    ida.advance(seconds=1)
    assert ida.death == ("affliction", entry, HOUR)


def test_a3_ties_go_to_the_earlier_entry_in_the_story():
    ida = Fighter()
    later = ida.afflict(EACH_ROUND | {"fatigue": 3, "cause": "air"})
    earlier = ida.insert(later, "afflict", character="ida", name="Leech", stages=[EACH_ROUND | {"fatigue": 3}])
    assert ida.deadlines == [("exhaustion", 5)]
    ida.advance(rounds=2)
    assert ida.death == ("exhaustion", earlier, 5)


@pytest.mark.parametrize("first", ["fire", "curse"])
def test_c2_of_two_deaths_at_one_instant_the_earlier_entry_counts_whichever_countdown_began_first(first):
    ida = Fighter()
    stages = {"fire": {"after": "5 seconds", "damage": 8, "locations": "left-arm"}}
    stages["curse"] = {"after": "25 seconds", "dies": True}
    entry = ida.afflict(stages.pop(first))
    ida.afflict(*stages.values())
    ida.advance(minutes=1)
    assert ida.death == ("blood-loss" if first == "fire" else "affliction", entry, 25)


def test_a3_a_stage_may_maim():
    ida = Fighter()
    ida.afflict({"maims": 1, "locations": ["left-leg"]})
    ida.advance(rounds=1)
    assert (ida.at("left-leg").max_hp, ida.at("left-leg").maimed) == (3, 1)


def test_a4_nothing_happens_from_the_instant_it_ends():
    ida = Fighter()
    ida.afflict(EACH_ROUND | {"fatigue": 1}, {"after": {"rounds": 2}, "dies": True}, lasts={"rounds": 2})
    assert ida.deadlines == []
    ida.advance(rounds=5)
    assert (ida.sheet.fatigue.level, ida.death) == (2, None)


def test_a4_a_forgotten_fire_burns_out_after_100_times():
    ida = Fighter(defences={"fire": "immune"})
    entry = ida.afflict(EACH_ROUND | {"damage": "1d6"}, damage_type="fire")
    ida.record("rest", months=1)
    assert (names(ida), ida.hurt, ida.pending) == ([], {}, [(entry, "rolls")])
    assert len(ida.sheet.pending[0].slots) == 100


def test_a4_regeneration_sleeps_until_one_period_after_the_next_damage():
    ida = Fighter()
    ida.afflict({"every": {"minutes": 1}, "heals": 2})
    ida.record("rest", months=1)
    assert ida.last["events"] == []
    ida.hit("chest", 5)
    ida.advance(seconds=59)
    assert ida.hp("chest") == 2
    ida.advance(seconds=1)
    assert ida.hp("chest") == 4
    ida.record("rest", months=1)
    assert (ida.hurt, names(ida)) == ({}, ["Rot"])
    assert len(ida.last["events"]) < 10


def test_a5_a_missing_total_is_pending_and_counts_as_the_least():
    ida = Fighter()
    stage = EACH_ROUND | {"damage": "2d4-1", "locations": ["chest"], "times": 3}
    entry = ida.afflict({"grade": "hard"}, stage, rolls={1: [2]})
    ida.advance(minutes=1)
    [roll] = ida.sheet.pending
    assert (ida.hp("chest"), roll.slots, roll.die) == (3, (1, 2), "2d4-1, 2d4-1")
    ida.campaign.fill({"character": "ida", "entry": entry, "field": "rolls", "values": [3, 1]})
    assert (ida.hp("chest"), ida.pending) == (1, [])


def test_a5_the_server_rolls_every_repeat_as_it_is_typed():
    ida = Fighter(dice="auto")
    ida.afflict(EACH_ROUND | {"fatigue": "1d2", "times": 3}, potency=50, lasts={"hours": "1d4"})
    assert (len(ida.last["rolls"]["0"]), ida.pending) == (3, [])
    assert ida.last["lasts"]["hours"] in range(1, 5)


@pytest.mark.parametrize(("armour_stops", "hp"), [("none", 2), ("natural", 3), ("all", 5)])
def test_a6_armour_stops_what_the_stage_says(armour_stops, hp):
    ida = Fighter(armour=2, natural_armour=1)
    ida.afflict({"damage": 5, "locations": ["chest"], "armour_stops": armour_stops})
    ida.advance(rounds=1)
    assert ida.hp("chest") == hp


def test_a6_its_wounds_share_its_rolls_and_scar_each_location_once():
    ida = Fighter()
    entry = ida.afflict(EACH_ROUND | {"damage": 2, "times": 3, "locations": ["left-arm", "right-arm"]})
    ida.advance(rounds=3)
    assert (ida.scars, ida.pending) == ([entry, entry], [(entry, "endurance_roll"), (entry, "stun_roll")])


def test_a6_it_wounds_location_by_location_until_one_kills():
    ida = Fighter()
    entry = ida.afflict({"damage": 10, "locations": ["chest", "head", "abdomen"]}, endurance_roll="fail", stun_roll=1)
    assert ida.deadlines == [("major-wound", 0)]
    ida.advance(rounds=1)
    assert (ida.hurt, ida.death) == ({"chest": -3, "head": -5}, ("major-wound", entry, 0))


def test_a6_the_bleeding_that_a_fire_will_start_is_announced_and_is_the_fires():
    ida = Fighter()
    entry = ida.afflict(EACH_ROUND | {"damage": 4, "locations": ["left-arm"]})
    # Until the arm is Major a cure is enough. After that it needs treating.
    for remedy in ((None, "Rot"), ("left-arm", None), ("left-arm", None)):
        first = ida.sheet.deadlines[0]
        assert (first.what, first.time, first.entry) == ("blood-loss", 25, entry)
        assert (first.location, first.affliction) == remedy
        ida.advance(rounds=2)
    assert ida.death == ("blood-loss", entry, 25)


def test_a7_a_preset_is_written_out_as_it_is_typed():
    ida = Fighter()
    ida.do("afflict", preset="fire", intensity=3, locations="chest", name="Brazier", rolls={0: [4]})
    stage = EACH_ROUND | {"damage": "1d6", "armour_stops": "natural", "locations": ["chest"]}
    assert ("preset" in ida.last, ida.last["stages"], names(ida)) == (False, [stage], ["Brazier"])


def test_a7_drowning_begins_when_the_breath_runs_out():
    ida = Fighter()
    ida.do("afflict", preset="drowning")
    assert ida.deadlines == [("asphyxiation", 50 + 40)]


def test_a7_a_presets_dice_are_asked_for_by_name():
    ida = Fighter()
    assert refused(ida.do, "afflict", preset="disease") == [(2, "onset.hours")]
    assert refused(ida.do, "afflict", preset="disease", onset="8 hours") == [(2, "lasts.days")]
    ida.do("afflict", preset="disease", onset="8 hours", lasts="5 days", resist_roll="fail")
    ida.advance(days=1, hours=8)
    assert ida.conditions == {"contagious", "feverish"}


@pytest.mark.parametrize("preset", ["drowning", "venom", "disease", "regeneration", "Armor Spell"])
def test_a7_every_preset_can_be_left_to_the_servers_dice(preset):
    ida = Fighter(dice="auto")
    ida.do("afflict", preset=preset, resist_roll="fail" if preset in ("venom", "disease") else None)
    assert (len(names(ida)), ida.pending) == (1, [])


def test_a8_revival_ends_everything_that_was_running():
    ida = Fighter(weapons=[{"id": "shield"}])
    ida.afflict(EACH_ROUND | {"fatigue": 1, "conditions": ["blinded"]})
    ida.hit("head", 1, effects=["bleed", "stun-location", "impale", "trip", "force-failure"])
    ida.do("ward", weapon="shield", locations=["chest"])
    ida.do("fatigue", levels=9, holds={"days": 9})
    ida.do("revive")
    sheet = ida.sheet
    assert (names(ida), ida.conditions, list(sheet.impaled), sheet.ward, sheet.grade) == (
        [],
        set(),
        [],
        None,
        "standard",
    )
    ida.do("fatigue", levels=1)
    ida.advance(hours=1)
    assert ida.sheet.fatigue.level == 0


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"stages": [{"every": {"seconds": 0}, "damage": 1}]}, "stages.0.every"),
        ({"stages": [EACH_ROUND | {"damage": 1, "times": 101}]}, "stages.0.times"),
        ({"stages": [{"damage": 1, "times": 2}]}, "stages.0.every"),
        ({"stages": [{"damage": "1d4", "fatigue": "1d2"}]}, "stages.0.fatigue"),
        ({"stages": [{"damage": 1, "locations": ["tail"]}]}, "stages.0.locations"),
        ({"stages": [{"penalty": -1}]}, "stages.0.penalty"),
        ({"stages": [{"after": {"days": 1}}]}, "stages.0"),
        ({"stages": [{"after": {"days": "1d4"}, "dies": True}]}, "stages.0.after.days"),
        ({"stages": [{"damage": "1d4"}], "rolls": {0: [5]}}, "rolls"),
        ({"stages": [{"damage": "1d4"}], "rolls": {1: [1]}}, "rolls"),
        ({}, "stages"),
        ({"preset": "fire", "intensity": 2}, "locations"),
        ({"preset": "fire", "intensity": 6}, "intensity"),
    ],
)
def test_a_malformed_affliction_is_refused_by_name(fields, field):
    assert refused(Fighter().do, "afflict", name="Rot", **fields) == [(2, field)]


def test_c1_cutting_an_advance_into_pieces_changes_nothing():
    def played(pieces):
        ida = Fighter(con=24, siz=30)
        ida.afflict({"every": {"seconds": 7}, "heals": 1}, name="Troll blood")
        ida.afflict({"every": {"seconds": 3}, "damage": "2d4", "times": 20, "locations": ["head"]}, rolls={0: [8, 7]})
        ida.afflict(
            {"after": {"seconds": 11}, "every": {"seconds": 20}, "fatigue": 1, "cause": "air"}, lasts="1 minute"
        )
        ida.hit("chest", 9, effects=["bleed", "trip"], bleed_roll="fail")
        for seconds in pieces:
            ida.advance(seconds=seconds)
        return ida.sheet

    assert played([100]) == played([1] * 100) == played([3, 4, 14, 79])

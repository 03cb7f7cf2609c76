"""P7, P9 and P10: the wounds that come with damage to a health pool."""

import pytest

from tests.rules.given import DAY, HOUR, MINUTE, Pool, refused


@pytest.mark.parametrize(
    ("damage", "faces", "severities"),
    [
        ("1d6", [5], []),
        ("1d6+1d4", [4, 4], ["minor"]),
        ("3d6", [6, 1, 6], ["major", "major"]),
        ("1d8-1d4", [7, 4], []),
        ("1d4+14", [4], ["fatal"]),
    ],
)
def test_p7_each_die_at_its_maximum_deals_a_wound_graded_after_the_hit(damage, faces, severities):
    ida = Pool()
    hit = ida.do("hit", damage=damage, faces=faces)
    assert [(wound.entry, wound.severity) for wound in ida.sheet.wounds] == [(hit, grade) for grade in severities]


def test_p9_a_minor_wound_neither_worsens_nor_heals_by_itself():
    ida = Pool()
    ida.wound(15)
    ida.do("heal", hp=20)
    ida.rest(months=2)
    assert (ida.wounds, ida.scars, ida.deadlines) == ([("minor", "open")], [], [])


def test_p9_a_major_wound_scars_once_after_a_day_and_stays_open():
    ida = Pool()
    hit = ida.wound(9)
    ida.advance(days=1)
    assert (ida.scars, ida.deadlines) == ([], [("scar", DAY)])
    ida.advance(days=9)
    assert (ida.scars, ida.wounds, ida.deadlines) == ([hit], [("major", "open")], [])


def test_p9_a_fatal_wound_scars_at_once_and_kills_in_an_hour_even_at_full_health():
    ida = Pool()
    hit = ida.wound(4)
    ida.do("heal", hp=20)
    ida.advance(hours=1)
    assert (ida.scars, ida.death) == ([hit], None)
    ida.advance(rounds=1)
    assert (ida.scars, ida.death) == ([hit], ("fatal-wound", hit, HOUR))


def test_p9_a_hit_may_set_its_own_terms():
    ida = Pool()
    ida.wound(4, wound={"text": "Torn throat", "dc": 5, "worsens_after": {"minutes": 2}, "heals_after": {"days": 2}})
    assert ida.deadlines == [("fatal-wound", 2 * MINUTE)]
    ida.medicine("treat", 5, knowledge="deep")
    ida.advance(days=2)
    assert (ida.wounds, ida.sheet.wounds[0].text) == ([("fatal", "healed")], "Torn throat")


@pytest.mark.parametrize(
    ("health", "aim", "roll", "knowledge", "state"),
    [
        (15, "stabilise", 30, "deep", "open"),
        (15, "treat", 9, "deep", "open"),
        (15, "treat", 10, "none", "healing"),
        (9, "stabilise", 14, "deep", "open"),
        (9, "stabilise", 15, "none", "stabilised"),
        (9, "treat", 30, "none", "open"),
        (9, "treat", 15, "some", "healing"),
        (4, "stabilise", 30, "none", "open"),
        (4, "stabilise", 21, "some", "open"),
        (4, "stabilise", 22, "some", "stabilised"),
        (4, "treat", 30, "some", "open"),
        (4, "treat", 22, "deep", "healing"),
    ],
)
def test_p10_medicine_on_a_wound_needs_its_dc_and_the_knowledge(health, aim, roll, knowledge, state):
    ida = Pool()
    ida.wound(health)
    ida.medicine(aim, roll, knowledge=knowledge)
    assert (ida.sheet.wounds[0].state, ida.sheet.health) == (state, health)


def test_p10_a_stabilised_wound_waits_for_treatment():
    ida = Pool()
    ida.wound(9)
    ida.advance(days=1)
    ida.medicine("stabilise", 15)
    ida.advance(months=2)
    assert (ida.wounds, ida.scars) == ([("major", "stabilised")], [])
    ida.medicine("treat", 15, knowledge="some")
    assert ida.wounds == [("major", "healing")]


@pytest.mark.parametrize(("health", "days"), [(15, 1), (9, 7), (4, 30)])
def test_p10_a_treated_wound_heals_after_its_time(health, days):
    ida = Pool()
    ida.wound(health)
    ida.advance(minutes=30)
    ida.medicine("treat", 22, knowledge="deep")
    ida.advance(days=days - 1, hours=23, minutes=59)
    assert ida.sheet.wounds[0].state == "healing"
    ida.advance(minutes=1)
    assert (ida.sheet.wounds[0].state, ida.death) == ("healed", None)


@pytest.mark.parametrize(
    ("fields", "treated"),
    [
        ({}, [2]),
        ({"knowledge": "some"}, [3]),
        ({"knowledge": "deep"}, [5]),
        ({"knowledge": "deep", "wound": 4}, [4]),
        ({"knowledge": "some", "wound": 5}, []),
        ({"knowledge": "deep", "roll": 21}, []),
    ],
)
def test_p10_medicine_goes_to_the_worst_wound_it_can_help_the_oldest_first(fields, treated):
    ida = Pool()
    for health in (15, 9, 6, 3):
        ida.wound(health)
    ida.medicine("treat", **{"roll": 30} | fields)
    assert [wound.entry for wound in ida.sheet.wounds if wound.state == "healing"] == treated


def test_p10_each_roll_helps_one_wound_and_passes_over_those_already_helped():
    ida = Pool()
    ida.do("hit", damage="2d8", faces=[8, 8])
    ida.medicine("stabilise", 22, knowledge="some")
    assert (ida.wounds, len(ida.scars)) == ([("fatal", "stabilised"), ("fatal", "open")], 2)
    ida.medicine("stabilise", 22, knowledge="some")
    assert ida.deadlines == []


def test_p10_the_oldest_wound_is_the_oldest_in_the_story():
    ida = Pool(superficial=2)
    typed_first = ida.wound(16)
    happened_first = ida.insert(typed_first, "hit", character="ida", damage="1d2", faces=[2])
    ida.medicine("treat", 10)
    assert [wound.entry for wound in ida.sheet.wounds if wound.state == "healing"] == [happened_first]


def test_p9_a_wounds_duration_must_say_how_long_as_an_advance_must():
    assert refused(Pool().wound, 4, wound={"worsens_after": {}}) == [(2, "wound.worsens_after")]

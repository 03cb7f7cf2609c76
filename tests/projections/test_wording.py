import re

import pytest

from scarbook.domain.model.clock import DAY, HOUR, MINUTE, ROUND, WEEK
from scarbook.projections.wording.phrases import span
from tests.support.entries import ANA, KESH, ORC, amend, hit, pool_hit, rounds
from tests.support.playing import given
from tests.support.reading import told


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (0, "no time"),
        (ROUND, "1 round"),
        (MINUTE, "1 minute"),
        (17 * ROUND, "17 rounds"),
        (HOUR - ROUND, "59 minutes"),
        (90 * MINUTE, "1 hour 30 minutes"),
        (5 * DAY - ROUND, "4 days 23 hours"),
        (DAY + MINUTE, "1 day"),
        (2 * WEEK, "2 weeks"),
    ],
)
def test_a_length_of_time_is_in_units_that_the_table_would_use(seconds, words):
    assert span(seconds) == words


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ({"by": "orc", "weapon": "great-axe"}, "Ana, chest, from Orc's great axe: 2 damage."),
        ({"by": "orc"}, "Ana, chest, from Orc's blow: 2 damage."),
        ({"by": "a 15 m fall"}, "Ana, chest, from a 15 m fall: 2 damage."),
        ({}, "Ana, chest: 2 damage."),
    ],
)
def test_the_log_names_the_attacker_and_the_weapon(play, source, words):
    gm, _ = play(ANA, ORC, hit(2, **source))
    assert gm.entry(3)["text"].startswith(words)


def test_people_go_by_the_name_they_had_then(play):
    renames = [{"kind": "change", "character": id, "name": name} for id, name in (("ana", "Queen"), ("orc", "Grak"))]
    gm, _ = play(ANA, ORC, hit(7, by="orc"), *renames, hit(5, "head", by="orc"))
    assert told(gm) == [
        "Ana was scarred on the chest, from Orc's blow.",
        "Queen was scarred on the head, from Grak's blow.",
    ]


def test_highlights_leave_out_minor_foes_scars(play):
    broos = ORC | {"id": "broo", "name": "Broo", "count": 1}
    gm, _ = play(broos, ORC, hit(7, character="broo-1"), hit(7, character="orc", scar="A cleft"))
    assert told(gm) == ["Orc was scarred on the chest (A cleft)."]
    assert told(gm, character="broo-1") == ["Broo 1 was scarred on the chest."]


def test_a_long_rest_is_a_line_for_each_character(play):
    gm, _ = play(ANA, ORC, hit(6), hit(4, character="orc"), {"kind": "rest", "weeks": 1})
    assert gm.entry(5)["text"].splitlines() == [
        "A rest of 1 week.",
        "Ana, chest: mends, 1 -> 7, whole.",
        "Orc, chest: mends, 3 -> 7, whole.",
    ]


def test_nights_of_rest_in_the_pool_are_added_up(play):
    rest = {"kind": "rest", "hours": 16, "faces": {"kesh": [2, 3, 1, 1]}}
    gm, _ = play(KESH, pool_hit(9, flavour="superficial"), rest, ruleset="health-pool")
    assert gm.entry(3)["text"].count("Health") == 1


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        ({"kind": "afflict", "preset": "drowning", "dice": "auto"}, "Ana drowned."),
        ({"kind": "afflict", "name": "Ague", "stages": [{"after": {"hours": 1}, "dies": True}]}, "Ana died of Ague."),
        (
            {
                "kind": "afflict",
                "name": "Pyre",
                "damage_type": "fire",
                "stages": [{"damage": 30}],
                "endurance_roll": "fail",
            },
            "Ana burned to death.",
        ),
        (hit(1, effects=["bleed"], bleed_roll="fail", by="a trap"), "Ana bled to death, from a trap."),
        ({"kind": "kill", "note": "Lost at sea."}, "Ana died (Lost at sea)."),
    ],
)
def test_a_death_is_told_as_what_happened(play, harm, words):
    gm, _ = play(ANA, harm | {"character": "ana"}, {"kind": "advance", "days": 1})
    assert [item.text for item in gm.timeline().items if item.kind == "death"] == [words]


def test_an_afflictions_repeats_are_added_up_but_not_across_healing(play):
    stage = {"every": {"rounds": 1}, "locations": ["chest"]}
    acid = {"kind": "afflict", "character": "ana", "name": "Acid", "stages": [stage | {"damage": 1, "times": 3}]}
    gm, _ = play(ANA, acid, rounds(5))
    assert "3 damage. 7 -> 4, Minor." in gm.entry(3)["text"]
    gm.record([acid | {"stages": [stage | {"damage": 2, "times": 2}, stage | {"heals": 1, "times": 2}]}, rounds(5)])
    assert re.findall(r"\d+ damage|\d+ -> \d+", gm.entry(5)["text"]) == [
        "2 damage",
        "5 -> 3",
        "3 -> 4",
        "2 damage",
        "4 -> 2",
    ]


def test_a_foes_death_is_not_also_a_scar(play):
    gm, _ = play(ORC, hit(30, character="orc", endurance_roll="fail"))
    assert told(gm) == ["Orc died of a Major Wound."]


def test_a_location_that_is_hurt_and_healed_by_turns_gets_one_change(play):
    stage = {"every": {"rounds": 1}, "locations": ["chest"], "times": 6}
    acid = {"kind": "afflict", "character": "ana", "name": "Acid"}
    gm, _ = play(ANA, hit(1), acid | {"stages": [stage | {"damage": 1}, stage | {"heals": 1}]}, rounds(9))
    assert gm.entry(4)["text"].count("->") == 1 and "hurt and healed by turns" in gm.entry(4)["text"]


def test_an_affliction_that_waits_for_a_roll_is_not_called_resisted(play):
    gm, _ = play(
        ANA, {"kind": "afflict", "character": "ana", "name": "Venom", "potency": 60, "stages": [{"damage": 1}]}
    )
    assert gm.entry(2)["text"].endswith("Venom does not take hold for now.")


def test_every_entry_is_answered_with_its_arithmetic():
    blow = hit("2d8+1", "left-leg", faces=[8, 8], magic=2, parry="half", armour=2)
    text = given(ANA).record(blow).entries[0]["text"]
    assert text.startswith("Ana, left leg: 17 + 2 magic, half parried, - 2 armour = 8. 5 -> -3, Serious.")


@pytest.mark.parametrize(
    ("target", "changes", "words"),
    [
        (3, {"location": "left-leg", "damage": 1}, "location left leg, damage 1"),
        (3, {"character": "orc", "by": "ana"}, "on Orc, by Ana"),
        (3, {"by": "a falling rock"}, "by a falling rock"),
        (3, {"damage": "2d4", "faces": [1, 2]}, "damage 2d4, the dice showed 1 and 2"),
        (3, {"luck": True}, "spending a Luck Point"),
        (3, {"secret": False}, "not secret"),
        (3, {"armour": None}, "armour left out"),
        (1, {"con": 14, "healing_rate": 2}, "CON 14, Healing Rate 2"),
        (1, {"armour": {"left-arm": 2}}, "armour (left arm 2)"),
    ],
)
def test_an_amendment_is_told_in_the_tables_words(play, target, changes, words):
    gm, _ = play(ANA, ORC, hit(2, armour=1), amend(target, **changes))
    assert gm.entry(4)["text"].startswith(f"Amend #{target}: {words}.")

from pathlib import Path
from random import Random

import pytest

from scarbook.conformance.random_play import record_if_allowed
from scarbook.domain.errors import NotFound
from scarbook.store.files.journal import Journal
from tests.support.chance import IDS, PLAYS
from tests.support.entries import ANA, KESH, ORC, hit, pool_hit, rounds

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))
AID = {"kind": "treatment", "character": "ana", "by": "bo", "location": "chest", "method": "first-aid", "skill": 42}
BO = ANA | {"id": "bo", "name": "Bo"}
FIGHT, END_FIGHT = {"kind": "fight"}, {"kind": "end-fight"}
PASSED = {"endurance_roll": "pass", "stun_roll": 1}


def session(title):
    return {"kind": "session", "title": title}


def test_a_recap_tells_the_turning_points_the_deaths_and_who_is_left(play):
    spear = {"by": "orc", "weapon": "spear"}
    _, players = play(
        ANA | {"armour": {"chest": 2}},
        BO,
        ORC | {"name": "Broo Chief"},
        ORC | {"id": "broo", "name": "Broo", "count": 3},
        session("First"),
        {"kind": "fight", "title": "The Ford"},
        hit(4, by="broo-1", effects=["sunder"]),
        END_FIGHT,
        session("The Drowned Shrine"),
        FIGHT,
        hit(2, **spear),
        hit(12, **spear, **PASSED),
        hit(1, "right-leg", "bo", by="broo-1"),
        *(hit(30, character=f"broo-{n}", by="bo", endurance_roll="fail") for n in (1, 2, 3)),
        rounds(4),
        AID | {"roll": 67},
        hit(30, character="orc", by="bo", endurance_roll="fail"),
        rounds(4),
        END_FIGHT,
        {"kind": "note", "text": "They bury Ana"},
        start="1625-03-04",
    )
    assert players.recap().split("\n\n") == [
        "**The Drowned Shrine, 4 March 1625.**",
        "The Broo Chief speared Ana twice, through the armour a broo split at the Ford. Bo killed three broos. "
        "Bo's bandage failed (67 against 42). Bo killed the Chief in round 5; Ana bled out in round 7.",
        "They bury Ana.",
        "Standing: Bo, right leg 4/5, whole tomorrow.",
    ]
    assert players.recap("first").endswith("Standing: Ana and Bo, unhurt.")


def test_a_session_reads_as_prose(play):
    party = [
        ANA | {"id": name.lower(), "name": name, "armour": 2} for name in ("Vasana", "Yanioth", "Harrek", "Sorala")
    ]
    foes = [ORC | {"count": 2}, ORC | {"id": "chief", "name": "Broo Chief"}]
    ford = [
        {"kind": "fight", "title": "The Ford"},
        hit(4, character="harrek", by="orc-1", effects=["sunder"]),
        END_FIGHT,
    ]
    spear = {"character": "harrek", "by": "chief", "weapon": "spear"}
    shrine = [
        FIGHT,
        hit(3, **spear),
        hit(3, "right-leg", "sorala", by="orc-2"),
        rounds(1),
        hit(12, **spear, **PASSED),
        rounds(2),
        AID | {"character": "harrek", "by": "yanioth", "roll": 67},
        rounds(1),
        hit(30, character="chief", by="vasana", endurance_roll="fail"),
        rounds(4),
        END_FIGHT,
    ]
    _, players = play(*party, *foes, *ford, {"kind": "rest", "weeks": 1}, session("The Drowned Shrine"), *shrine)
    assert players.recap().split("\n\n")[1:] == [
        "The Broo Chief speared Harrek twice, through the armour an orc split at the Ford. Yanioth's bandage failed "
        "(67 against 42). Vasana killed the Chief in round 5; Harrek bled out in round 8.",
        "Standing: Vasana and Yanioth, unhurt; Sorala, right leg 4/5, whole tomorrow.",
    ]


@pytest.mark.parametrize(
    ("names", "again"),
    [
        (["Lord Malgrath"], "Malgrath"),
        (["Grak the Troll"], "Grak"),
        (["Old Troll"], "Old Troll"),
        (["Broo Chief", "Orc Chief"], "the Broo Chief"),
    ],
)
def test_a_second_mention_is_shorter_unless_it_could_be_someone_else(play, names, again):
    foes = [ORC | {"id": f"foe{'x' * n}", "name": name} for n, name in enumerate(names)]
    blows = [hit(7, character=foe["id"], by="ana", **PASSED) for foe in foes]
    _, players = play(ANA, BO, *foes, *blows, hit(30, character="foe", by="bo", endurance_roll="fail"))
    assert f"Bo killed {again}." in players.recap()


@pytest.mark.parametrize(
    ("damage", "words"), [(13, "; one more point would have killed Ana."), (12, "; two more points would"), (11, None)]
)
def test_a_close_call_is_proved_by_deciding_the_hit_again(play, damage, words):
    # The chest has 7 hit points, so 14 is a Major Wound, which kills on a failed Endurance roll.
    _, players = play(ANA, hit(damage, endurance_roll="fail", stun_roll=1))
    assert words in players.recap() if words else "more point" not in players.recap()


def test_help_that_came_in_time_is_told_with_its_margin(play):
    _, players = play(ANA, BO, FIGHT, hit(14, **PASSED), rounds(4), AID | {"roll": 9})
    assert "Bo's bandage saved Ana with two rounds to spare." in players.recap()


def test_care_in_the_pool_is_called_medicine(play):
    # 16 of 20 leaves under a quarter, so the 8 is a fatal wound: DC 22, and an hour to live.
    medicine = {"kind": "treatment", "character": "kesh", "aim": "stabilise", "knowledge": "some"}
    _, players = play(
        KESH,
        pool_hit("1d8+8", [8]),
        medicine | {"by": "Odo", "roll": 21},
        medicine | {"by": "Mira", "roll": 22},
        ruleset="health-pool",
    )
    assert "Odo's Medicine failed" in players.recap()
    assert "Mira's Medicine saved Kesh with an hour to spare" in players.recap()


def test_the_pool_and_a_plug_in_are_told_too(play):
    _, players = play(KESH, pool_hit(20, flavour="superficial", by="a landslide"), ruleset="health-pool")
    assert "Kesh was brought down by a landslide." in players.recap()
    d20 = play.book.create({"id": "d20", "ruleset": "d20"})
    d20.record([{"kind": "character", "id": id, "name": id.title(), "max_hp": 8} for id in ("ana", "bo")])
    d20.record({"kind": "hit", "character": "ana", "damage": 15, "by": "bo", "weapon": "axe"})
    d20.record({"kind": "heal", "character": "ana", "hp": 3})
    assert (
        "Bo struck Ana down with an axe; one more point would have killed Ana. "
        "Healing saved Ana.\n\nStanding: Bo, unhurt; Ana, 3/8, whole in 8 hours."
    ) in d20.recap()


def test_a_long_session_keeps_its_deaths_and_its_standing_within_one_message(play):
    notes = [{"kind": "note", "text": f"Note {n}: " + "\U0001f409 words " * 40} for n in range(30)]
    _, players = play(ANA, BO, *notes, {"kind": "kill", "character": "ana"})
    recap = players.recap()
    assert 1600 < len(recap.encode("utf-16-le")) // 2 <= 2000
    assert recap.endswith("Ana was killed.\n\nStanding: Bo, unhurt.")


def test_users_text_stays_text(play):
    _, players = play(session("**Bold"), {"kind": "note", "text": "# @everyone [x](y)"})
    assert players.recap().startswith(r"**\*\*Bold, ")
    assert r"\# \@everyone \[x\](y)." in players.recap()


def test_an_empty_campaign_has_a_heading_and_an_unknown_session_is_refused(play):
    _, players = play(name="The Salt Road", start="1625-03-04")
    assert players.recap() == "**The Salt Road, 4 March 1625.**"
    with pytest.raises(NotFound):
        players.recap("2")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_every_example_session_has_a_story_and_a_standing(play, example):
    play.book.restore(Journal.read(example))
    campaign = play.book.campaign(play.book.ids()[0])
    for nth in range(len(campaign.log(kind="session"))):
        _heading, *story, standing = campaign.recap(nth + 1).split("\n\n")
        assert story and standing.startswith("Standing: ")


@pytest.mark.parametrize("ruleset", PLAYS)
def test_any_story_has_a_recap_that_fits_and_names_the_partys_dead(play, ruleset):
    dice, chance = Random(1), PLAYS[ruleset]
    gm, _ = play(*(chance.join(dice, id) | {"name": f"Sir {id * 3}", "npc": id > "b"} for id in IDS), ruleset=ruleset)
    for turn in range(150):
        if "name" not in (entry := chance.entry(dice)):
            record_if_allowed(gm, entry)
        if turn % 10 == 0:
            recap, sessions = gm.recap(), len(gm.log(kind="session"))
            items = gm.timeline(session=sessions or None).items
            assert len(recap) <= 2000
            assert all(f"Sir {i.character * 3}" in recap for i in items if i.kind == "death" and i.character in "ab")


def test_a_killing_blow_is_told_with_the_armour_that_let_it_through(play):
    month = [{"kind": "fight", "title": "The Ford"}, hit(4, by="orc", effects=["sunder"]), END_FIGHT]
    month += [{"kind": "advance", "days": 30}, session("Later"), hit(20, by="bo", endurance_roll="fail")]
    _, players = play(ANA | {"armour": 2}, BO, ORC, *month)
    assert "Bo killed Ana with a blow to the chest, through the armour the Orc split at the Ford." in players.recap()


def test_a_foes_luck_is_not_told_to_players(play):
    gm, players = play(ANA, ORC | {"luck_points": 1}, hit(16, character="orc", by="ana", luck=True, **PASSED))
    assert "Luck" in gm.recap(audience="gm") and "Luck" not in players.recap()


def test_losing_half_ones_health_is_no_scratch(play):
    _, players = play(KESH, pool_hit(10, flavour="superficial"), ruleset="health-pool")
    assert "Kesh was badly hurt." in players.recap()


def test_clauses_are_joined_only_where_one_person_did_both(play):
    broos, slain = ORC | {"id": "broo", "name": "Broo", "count": 2}, ("broo-1", "broo-2", "orc")
    blows = [hit(7, by="broo-1", **PASSED), hit(7, character="bo", by="broo-2", **PASSED)]
    kills = [hit(30, character=id, by="bo", endurance_roll="fail") for id in slain]
    recap = play(ANA, BO, ORC, broos, *blows, *kills)[1].recap()
    assert ". A broo hit Bo" in recap and "Bo killed two broos, then the Orc." in recap

import json

import pytest

from scarbook.domain.errors import Malformed
from scarbook.store import Scarbook
from scarbook.store.files.creatures.attributes import damage_modifier
from tests.support.entries import void
from tests.support.foreign import (
    ACTOR,
    BUILDER_SHEET,
    CENTAUR,
    GM_CHARACTER,
    WRAITH,
    entries_of,
    importing,
    new_actor,
)


def rows(sheet):
    return [(at.id, at.kind, at.range, at.hp, at.max_hp, at.armour) for at in sheet.locations]


@pytest.mark.parametrize("file", [[CENTAUR], {"enemies": [CENTAUR]}, json.dumps([CENTAUR]).encode("utf-16")])
def test_a_generated_creature_joins_as_an_npc_with_its_own_body(file):
    [sheet] = importing(file).characters
    assert (sheet.id, sheet.npc, sheet.endurance, sheet.healing_rate) == ("centaur-scout", True, 58, 3)
    assert rows(sheet) == [
        ("hind-legs", "leg", (1, 6), 7, 7, 1),
        ("hindquarters", "torso", (7, 12), 9, 9, 1),
        ("neck", "head", (13, 13), 3, 3, 0),
        ("arm", "arm", (14, 15), 5, 5, 0),
        ("arm-2", "arm", (16, 17), 5, 5, 0),
        ("head", "head", (18, 20), 6, 6, 2),
    ]


@pytest.mark.parametrize("first_listed", ["Spear", "Spear.", "SPEAR "])
def test_a_generated_creature_brings_its_kit(first_listed):
    [entry] = entries_of([json.loads(json.dumps(CENTAUR).replace("Spear", first_listed, 1))])
    assert (entry["damage_modifier"], entry["siz"], entry["locations"][0]["natural_armour"]) == ("+1d6", 22, 1)
    assert entry["weapons"] == [
        {"id": "spear", "damage": "1d8+1", "size": "medium", "skill": 55},
        {"id": "sling", "damage": "1d8", "size": "large", "skill": 55, "modifier": False},
    ]


@pytest.mark.parametrize(
    ("notes", "undead"), [("Ability: ***Undead*** Feels nothing.", "neck"), ("Hunts the undead", None)]
)
def test_only_the_ability_makes_a_creature_undead(notes, undead):
    assert entries_of([CENTAUR | {"features": [notes]}])[0].get("undead") == undead


def test_the_preview_says_what_was_inferred_and_skipped_and_stores_nothing():
    campaign = Scarbook().create({"id": "c"})
    broken = CENTAUR | {"name": "Half", "hit_locations": CENTAUR["hit_locations"][1:]}
    preview = importing([WRAITH, CENTAUR, broken, 7], campaign, dry_run=True)
    assert all(said in " ".join(preview.remarks) for said in ("hind-legs (leg)", "from CON 14"))
    assert [one.name for one in preview.skipped] == ["Wraith", "Half", "Creature 4"]
    assert "nothing is on 18, 19, 20" in preview.skipped[1].why
    assert campaign.sheets() == []


def test_one_answer_about_a_location_serves_every_creature_that_has_it():
    maned = json.loads(json.dumps(CENTAUR).replace("Neck", "Mane"))
    answer = importing([maned, maned, GM_CHARACTER])
    assert ([sheet.id for sheet in answer.characters], len(answer.skipped)) == (["wren"], 2)
    assert [(one.id, one.default) for one in answer.questions] == [("mane.kind", None)]
    answered = importing([maned, maned], answers=["mane.kind=limb"])
    assert ([sheet.locations[2].kind for sheet in answered.characters], answered.questions) == (["limb", "limb"], [])
    for answers, cause in (({"mane.kind": "hair"}, "must be one of leg"), ({"main.kind": "arm"}, "did you mean")):
        with pytest.raises(Malformed, match=cause):
            importing([maned], answers=answers)


def test_a_foundry_monster_is_an_npc_unless_the_gm_says_otherwise_and_may_be_secret():
    assert [importing(ACTOR, npc=npc).characters[0].npc for npc in (None, False)] == [True, False]
    campaign = Scarbook().create({"id": "c"})
    importing([ACTOR, GM_CHARACTER | {"type": "npc"}], campaign, secret=True)
    players = campaign.as_players_see_it()
    assert (len(campaign.sheets()), players.sheets(), players.timeline(detail="all").items) == (2, [], [])


def test_foes_imported_for_later_are_unseen_until_they_enter():
    campaign = Scarbook().create({"id": "c"})
    [centaur] = importing(CENTAUR, campaign, prepared=True).characters
    assert campaign.as_players_see_it().sheets() == []
    campaign.record({"kind": "enter", "character": centaur.id})
    assert [sheet.id for sheet in campaign.as_players_see_it().sheets()] == [centaur.id]


@pytest.mark.parametrize("blank", [None, ""])
def test_an_actor_whose_con_was_left_blank_is_not_given_one(blank):
    scores = ACTOR["system"]["characteristics"] | {"con": {"value": blank, "mod": 1}}
    with pytest.raises(Malformed, match="has no CON"):
        importing(ACTOR | {"system": {"characteristics": scores}})


def test_two_kinds_of_bear_get_ids_of_their_own():
    campaign = Scarbook().create({"id": "c"})
    kinds = ("Black", "Grizzly", "Grizzly", "Black")
    ids = [importing(CENTAUR | {"name": f"Bear ({kind})"}, campaign).characters[0].id for kind in kinds]
    assert ids == ["bear", "bear-grizzly", "bear-grizzly-2", "bear-2"]
    assert len({sheet.name for sheet in campaign.sheets()}) == 4


def test_an_actor_brings_its_kit():
    [entry] = entries_of(ACTOR)
    # STR 13 + SIZ 13 gives +1d2, and the actor has one step more. POW 13 gives 3 Luck Points.
    assert (entry["damage_modifier"], entry["luck_points"]) == ("+1d4", 3)
    assert (entry["locations"][1]["armour"], entry["locations"][1]["natural_armour"]) == (4, 1)
    assert entry["weapons"] == [
        {"id": "axe", "damage": "1d6+1", "size": "medium", "skill": 56},
        {"id": "crossbow", "damage": "1d10", "size": "huge", "impale_size": "small", "skill": 56, "modifier": False},
    ]


ENGLISH = ("Endurance", "Left Leg", "Abdomen", "Chest", "Right Arm", "Head")


@pytest.mark.parametrize(
    "words",
    [
        ENGLISH,
        ("忍耐", "左腿", "腹部", "胸部", "右臂", "头部"),
        ("Zähigkeit", "Linkes Bein", "Unterleib", "Brust", "Rechter Arm", "Kopf"),
        ("Aguante", "Pierna Izquierda", "Abdomen", "Pecho", "Brazo Derecho", "Cabeza"),
        ("Endurance", "Jambe Gauche", "Abdomen", "Poitrine", "Bras Droit", "Tête"),
        ("Tolerância", "Perna esquerda", "Abdômen", "Peito", "Braço direito", "Cabeça"),
        ("Uthållighet", "Vänster Ben", "Mage", "Bröstkorg", "Höger Arm", "Huvud"),
    ],
)
def test_an_actor_is_read_in_every_language_of_its_system(words):
    [sheet] = importing(new_actor(*words)).characters
    assert (sheet.endurance, [at.kind for at in sheet.locations]) == (52, ["leg", "torso", "torso", "arm", "head"])
    assert sheet.locations[3].range == (17, 17)


def test_a_new_actors_starting_hit_points_are_no_wound():
    giant = new_actor(*ENGLISH, siz=39)
    assert [at.hp for at in importing(giant).characters[0].locations] == [10, 11, 12, 9, 10]
    giant["items"][0]["system"]["currentHp"] = 1
    assert [question.id for question in importing(giant, dry_run=True).questions] == ["ulf.wounds"]
    [sheet] = importing(giant, answers={"ulf.wounds": "no"}).characters
    assert [at.hp for at in sheet.locations] == [1, 11, 12, 9, 10]


def test_a_mythras_gm_character_joins_with_its_wounds_and_fatigue():
    answer = importing(GM_CHARACTER)
    [sheet], entry = answer.characters, answer.entries[0]
    assert (sheet.npc, sheet.endurance, sheet.fatigue.name, sheet.luck.max) == (False, 47, "tired", 4)
    assert rows(sheet) == [("legs", "leg", (1, 10), -2, 5, 1), ("chest", "torso", (11, 20), 7, 7, 3)]
    assert entry["weapons"] == [{"id": "sling", "damage": "1d8", "size": "large", "skill": 44, "modifier": False}]


def test_the_builders_formulas_are_worked_out():
    answer = importing(BUILDER_SHEET)
    [sheet], entry = answer.characters, answer.entries[0]
    assert (sheet.npc, sheet.endurance, sheet.healing_rate, sheet.luck.max) == (False, 26 + 15, 3, 2 + 1)
    assert rows(sheet)[2:4] == [("abdomen", "torso", (7, 9), 6, 6, 2), ("chest", "torso", (10, 12), 7, 7, 0)]
    assert [(one["id"], one["damage"], one["skill"]) for one in entry["weapons"]] == [
        ("axe", "1d6+1", 39),
        ("axe-two-handed", "1d8+1", 39),
    ]
    assert entry["damage_modifier"] == "+1d2"


@pytest.mark.parametrize(
    ("total", "dice"),
    [(5, "-1d8"), (20, "-1d2"), (25, ""), (50, "+1d10"), (51, "+1d12"), (110, "+2d10"), (111, "+2d10+1d2")],
)
def test_the_damage_modifier_follows_the_published_table(total, dice):
    assert damage_modifier(total) == dice


def test_names_that_clash_get_fresh_ids_and_an_import_can_be_undone():
    campaign = Scarbook().create({"id": "c"})
    importing([CENTAUR], campaign)
    assert [sheet.id for sheet in importing([CENTAUR] * 2, campaign).characters] == [
        "centaur-scout-2",
        "centaur-scout-3",
    ]
    campaign.record([void(2), void(3)])
    assert len(campaign.sheets()) == 1


@pytest.mark.parametrize("system", ["system", "data"])
def test_an_actors_totals_are_worked_out_as_foundry_does(system):
    [sheet] = importing(json.dumps(ACTOR).replace('"system"', f'"{system}"').encode()).characters
    # CON 12 + 1, SIZ 13: a base of 6, and 1 more for the actor. Endurance is CON twice, 20 and 5.
    assert (sheet.npc, sheet.endurance, sheet.healing_rate) == (True, 51, 3 + 1)
    assert rows(sheet) == [
        ("legs", "leg", (1, 9), 2, 7, 0),
        ("chest", "torso", (10, 18), 10, 10, 1 + 4),
        ("head", "head", (19, 20), 1, 1, 3),
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ([{"name": "Boar", "race": "Boar", "rank": 1}], "catalogue listing.*expected stat blocks"),
        (b'{"name": "Head", "type": "hitLocation"}\n{"name": "Leg"}\n', "not an actor.*expected stat blocks"),
        (b'{"name": "Orc",', "not valid JSON"),
        ({"name": "Orc", "armor_class": 13}, "a tool that Scarbook does not know"),
        ([WRAITH], "nothing to import: Wraith: it has no hit locations"),
        (ACTOR | {"system": {"characteristics": {}}}, "mythras system"),
        (ACTOR | {"system": {"abilities": {}}, "items": []}, "mythras system"),
    ],
)
def test_a_file_of_another_kind_is_refused_with_what_was_expected(file, cause):
    with pytest.raises(Malformed, match=cause):
        importing(file)


def test_a_health_pool_campaign_cannot_take_hit_locations():
    with pytest.raises(Malformed, match="plays health-pool"):
        importing([CENTAUR], Scarbook().create({"id": "c", "ruleset": "health-pool"}))

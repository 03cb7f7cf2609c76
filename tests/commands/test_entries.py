"""What each line is understood as."""

import pytest

from scarbook.domain.errors import Malformed

HILD = {"character": "hildegard"}
TROLL = {"character": "troll"}
AXE = {"by": "troll", "weapon": "axe"}


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("hit hild 9 12", HILD | {"location_roll": "9", "damage": "12"}),
        ("hit hild 7", HILD | {"damage": "7"}),
        ("hit hild left arm 1d4+2=1", HILD | {"location": "left-arm", "damage": "1d4+2", "faces": ["1"]}),
        ("hit hild r-leg 2d6 6,3", HILD | {"location": "right-leg", "damage": "2d6", "faces": ["6", "3"]}),
        ("hit hild 11 --by troll:axe", HILD | AXE | {"location_roll": "11"}),
        ("hit hild 11 =4 --by tr:cl", HILD | {"location_roll": "11", "faces": ["4"], "by": "troll", "weapon": "claw"}),
        ("hit hild 11 --by troll --weapon log", HILD | {"damage": "11", "by": "troll", "weapon": "log"}),
        ("hit hild 1 --parry h \u2014luck", HILD | {"damage": "1", "parry": "half", "luck": "true"}),
        ("hit hild 1 --by wolf:bite", HILD | {"damage": "1", "by": "wolf", "weapon": "bite"}),
        ("hit hild 1 --by emile --attack 31", HILD | {"damage": "1", "by": "sir-émile", "attack_roll": "31"}),
        (
            "hit hild 1 --effect bleed --effect max,Tickle",
            HILD | {"damage": "1", "effects": ["bleed", "maximise-damage", "Tickle"]},
        ),
        ("hit goblin 2 head 3", {"character": "goblin-2", "location": "head", "damage": "3"}),
        ("hit sir emile head 3", {"character": "sir-émile", "location": "head", "damage": "3"}),
        ("hit gob*,tr all 3", {"characters": ["goblin-1", "goblin-2", "troll"], "locations": "all", "damage": "3"}),
        ("hit troll head, chest 3", TROLL | {"locations": ["head", "chest"], "damage": "3"}),
        (
            "treat hild 9 first 45 71",
            HILD | {"location": "abdomen", "method": "first-aid", "skill": "45", "roll": "71"},
        ),
        (
            "treat hild head heal pass --by wolf",
            HILD | {"location": "head", "method": "healing", "roll": "pass", "by": "wolfgang"},
        ),
        ("heal hild head 1d6=3 --surgery", HILD | {"location": "head", "hp": "1d6", "faces": ["3"], "surgery": "true"}),
        ("heal hild head minor", HILD | {"location": "head", "hp": "minor"}),
        ("ward hild sh chest head", HILD | {"weapon": "shield", "locations": ["chest", "head"]}),
        ("pull-out hild 1d8=3 --barbed", HILD | {"damage": "1d8", "faces": ["3"], "barbed": "true"}),
        ("fall hild 6 4,17 2,3", HILD | {"metres": "6", "location_rolls": ["4", "17"], "faces": ["2", "3"]}),
        ("fatigue hild -2 air --holds 1h", HILD | {"levels": "-2", "cause": "air", "holds": {"hours": 1}}),
        ("afflict hild fire 2 --locations che", HILD | {"preset": "fire", "intensity": "2", "locations": ["chest"]}),
        (
            "afflict hild Black lotus damage=1d4 every=1h",
            HILD | {"name": "Black lotus", "stages": [{"damage": "1d4", "every": {"hours": 1}}]},
        ),
        (
            "afflict hild Rot stages.0.fatigue=1 stages.1.dies=true",
            HILD | {"name": "Rot", "stages": [{"fatigue": "1"}, {"dies": "true"}]},
        ),
        ("change troll defences=fire:double,cold:half", TROLL | {"defences": {"fire": "double", "cold": "half"}}),
        ("change troll armor.head=6 armor=4", TROLL | {"armour": {"head": "6", "all": "4"}}),
        ("record ruling tr hp.r-arm=2 tags=a,b", TROLL | {"hp": {"right-arm": "2"}, "tags": ["a", "b"]}),
        (
            "afflict hild fire 2 chest left arm",
            HILD | {"preset": "fire", "intensity": "2", "locations": ["chest", "left-arm"]},
        ),
        ("afflict hild Rot after=1d6 minutes", HILD | {"name": "Rot", "stages": [{"after": {"minutes": "1d6"}}]}),
        ("hit hild chest 3h luck", HILD | {"location": "chest", "damage": "3", "parry": "half", "luck": "true"}),
        ("hit hild 11 --by troll:axe 6 5 3", HILD | AXE | {"location_roll": "11", "faces": ["6", "5", "3"]}),
        ("hit hild 11 2d6 6 5", HILD | {"location_roll": "11", "damage": "2d6", "faces": ["6", "5"]}),
        ("hit hild 9 --stun 1", HILD | {"damage": "9", "stun_roll": "1"}),
        ("advance 1d 6h", {"days": 1, "hours": 6}),
        ("advance 1d6=4 hours", {"hours": 4}),
        ("advance to 5 March 1625 08:00", {"to": "5 March 1625 08:00"}),
        ("next 3", {"rounds": 3}),
        ("rules maim_days=3", {"set": {"maim_days": "3"}}),
        ('note Bren\'s x=3 -- "run" \u2014now --secret', {"text": 'Bren\'s x=3 -- "run" \u2014now', "secret": "true"}),
        ("note -- --secret", {"text": "--secret"}),
        ("session 'The End'", {"title": "The End"}),
        ("hit hild chest 1d6 + -1 = 4", HILD | {"location": "chest", "damage": "1d6+-1", "faces": ["4"]}),
        ("hit hild chest 2d6=6, 3", HILD | {"location": "chest", "damage": "2d6", "faces": ["6", "3"]}),
        ("insert 7 cure hild flu", {"before": 7, "entry": {"kind": "cure", **HILD, "name": "flu"}}),
        ("record note hild text=[sic]", HILD | {"text": "[sic]"}),
        ("fix 2 armour=3 siz= --why 'a slip'", {"target": 2, "set": {"armour": "3", "siz": None}, "note": "a slip"}),
        ("insert 7 turn hild --why forgot", {"before": 7, "entry": {"kind": "turn", **HILD}, "note": "forgot"}),
    ],
)
def test_a_line_gives_these_fields(barrow, line, fields):
    [entry], _ = barrow.understood(line + " dice=auto" * line.startswith("hit"))
    assert {field: value for field, value in entry.items() if field not in ("kind", "dice")} == fields


def test_a_weapon_brings_its_dice_and_a_parry_its_size(barrow):
    answer = barrow.command("hit hild 11 --by troll:axe 6,5,3 --parry shield --effect sunder")
    chest = barrow.sheet("hildegard").locations[3]
    # 14, halved by a large shield against a huge axe, is 7: the 3 above her armour come off it.
    assert (answer.entries[0]["damage"], chest.id, chest.armour, chest.hp) == ("2d6+1d6", "chest", 1, 7)
    assert answer.remarks == ["Took 'hild' for Hildegard."]


def test_a_wolf_is_not_wolfgang(barrow):
    answer = barrow.command("hit troll head 1 --by wolf")
    assert answer.entries[0]["by"] == "wolf"
    assert answer.remarks == ["Kept 'wolf' as text. For the character, type wolfgang."]


def test_two_bears_of_one_kind_get_an_id_each(barrow):
    for name in ("Bear (Black)", "Bear (Grizzly)"):
        barrow.command(f"add {name} con=9 siz=9 endurance=9 --npc")
    assert barrow.command("turn grizzly").entries[0]["character"] == "bear-grizzly"


def test_those_present_are_meant_before_those_of_old_fights(barrow):
    for line in ("end-fight", "fight", "add Trollop con=9 siz=9 endurance=9 --npc"):
        barrow.command(line)
    assert [barrow.understood(f"turn {who}")[0][0]["character"] for who in ("tro", "troll", "gob-1")] == [
        "trollop",
        "troll",
        "goblin-1",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hit hild chest -4", "damage: cannot be less than 0: type 4, without the minus"),
        ("hit hild chest damage=-4", "damage: cannot be less than 0"),
        ("heal hild chest -4", "hp: cannot be less than 0"),
        ("hit gob head 1", "character: 'gob' could be goblin-1, goblin-2"),
        ("hit hild tail 1", "unknown location 'tail'"),
        ("hit hild head 1 2", "there is no place for '2' in: hit WHO WHERE DAMAGE"),
        ("hit hild head 1d8=9", "faces: a d8 cannot show 9"),
        ("hit hild head 1 pary=half", "did you mean 'parry'?"),
        ("hit hild head 1 --pary half", "did you mean '--parry'?"),
        ("hit hild head 1 --parry axe", "unknown weapon 'axe'"),
        ("hit hild head 1 --by", "'--by' needs a value"),
        ("hit hild head 1 --magic 1 --magic 2", "magic: is given twice"),
        ("hit hild head 1d6=2 faces=3", "faces: is given twice"),
        ("advance 1d6 hours", "type what it showed, as in 1d6=4 hours"),
        ("hit", "character: is required, as in: hit WHO WHERE DAMAGE"),
        ("add Bo con=13 siz=12 endurence=55", "did you mean 'endurance'?"),
        ("insert 2 add Bo --why Forgot", "add NAME endurance=… con=… siz=…"),
        ("hit hild 9", "location: is required, as in: hit WHO WHERE DAMAGE"),
        ("hit hild 9 2d6=7", "give each face, or only the total"),
        ("cure hild flu", "Hildegard has no affliction, so there is no 'flu'"),
        ("note He is the traitor secrte=true", "did you mean 'secret'?"),
        ("advance 1h hours=2", "hours: is given twice"),
        ("hit hild head --by troll 6,5,3", "or name the weapon: --by troll:axe or troll:claw"),
        ("hit hild head --by torll:axe 6,5,3", "'torll' is no character"),
        ("afflict hild poison", "name one of fire, drowning"),
        ("rest soon", "'soon' is not a length of time"),
        ("fall hild far", "metres: must be a whole number, not 'far'"),
        ("fix 2 siz=0", "siz: must be at least 1"),
        ("fix 2", "say what changes"),
        ("undo 99", "there is no entry 99"),
        ("redo", "there is nothing to redo"),
        ("backup /tmp/x", "unknown word 'backup'"),
        ("", "command: is empty"),
    ],
)
def test_a_slip_is_refused_in_plain_words_and_stores_nothing(barrow, line, message):
    with pytest.raises(Malformed) as refusal:
        barrow.command(line)
    assert message in str(refusal.value)
    assert barrow.overview().version == 7


@pytest.mark.parametrize(
    ("ruleset", "line", "fields", "to_type"),
    [
        ("hit-locations", "add Ana", ["endurance", "con", "siz"], "endurance=… con=… siz=…"),
        ("hit-locations", "add Ana siz=12 --count 2", ["endurance", "con"], "endurance=… con=…"),
        ("hit-locations", "add con=13 siz=12", ["name", "endurance"], "endurance=…"),
        ("hit-locations", "add Ana con=0 siz=12", ["endurance", "con"], "endurance=…"),
        ("health-pool", "add Ana body=0", ["max_health", "stamina"], "max_health=… stamina=…"),
        ("d20", "add Ana", ["max_hp"], "max_hp=…"),
    ],
)
def test_add_names_all_that_is_missing_and_shows_how_to_type_it(memory, ruleset, line, fields, to_type):
    with pytest.raises(Malformed) as refusal:
        memory.create({"id": "game", "ruleset": ruleset}).command(line)
    *faults, advice = refusal.value.faults
    assert [fault.field for fault in faults] == fields
    assert str(advice) == f"type it as in: add NAME {to_type}"


def test_help_does_not_ask_for_the_id_that_add_makes(barrow):
    required = [line.split()[0] for line in barrow.command("help add").text.splitlines() if "Required" in line]
    assert required == ["--endurance"]


def test_the_pool_has_its_own_shorthand(memory):
    alley = memory.create({"id": "alley", "ruleset": "health-pool"})
    for line in (
        "add Kesh max_health=6 body=0 stamina=4",
        "hit kesh 1d8=1 --flavor s",
        "hit kesh 3 --superficial",
        "hit kesh 2s",
    ):
        alley.command(line)
    assert alley.command("pick-up kesh --by Tam").entries[0]["by"] == "Tam"
    assert alley.sheet("kesh").health == 1
    assert alley.understood("treat k stab 22")[0][0]["aim"] == "stabilise"


def test_a_plug_in_needs_no_edit_here(memory):
    game = memory.create({"id": "game", "ruleset": "d20"})
    for line in ("add Mira max_hp=20", "temp-hp mira 3", "hit mi 2d6=6,6 --critical"):
        game.command(line)
    assert "hit points 11/20" in game.command("status").text
    assert "death-save WHO ROLL" in game.command("help").text

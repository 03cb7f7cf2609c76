import pytest

from scarbook.domain.errors import Forbidden, Malformed


def test_status_shows_wounds_and_countdowns(barrow):
    barrow.command("hit wolfgang abdomen 10 --endurance pass")
    lines = barrow.command("status").text.splitlines()
    assert " ".join(lines[5].split()).startswith("wolfgang Wolfgang abdomen -5/5 major, useless, bleeding")
    assert "! Wolfgang bleeds out after round 5 (abdomen)." in lines


def test_a_countdown_names_the_affliction_that_a_cure_would_end(barrow):
    barrow.command("afflict wolfgang Black lotus after=1h --dies")
    assert "! Wolfgang dies of Black lotus in 1 hour." in barrow.command("clock").text.splitlines()


def test_a_sheet_shows_the_kit(barrow):
    lines = [" ".join(line.split()) for line in barrow.command("status hildegard").text.splitlines()]
    assert {"head 19-20 5/5 6", "Weapons: sword 1d8 (medium); shield 1d4 (large)"} <= set(lines)


def test_a_name_cannot_add_a_line_of_its_own(barrow):
    barrow.record({"kind": "change", "character": "troll", "name": "Troll\n! Hildegard dies."})
    assert not [line for line in barrow.command("status troll").text.splitlines() if line.startswith("!")]


@pytest.mark.parametrize(
    ("line", "texts"),
    [
        ("hi", ["hit"]),
        ("hit go", ["goblin-1", "goblin-2"]),
        ("hit troll,emi", ["sir-émile"]),
        ("hit hild r", ["right-leg", "right-arm"]),
        ("hit hild head 3 --by troll:", ["axe", "claw"]),
        ("hit hild head 3 --by troll --weapon c", ["claw"]),
        ("hit hild head 3 --parry s", ["sword", "shield"]),
        ("hit hild head 3 --eff", ["--effects"]),
        ("hit hild head 3 effects=bleed,sun", ["sunder"]),
        ("insert 7 ward hild sh", ["shield"]),
        ("fix 8 location=he", ["head"]),
        ("roll 8 ", ["pass", "fail"]),
        ("hit nobody ", []),
    ],
)
def test_completions(barrow, line, texts):
    barrow.command("hit wolfgang head 4")
    found = barrow.completions(line)
    assert [completion.text for completion in found] == texts
    assert all(completion.start == 0 or line[completion.start - 1] in " ,:=" for completion in found)


def test_a_player_names_only_whom_they_can_see(barrow, player):
    def told():
        answers = [player.completions(line) for line in ("hit ", "hit m", "hit hild 1 --by malgrath:")]
        answers.append(player.understood("hit hild head 1 --by malgrath:st"))
        for line in ("status malgrath", "treat mal head first pass --by hildegard", "hit mal* head 1"):
            with pytest.raises(Malformed) as refusal:
                player.command(line)
            answers.append(str(refusal.value))
        return answers

    before = told()
    barrow.command("add Malgrath con=9 siz=9 endurance=9 weapons=staff:1d8 --npc --secret")
    assert told() == before


def test_a_player_gets_no_numbers_or_weapons_of_a_foe(barrow, player):
    barrow.command("hit troll head 3")
    assert player.command("status troll").text.splitlines()[-2].split() == ["head", "minor"]
    assert player.completions("hit hild head 1 --by troll:") == []


@pytest.mark.parametrize("line", ["log", "undo", "redo", "fix 99 damage=1", "insert 1 turn hild", "hit troll head 1"])
def test_what_is_the_gms_is_refused_to_a_player(player, line):
    with pytest.raises(Forbidden):
        player.command(line)


def test_a_players_help_lists_what_they_may_do(player):
    verbs = {line.split()[0] for line in player.command("help").text.splitlines() if line.startswith(" ")}
    assert {"treat", "roll", "status"} <= verbs and not {"hit", "undo", "log"} & verbs


def test_a_player_treats_a_friend_and_rolls_their_own_dice(barrow, player):
    barrow.command("hit hild,wolfgang head 11 --endurance pass")
    assert player.command("roll 8 2").entries[0]["target"] == 8
    assert player.command("treat wolf head first 60 12 --by hild").entries[0]["by"] == "hildegard"


@pytest.mark.parametrize("line", ["status", "status troll", "clock", "party", "pending", "trace troll 9", "death wolf"])
def test_a_gm_can_read_what_players_would_get(barrow, line):
    barrow.command("add Malgrath con=9 siz=9 endurance=9 --npc --secret")
    barrow.command("hit troll,malgrath head 20 --endurance pass")
    barrow.command("hit wolfgang head 20 --endurance fail --by malgrath")

    def answer(campaign, line):
        try:
            return campaign.command(line).text
        except Forbidden as refusal:
            return str(refusal)

    shown = answer(barrow, f"{line} --audience players")
    assert shown == answer(barrow.as_players_see_it(), f"{line} --audience gm") and "Malgrath" not in shown


def test_rules_with_no_house_rule_lists_them(barrow):
    with pytest.raises(Malformed, match=r"give a house rule as name=value: .*maim_days"):
        barrow.command("rules dice=auto")

"""What a write is said to change, and what it warns of."""

from msgspec import UNSET, json, to_builtins

from scarbook.projections.views import VIEWS
from scarbook.store.recording.answers import Answer
from tests.support.entries import ANA, ORC, amend, hit, rounds, void
from tests.support.playing import given


def test_a_dry_run_warns_of_a_player_characters_death_or_maiming_only():
    campaign = given(ANA, ANA | {"id": "orc", "npc": True}, hit(14), hit(14, character="orc"))
    assert campaign.record(rounds(6), dry_run=True).alarms == []
    assert [(a.character, a.what) for a in campaign.record(rounds(7), dry_run=True).alarms] == [("ana", "death")]
    assert [(a.character, a.what) for a in campaign.record(amend(3, dismembers=True), dry_run=True).alarms] == [
        ("ana", "maiming")
    ]


def test_a_correction_says_who_lives_and_who_dies(play):
    gm, _ = play(ANA, hit(14, endurance_roll="pass"), rounds(9))
    assert [change.text for change in gm.record(amend(2, damage=2)).changes] == [
        "Ana lives: chest at 5 hit points, not -7."
    ]
    assert [change.text for change in gm.record(void(4)).changes] == ["Ana dies."]


def test_an_alarm_says_how_they_would_die(play):
    gm, _ = play(ANA, ORC, hit(14, by="orc", weapon="axe", endurance_roll="pass"))
    kill = {"kind": "kill", "character": "ana"}
    alarms = [gm.record(entry, dry_run=True).alarms[0].text for entry in (rounds(9), kill)]
    assert alarms == ["Ana dies (blood loss, from #3). Bled to death, from Orc's axe.", "Ana dies (#4)."]


def test_a_correction_says_what_they_gain_and_lose(play):
    curse = {"kind": "afflict", "character": "ana", "name": "Curse", "stages": [{"conditions": ["blind"]}]}
    gm, _ = play(ANA, curse)
    assert gm.record(void(2)).changes[0].text == "Ana: no longer has Curse; no longer blind."


def test_a_stored_answer_from_before_sheets_gained_fields_is_given_as_it_was(play):
    gm, _ = play(ANA, hit(2))
    stored = to_builtins(gm.record(amend(2, damage=3)))
    for sheet in (stored["characters"][0], stored["changes"][0]["before"], stored["changes"][0]["after"]):
        del sheet["healing_rate"], sheet["locations"][0]["maimed"]
    packed = Answer(**stored).packed()
    again = Answer.unpacked(packed, VIEWS["hit-locations"])
    assert json.decode(json.encode(again)) == json.decode(json.encode(stored))
    assert (again.characters[0].endurance, again.characters[0].healing_rate) == (55, UNSET)

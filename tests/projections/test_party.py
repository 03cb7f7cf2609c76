"""Who is on the screen, and how the party stands."""

from tests.support.entries import ANA, ORC, hit, rounds
from tests.support.playing import given


def test_those_present_are_the_party_and_the_npcs_named_since_the_last_fight_ended():
    foes = [ANA | {"id": id, "npc": True} for id in ("fled", "back")]
    campaign = given(
        ANA,
        *foes,
        hit(1, character="fled"),
        {"kind": "end-fight"},
        {"kind": "rest", "days": 1},
        hit(1, character="back"),
    )
    assert [sheet.id for sheet in campaign.sheets(present=True)] == ["ana", "back"]


def test_npcs_leave_when_their_fight_ends_and_the_fallen_when_the_next_begins():
    campaign = given()

    def present(*entries):
        campaign.record(entries)
        return [sheet.id for sheet in campaign.sheets(present=True)]

    fight, end = {"kind": "fight"}, {"kind": "end-fight"}
    assert present(ANA, ANA | {"id": "bo"}, ORC, fight, {"kind": "kill", "character": "bo"}) == ["ana", "bo", "orc"]
    assert present(end) == ["ana", "bo"]
    assert present(fight, hit(1, character="orc")) == ["ana", "orc"]
    assert present({"kind": "kill", "character": "ana"}, rounds(1), fight) == ["orc"]


def test_the_party_says_who_is_fit_when(play):
    bo, cy = (ANA | {"id": id, "name": id.title()} for id in ("bo", "cy"))
    wounds = hit(1, "right-arm", "bo"), hit(14, character="cy", endurance_roll="pass")
    gm, players = play(ANA, ORC, bo, cy, *wounds, rounds(1))
    assert [(member.name, member.hurts, member.text) for member in players.party()] == [
        ("Ana", [], "unhurt"),
        ("Bo", ["right arm 3/4"], "whole tomorrow"),
        ("Cy", ["chest -7/7"], gm.party()[2].text),
    ]
    assert gm.overview().party[2].whole_at is None

import pytest

from scarbook.domain.errors import NotFound
from scarbook.store.access.roles import Caller
from tests.support.entries import ANA, ORC, amend, hit, rounds, void
from tests.support.reading import everything, told

BARON = ORC | {"id": "baron", "name": "Baron"}
SEEN = {"kind": "note", "text": "He is seen", "character": "baron"}
BLEEDS = hit(14, character="baron", endurance_roll="pass")
FIGHT, END_FIGHT = {"kind": "fight"}, {"kind": "end-fight"}


def on_baron(kind, **fields):
    return {"kind": kind, "character": "baron", **fields}


def secretly(entry):
    return entry | {"secret": True}


def present(campaign):
    return [sheet.id for sheet in campaign.sheets(present=True)]


def test_a_secret_revival_is_unknown_until_a_public_entry_names_him(play):
    gm, players = play(BARON, on_baron("kill"), secretly(on_baron("revive")))
    assert (players.sheet("baron").alive, told(players)) == (False, ["Baron was killed."])
    gm.record(SEEN)
    assert (players.sheet("baron").alive, told(players)) == (True, ["Baron was killed.", "He is seen"])
    assert [players.sheet("baron", **{when: 3}).alive for when in ("at", "known_at")] == [False, False]


def test_what_the_clock_does_to_him_meanwhile_is_unknown_too(play):
    gm, players = play(BARON, secretly(BLEEDS), rounds(9))
    assert (gm.sheet("baron").alive, players.sheet("baron").alive, told(players)) == (False, True, [])
    assert players.news()[-1].characters == []


def test_a_name_tag_or_scar_from_a_secret_entry_stays_hidden_afterwards(play):
    rename, marks = on_baron("change", name="Zzdracula"), on_baron("ruling", tags=["Zzvampire"], scar="Zzbite")
    _, players = play(
        ANA, BARON, secretly(rename), secretly(marks), SEEN, hit(7, by="baron"), hit(1, character="baron")
    )
    assert "Zz" not in everything(players, "ana", "baron")
    assert players.sheet("baron").name == "Baron"
    assert told(players) == ["He is seen", "Ana was scarred on the chest, from Baron's blow."]


@pytest.mark.parametrize(
    "correction",
    [
        void(2),
        void(4),
        amend(2, damage=1),
        amend(1, name="Zzother"),
        {"kind": "insert", "before": 2, "entry": on_baron("kill")},
    ],
)
def test_a_secret_correction_leaves_him_as_he_was_seen(play, correction):
    gm, players = play(BARON, BLEEDS | {"weapon": "spear"}, rounds(9), SEEN)
    before = players.sheets(), players.sheets(present=True), told(players, detail="all"), players.recap()
    gm.record(secretly(correction))
    assert (players.sheets(), players.sheets(present=True), told(players, detail="all"), players.recap()) == before
    gm.record(SEEN)
    assert players.sheet("baron").alive == gm.sheet("baron").alive


def test_a_secret_correction_does_not_reorder_the_sheets_of_the_past(play):
    _, players = play(ANA, BARON, amend(1, prepared=True), secretly(amend(2, endurance=60)))
    assert [sheet.id for sheet in players.sheets(known_at=2)] == ["ana", "baron"]


def test_a_hero_turned_npc_keeps_their_old_numbers_hidden_when_taken_out_in_secret(play):
    gm, players = play(BARON | {"npc": False}, void(1), BARON)
    before = players.sheets(known_at=1)
    gm.record(secretly(void(3)))
    assert players.sheets(known_at=1) == before and before[0].npc


def test_a_secret_amendment_of_a_player_characters_join_hides_only_itself(play):
    gm, players = play(ANA | {"scar": "A burn"}, secretly(amend(1, name="Zzspy", endurance=60, note="Zzwhy")))
    sheet = players.sheet("ana")
    assert (sheet.name, sheet.endurance, sheet.scars[0].text, gm.sheet("ana").name) == ("Ana", 60, "A burn", "Zzspy")
    assert "Zz" not in everything(players, "ana")


def test_a_secretly_amended_note_reads_as_it_did(play):
    _, players = play({"kind": "note", "text": "All is well"}, secretly(amend(1, text="All is lost")))
    assert told(players) == ["All is well"]


def test_a_players_dry_run_does_not_find_out_what_became_of_him(play):
    gm, _ = play(ANA, BARON, hit(3, character="baron"))
    player = play.book.campaign("ford", Caller("player", "Pat", "pat", characters=("ana",)))
    aid = on_baron("treatment", by="ana", location="chest", method="first-aid", skill=50, roll=9)
    before = player.record(aid, dry_run=True)
    gm.record(secretly(on_baron("kill")))
    after = player.record(aid, dry_run=True)
    assert (after.entries[0]["text"], after.characters) == (before.entries[0]["text"], before.characters)


def test_a_prepared_foe_is_ready_for_the_gm_and_unknown_to_players_until_they_enter(play):
    gm, players = play(ANA, BARON | {"prepared": True}, hit(7, character="baron"), FIGHT, END_FIGHT)
    assert (present(gm), present(players)) == (["ana", "baron"], ["ana"])
    assert "Baron" not in everything(players, "ana")
    with pytest.raises(NotFound):
        players.sheet("baron")
    gm.record(on_baron("enter"))
    assert (present(players), players.sheet("baron").locations[3].severity) == (["ana", "baron"], "serious")
    assert told(players, character="baron", detail="all")[-1] == "Baron: Enters."


def test_a_retired_character_leaves_the_party_and_keeps_their_sheet(play):
    gm, players = play(ANA, {"kind": "retire", "character": "ana"})
    assert (present(gm), present(players), gm.party(), players.sheet("ana").presence) == ([], [], [], "retired")


@pytest.mark.parametrize("wound", [BLEEDS, hit(7, character="baron")], ids=["countdown", "wanted roll"])
def test_nobody_with_a_countdown_or_a_wanted_roll_is_folded_away(play, wound):
    gm, _ = play(BARON, ORC, FIGHT, wound, hit(1, character="orc"), END_FIGHT, on_baron("retire"))
    assert present(gm) == ["baron"]


def test_a_correction_that_brings_him_under_a_secret_move_of_the_clock_does_not_show_it(play):
    gm, players = play(BARON, secretly(rounds(9)), {"kind": "insert", "before": 2, "entry": BLEEDS})
    assert (gm.sheet("baron").alive, players.sheet("baron").alive) == (False, True)


def test_nor_does_one_that_brings_him_under_a_secret_house_rule_and_a_later_secret_changes_nothing(play):
    rot = on_baron("afflict", name="Rot", stages=[{"after": {"days": 1}, "dies": True}])
    house_rule = {"kind": "rules", "set": {"month_days": 3}}
    gm, players = play(BARON, secretly(house_rule), {"kind": "advance", "days": 2})
    gm.record({"kind": "insert", "before": 2, "entry": rot})
    before = told(players)
    gm.record(secretly(hit(1, character="baron")))
    assert (gm.sheet("baron").alive, before, told(players)) == (False, [], [])

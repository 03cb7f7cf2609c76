import json
import re
import shlex
from pathlib import Path

import pytest

from tests.support.entries import BARROW, hp
from tests.support.foreign import CENTAUR
from tests.support.servers import Server


def test_a_fight_from_the_first_hit_to_a_death_and_back(anywhere):
    run = anywhere
    run(*BARROW, "add Goblin con=9 siz=8 endurance=30 --npc --count 2")
    assert "Bren, abdomen: 12, half parried, - 2 armour = 4. 6 -> 2, Minor." in run("hit br 9 12 --parry half")
    assert "Goblin 2, right arm: 2 damage. 3 -> 1" in run("hit gob-2 r-arm 1d6+1=1")
    run("hit bren abd 10 --by goblin-1 --weapon spear")
    assert "#7 Bren: endurance_roll" in run("pending")
    run("roll 7 pass --field end")
    assert "! Bren bleeds out after round 5 (abdomen)." in run("next")
    assert "First Aid failed: 71 against 45" in run("treat bren 9 first 45 71")
    assert "Bled to death" in run("next 4")
    assert run("death bren").startswith('Bren bled to death in round 5 of "The Barrow", from Goblin 1\'s spear')
    assert "- **Round 5** Bren bled to death" in run("timeline --format markdown")
    assert "Bren lives" in run("undo")
    assert "Bren dies" in run("redo")
    assert "Bren lives" in run("fix 7 damage=3 --why 'misread'")
    assert hp(json.loads(run("status bren --json")), "abdomen") == 1
    assert hp(json.loads(run("status bren --known-at 7 --json")), "abdomen") == -6
    assert "#7 (as corrected) Bren, abdomen, from Goblin 1's spear: 3 - 2 armour = 1." in run("log")


def test_prefixes_and_loose_words_work_wherever_a_character_or_a_location_is_typed(run):
    run(*BARROW, "add Sir Émile con=9 siz=9 endurance=9 --npc --secret", "hit bren left arm 1d4+2=1 --by emile")
    assert "Bren, right leg, from Sir Émile's blow: 3 - 2 armour = 1." in run("fix 4 location=r-leg")
    assert "Rolled 1d4: 3." in run("insert 4 hit br head 1d4=3")
    assert "Right arm: hp 2" in run("record ruling br hp.head=1 hp.r-arm=2").replace("Bren, r", "R")
    assert json.loads(run("log --json"))["entries"][3]["by"] == "sir-émile"
    assert "Took back #7: Bren" in run("undo")
    assert "Secret: Sir Émile." in run("status")


def test_the_health_pool_has_no_locations_to_type(anywhere):
    run = anywhere
    run("new alley --ruleset health-pool", "add Kesh max_health=20 body=0 stamina=4", "hit kesh 1d8+2=8")
    sheet = json.loads(run("heal k 1", "hit kesh 3 --flavor superficial", "status kesh --json"))
    assert (sheet["aggravated"] + sheet["superficial"], sheet["health"]) == (12, 8)
    assert "A rest of 3 days." in run("rest 3d")


def test_json_gives_what_the_api_does(anywhere):
    Path("centaur.json").write_text(json.dumps([CENTAUR]))
    # CON 9 and SIZ 9 give a head of 4.
    for command, path, value in [
        ("new c", "ruleset", "hit-locations"),
        ("add Bren con=9 siz=9 endurance=9", "characters.0.locations.6.max_hp", 4),
        ("use c", "version", 1),
        ("campaigns", "campaigns.0.id", "c"),
        ("edit name=C", "name", "C"),
        ("session One", "entries.0.title", "One"),
        ("fight", "entries.0.number", 3),
        ("hit bren head 4", "characters.0.locations.6.severity", "serious"),
        ("pending", "pending.0.die", "1d3"),
        ("roll 4 3 --field stun", "characters.0.stunned_turns", 3),
        ("turn bren", "characters.0.stunned_turns", 2),
        ("treat bren head first 50 9", "entries.0.method", "first-aid"),
        ("heal bren head 1", "characters.0.locations.6.hp", 1),
        ("next", "entries.0.rounds", 1),
        ("advance 1h", "entries.0.hours", 1),
        ("clock", "time", 3605),
        ("end-fight", "entries.0.kind", "end-fight"),
        ("rest", "entries.0.kind", "rest"),
        ("note Hello", "entries.0.text", "Hello"),
        ("record ruling bren tags=tired", "characters.0.tags", ["tired"]),
        ("fix 4 damage=1", "changes.0.after.scars", []),
        ("undo", "entries.0.target", 15),
        ("redo", "entries.0.target", 16),
        ("insert 4 note text=Hi", "entries.0.entry.text", "Hi"),
        ("trace bren 4", "chain.0.entry", 4),
        ("kill bren", "characters.0.alive", False),
        ("death bren", "cause", "killed"),
        ("revive bren", "characters.0.alive", True),
        ("status", "characters.0.id", "bren"),
        ("party", "party.0.text", "unhurt"),
        ("log --limit 1", "entries.0.number", 20),
        ("timeline", "items.0.kind", "session"),
        ("import centaur.json", "characters.0.npc", True),
        ("export", "entries.3.damage", 4),
        ("invite Guest bren", "characters", ["bren"]),
        ("tokens", "tokens.0.name", "Guest"),
    ]:
        found = json.loads(anywhere(f"{command} --json"))
        for key in path.split("."):
            found = found[int(key) if key.isdigit() else key]
        assert found == value, command


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("hit b head 1", "character: 'b' could be bran, bren"),
        ("hit bren tail 1", "unknown location 'tail'"),
        ("hit bren head 1d8=9", "scarbook: faces: a d8 cannot show 9"),
        ("hit bren head 1 pary=half", "did you mean 'parry'?"),
        ("rest soon", "'soon' is not a length of time"),
        ("undo 9", "there is no entry 9"),
        ("redo", "there is nothing to redo"),
        ("import nothing.json", "nothing.json: No such file"),
        ("log --server ftp://x", "must start with http"),
    ],
)
def test_a_mistake_gets_a_short_message_and_stores_nothing(run, command, cause):
    run(*BARROW, "add Bran con=9 siz=9 endurance=9")
    assert cause in run(command, status=1)
    assert len(json.loads(run("log --json"))["entries"]) == 3


@pytest.mark.parametrize("command", ["frobnicate", "hit bren head 1 --pary half", "re", "timeline --formt text"])
def test_a_command_that_cannot_be_read_has_a_status_of_its_own(run, command):
    assert run(*BARROW, command, status=2).startswith("scarbook: ")


def test_help_needs_no_campaign_and_follows_the_ruleset_once_there_is_one(run):
    assert "hit WHO WHERE DAMAGE" in run("hit --help")
    assert "hit WHO DAMAGE" in run("new alley --ruleset health-pool", "hit --help")
    assert {"hit", "ward", "pick-up", "table", "backup"} <= set(run("--help").split())


def test_newer_rules_are_shown_and_must_be_accepted(run, before_rule_changes):
    refusal = run("use severed", "fix 3 note=Axe", status=1)
    assert "entry 3: Ana" in refusal and "add --accept-rule-changes" in refusal
    assert "useless" in run("fix 3 note=Axe --accept-rule-changes", "status ana")


def test_shared_options_may_come_before_the_command(run):
    run(*BARROW, "new crypt")
    assert "Bren" in run("-c barrow status")
    assert json.loads(run("--json --campaign=barrow use"))["version"] == 2


def test_with_several_campaigns_and_none_chosen_they_are_listed(run, tmp_path):
    run("new barrow", "new crypt")
    (tmp_path / "scarbook/terminal.json").unlink()
    assert "choose a campaign (barrow, crypt)" in run("status", status=1)


def test_a_preview_stores_nothing(anywhere):
    assert "6 -> 4" in anywhere(*BARROW, "hit bren abdomen 4 --dry-run")
    assert json.loads(anywhere("use --json"))["version"] == 2


def test_control_characters_in_users_text_never_reach_the_terminal(run):
    nasty = shlex.quote("[red]X\x1b]0;owned\x07\x9b2J\r\u202e")
    setup = [f"new c --name {nasty}", f"add {nasty} id=x con=9 siz=9 endurance=9", f"hit x head 99 --by {nasty}"]
    reads = ["status", "status x", "log", "death x", "death x --format markdown", "campaigns", "export", "log --json"]
    reads += [f"timeline --format {name}" for name in ("text", "markdown", "timelinejs", "chronos")]
    for command in [*setup, "kill x", f"note {nasty}", *reads]:
        printed = run(command)
        assert "X" in printed and not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", printed), command
    assert "[red]X" in run("status")


def test_an_export_is_played_and_restored(anywhere):
    run = anywhere
    sheets = json.loads(run(*BARROW, "hit bren head 4", "export out.json", "status --json"))
    assert json.loads(run("play out.json --json")) == sheets
    assert json.loads(run("restore out.json --id copy", "status --json -c copy --server local")) == sheets
    assert "exists already" in run("export out.json", status=1)
    assert "another with --id" in run("restore out.json --id copy", status=1)


def test_a_journals_faults_name_the_file_and_the_line(run):
    Path("bad.yaml").write_text("campaign: {id: c, start: 03/04/1625}\nentries:\n  - {kind: advance, dayz: 1}\n")
    first, second = run("play bad.yaml", status=1).splitlines()
    assert first.startswith("scarbook: bad.yaml, line 1, campaign.start: '03/04/1625' could be day first")
    assert second == "scarbook: bad.yaml, line 3, entry 1, dayz: unknown field 'dayz'; did you mean 'days'?"


def test_a_local_invitation_links_to_where_its_database_was_last_served(run, tmp_path):
    assert "http://127.0.0.1:8000/#token=" in run(*BARROW, "invite Guest bren")
    with Server(tmp_path / "scarbook/scarbook.db") as server, Server(tmp_path / "another.db"):
        printed = run("invite Guest bren")
    assert f"\n{server.url}/#token=" in printed
    assert "works only on this computer" in printed


def test_an_invitation_link_is_all_a_player_needs_until_it_is_revoked(run, tmp_path):
    token = json.loads(run(*BARROW, "invite Guest bren --json"))
    with Server(tmp_path / "scarbook/scarbook.db") as server:
        assert "Bren" in run(f"use --server {server.url}/#token={token['token']}", "status")
        assert "a player may" in run("hit bren head 1", status=1)
        assert "revoked" in run(f"revoke {token['id'][:5]} --server local", "status", status=1)

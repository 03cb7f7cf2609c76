"""The Discord channel is told what players' timeline says, when it says it, however the deliveries fall."""

from contextlib import suppress
from random import Random

import pytest

from scarbook.domain.errors import Conflict, Malformed
from tests.support.chance import IDS, PLAYS
from tests.support.entries import ANA, ORC, amend, hit, rounds, void

SCARRING = hit(5, "left-arm", "orc", endurance_roll="pass", stun_roll=1)
SCAR = "Orc was scarred on the left arm."


class Channel:
    def __init__(self, play, *entries, **settings):
        self.campaign, self.players = play(**settings)
        self.campaign.webhook.point_at("url")
        self.standing = {}
        for entry in entries:
            self.after(entry)

    def after(self, entry):
        self.campaign.record(entry)
        return self.deliver()

    def deliver(self):
        webhook = self.campaign.webhook
        owed = webhook.claim("holder")
        webhook.posted("holder", owed.notices)
        webhook.release("holder", owed.problems, through=owed.through)
        for notice in owed.notices:
            self.standing[notice.announced.item] = notice.announced.text
            if notice.retracts:
                del self.standing[notice.announced.item]
        return [notice.line for notice in owed.notices if notice.line]


def test_a_secret_correction_is_told_when_the_npc_is_next_seen_and_not_at_a_later_secret(play):
    channel = Channel(play, ORC, SCARRING)
    assert channel.after(amend(2, damage=1) | {"secret": True}) == []
    assert channel.after(hit(0, character="orc")) == [f"Retracted: {SCAR}"]
    assert channel.after(amend(2, damage=2) | {"secret": True}) == []


def test_hiding_a_character_retracts_their_lines_without_the_name_and_revealing_them_tells_all(play):
    channel = Channel(play, ORC, SCARRING)
    assert channel.after(amend(1, secret=True)) == ["Retracted: someone was scarred on the left arm."]
    assert channel.after(void(3)) == [SCAR]


def test_what_befell_someone_off_screen_is_told_when_they_enter(play):
    channel = Channel(play, ANA | {"prepared": True})
    assert channel.after({"kind": "note", "character": "ana", "text": "She has the key."}) == []
    assert channel.after({"kind": "enter", "character": "ana"}) == ["She has the key."]


def test_a_corrected_name_is_corrected_in_other_characters_lines_too(play):
    channel = Channel(play, ANA, ORC, SCARRING | {"by": "ana"})
    assert channel.after(amend(1, name="Anna")) == ["Corrected: Orc was scarred on the left arm, from Anna's blow."]


def test_correcting_a_hit_corrects_the_death_that_came_of_it_later(play):
    channel = Channel(play, ANA, hit(1, effects=["bleed"], bleed_roll="fail", weapon="spear"))
    assert channel.after(rounds(1000)) == ["Ana bled to death, from spear."]
    assert channel.after(amend(2, weapon="axe")) == ["Corrected: Ana bled to death, from axe."]


def test_a_line_is_not_said_again_to_mask_a_name_that_has_become_secret(play):
    channel = Channel(play, ANA, {"kind": "note", "text": "Malgrath waits."})
    assert channel.after(ORC | {"name": "Malgrath", "secret": True}) == []
    assert channel.after(amend(1, endurance=60)) == []


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("ruleset", PLAYS)
def test_after_any_story_the_lines_that_stand_are_the_players_timeline(play, ruleset, seed):
    channel, dice, chance, log = Channel(play, ruleset=ruleset), Random(seed), PLAYS[ruleset], []
    for id in IDS:
        log += channel.campaign.record(chance.join(dice, id) | {"npc": id in IDS[2:], "prepared": id == IDS[3]}).entries
    for _ in range(90):
        secrecy = [amend(dice.randint(1, len(log)), secret=dice.random() < 0.5), {"kind": "enter", "character": IDS[3]}]
        entry = dice.choice(secrecy) if dice.random() < 0.1 else chance.entry_or_correction(dice, log)
        with suppress(Malformed, Conflict):
            log += channel.campaign.record(entry | ({"secret": True} if dice.random() < 0.2 else {})).entries
        if dice.random() < 0.5:
            channel.deliver()
            assert channel.standing == {item.id: item.text for item in channel.players.timeline().items}

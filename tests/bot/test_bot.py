"""The real bot, in its own process, against a stand-in for Discord on loopback."""

import re
from itertools import count

import pytest

from scarbook.store import Scarbook
from tests.support.discord_gateway import OWNER as GM
from tests.support.discord_gateway import DiscordStandIn
from tests.support.entries import ANA, KESH, hit
from tests.support.servers import eventually

PLAYER, FRIEND, STRANGER = 2, 3, 4
BREN = ANA | {"id": "bren", "name": "Bren"}
TROLL = ANA | {"id": "troll", "name": "Troll", "npc": True, "con": 4321, "endurance": 8765}
SPY = ANA | {"id": "zzspy", "name": "Zzspy", "npc": True, "secret": True}
_ids = count(1)


@pytest.fixture(scope="module")
def db(new_database):
    """One for the whole module, since the bot is slow to start."""
    return new_database()


@pytest.fixture(scope="module")
def book(db):
    with Scarbook(db) as opened:
        yield opened


@pytest.fixture(scope="module")
def discord(book, db):
    with DiscordStandIn() as stand_in:
        stand_in.bot = stand_in.launch_bot(db)
        try:
            eventually(lambda: stand_in.connected() or stand_in.bot.poll() is not None, 60)
            assert stand_in.connected(), stand_in.log
            yield stand_in
        finally:
            stand_in.bot.kill()
            stand_in.bot.wait()
        assert "Traceback" not in stand_in.log, stand_in.log


@pytest.fixture
def ford(book, discord):
    campaign = book.create({"id": f"ford-{next(_ids)}"})
    campaign.record([ANA, BREN, TROLL, SPY])
    discord.slash(GM, "bind", campaign=campaign.id)
    discord.slash(GM, "member", user=PLAYER, characters="Ana")
    discord.slash(GM, "member", user=FRIEND, characters="bren")
    discord.channel.clear()
    return campaign


def chest(campaign, id):
    return next(location for location in campaign.sheet(id).locations if location.id == "chest")


def test_a_player_fills_in_a_roll_bandages_a_friend_and_proposes_a_hit_without_seeing_a_foes_numbers(discord, ford):
    discord.slash(GM, "hit", line="ana left-leg 5 --by troll")
    heard = [discord.press(FRIEND, "Ana: Endurance")]
    assert "is for Ana's player" in heard[0].text
    heard.append(discord.submit(PLAYER, discord.press(PLAYER, "Ana: Endurance"), "12"))
    assert "endurance_roll" not in [roll.field for roll in ford.pending()]

    ford.record(hit(14, character="bren", endurance_roll="pass"))
    assert chest(ford, "bren").bleeding
    heard.append(discord.slash(PLAYER, "treat", line="bren chest first-aid 60 12 --by ana"))
    assert not chest(ford, "bren").bleeding

    whole = chest(ford, "troll").hp
    heard.append(discord.slash(PLAYER, "hit", line="troll chest 4 --by ana"))
    heard.append(discord.press(PLAYER, "Accept"))
    assert chest(ford, "troll").hp == whole
    assert f"{whole} -> {whole - 4}" in discord.press(GM, "Accept").text
    assert "already accepted" in discord.press(GM, "Accept").text
    assert (chest(ford, "troll").hp, ford.log(backwards=True)[0]["author"]) == (whole - 4, "User 2")

    heard += [discord.slash(PLAYER, "status"), discord.slash(PLAYER, "do", line="status troll")]
    assert str(whole) in discord.slash(GM, "status").text
    seen = "\n".join([discord.channel_text, *(exchange.text for exchange in heard)])
    assert "Troll" in seen and re.findall(f"{whole}|{whole - 4}|8765|[Zz]zspy", seen) == []


def test_what_the_gm_does_in_secret_is_not_in_the_channel(discord, ford):
    assert "Zzspy" in discord.slash(GM, "hit", line="zzspy chest 7").text
    discord.slash(GM, "do", line="note Zzplot --secret")
    assert "Zzspy" in discord.slash(GM, "status", who="zzspy").text
    assert discord.channel == []


def test_an_unbound_member_only_reads(discord, ford):
    attempts = [("do", "next"), ("hit", "ana 9 3"), ("propose", "next"), ("treat", "ana chest first-aid 60 12")]
    assert all(discord.slash(STRANGER, name, line=line).text.startswith("Not done") for name, line in attempts)
    for user in (STRANGER, PLAYER):
        assert discord.slash(user, "member", user=user, role="gm").text.startswith("Not done")
        assert discord.slash(user, "bind", campaign=ford.id).text.startswith("Not done")
    discord.slash(STRANGER, "status")
    assert (ford.overview().version, ford.proposals.all(), "Ana" in discord.channel_text) == (4, [], True)


def test_a_gm_of_one_campaign_cannot_bind_another(discord, ford):
    discord.slash(GM, "member", user=FRIEND, role="gm")
    assert "Troll" in discord.slash(FRIEND, "hit", line="troll chest 1").text
    assert discord.slash(FRIEND, "bind", campaign=ford.id).text.startswith("Not done")
    assert discord.choices(FRIEND, "bind", campaign="") == [] != discord.choices(GM, "bind", campaign="")


@pytest.mark.parametrize("forgetting", [False, True])
def test_an_interaction_delivered_twice_is_recorded_and_posted_once(discord, ford, forgetting):
    for member in (GM, PLAYER):
        discord.deliver(discord.slash(member, "hit", line="bren chest 1").payload, forgetting=forgetting)
    assert (ford.overview().version, len(ford.proposals.all()), len(discord.channel)) == (5, 1, 2)


def test_autocomplete_offers_only_whom_the_member_may_see(discord, ford):
    assert discord.choices(PLAYER, "propose", line="hit tr") == ["hit troll"]
    assert (discord.choices(PLAYER, "hit", line="zz"), discord.choices(GM, "hit", line="zz")) == ([], ["zzspy"])


def test_a_proposal_is_declined_by_the_gm_or_withdrawn_by_its_player_and_nobody_else(discord, ford):
    for member, outcome in ((GM, "declined"), (PLAYER, "withdrawn")):
        discord.slash(PLAYER, "propose", line="hit troll 9 3")
        assert discord.press(FRIEND, "Decline").text.startswith("Not done")
        discord.press(member, "Decline", discord.slash(member, "proposals").private)
        assert discord.channel_text.endswith(f"User 2's proposal was {outcome}.")
    assert ford.overview().version == 4


def test_a_death_and_a_recap_are_posted(discord, ford):
    ford.record([hit(14, endurance_roll="pass", by="zzspy"), {"kind": "advance", "rounds": 9}])
    assert "Zzspy" in discord.slash(GM, "death", who="ana").text
    assert "bled" in discord.channel_text and "zzspy" not in discord.channel_text.lower()
    discord.slash(GM, "recap")
    assert discord.channel[-1]["content"] == ford.recap()


def test_long_or_marked_up_text_stays_text_and_within_discords_limits(discord, ford):
    ford.record([ANA | {"id": f"x{n}", "name": f"``` @everyone **{n}** " + "\N{SKULL}" * 90} for n in range(30)])
    ford.record([hit(7, character=f"x{n}") for n in range(30)])
    discord.slash(GM, "status"), discord.slash(GM, "do", line="note " + "<@1>*" * 1000)
    rolls = discord.slash(GM, "rolls")
    eventually(lambda: "35 more are wanted" in rolls.text)
    discord.press(GM, "```", rolls.private)
    blocks = [message["content"] for message in discord.channel if message["content"].startswith("```")]
    assert blocks and all(block.count("```") == 2 for block in blocks)
    assert "<@1>" not in discord.channel[-1]["content"]


def test_the_member_is_told_when_the_bot_may_not_post(discord, ford):
    discord.may_post = False
    try:
        assert "Missing Permissions" in discord.slash(GM, "hit", line="ana chest 1").text
    finally:
        discord.may_post = True


def test_a_channel_with_no_campaign_says_how_to_get_one(discord):
    assert "/bind" in discord.slash(PLAYER, "status", channel=777).text


def test_another_ruleset_is_played_the_same_way(discord, book):
    alley = book.create({"id": "alley", "ruleset": "health-pool"})
    alley.record(KESH)
    discord.slash(GM, "bind", campaign="alley")
    discord.slash(GM, "hit", line="kesh 2 --flavour superficial")
    assert alley.overview().version == 2 and "Kesh" in discord.channel[-1]["content"]


def test_buttons_still_work_after_a_restart(discord, ford, db):
    discord.slash(GM, "hit", line="ana left-leg 5")
    discord.bot.kill(), discord.bot.wait()
    discord.bot = discord.launch_bot(db)
    eventually(discord.connected, 60)
    discord.submit(PLAYER, discord.press(PLAYER, "Ana: Turns of stun"), "")
    assert "stun_roll" not in [roll.field for roll in ford.pending()]


def test_a_wrong_token_is_named(db):
    with DiscordStandIn() as stand_in:
        assert stand_in.launch_bot(db, "wrong").wait(60) != 0
        assert "Discord does not accept this bot token" in stand_in.log

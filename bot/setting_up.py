"""Binding a channel to a campaign, and its members to characters."""

from typing import Literal

from scarbook.bot.member import Member
from scarbook.bot.replies import Reply, plain
from scarbook.domain.errors import Forbidden, Malformed
from scarbook.domain.inputs.names import only_match, spellings

MemberRole = Literal["player", "gm", "viewer"]


def bind(member: Member, campaign: str | None) -> Reply:
    if not member.runs_the_bot:
        raise Forbidden("only whoever runs the bot may choose a channel's campaign")
    if campaign is None:
        member.bindings.bind_channel(member.channel, None)
        return Reply(plain(["This channel no longer has a campaign."]))
    overview = member.book.campaign(campaign).as_players_see_it().overview(party=False)
    member.bindings.bind_channel(member.channel, overview.id)
    return Reply(
        plain(["Done. Now give each player their characters, with /member."]),
        plain([f"This channel now plays {overview.name}."]),
    )


def campaign_ids(member: Member, typed: str) -> list[str]:
    return [id for id in member.book.ids() if typed.casefold() in id] if member.runs_the_bot else []


def bind_member(member: Member, user: int, name: str, role: MemberRole, characters: str) -> Reply:
    """`characters`: their names, between commas."""
    campaign = member.campaign()
    campaign.caller.require("gm")
    typed, names = [part.strip() for part in characters.split(",") if part.strip()], campaign.visible_names()
    if typed and role != "player":
        raise Malformed("are only for the role player", "characters")
    ids = [only_match(part, spellings(names), "character") for part in typed]
    member.bindings.bind_member(campaign.id, user, role, ids)
    playing = {"gm": "is a GM", "viewer": "only reads", "player": "is a player, with no character yet"}[role]
    return Reply(plain([f"{name} plays {', '.join(names[id] for id in ids)}." if ids else f"{name} {playing}."]))

"""The rolls that are wanted, each with a button."""

from hashlib import sha256

from scarbook.bot.member import Member
from scarbook.bot.replies import MOST_BUTTONS, Button, Message, plain
from scarbook.domain.errors import Forbidden, NotFound
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.projections.wording.phrases import field_words
from scarbook.store import Campaign


def wanted_roll(member: Member, subject: str) -> WantedRoll:
    campaign = member.campaign()
    for roll in campaign.pending():
        if _subject(campaign, roll) == subject:
            if not _is_own(campaign, roll):
                raise Forbidden(f"this roll is for {roll.name}'s player, or the GM")
            return roll
    raise NotFound("this roll is no longer wanted")


def _is_own(campaign: Campaign, roll: WantedRoll) -> bool:
    return campaign.caller.is_gm or roll.character in campaign.caller.characters


def own_rolls(campaign: Campaign) -> list[WantedRoll]:
    return [roll for roll in campaign.pending() if _is_own(campaign, roll)]


def asking_for(campaign: Campaign, wanted: list[WantedRoll]) -> list[Message]:
    described = campaign.ruleset().rolls
    lines, buttons = [], []
    for roll in wanted[:MOST_BUTTONS]:
        label = described[roll.field].label if roll.field in described else field_words(roll.field)
        lines.append(f"{roll.name}: {label}{f' ({roll.die})' if roll.die else ''}, for #{roll.entry}: {roll.why}")
        buttons.append(Button("roll", _subject(campaign, roll), f"{roll.name}: {label} #{roll.entry}"))
    if len(wanted) > MOST_BUTTONS:
        lines.append(f"{len(wanted) - MOST_BUTTONS} more are wanted: after these, say /rolls.")
    return plain(lines, buttons)


def _subject(campaign: Campaign, roll: WantedRoll) -> str:
    """A button's id holds 100 characters, and a campaign's and a character's ids can each take 64."""
    return sha256(f"{campaign.id} {roll.character} {roll.entry} {roll.field}".encode()).hexdigest()[:24]

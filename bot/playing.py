"""What members do at the table. Each gets their own view in private, and the channel gets a viewer's."""

from contextlib import suppress

from scarbook.bot.member import Member
from scarbook.bot.replies import MOST_MESSAGES, Button, Message, Reply, monospaced, plain
from scarbook.bot.rolls import asking_for, own_rolls
from scarbook.commands.readings import Reading
from scarbook.commands.words import join
from scarbook.domain import limits
from scarbook.domain.errors import Forbidden, Malformed, NotFound
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.store import Campaign
from scarbook.store.proposals.proposal import Proposal
from scarbook.store.recording.answers import Answer


def command(member: Member, line: str) -> Reply:
    campaign = member.campaign()
    result = campaign.command(line, key=member.key)
    return Reply(monospaced(result.text)) if isinstance(result, Reading) else _recorded(member, campaign, result)


def hit(member: Member, line: str) -> Reply:
    return (command if member.campaign().caller.is_gm else propose)(member, f"hit {line}")


def completions(member: Member, line: str) -> list[str]:
    """Whole lines, since a choice takes the place of all that was typed."""
    return [line[: found.start] + found.text for found in member.campaign().completions(line)]


def show(member: Member, *words: str) -> Reply:
    """A line that reads, for the channel. Whoever may see more gets that in private."""
    campaign, shared = member.campaign(), None
    own = campaign.reading(join(words))
    assert own, "the bot's own lines only read"
    with suppress(Forbidden, Malformed, NotFound):  # a foe's death, or someone whom players cannot see
        shared = member.as_the_channel_sees(campaign).reading(join(words))
    if not shared:
        return Reply(monospaced(own.text))
    return Reply([] if own.text == shared.text else monospaced(own.text), monospaced(shared.text))


def recap(member: Member, session: str | None) -> Reply:
    return Reply([], [Message(member.as_the_channel_sees(member.campaign()).recap(session))])


def rolls(member: Member) -> Reply:
    campaign = member.campaign()
    return Reply(asking_for(campaign, own_rolls(campaign)) or plain(["No roll is wanted of you."]))


def fill(member: Member, roll: WantedRoll, values: str) -> Reply:
    """With no values, Scarbook rolls."""
    typed = values.replace(",", " ").split()
    return command(member, join(["roll", str(roll.entry), *typed, "--who", roll.character, "--field", roll.field]))


def propose(member: Member, line: str) -> Reply:
    proposal = member.campaign().proposals.propose({"text": line}, key=member.key)
    return Reply(plain([f"Sent to the GM: {proposal.text}"]), _offering(proposal))


def proposals(member: Member) -> Reply:
    waiting = member.campaign().proposals.all()
    messages = [message for proposal in waiting[:MOST_MESSAGES] for message in _offering(proposal)]
    more = plain([f"{len(waiting) - MOST_MESSAGES} more are waiting."]) if len(waiting) > MOST_MESSAGES else []
    return Reply(messages + more or plain(["No proposal is waiting."]))


def accept(member: Member, id: str) -> Reply:
    campaign = member.campaign()
    return _recorded(member, campaign, campaign.proposals.accept(id, key=member.key))


def decline(member: Member, id: str) -> Reply:
    proposals = member.campaign().proposals
    was_open, proposal = proposals.one(id).status == "open", proposals.remove(id)
    news = plain([f"{proposal.author}'s proposal was {proposal.status}."])
    return Reply(news, news if was_open else [])


def _recorded(member: Member, campaign: Campaign, answer: Answer) -> Reply:
    numbers, shared = [entry["number"] for entry in answer.entries], member.as_the_channel_sees(campaign)
    told = [*(answer.remarks or ()), *(f"#{entry['number']} {entry['text']}" for entry in answer.entries)]
    told += [alarm.text for alarm in answer.alarms]
    news = shared.news(after=numbers[0] - 1, limit=min(len(numbers), limits.PAGE)) if numbers else []
    touched = {*numbers, *(dict(entry).get("target") for entry in answer.entries)}  # one roll can bring on another
    shared_rolls = [roll for roll in shared.pending() if roll.entry in touched]
    other_rolls = [roll for roll in own_rolls(campaign) if roll.entry in touched and roll not in shared_rolls]
    return Reply(
        plain(told or ["There was nothing to record."]) + asking_for(campaign, other_rolls),
        plain(f"#{item.number} {item.text}" for item in news if item.text) + asking_for(campaign, shared_rolls),
    )


def _offering(proposal: Proposal) -> list[Message]:
    """In a block, where no escaping makes it longer than a message."""
    *earlier, last = monospaced(f"{proposal.author[:100]} proposes:\n{proposal.text}")
    buttons = (Button("accept", proposal.id, "Accept"), Button("decline", proposal.id, "Decline"))
    return [*earlier, Message(last.content, buttons)]

"""What players ask the GM to record."""

from typing import Annotated

from cyclopts import Parameter

from scarbook.cli.commands.options import USUAL, Options, only_id
from scarbook.cli.context import Context
from scarbook.cli.playing import despite_rule_changes, show_answer
from scarbook.commands.display.columns import columns
from scarbook.commands.words import join
from scarbook.store.proposals.proposal import Proposal

_SHOWN_OF_AN_ID = 4


def propose(*command: Annotated[str, Parameter(allow_leading_hyphen=True)], options: Options = USUAL) -> None:
    """Ask the GM to record something: `propose hit troll 9 12 --by ana`."""
    context = Context(options)
    proposal = context.campaign.proposals.propose({"text": join(command)})
    context.show(proposal, [f"Proposed ({_short(proposal)}): {proposal.text}"])


def proposals(*, all: bool = False, options: Options = USUAL) -> None:
    """What players have proposed.

    Parameters
    ----------
    all
        With the latest that were accepted, declined or withdrawn.
    """
    context = Context(options)
    found = context.campaign.proposals.all(settled=all)
    rows = [(_short(proposal), proposal.author, proposal.status, proposal.text) for proposal in found]
    context.show({"proposals": found}, columns(rows) or ["No proposal is open."])


def accept(id: str, *, accept_rule_changes: bool = False, options: Options = USUAL) -> None:
    """Record a proposal, as its player's."""
    context = Context(options)
    id, all = _open(context, id).id, context.campaign.proposals
    answer = despite_rule_changes(
        context, lambda yes: all.accept(id, accept_rule_changes=yes), accepted=accept_rule_changes
    )
    show_answer(context, answer)


def decline(id: str, *, options: Options = USUAL) -> None:
    """Decline a proposal, or withdraw your own."""
    context = Context(options)
    proposal = _open(context, id)
    context.campaign.proposals.remove(proposal.id)
    context.show({"removed": proposal.id}, [f"Dropped: {proposal.text}"])


def _short(proposal: Proposal) -> str:
    """Ids begin alike, so it is the end of one that is shown and typed."""
    return proposal.id[-_SHOWN_OF_AN_ID:]


def _open(context: Context, typed: str) -> Proposal:
    by_id = {proposal.id: proposal for proposal in context.campaign.proposals.all()}
    return by_id[only_id([id for id in by_id if typed and id.endswith(typed.lower())], typed, "open proposal")]

"""What a process remembers of a campaign at one version."""

from msgspec import Struct

from scarbook.domain.inputs.settings import Settings
from scarbook.domain.story.aggregate import AggregateState
from scarbook.domain.story.draft import Draft
from scarbook.domain.story.repository import RulesByPosition
from scarbook.projections.audience import Secrets


class Head(Struct):
    """A campaign at one version. The later fields fill in as they are asked for, and are true for good."""

    settings: Settings
    edition: int
    """Goes up when anything but the log changes."""
    version: int
    time: int
    hash: str
    aggregate_states: dict[str, AggregateState] = {}
    house_rules: RulesByPosition | None = None
    tokens: set[str] = set()
    """Those seen to be good in this edition. Revoking one makes a new edition."""
    secrets: Secrets | None = None


def head_after(head: Head, draft: Draft, hash: str, secrets: Secrets) -> Head:
    work = draft.work
    states = {id: aggregate.state for id, aggregate in work.aggregates.items() if aggregate.version}
    # After a change of time, those who were not loaded may hold clock readings that have moved.
    kept = {} if work.shifts else head.aggregate_states
    return Head(
        settings=head.settings,
        edition=head.edition,
        version=work.version,
        time=work.time,
        hash=hash,
        aggregate_states=kept | states,
        house_rules=work.house_rules,
        tokens=head.tokens,
        secrets=secrets,
    )

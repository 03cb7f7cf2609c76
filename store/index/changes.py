"""The index rows that a draft changes."""

from scarbook.domain.story.aggregate import CharacterAggregate
from scarbook.domain.story.draft import Draft
from scarbook.projections.audience import Secrets
from scarbook.store.index import rows, tables
from scarbook.store.index.blocks import write_story
from scarbook.store.index.log_terms import write_terms
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.index.secrets import write_secrets
from scarbook.store.persistence.tables import RowChanges


def changes(repository: SqlReadRepository, draft: Draft, secrets: Secrets) -> RowChanges:
    """Call it in the snapshot that the draft was decided in. `secrets` take in the draft."""
    campaign, changed = repository.campaign, RowChanges()
    for written in draft.written:
        logged = written.logged
        if written.corrects:
            row = rows.correction_row(campaign, logged.position, logged.number, written.corrects)
            changed.put(tables.CORRECTIONS, row)
    write_story(repository.queries, draft.work, changed)
    write_terms(repository.queries, draft, changed)
    if secrets is not repository.head.secrets:
        write_secrets(campaign, secrets, changed)
    for aggregate in draft.work.aggregates.values():
        _write_outcomes(campaign, aggregate, repository.version, changed)
        _write_character(campaign, aggregate, changed)
    return changed


def _write_outcomes(campaign: str, aggregate: CharacterAggregate, stored_version: int, changed: RowChanges) -> None:
    id = aggregate.id
    for position, outcome in aggregate.outcomes.changed.items():
        if not outcome:
            changed.remove(tables.OUTCOMES, (campaign, id, position))
        elif outcome.recorded_by > stored_version:  # otherwise only its checkpoint is new
            changed.put(tables.OUTCOMES, rows.outcome_row(campaign, id, outcome, outcome.events))
    for outcome, correction in aggregate.replaced:
        changed.put(tables.REPLACED_OUTCOMES, rows.replaced_row(campaign, id, outcome, correction))
    for checkpoint in aggregate.checkpoints:
        changed.put(tables.CHECKPOINTS, rows.checkpoint_row(campaign, id, checkpoint))


def _write_character(campaign: str, aggregate: CharacterAggregate, changed: RowChanges) -> None:
    id, was, now = aggregate.id, aggregate.stored.character, aggregate.character
    is_new = aggregate.version and not aggregate.stored.version
    if is_new or (now and rows.character_facts(now)) != (was and rows.character_facts(was)):
        changed.put(tables.CHARACTERS, rows.character_row(campaign, id, now))
    waiting = rows.waiting_row(campaign, now)
    if waiting == rows.waiting_row(campaign, was):
        return
    if waiting:
        changed.put(tables.WAITING, waiting)
    else:
        changed.remove(tables.WAITING, (campaign, id))

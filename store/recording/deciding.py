"""Deciding one request against a campaign's head. Nothing is stored here."""

from collections.abc import Sequence
from typing import Any

from scarbook.domain import limits
from scarbook.domain.errors import RulesChanged, ScarbookError, TooLarge
from scarbook.domain.inputs.entries import Entry
from scarbook.domain.model.dice import Roll
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story.draft import Draft
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience import GM, Audience
from scarbook.projections.audience.keeping import secrets_after
from scarbook.projections.sheets.past_rules import in_words
from scarbook.projections.views import VIEWS
from scarbook.projections.wording.drafts import narrator_of
from scarbook.store.access.players import check_player
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence import schema
from scarbook.store.recording.answers import Answer, answer, text_of
from scarbook.store.recording.commit import Commit, Stamp, now
from scarbook.store.recording.request import Receipt, Request, as_typed
from scarbook.store.recording.settings import check_version
from scarbook.store.recording.stages import Stages


def decide(repository: SqlReadRepository, request: Request, roll: Roll) -> Stages[tuple[Answer, Commit | None]]:
    """There is nothing to commit for a dry run, a retry, or a request that comes to no entry."""
    caller, settings = request.caller, repository.head.settings
    audience, view, receipt = caller.audience(repository), VIEWS[settings.ruleset], None
    if request.key is not None and not request.dry_run:
        receipt = Receipt.of(request.campaign, caller, request.key, request.body)
        if earlier := receipt.earlier_answer(repository.database):
            return Answer.unpacked(earlier, view), None
    check_version(repository.version, request.if_version)
    work = UnitOfWork(repository, settings.game)
    texts: list[str] = []
    to_the_gm = narrator_of(work, view, GM)

    def word_the_rest() -> None:
        """Entries are worded in runs, which is quicker, yet each as it would be if it came alone."""
        for each in written[len(texts) :]:
            texts.append(text_of(each, work, to_the_gm))

    draft = Draft(
        work,
        roll,
        auto=settings.dice == "auto",
        almanac=settings.almanac,
        together=request.together,
        accept_rule_changes=request.accept_rule_changes,
        before_retelling=word_the_rest,
    )
    written = draft.written  # not the draft itself, which would make a cycle with its callback
    typed, report = request.entries(work)
    yield
    entries, unreadable = _read(typed, work.ruleset)
    yield
    _record(draft, [*entries, unreadable] if unreadable else entries, request, audience)
    yield
    word_the_rest()
    yield
    stamp = Stamp(now(), request.author or caller.name, by_player=bool(request.author) or not caller.is_gm)
    secrets = secrets_after(draft, repository)
    narrator = to_the_gm if audience is GM else narrator_of(work, view, audience)
    result = answer(draft, stamp, texts, narrator, report, secrets=secrets, dry_run=request.dry_run)
    if request.dry_run or not texts:
        return result, None
    yield
    commit = Commit(repository, draft, [stamp] * len(texts), texts, secrets)
    if receipt:
        commit.rows.put(schema.REQUESTS, receipt.row(result.packed()))
    return result, commit


def _read(typed: Sequence[object], ruleset: Ruleset[Any, Any]) -> tuple[list[Entry], ScarbookError | None]:
    """Reading them all before any is decided is quicker. A refusal ends the list, and waits for its turn."""
    if len(typed) > limits.REQUEST_ENTRIES:
        raise TooLarge(f"one request is limited to {limits.REQUEST_ENTRIES:,} entries")
    entries = []
    try:
        for data in map(as_typed, typed):
            limits.check_nesting(data)
            entries.append(ruleset.read(data))
    except ScarbookError as refusal:
        return entries, refusal
    return entries, None


def _record(draft: Draft, entries: Sequence[Entry | ScarbookError], request: Request, audience: Audience) -> None:
    is_gm = request.caller.is_gm
    if entries and not is_gm:
        request.caller.require("player")
    for item, entry in enumerate(entries, 1):
        try:
            if isinstance(entry, ScarbookError):
                raise entry.in_entry(draft.work.version + 1, unrecorded=True) if is_gm else entry
            if not is_gm:
                check_player(request.caller, draft.work, audience, entry)
            draft.record(entry)
        except ScarbookError as error:
            view = VIEWS[draft.work.ruleset.name]
            refusal = in_words(error, view, audience) if isinstance(error, RulesChanged) else error
            raise refusal.in_item(item) if request.listed else refusal from None

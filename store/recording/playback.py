"""Recording a journal's entries, and finding everything that is wrong with it in one pass."""

from collections.abc import Callable
from datetime import UTC, datetime

from scarbook.domain.errors import Fault, Malformed, ScarbookError
from scarbook.domain.inputs.corrections import CORRECTIONS
from scarbook.domain.inputs.entries import Entry
from scarbook.domain.inputs.fields import EntryNumber, Label
from scarbook.domain.inputs.form import Form
from scarbook.domain.inputs.names import as_id
from scarbook.domain.inputs.settings import Settings
from scarbook.domain.story.draft import Draft
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience import GM
from scarbook.projections.audience.keeping import secrets_after
from scarbook.projections.views import VIEWS
from scarbook.projections.wording.drafts import narrator_of
from scarbook.store.access.roles import OWNER
from scarbook.store.files.journal import Journal
from scarbook.store.index.heads import Heads
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.persistence.database import Database
from scarbook.store.recording.answers import text_of
from scarbook.store.recording.commit import Commit, Stamp, now, save, stamped
from scarbook.store.recording.request import as_typed
from scarbook.store.recording.settings import open_campaign
from scarbook.store.recording.writer import roll

BATCH = 1000
MOST_FAULTS = 50
_STAND_IN = {"kind": "note", "text": "refused"}


class Exported(Form):
    """What an exported journal adds to each entry."""

    number: EntryNumber
    recorded_at: datetime | None = None
    author: Label | None = None
    by_player: bool | None = None


def play_back(database: Database, heads: Heads, journal: Journal, progress: Callable[[list[str]], None] | None) -> str:
    playback = _Playback(journal)
    settings = playback.settings()
    open_campaign(database, settings)
    for after in range(0, len(journal.entries), BATCH):
        with database.snapshot():
            commit = playback.batch(SqlReadRepository(database, heads.current(settings.id)), after)
        if len(playback.faults) >= MOST_FAULTS:
            break
        if commit:
            save(database, [commit])
            heads.keep(commit.head)
            if progress and not playback.faults:
                progress(commit.texts)
    if playback.faults or journal.faults:
        raise journal.refused(playback.faults[:MOST_FAULTS])
    return settings.id


class _Playback:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.faults: list[Fault] = []
        self._derailed = False
        """A refused correction leaves the draft half-changed: from there on only each entry's form is checked."""
        self._refused: set[int | str] = set()
        self._stamp = Stamp(now(), OWNER.name)

    def settings(self) -> Settings:
        journal = self._journal
        try:
            settings = Settings.resolved(journal.campaign, exported=journal.rules_version is not None)
        except ScarbookError as error:
            self.faults += error.under("campaign").faults
            try:  # the entries can still be checked if the ruleset is clear
                clear = {key: value for key, value in journal.campaign.items() if key in ("ruleset", "dice")}
                settings = Settings.resolved({"id": "refused"} | clear)
            except ScarbookError:
                raise journal.refused(self.faults) from None
        if (version := journal.rules_version or 0) > settings.game.version:
            newer = f"is {version}, and this Scarbook has version {settings.game.version} of those rules: upgrade it"
            raise journal.refused([Fault(newer, "rules_version")])
        return settings

    def batch(self, repository: SqlReadRepository, after: int) -> Commit | None:
        settings, stamps, texts = repository.head.settings, [], []
        work = UnitOfWork(repository, settings.game)
        draft = Draft(work, roll, auto=settings.dice == "auto", almanac=settings.almanac, journal=True)
        narrator = narrator_of(work, VIEWS[settings.ruleset], GM)
        for number in range(after + 1, min(after + BATCH, len(self._journal.entries)) + 1):
            stamps.append(self._record(draft, number))
            if not self._derailed:
                texts.append(text_of(draft.written[-1], work, narrator))
        return None if self._derailed else Commit(repository, draft, stamps, texts, secrets_after(draft, repository))

    def _record(self, draft: Draft, number: int) -> Stamp:
        data = entry = None
        try:
            data = self._journal.entry(number)
            stamp = self._stamp_of(data, number)
            entry = draft.work.ruleset.read(as_typed(data))
            if self._follows_from_a_refusal(entry):
                self._stand_in(draft, data, number)
            elif not self._derailed:
                draft.forget_work()
                draft.record(entry, rolling=stamp is self._stamp)
            return stamp
        except ScarbookError as error:
            self.faults += [
                Fault(f"entry {f.entry}: {f.cause}", None, number) if f.entry not in (None, number) else f
                for f in error.in_entry(number).faults
            ]
            self._derailed = self._derailed or bool(entry and entry.kind in CORRECTIONS)
            self._stand_in(draft, data, number)
            return self._stamp

    def _stand_in(self, draft: Draft, data: object, number: int) -> None:
        """Keeps the numbering, and notes what later entries should not be blamed for."""
        self._refused.add(number)
        if isinstance(data, dict) and (id := as_id(data.get("id"))):
            self._refused.add(id)
        if not self._derailed:
            draft.forget_work()
            draft.record(draft.work.ruleset.read(_STAND_IN))

    def _follows_from_a_refusal(self, entry: Entry) -> bool:
        return bool(self._refused) and not self._refused.isdisjoint(
            [*entry.named, *(vars(entry).get(f) for f in ("target", "before"))]
        )

    def _stamp_of(self, data: object, number: int) -> Stamp:
        if not isinstance(data, dict) or "number" not in data:
            return self._stamp
        given = Exported.read({field: data.get(field) for field in ("number", "recorded_at", "author", "by_player")})
        if given.number != number:
            raise Malformed(f"is {given.number}, but corrections name entries by their place in the file", "number")
        at = given.recorded_at
        return Stamp(
            stamped(at if at.tzinfo else at.replace(tzinfo=UTC)) if at else self._stamp.recorded_at,
            given.author or OWNER.name,
            bool(given.by_player),
        )

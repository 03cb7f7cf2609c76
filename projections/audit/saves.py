"""What would have kept a character alive, and what would only have put the death off."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import islice

from msgspec import Struct, json
from msgspec.structs import replace

from scarbook.domain import limits
from scarbook.domain.inputs.blows import Blow
from scarbook.domain.story.records import Outcome
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.audience.secret import texts_in
from scarbook.projections.audit.causes import Save, SaveOption, amend, insert, just, void
from scarbook.projections.audit.what_if import Fatality, Trial, WhatIf

MOST_SAVES = 10
_MOST_OPTIONS = 20
_MOST_LATER_DEATHS = 20
_NOTHING = Save("", [])


class Prospects(Struct, frozen=True):
    saves: list[Save]
    delays: list[Save]


class SaveFinder:
    def __init__(self, what_if: WhatIf) -> None:
        self._what_if, self._reader = what_if, what_if.reader
        self._remedies: dict[int, Save] = {}
        """By the entry that kills later on: what last dealt with it. It usually does for the next save too."""

    def find(self, chain: list[Outcome]) -> Prospects:
        """`chain` has the likeliest first, which is the entry that they died of."""
        work = self._reader.work()
        options = islice((option for outcome in chain for option in self._options(work, outcome)), _MOST_OPTIONS)
        escapes = [escape for option in options if (escape := self._escape(option))]
        if rescued := self._escape_with_help(_NOTHING, self._what_if.death):
            escapes = [*escapes[: MOST_SAVES - 1], rescued]
        escapes = _without_supersets(escapes)[:MOST_SAVES]
        saves = [save for escape in escapes if (save := self._completed(escape))]
        if rescued in saves:  # help is enough, so nothing else that needs help is worth a line
            saves = [save for save in saves if save == rescued or not _needs_help(save)]
        if not saves and (undone := self._escape(self._never_happening(self._what_if.death.source))):
            saves = list(filter(None, [self._completed(undone)]))
        return Prospects(_without_supersets(saves), [delay for escape in escapes if (delay := self._as_delay(escape))])

    def _options(self, work: UnitOfWork, outcome: Outcome) -> Iterator[SaveOption]:
        entry, number = outcome.story_entry.content, outcome.story_entry.number
        if not self._reader.audience.reads_outcome(outcome) or outcome.story_entry.track:
            return
        if before := work.character_before(outcome.character, outcome.position):
            told = replace(outcome, events=self._reader.events(outcome))  # a save must not quote a hidden number
            yield from self._reader.view.causes.save_options(told, before)
        if isinstance(entry, Blow):

            def lessened(points: int) -> Save:
                return Save(f"{points} less damage on #{number}", [amend(outcome, **entry.lessened(points))])

            yield SaveOption(lessened, min(entry.total, limits.NUMBER))

    def _never_happening(self, number: int) -> SaveOption:
        option = just(f"#{number} never happening", void(number))
        return option if self._reader.audience.reads(number) else SaveOption(option.of_size, 0)

    def _escape(self, option: SaveOption) -> Save | None:
        """The least of it that leaves them alive; or else that gets them past this death, with help if need be."""
        death = self._what_if.death
        return (
            _smallest(option, self._survival)
            or _smallest(option, partial(self._escape_alone, death=death))
            or _smallest(option, partial(self._escape_with_help, death=death))
        )

    def _survival(self, save: Save) -> Save | None:
        trial = self._what_if.tried(save.entries)
        return save if trial and not trial.death else None

    def _escape_alone(self, save: Save, death: Fatality) -> Save | None:
        trial = self._what_if.tried(save.entries)
        return save if trial and trial.escapes(death) else None

    def _escape_with_help(self, save: Save, death: Fatality) -> Save | None:
        trial = self._what_if.tried(save.entries)
        if not trial or not trial.death or trial.escapes(death):
            return self._escape_alone(save, death)
        rescue = self._rescue(trial, trial.death)
        return rescue and self._escape_alone(_joined(save, rescue), death)

    def _rescue(self, trial: Trial, death: Fatality) -> Save | None:
        """Help that arrives at the last moment."""
        fatal = death.outcome.story_entry
        if fatal.number == death.source or fatal.kind == "hit" or not self._reader.audience.reads(death.source):
            return None
        character = trial.work.character_before(self._what_if.character, fatal.position)
        if not (rescue := self._reader.view.causes.rescue(character, death.source)):
            return None
        secrets = self._reader.audience.secrets
        if any(
            secrets.hides_text(text, death.source) or secrets.mask(text) != text for text in texts_in(rescue.entries)
        ):
            return None  # a cure names its affliction
        fight = self._reader.fight_before(fatal.position) if fatal.track == "clock" else None
        round = fight.round_at(death.time) if fight else None
        when = f"by round {round}" if round else f"before #{fatal.number}"
        return Save(f"{rescue.text} {when}", [insert(fatal.number, entry) for entry in rescue.entries])

    def _completed(self, save: Save) -> Save | None:
        """With whatever more it takes to get them past each later death too."""
        for _ in range(_MOST_LATER_DEATHS):
            if not (trial := self._what_if.tried(save.entries)):
                return None
            if not trial.death:
                return save
            if not (remedy := self._remedy(save, trial, trial.death)):
                return None
            self._remedies[trial.death.source] = remedy
            save = _joined(save, remedy)
        return None

    def _remedy(self, save: Save, trial: Trial, death: Fatality) -> Save | None:
        def works(remedy: Save) -> Save | None:
            return self._escape_alone(_joined(save, remedy), death) and remedy

        for ready in (self._remedies.get(death.source), self._rescue(trial, death)):
            if ready and works(ready):
                return ready
        work = trial.work
        source = next(work.outcomes(work.aggregate(self._what_if.character), work.logged(death.source).position))
        options = [*self._options(work, source), self._never_happening(death.source)]
        return next(filter(None, (_smallest(option, works) for option in options)), None)

    def _as_delay(self, save: Save) -> Save | None:
        trial = self._what_if.tried(save.entries)
        if not trial or not (death := trial.death):
            return None
        if not self._reader.audience.reads(death.source):
            return Save(f"{save.text}, only to die later", save.entries)
        name = self._reader.name(self._reader.character(self._what_if.character))
        how = self._reader.view.death(death.event.cause)
        return Save(f"{save.text}, but {name} then {how}, from #{death.source}", save.entries)


def _needs_help(save: Save) -> bool:
    return any(entry["kind"] == "insert" for entry in save.entries)


def _joined(first: Save, second: Save) -> Save:
    return Save(f"{first.text}, and {second.text}" if first.text else second.text, [*first.entries, *second.entries])


def _smallest(option: SaveOption, attempt: Callable[[Save], Save | None]) -> Save | None:
    @cache
    def proved(size: int) -> Save | None:
        return attempt(option.of_size(size))

    if option.most < 1 or not proved(option.most):
        return None
    return proved(1 + bisect_left(range(1, option.most), True, key=lambda size: bool(proved(size))))


def _without_supersets(saves: list[Save]) -> list[Save]:
    """A save that asks for all that another does, and more, is no use."""
    by_parts: dict[frozenset[bytes], Save] = {}
    for save in saves:
        by_parts.setdefault(_parts(save), save)
    return [save for parts, save in by_parts.items() if not any(other < parts for other in by_parts)]


def _parts(save: Save) -> frozenset[bytes]:
    """Help is the same help, whichever entry it comes before."""
    return frozenset(json.encode(entry.get("entry", entry)) for entry in save.entries)

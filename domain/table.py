"""A campaign with unsaved entries on it: what is stored, seen through what has been decided since."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from operator import itemgetter
from typing import Any

from msgspec.structs import replace

from scarbook.domain.character import Character
from scarbook.domain.entries import Entry, Move, Rest
from scarbook.domain.errors import Malformed
from scarbook.domain.overlay import Overlay
from scarbook.domain.ruleset import Ruleset
from scarbook.domain.story import (
    BEGINNING,
    END,
    Archive,
    Beat,
    Logged,
    Position,
    RulesByPosition,
    Standing,
    Step,
    Track,
    fold_back,
)

CHECKPOINT_EVENTS = 32


class Life:
    """One character's aggregate while entries are being decided."""

    __slots__ = ("character", "id", "steps", "stored", "unchecked", "version")

    def __init__(self, id: str, stored: Standing) -> None:
        self.id, self.stored = id, stored
        self.character, self.version, self.unchecked = stored.character, stored.version, stored.unchecked
        self.steps: Overlay[Step] = Overlay()


def checkpoint_due(character: Character, unchecked: int) -> bool:
    # A bigger sheet is kept less often, so storage grows no faster than the story.
    return unchecked >= CHECKPOINT_EVENTS + character.size


def rules_after(ruleset: Ruleset[Any, Any], so_far: RulesByPosition, changes: Iterable[Beat]) -> RulesByPosition:
    rules = list(so_far)
    for beat in changes:
        rules.append((beat.position, ruleset.changed(rules[-1][1], beat.entry["set"])))
    return rules


class Table:
    def __init__(self, archive: Archive, ruleset: Ruleset[Any, Any]) -> None:
        self.archive, self.ruleset = archive, ruleset
        self.version, self.time = archive.version, archive.time
        self.log: list[Logged] = []
        self.story: Overlay[Beat] = Overlay()
        self.lives: dict[str, Life] = {}
        self._corrections: dict[Position, list[Logged]] = {}
        self.house_rules = archive.house_rules()
        self._due: dict[str, int] = {}
        self._due_known_until: float = -1
        self._wanting_rest: set[str] = set()
        self._rest_known = False

    def logged(self, number: int, field: str = "target") -> Logged:
        if number > self.version:
            raise Malformed(f"there is no entry {number}: the newest is {self.version}", field)
        stored = self.archive.version
        return self.log[number - stored - 1] if number > stored else self.archive.logged(number)

    def corrections(self, position: Position) -> list[Logged]:
        if position not in self._corrections:
            self._corrections[position] = self.archive.corrections(position)
        return self._corrections[position]

    def entry_in_force(self, number: int) -> Entry:
        """As amended. The entry must be in the story."""
        return self.ruleset.read(next(self.beats(self.logged(number).position)).entry)

    def beats(self, start: Position, track: Track | None = None, *, backwards: bool = False) -> Iterator[Beat]:
        beats = self.story.over(self.archive.beats(start, track, backwards=backwards), start, backwards=backwards)
        return (beat for beat in beats if beat.track == track) if track else beats

    def steps(self, life: Life, start: Position, *, backwards: bool = False) -> Iterator[Step]:
        stored = self.archive.steps(life.id, start, backwards=backwards) if life.stored.version else ()
        for step in life.steps.over(stored, start, backwards=backwards):
            beat = self.story.changed.get(step.position)
            yield replace(step, beat=beat) if beat and beat is not step.beat else step

    def character_before(self, id: str, position: Position) -> Character | None:
        return fold_back(self.steps(self.life(id), position, backwards=True))[0]

    def life(self, id: str) -> Life:
        if id not in self.lives:
            self.lives[id] = Life(id, self.archive.standing(id))
            self._track(self.lives[id])
        return self.lives[id]

    def become(self, life: Life, character: Character | None, unchecked: int) -> None:
        life.character, life.unchecked = character, unchecked
        self._track(life)

    def ids(self, *, party_only: bool = False) -> list[str]:
        stored = [id for id in self.archive.ids(party_only=party_only) if id not in self.lives]
        here = [life.character for life in self.lives.values() if life.character]
        return stored + [c.id for c in here if not (party_only and (c.npc or c.death))]

    def rules_at(self, position: Position) -> Any:
        """The house rules that the entry at this position plays by."""
        return self.house_rules[bisect_left(self.house_rules, position, key=itemgetter(0)) - 1][1]

    def add_rules(self, beat: Beat) -> None:
        self.house_rules = rules_after(self.ruleset, self.house_rules, [beat])

    def reread_rules(self) -> None:
        self.house_rules = rules_after(self.ruleset, self.house_rules[:1], self.beats(BEGINNING, "rules"))

    def waiting(self, until: int | None, *, resting: bool) -> set[str]:
        """Who the clock concerns if it runs on that far. Nobody else is even loaded."""
        if (float("inf") if until is None else until) > self._due_known_until:
            # One move asks for what falls due in it. A batch of moves asks once more, for everything.
            horizon = until if self._due_known_until < 0 else None
            self._due |= {id: due for id, due in self.archive.due(horizon).items() if id not in self.lives}
            self._due_known_until = float("inf") if horizon is None else horizon
        if resting and not self._rest_known:
            self._wanting_rest |= {id for id in self.archive.wanting_rest() if id not in self.lives}
            self._rest_known = True
        due = {id for id, due in self._due.items() if until is None or due <= until}
        return due | self._wanting_rest if resting else due

    def astir_since(self, position: Position) -> set[str]:
        """Anyone else had nothing running then, and has had nothing happen since."""
        unsaved = {life.id for life in self.lives.values() if max(life.steps.changed, default="") >= position}
        return self.waiting(None, resting=True).union(self.archive.stepping(position, END), unsaved)

    def concerned(self, entry: Entry, end: int) -> list[str]:
        """Whom an entry at the end of the story may concern."""
        if not isinstance(entry, Move):
            return list(entry.named)
        return sorted(self.waiting(end, resting=isinstance(entry, Rest)).union(entry.named))

    def _track(self, life: Life) -> None:
        character = life.character
        if character and (due := character.due) is not None:
            self._due[life.id] = due
        else:
            self._due.pop(life.id, None)
        if character and character.wants_rest:
            self._wanting_rest.add(life.id)
        else:
            self._wanting_rest.discard(life.id)

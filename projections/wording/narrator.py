"""Entries and events in words, for one audience. It serves both a stored campaign and a draft."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from scarbook.domain.afflictions.events import Repeated, StageBegan
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import as_id
from scarbook.domain.model.character import Character
from scarbook.domain.model.events import Died, Event
from scarbook.domain.story.positions import Position
from scarbook.domain.story.records import Logged, StoryEntry
from scarbook.projections.audience import Audience
from scarbook.projections.audience.masking import SOMEONE
from scarbook.projections.audience.redaction import has_unmarked_numbers
from scarbook.projections.audience.secret import texts_in
from scarbook.projections.view import View
from scarbook.projections.wording.afflictions import is_drowning, is_fire
from scarbook.projections.wording.entries import Clause, clauses, headline, told
from scarbook.projections.wording.phrases import in_a_sentence, spaced, whose


class Narrator:
    def __init__(
        self,
        view: View[Any],
        audience: Audience,
        character: Callable[[str], Character | None],
        logged: Callable[[int], Logged],
        story_entry: Callable[[int], StoryEntry | None],
    ) -> None:
        self.view, self.audience, self.story_entry = view, audience, story_entry
        self._character, self._logged = character, logged

    def name(self, character: Character, at: Position | None = None) -> str:
        """The name they had at that point in the story; by default, now."""
        renames = None
        if at is not None and character.renames:
            renames = bisect_left(character.renames, at, key=lambda rename: self._logged(rename.entry).position)
        return self.audience.secrets.name(character, renames)

    def text(self, text: str, story_entry: StoryEntry) -> str:
        """Something typed in that entry."""
        masked = self.audience.text(text)
        return text if masked == text or self._typed_by_a_player(text, story_entry) else masked

    def actor(self, by: str) -> Character | None:
        """The character that an entry's `by` names, if this audience may know of them."""
        character = self._by(by)
        return character if character and self.audience.reads(character.entry) else None

    def label(self, by: str, story_entry: StoryEntry) -> str:
        if not (character := self._by(by)):
            return self.text(by, story_entry)
        if not self.audience.sees(character) and self._typed_by_a_player(by, story_entry):
            return self.text(by, story_entry)
        return self.name(character, story_entry.position) if self.actor(by) else SOMEONE

    def headline(self, story_entry: StoryEntry) -> str:
        """What an entry says for itself, apart from its events."""
        fields = self.audience.fields(story_entry)
        if not fields or (story_entry.track == "rules" and not self.audience.sees_all):
            return ""
        typed = {field: self.text(fields[field], story_entry) for field in ("title", "text") if fields.get(field)}
        return headline(fields | typed, story_entry.seconds)

    def title(self, story_entry: StoryEntry) -> str | None:
        title = self.audience.fields(story_entry).get("title")
        return self.text(title, story_entry) if title else None

    def dealt_by(self, story_entry: StoryEntry | None) -> str:
        """Such as `, from Goblin's spear`."""
        fields = self.audience.fields(story_entry) if story_entry else {}
        if not story_entry or fields.get("kind") not in ("hit", "afflict"):
            return ""
        by, weapon = fields.get("by"), fields.get("weapon") or fields.get("name")
        who = by and in_a_sentence(self.label(by, story_entry))
        if weapon:
            return f", from {whose(who, self.weapon(weapon, story_entry))}"
        if not by:
            return ""
        # Other text may be no attacker at all, but a fall or a trap.
        return f", from {who}" + ("'s blow" if self._by(by) else "")

    def weapon(self, weapon: str, story_entry: StoryEntry) -> str:
        return self.text(spaced(weapon) if as_id(weapon) == weapon else weapon, story_entry)

    def was_typed(self, text: str, fields: Fields) -> bool:
        """Whether an event's text, as this audience gets it, is the entry's own and not the rules' wording."""
        return text in map(self.audience.text, texts_in(fields))

    def how_they_died(self, died: Died, during: StoryEntry) -> tuple[str, str]:
        """Such as `bled to death` and `, from Goblin's spear`; or `died` and the GM's note, ` (Drowned)`."""
        source = during if died.source == during.number else self.story_entry(died.source)
        fields = self.audience.fields(source) if source else {}
        if source and fields.get("kind") == "kill" and fields.get("note"):
            return "died", f" ({self.text(fields['note'], source).rstrip('.')})"
        if source and fields.get("kind") == "afflict":
            return self._succumbed(fields, source), ""
        return self.view.death(died.cause), self.dealt_by(source)

    def clauses_of(
        self, character: Character, story_entry: StoryEntry, events: Sequence[Event], *, dice: bool = False
    ) -> list[Clause]:
        shown: list[Event] = []
        unnumbered, sees_all = set(), self.audience.sees_all
        if sees_all and "by" not in story_entry.fields:  # nothing to hide, and nobody to name
            shown += events
        else:
            for event in events:
                if found := self.shown(character, story_entry, event):
                    shown.append(found)
                    if not sees_all and not self.gets_numbers(character, story_entry, event):
                        unnumbered.add(id(found))

        def death(died: Died) -> str:
            verb, source = self.how_they_died(died, story_entry)
            return verb + ("" if story_entry.kind == "hit" else source)  # a hit's own line has named its source

        return clauses(self.view, shown, unnumbered=unnumbered, dice=dice, death=death)

    def line(self, character: Character, story_entry: StoryEntry, events: Sequence[Event]) -> str:
        """What one entry did to one character."""
        name = self.name(character, story_entry.position)
        if story_entry.track == "clock":
            found = self.clauses_of(
                character, story_entry, self.view.telling.condensed(_without_repeats(events), story_entry.seconds)
            )
            return told(name, _said_once(found))
        source = self.dealt_by(story_entry) if story_entry.kind == "hit" else ""
        return told(name, self.clauses_of(character, story_entry, events), source)

    def shown(self, character: Character, story_entry: StoryEntry, event: Event) -> Event | None:
        """The event as this audience may hear of it, with whoever did it under their name."""
        found = self.audience.event(self.view, character, event, story_entry.number)
        if found and (by := getattr(event, "by", None)) and by == self.audience.fields(story_entry).get("by"):
            return replace(found, by=self.label(by, story_entry))
        return found

    def gets_numbers(self, character: Character, story_entry: StoryEntry, event: Event) -> bool:
        """An event's unmarked numbers may be those of whoever did it, so they show only if that is one of the party."""
        if self.audience.sees_all or not self.audience.counts(character):
            return self.audience.sees_all
        if not (by := getattr(event, "by", None)) or not has_unmarked_numbers(self.view, event):
            return True
        actor = self.actor(by)
        return bool(actor and self.audience.counts(actor)) or self._typed_by_a_player(by, story_entry)

    def _succumbed(self, affliction: Fields, source: StoryEntry) -> str:
        name = self.text(affliction["name"], source)
        if is_drowning(name):
            return "drowned"
        return "burned to death" if is_fire(affliction) else f"died of {name}"

    def _by(self, by: str) -> Character | None:
        id = as_id(by)
        return self._character(id) if id else None

    def _typed_by_a_player(self, text: str, story_entry: StoryEntry) -> bool:
        """To mask that would confirm a guess."""
        logged = self._logged(story_entry.number)
        return logged.by_player and any(text in (typed, spaced(typed)) for typed in texts_in(logged.entry))


def _said_once(found: Sequence[Clause]) -> list[Clause]:
    """Figures are always kept: two locations may well have the same."""
    first = {clause: nth for nth, clause in reversed(list(enumerate(found)))}
    return [
        (place, text) for nth, (place, text) in enumerate(found) if place or "->" in text or first[place, text] == nth
    ]


def _without_repeats(events: Sequence[Event]) -> list[Event]:
    """An affliction is named once, however often it comes round."""
    named = {e.source for e in events if isinstance(e, Died) or (isinstance(e, StageBegan) and e.conditions)}
    first: dict[int, Event] = {}
    return [
        event
        for event in events
        if not isinstance(event, Repeated)
        or (event.source not in named and first.setdefault(event.source, event) is event)
    ]

"""The two audiences: the GM, and everyone else at the table."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from scarbook.domain.inputs.form import Fields
from scarbook.domain.model.character import Character, Pending
from scarbook.domain.model.events import Died, Event
from scarbook.domain.story.records import Outcome, StoryEntry
from scarbook.projections.audience.redaction import Redaction, source_of
from scarbook.projections.audience.secrets import NO_SECRETS, Secrets
from scarbook.projections.sheets.sheet import PublicSheet
from scarbook.projections.view import View


class Audience:
    """The GM, from whom nothing is kept."""

    sees_all = True
    secrets = NO_SECRETS
    """What is kept from this audience."""

    def reads(self, entry: int) -> bool:
        return self.secrets.reads(entry)

    def reads_outcome(self, outcome: Outcome) -> bool:
        return not self.secrets.hides(outcome)

    def fields(self, story_entry: StoryEntry) -> Fields:
        """The entry without its secret corrections. Of a secret entry, nothing."""
        if secret := self.secrets.entries.get(story_entry.number):
            return {} if secret.whole else secret.told
        return story_entry.fields

    def sees(self, character: Character) -> bool:
        return True

    def counts(self, character: Character) -> bool:
        """Whether it gets their numbers."""
        return True

    def text(self, text: str) -> str:
        return self.secrets.mask(text)

    def event(self, view: View[Any], character: Character, event: Event, entry: int) -> Event | None:
        """One of this entry's events, as it may be put into words."""
        return event

    def outlook(self, view: View[Any], character: Character) -> Character:
        """With only the countdowns and wanted rolls that this audience knows of."""
        return character

    def roll(self, view: View[Any], roll: Pending) -> Pending:
        """One of those rolls, as it may be put into words."""
        return Redaction(view, self.secrets, npc=False).of(roll)

    def sheet(self, view: View[Any], character: Character, now: Character | None = None) -> PublicSheet:
        """`now` is the same character today, where the sheet is of the past."""
        return view.sheet(character)


GM = Audience()


class Players(Audience):
    sees_all = False

    def __init__(self, secrets: Secrets, own: Collection[str] = ()) -> None:
        self.secrets, self._own = secrets, own

    def sees(self, character: Character) -> bool:
        return self.reads(character.entry) and character.presence != "prepared"

    def counts(self, character: Character) -> bool:
        joining = self.secrets.entries.get(character.entry)
        return not character.npc and not (joining and joining.told.get("npc"))

    def event(self, view: View[Any], character: Character, event: Event, entry: int) -> Event | None:
        npc = not self.counts(character)
        redaction, plain_to_see = Redaction(view, self.secrets, npc=npc), event.highlight and not npc
        if redaction.withholds(source_of(event, entry)) and not plain_to_see and type(event) is not Died:
            return None
        return redaction.of(event, entry)

    def outlook(self, view: View[Any], character: Character) -> Character:
        if not self.secrets.entries:
            return character
        withholds = Redaction(view, self.secrets, npc=False).withholds
        return replace(
            character,
            timers=tuple(timer for timer in character.timers if not withholds(timer.entry)),
            pending=tuple(roll for roll in character.pending if not withholds(roll.entry)),
        )

    def sheet(self, view: View[Any], character: Character, now: Character | None = None) -> PublicSheet:
        npc = not self.counts(character) or not self.counts(now or character)
        sheet = view.public_sheet(character) if npc else self._own_numbers(view, character)
        return replace(Redaction(view, self.secrets, npc=npc).of(sheet), name=self.secrets.name(character), npc=npc)

    def _own_numbers(self, view: View[Any], character: Character) -> PublicSheet:
        if character.id not in self._own:
            tags = [tag for tag in character.tags if not self.secrets.hides_text(tag, character.tagged_by)]
            character = replace(character, tags=tuple(tags))
        sheet, known = view.sheet(character), self.outlook(view, character)
        # A countdown may be projected from several causes, so it is worked out again without the secret ones.
        return sheet if known.timers == character.timers else replace(sheet, deadlines=view.sheet(known).deadlines)

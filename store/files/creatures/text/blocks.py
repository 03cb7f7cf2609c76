"""Finding where each creature of a text begins and ends, and what it is called."""

import re
from collections.abc import Iterator

from msgspec import Struct

from scarbook.store.files.creatures.creature import Weapon
from scarbook.store.files.creatures.text import locations, weapons
from scarbook.store.files.creatures.text.figures import figures, without_prose
from scarbook.store.files.creatures.text.lines import Line
from scarbook.store.files.creatures.words import kind_of

_SECTION = re.compile(
    r"(?:(?:characteristics?|chars|attributes?|abilit(?:y|ies)|traits?|skills?|passions?|magic|spells?|combat|styles?|"
    r"weapons?|attacks?|details|hit|points|locations?|armou?r|equipment|description|stats?|statistics|block|special|"
    r"notes?|1?d20|roll|[ah]p|size|force|reach|damage|effects|natural|melee|ranged|average|value|meg|entry|and|as|for"
    r")\b[\s&/:,]*)+",
    re.IGNORECASE,
)
_NAMED = re.compile(r"(?:creature|name|monster|npc)(?:\t|: ?)\t?([^\t]+)", re.IGNORECASE)
_LABEL_RUN_IN = re.compile(r"^Creature (?=[A-Z])")
"""A table's first row, where copying has turned its tab into a space."""
_ABILITIES = re.compile(r"\b(?:abilities|traits):?$|,$", re.IGNORECASE)
_NOT_A_HEADING = 7


class Block(Struct):
    """A stretch of text, and all that was found in it."""

    title: str = ""
    level: int = _NOT_A_HEADING
    section_level: int = _NOT_A_HEADING
    """Of the highest heading in it such as Weapons or Abilities."""
    lines: list[str] = []
    """Without prose."""
    figures: dict[str, list[str]] = {}
    rows: list[locations.Row] = []
    weapons: list[Weapon] = []

    def take(self, other: Block) -> None:
        self.section_level = min(self.section_level, other.section_level)
        self.lines += other.lines
        self.rows += other.rows
        self.weapons += other.weapons
        for label, values in other.figures.items():
            self.figures.setdefault(label, []).extend(values)

    def repeats(self, other: Block) -> bool:
        """Whether both give what a creature has only once. A single figure may be a passing mention."""
        both_tabled = all(any(row.range and row.range[0] == 1 for row in block.rows[:40]) for block in (self, other))
        return both_tabled or len(self.figures.keys() & other.figures.keys()) > 1

    def ends_at(self, other: Block) -> bool:
        """At a heading as high as its own; or at any, once a section has had one as high."""
        both_headed = max(self.level, other.level) < _NOT_A_HEADING
        return both_headed and min(other.level, self.section_level) <= self.level

    @property
    def has_facts(self) -> bool:
        return bool(self.figures or self.rows or self.weapons)

    @property
    def name(self) -> str:
        named = (match[1] for line in self.lines[:10] if (match := _NAMED.fullmatch(line)))
        return next((name for name in named if not _SECTION.fullmatch(name)), _LABEL_RUN_IN.sub("", self.title))


def blocks(lines: list[Line]) -> Iterator[Block]:
    """A creature goes on until a heading ends it, or a title under which its figures come again."""
    creature: Block | None = None
    heading: Block | None = None
    for part in _parts(lines):
        if creature and creature.ends_at(part):
            yield creature
            creature = None
        if not part.has_facts:
            # Lines that only look like titles may stand between a heading and its figures.
            heading = heading if heading and heading.level < part.level == _NOT_A_HEADING else part
            if creature and _has_abilities(part):
                creature.take(part)
        elif creature and not creature.repeats(part):
            creature.take(part)
            heading = None
        else:
            yield from [creature] if creature else []
            if heading and (heading.level < part.level == _NOT_A_HEADING or not part.title):
                heading.take(part)
                part = heading
            creature, heading = part, None
    yield from [creature] if creature else []


def _has_abilities(part: Block) -> bool:
    return any(re.match(r"abilities|traits", line, re.IGNORECASE) for line in part.lines)


def _parts(lines: list[Line]) -> Iterator[Block]:
    """The text cut at everything that could be a creature's title."""
    part, before = Block(), ""
    for line in lines:
        found = _facts(line)
        if _is_title(line, before, found):
            yield part
            # What is no heading may turn out to be the end of a list of abilities.
            part = Block(line.text, line.level or _NOT_A_HEADING, lines=[] if line.level else found.lines)
        elif part.has_facts and (_NAMED.fullmatch(line.text) or "str" in found.figures.keys() & part.figures.keys()):
            yield part
            part = found
        else:
            part.take(found)
        before = line.text
    yield part


def _facts(line: Line) -> Block:
    text = without_prose(line.text)
    found = Block(section_level=line.level or _NOT_A_HEADING, lines=[text] if text else [])
    if any(map(str.isdigit, text)) or "damage" in text.casefold():
        found.weapons = weapons.rows(text)
        found.rows = [] if found.weapons else locations.rows(text)
        for label, value in figures(text):
            found.figures.setdefault(label, []).append(value)
    if text != line.text and not found.rows:  # in a book's columns, a description may share a location's line
        found.rows = [row for row in locations.rows(line.text) if row.range and kind_of(row.name)]
        found.lines = [line.text] if found.rows else found.lines
    return found


def _is_title(line: Line, before: str, found: Block) -> bool:
    text = line.text
    if _SECTION.fullmatch(text[:100]) or (found.has_facts and not line.level):
        return False
    if line.level:
        return True
    looks_like_one = len(text) <= 60 and not text[0].islower() and not re.search(r"[\t%:]|[.,;]$|^\W|\dd\d", text)
    return looks_like_one and bool(found.lines) and not _ABILITIES.search(before)

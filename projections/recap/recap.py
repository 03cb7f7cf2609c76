"""Putting a recap together, and cutting it to length."""

from itertools import islice
from operator import attrgetter

from msgspec import Struct

from scarbook.domain.story.positions import BEGINNING, END, Position
from scarbook.domain.story.records import StoryEntry
from scarbook.projections.reader import Reader
from scarbook.projections.recap.blows import blows
from scarbook.projections.recap.close_calls import care
from scarbook.projections.recap.deaths import deaths, deaths_in
from scarbook.projections.recap.english import full_stop, length
from scarbook.projections.recap.happenings import happenings, notes
from scarbook.projections.recap.moments import SCRATCH, Mention, Scene, scenes, who_did
from scarbook.projections.recap.prose import Prose
from scarbook.projections.recap.standing import standing
from scarbook.projections.wording.escaping import markdown_text
from scarbook.projections.wording.phrases import sentence

LONGEST = 2000
"""What one Discord message holds."""
ENTRIES_WITHOUT_A_SESSION = 500
_LONGEST_TITLE = 100
_SENTENCES_WORTH_A_SCRATCH = 3
"""A fight with this many things to tell leaves out its scratches."""


class Paragraph(Struct, frozen=True):
    heading: str
    mentions: list[Mention]


def recap(reader: Reader, session: str | None) -> str:
    opening, end = reader.session(session) if session else _latest(reader)
    title = reader.title(opening) if opening and opening.kind == "session" else None
    title = title or reader.audience.text(reader.settings.name or "The story so far")
    day = reader.settings.almanac.day(opening.time if opening else 0)
    start = opening.position if opening else BEGINNING
    heading = f"**{markdown_text(sentence(title[:_LONGEST_TITLE]))}, {markdown_text(day[:_LONGEST_TITLE])}.**"
    found = list(scenes(reader, start, end))
    return _fitted(heading, _paragraphs(reader, found), standing(reader, end), _names(reader, found))


def _latest(reader: Reader) -> tuple[StoryEntry | None, Position]:
    sessions = reader.repository.story_entries(END, "session", backwards=True)
    if session := next(filter(reader.tells, sessions), None):
        return session, END
    recent = filter(reader.tells, reader.repository.story_entries(END, backwards=True))
    return next(reversed(list(islice(recent, ENTRIES_WITHOUT_A_SESSION))), None), END


def _paragraphs(reader: Reader, found: list[Scene]) -> list[Paragraph]:
    paragraphs = []
    fatal = {died.source for scene in found for _, died in deaths_in(scene)}
    hits = {m.story_entry.number for scene in found for m in scene.moments if m.fields.get("kind") == "hit"}
    for scene in found:
        mentions = [
            *blows(reader, scene, fatal),
            *care(reader, scene),
            *happenings(reader, scene, fatal),
            *deaths(reader, scene, hits),
            *notes(reader, scene),
        ]
        mentions = list({(m.text, m.position if m.kind == "death" else None): m for m in mentions}.values())
        if len(weighty := [m for m in mentions if m.weight > SCRATCH]) >= _SENTENCES_WORTH_A_SCRATCH:
            mentions = weighty
        title = scene.fight and scene.fight.title
        heading = f"*{markdown_text(full_stop(sentence(title[:_LONGEST_TITLE])))}*" if isinstance(title, str) else ""
        paragraphs.append(Paragraph(heading, sorted(mentions, key=attrgetter("position"))))
    return paragraphs


def _names(reader: Reader, found: list[Scene]) -> set[str]:
    moments = [moment for scene in found for moment in scene.moments]
    by_characters = (moment for moment in moments if reader.actor(moment.fields.get("by") or ""))
    doers = (who_did(reader, moment.story_entry)[0] for moment in by_characters)
    return {moment.name for moment in moments}.union(filter(None, doers))


def _fitted(heading: str, paragraphs: list[Paragraph], last: str, names: set[str]) -> str:
    """The weightiest mentions that fit, in the order they happened."""
    room, kept, opened = LONGEST - length(heading + last) - 2, list[int](), set[int]()
    # Among equals each fight gets its first before any gets its second, so that the last is not crowded out.
    ranked = [
        (-mention.weight, turn, nth, mention)
        for nth, paragraph in enumerate(paragraphs)
        for turn, mention in enumerate(sorted(paragraph.mentions, key=lambda mention: -mention.weight))
    ]
    for *_, nth, mention in sorted(ranked, key=lambda placed: placed[:2]):
        size = length(markdown_text(mention.text)) + 2 + (0 if nth in opened else length(paragraphs[nth].heading) + 2)
        if size <= room:
            room -= size
            kept.append(id(mention))
            opened.add(nth)
    while length(text := _written(heading, paragraphs, set(kept), last, Prose(names))) > LONGEST and kept:
        kept.pop()  # joining two clauses can cost a few letters
    return text


def _written(heading: str, paragraphs: list[Paragraph], kept: set[int], last: str, prose: Prose) -> str:
    texts = []
    for paragraph in paragraphs:
        if mentions := [mention for mention in paragraph.mentions if id(mention) in kept]:
            texts.append(" ".join([paragraph.heading, *map(markdown_text, prose.sentences(mentions))]).lstrip())
    return "\n\n".join(filter(None, [heading, *texts, last]))

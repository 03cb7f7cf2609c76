"""The timeline for other tools. Users' text stays text in each."""

import html
import re
from collections.abc import Iterable, Iterator

from msgspec.json import encode

from scarbook.domain.errors import Malformed, unknown
from scarbook.domain.inputs.settings import Settings
from scarbook.projections.reader import Reader
from scarbook.projections.timeline.items import Filter, Item, items
from scarbook.projections.wording.escaping import markdown_text, one_line
from scarbook.projections.wording.phrases import sentence, spaced

# Chronos has no escapes, and shows names as HTML. Its signs, and what begins a tag or an entity, become full-width.
_CHRONOS = re.compile(r"[|{}#\[\]`]|<(?=[^\s\d=-])|&(?=[a-z#])", re.IGNORECASE)
_TO_FULL_WIDTH = 0xFEE0
_HEADINGS = {"session": "##", "fight": "###"}


def _chronos_text(text: str) -> str:
    return _CHRONOS.sub(lambda sign: chr(ord(sign[0]) + _TO_FULL_WIDTH), one_line(text))


def export(reader: Reader, format: str, wanted: Filter) -> bytes:
    """Encoded piece by piece: doing a long campaign's in one call would hold up every other thread."""
    settings, story = reader.settings, items(reader, wanted)
    title = reader.audience.text(settings.name or settings.id)
    match format:
        case "markdown":
            return b"".join(map(str.encode, _markdown(title, story)))
        case "timelinejs":
            return b"".join(_timelinejs(settings, title, story))
        case "chronos":
            return b"".join(map(str.encode, _chronos(settings, story)))
    raise Malformed(unknown("format", format, ("json", "markdown", "timelinejs", "chronos")), "format")


def _markdown(title: str, story: Iterable[Item]) -> Iterator[str]:
    yield f"# {markdown_text(title)}\n"
    in_a_list = False
    for item in story:
        text, date = markdown_text(item.text), markdown_text(item.date)
        if heading := _HEADINGS.get(item.kind):
            yield f"\n{heading} {text}\n\n*{date}*\n"
        else:
            gap, when = "" if in_a_list else "\n", f"Round {item.round}" if item.round else date
            yield f"{gap}- **{when}** {text}\n"
        in_a_list = not heading


def _timelinejs(settings: Settings, title: str, story: Iterable[Item]) -> Iterator[bytes]:
    def slide(id: str, time: int, headline: str, text: str) -> bytes:
        date = settings.almanac.real(time)
        words = {"headline": html.escape(headline), "text": html.escape(text)}
        # TimelineJS unescapes a display_date once as it loads, and then shows the result as HTML.
        shown = html.escape(html.escape(settings.almanac.shown(time), quote=False), quote=False)
        return encode({"unique_id": id, "start_date": date, "display_date": shown, "text": words, "autolink": False})

    heading = encode({"unique_id": "title", "text": {"headline": html.escape(title)}, "autolink": False})
    slides = (slide(item.id, item.time, _name(item.text), _details(item)) for item in story)
    yield b'{"title":%b,"events":[' % heading
    yield next(slides, None) or slide("beginning", 0, "The campaign begins", "")  # TimelineJS refuses an empty list
    yield from (b"," + further for further in slides)
    yield b"]}"


def _chronos(settings: Settings, story: Iterable[Item]) -> Iterator[str]:
    yield "```chronos\n"
    for item in story:
        texts = (item.character or "story", _name(item.text), f"{item.date}: {_details(item)}")
        group, name, details = map(_chronos_text, texts)
        yield f"- [{settings.almanac.real(item.time)}] {{{group}}} {name} | {details}\n"
    yield "```\n"


def _name(text: str) -> str:
    text = one_line(text)
    return text if len(text) <= 80 else text[:77] + "..."


def _details(item: Item) -> str:
    where = f"{sentence(spaced(item.kind))}, entry {item.entry}" + (f", round {item.round}" if item.round else "")
    return f"{where}. {item.text}" if _name(item.text) != item.text else f"{where}."

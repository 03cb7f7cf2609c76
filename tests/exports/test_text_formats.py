import random
import re

import pytest
from markdown_it import MarkdownIt

from scarbook.projections.wording.escaping import markdown_text
from scarbook.store import Scarbook

PIECES = [*"\\`*_{}[]()<>|~&#+-.!=: a", "1999", "1999.", "&amp;", "<b>", "http://a.b", "```", "---"]


def test_any_text_is_one_plain_paragraph_in_markdown():
    chance, parser = random.Random(1), MarkdownIt("commonmark").enable(["table", "strikethrough"])
    samples = ("".join(chance.choices(PIECES, k=chance.randint(1, 6))) + "z" for _ in range(2000))
    for text in ["1999. A bad year", "123456789) Go", *samples]:
        opening, inline, _ = parser.parse(markdown_text(text))
        assert opening.type == "paragraph_open"
        assert [(part.type, part.content) for part in inline.children] == [("text", " ".join(text.split()))]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("5 -> -3, 2 < 3, salt & ash", "5 -> -3, 2 < 3, salt & ash"),
        ("<b>x</b> &lt;", "\uff1cb>x\uff1c/b> \uff06lt;"),
        ("a | [[b]] #red {c}", "a \uff5c \uff3b\uff3bb\uff3d\uff3d \uff03red \uff5bc\uff5d"),
    ],
)
def test_chronos_changes_only_what_it_would_take_for_syntax(typed, shown):
    campaign = Scarbook().create({"id": "c"})
    campaign.record({"kind": "note", "text": typed})
    line = campaign.export_timeline("chronos").splitlines()[1]
    assert re.fullmatch(r"- \[0001-01-01T00:00:00\] \{story\} ([^|]+) \| [^|]+", line)[1] == shown

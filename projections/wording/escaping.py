"""Keeping users' text as text where it is put into a line of Markdown."""

import re

_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
# Besides CommonMark's own: Obsidian's tags, maths, comments and highlights, and whatever would become a link.
_MARKDOWN = re.compile(r"[\\`*_{}\[\]<>|~&$%^@!]|#(?!\d+(?![\w/-]))|=(?==)|:(?=//)|(?<=www)\.|^[-+#]", re.IGNORECASE)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text).strip()


def markdown_text(text: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", one_line(text)))

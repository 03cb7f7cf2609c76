"""Everything that reaches the terminal goes through here, so that users' text can never act on it."""

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from io import TextIOWrapper

from msgspec import to_builtins
lazy from rich.console import Console
lazy from rich.progress import Progress

# Controls, and the marks that reorder a line.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_UNSAFE_IN_JSON = re.compile("[\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def safe(text: str) -> str:
    return _UNSAFE.sub(lambda sign: " " if sign[0].isspace() else "\N{REPLACEMENT CHARACTER}", text)


def use_utf8() -> None:
    """For pipes and files. Windows would give them a code page that cannot hold every name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")


def say(*lines: str) -> None:
    sys.stdout.write("".join(f"{safe(line)}\n" for line in lines))


def complain(*lines: str) -> None:
    sys.stderr.write("".join(f"scarbook: {safe(line)}\n" for line in lines))


def say_json(value: object) -> None:
    print(json.dumps(to_builtins(value), indent=2 if sys.stdout.isatty() else None))


def say_document(text: str) -> None:
    """An export, whose own line breaks are kept. In JSON, the controls that it lets through are escaped."""
    sys.stdout.flush()
    sys.stdout.buffer.write(_UNSAFE_IN_JSON.sub(lambda sign: f"\\u{ord(sign[0]):04x}", text).encode())


def interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask(question: str) -> str:
    try:
        return input(f"{safe(question)} ").strip()
    except KeyboardInterrupt, EOFError:
        say("")  # so that the next prompt does not overwrite the question
        raise KeyboardInterrupt from None


def confirm(question: str) -> bool:
    return ask(f"{question} [y/N]").lower() in ("y", "yes")


@contextmanager
def progress(doing: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """A bar on a terminal, and nothing anywhere else."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(doing, total=total)
        yield lambda done: bar.advance(task, done)

"""The prompt of `scarbook table`, with its history, completion and toolbar."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Event, Thread

from prompt_toolkit import PromptSession
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.completion import CompleteEvent, Completer, Completion, ThreadedCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from scarbook.cli.context import Context
from scarbook.cli.table import TERMINAL_COMMANDS, run_typed
from scarbook.cli.terminal import complain, safe, say
from scarbook.commands.verbs import OWN_VERBS
from scarbook.domain.errors import Forbidden, ScarbookError
from scarbook.projections.wording.phrases import plural
from scarbook.store.config import data_folder

_REFRESH_SECONDS = 2
_MOST_COUNTDOWNS = 6


def run_prompt(context: Context) -> None:
    history = data_folder() / "history"
    history.parent.mkdir(parents=True, exist_ok=True)
    history.touch(0o600)  # it holds the GM's secrets
    toolbar, done = _Toolbar(context), Event()
    session = PromptSession[str](
        f"{context.campaign.id}> ",
        history=FileHistory(history),
        auto_suggest=AutoSuggestFromHistory(),
        completer=ThreadedCompleter(_Completer(context)),
        bottom_toolbar=lambda: toolbar.text,
        refresh_interval=_REFRESH_SECONDS / 2,
        reserve_space_for_menu=5,
    )
    say("Type a command, or help. Tab completes, and Ctrl-D leaves.")
    Thread(target=toolbar.follow, args=(done,), daemon=True).start()
    with suppress(EOFError):
        while True:
            try:
                if not run_typed(context, session.prompt()):
                    break
            except ScarbookError as error:
                complain(*map(str, error.faults))
            except KeyboardInterrupt:  # drops the line or the question, and not the evening
                pass
            toolbar.refresh()
    done.set()


class _Completer(Completer):
    def __init__(self, context: Context) -> None:
        self._context = context

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        line = document.text_before_cursor
        with suppress(ScarbookError):
            for found in self._context.campaign.completions(line):
                yield Completion(safe(found.text), found.start - len(line), display_meta=safe(found.label))
        yield from (
            Completion(word, -len(line))
            for word in (*TERMINAL_COMMANDS, "quit")
            if word.startswith(line) and word not in OWN_VERBS
        )


class _Toolbar:
    """The clock, the countdowns, and what waits for an answer."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.text = self._read()

    def follow(self, done: Event) -> None:
        """Others record too, from the page or from Discord."""
        while not done.wait(_REFRESH_SECONDS):
            self.refresh()

    def refresh(self) -> None:
        try:
            self.text = self._read()
        except ScarbookError as error:
            self.text = safe(str(error))

    def _read(self) -> str:
        campaign = self._context.campaign
        clock, *countdowns = self._context.reading("clock").text.split("\n")
        waiting = {"pending roll": len(campaign.pending())}
        with suppress(Forbidden):
            waiting["proposal"] = len(campaign.proposals.all())
        if len(countdowns) > _MOST_COUNTDOWNS:
            countdowns[_MOST_COUNTDOWNS:] = ["For the rest, type clock."]
        heading = " | ".join([clock, *(plural(count, noun) for noun, count in waiting.items() if count)])
        return "\n".join(map(safe, [heading, *countdowns]))

"""Running one line of the command language, and asking what a person at the terminal should be asked."""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from scarbook.cli.context import Context
from scarbook.cli.terminal import ask, complain, confirm, say
from scarbook.commands.display.story import answers
from scarbook.commands.readings import Reading
from scarbook.commands.verbs import verbs_of
from scarbook.commands.words import join, split
from scarbook.domain.errors import Fault, Malformed, RulesChanged, ScarbookError
from scarbook.domain.inputs.corrections import CORRECTIONS
from scarbook.domain.model.clock import Duration
from scarbook.projections.sheets.queries import WantedRoll
from scarbook.store.recording.answers import Answer

PREVIEW = "This was a preview: nothing was stored."
_MOVES = ("advance", "rest")


def play(context: Context, line: str, *, dry_run: bool = False, accept_rule_changes: bool = False) -> None:
    def run(accept: bool) -> Answer | Reading:
        if context.asks and not dry_run:
            return _with_warning(context, line, accept)
        return context.campaign.command(line, dry_run=dry_run, accept_rule_changes=accept)

    try:
        answer = despite_rule_changes(context, run, accepted=accept_rule_changes)
    except Malformed as error:
        line = _with_rolled_length(context, line, error)
        play(context, line, dry_run=dry_run, accept_rule_changes=accept_rule_changes)
        return
    if isinstance(answer, Reading):
        context.show(answer.result, [*answer.remarks, *answer.text.split("\n")])
    elif dry_run:
        context.show(answer, [*answer_lines(answer), PREVIEW])
    else:
        show_answer(context, answer)


def show_answer(context: Context, answer: Answer) -> None:
    """With the clock, if it has moved. Then asks for the rolls that the entries want."""
    context.show(answer, answer_lines(answer))
    if not context.options.json and any(entry["kind"] in _MOVES for entry in answer.entries):
        say(*context.reading("clock").text.split("\n"))
    if context.asks:
        _ask_for_rolls(context, answer)


def answer_lines(answer: Answer) -> Iterator[str]:
    for entry in answer.entries:
        text = f"#{entry['number']} {entry['text']}"
        yield from text.split("\n") if entry["kind"] in _MOVES else [text]  # a move has a line for each character
        yield from (f"Players will read: {text}" for text in entry.get("players_read", {}).values())
    yield from answer.remarks or ()
    yield from (f"Skipped {skipped.name}: {skipped.why}" for skipped in answer.skipped or ())


def despite_rule_changes[T](context: Context, write: Callable[[bool], T], *, accepted: bool = False) -> T:
    """X7: shows what newer rules would change as well, and goes on only when that is accepted."""
    try:
        return write(accepted)
    except RulesChanged as error:
        if not context.asks:
            raise RulesChanged([*error.faults, Fault("to accept this, add --accept-rule-changes")]) from None
        say(*map(str, error.faults))
    _go_on_if("Record it with these changes?")
    return write(True)


def _go_on_if(question: str) -> None:
    if not confirm(question):
        raise ScarbookError("nothing was recorded")


def _with_warning(context: Context, line: str, accept: bool) -> Answer | Reading:
    """A move of the clock or a correction may kill someone whom nobody was thinking of."""
    campaign = context.campaign
    preview = campaign.command(line, dry_run=True, accept_rule_changes=accept)
    if isinstance(preview, Reading) or not preview.entries:
        return preview
    first = preview.entries[0]
    if first["kind"] not in (*_MOVES, *CORRECTIONS) or "roll".startswith(split(line)[0].lower()):
        return campaign.command(line, accept_rule_changes=accept)
    if preview.alarms:
        say(*(alarm.text for alarm in preview.alarms))
        _go_on_if("Record it anyway?")
    # The preview's own entries, so that the dice are those that were shown.
    answer = campaign.record(
        preview.entries, if_version=first["number"] - 1, together="group" in first, accept_rule_changes=accept
    )
    return replace(answer, remarks=preview.remarks)


def _with_rolled_length(context: Context, line: str, error: Malformed) -> str:
    """Asks what the dice of `advance 1d6 hours` showed. Any other refusal stands."""
    fault = error.faults[0]
    unit = fault.field or ""
    is_dice = unit in Duration.model_fields and f"{unit}=" not in line and re.search(r"[dw]\d", line, re.IGNORECASE)
    if not context.asks or not is_dice or not (typed := ask(f"How many {unit}? (What the dice showed, or roll):")):
        raise error
    return f"{line} {join(['dice=auto' if 'roll'.startswith(typed.lower()) else f'{unit}={typed}'])}"


def _is_a_command(context: Context, roll: WantedRoll, typed: str) -> bool:
    verb, *more = typed.lower().split()
    return verb in verbs_of(context.ruleset) and (bool(more) or verb not in ("roll", *roll.offers))


def _ask_for_rolls(context: Context, answer: Answer) -> None:
    events = (dict(event) for entry in answer.entries for event in entry["events"])
    sources = {(event["character"], event["source"]) for event in events if event["type"] == "roll-wanted"}
    later: list[WantedRoll] = []
    while sources:
        rolls = (roll for roll in context.campaign.pending() if (roll.character, roll.entry) in sources)
        if not (roll := next((roll for roll in rolls if roll not in later), None)):
            return
        how = answers(context.ruleset, roll) + ", roll" * bool(roll.die)
        if not (typed := ask(f"{roll.name}, {roll.why} ({how}, or Enter for later):")):
            later.append(roll)
            continue
        if _is_a_command(context, roll, typed):
            play(context, typed)  # the rolls stay pending
            return
        values = [] if "roll".startswith(typed.lower()) else typed.split()
        try:
            filled = context.campaign.command(
                join(["roll", str(roll.entry), f"character={roll.character}", f"field={roll.field}", "--", *values])
            )
            assert isinstance(filled, Answer)
            say(*answer_lines(filled))
        except ScarbookError as error:
            complain(str(error))

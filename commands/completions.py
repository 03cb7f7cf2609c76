"""What the word being typed could be: a command, a field, a character, a location, a weapon or an effect."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from scarbook.commands import corrections
from scarbook.commands.arguments import Arguments, Known, arguments, as_option, awaited, option_for
from scarbook.commands.attackers import attacker_of, split_attacker
from scarbook.commands.entries import options_of
from scarbook.commands.help import described
from scarbook.commands.rolls import words_for
from scarbook.commands.scene import Scene
from scarbook.commands.shorthand import place_words, subject_of, usage
from scarbook.commands.verbs import action_for, verb_for, verbs_of
from scarbook.commands.words import join, matching, split
from scarbook.domain.errors import ScarbookError
from scarbook.domain.inputs.form import Fields
from scarbook.projections.description.models import Action, FieldDescription
from scarbook.projections.sheets import queries

MOST = 25
Options = dict[str, str]
"""What could be typed, each with its label."""


class Completion(Struct, frozen=True):
    text: str
    start: int
    """The text replaces all of the line from this character on, counting from 0."""
    label: str


def complete(scene: Scene, line: str) -> list[Completion]:
    """A line that makes no sense so far has none."""
    with suppress(ScarbookError):
        words = split(line)
        typing = words.pop() if words and words[-1].end == len(line) else None
        start = typing.start if typing else len(line)
        head, options = _options(scene, list(words), line[start:])
        return _fitting(options, line[start + len(head) :], start + len(head))
    return []


def _options(scene: Scene, words: list[str], typed: str) -> tuple[str, Options]:
    """The part of the word that is settled, such as `troll:`, and what could follow it."""
    ruleset = scene.ruleset
    verb = verb_for(words[0], ruleset) if words else None
    own_words = {"record": 1, "help": 1, "insert": 2}.get(verb or "", 0)
    if len(words) == own_words:
        return "", {verb: usage(described(ruleset.name, verb)) for verb in verbs_of(ruleset)}
    if verb == "roll" and len(words) < 3 and not typed.startswith("-"):
        return "", _pending(scene, words[1:])
    if verb == "fix" and len(words) > 1 and words[1].isdecimal() and scene.reader.audience.sees_all:
        action, was = corrections.amendable(scene, int(words[1][:12]))
        about = [f"{name}={was[name]}" for name in ("character", "by") if name in was]
        return _within(scene, action, [*about, *words[2:]], typed, in_order=False)
    if own_words and len(words) > own_words:
        return _within(scene, action_for(words[own_words], ruleset), words[own_words + 1 :], typed)
    return _within(scene, described(ruleset.name, verb or ""), words[1:], typed)


def _within(
    scene: Scene, action: Action, words: list[str], typed: str, *, in_order: bool = True
) -> tuple[str, Options]:
    known = options_of(scene, action)
    name, equals, value = typed.removeprefix("--").partition("=")
    if typed.startswith("-") and not equals:
        return "", {as_option(field.name): field.label for field in known.values()}
    option = awaited(words[-1], known) if words else None
    given = arguments(words[:-1] if option else words, known)
    split_attacker(scene, given, known)
    slots = place_words(scene, action, given) if action.shorthand else []
    if option or equals:
        field = option_for((option or name).partition(".")[0], known)
    elif in_order and slots:
        field = slots[0]
    else:
        return "", {f"{field.name}=": field.label for field in known.values() if typed}
    head, options = _values(scene, field, value if equals else typed, given, known)
    return (typed[: len(typed) - len(value)] if equals else "") + head, options


def _values(scene: Scene, field: FieldDescription, typed: str, given: Arguments, known: Known) -> tuple[str, Options]:
    if field.name == "by" and ":" in typed:
        who = typed.partition(":")[0]
        ids = scene.fitting(who)
        return f"{who}:", _plain(name for id in ids for name in scene.parts("weapon", scene.sheet(id)))
    head, one = typed[: typed.rfind(",") + 1], field.item or field
    if one.refers == "character":
        return head, {sheet["id"]: sheet["name"] for sheet in scene.present}
    subject = subject_of(scene, given, known)
    sheet: Fields | None = attacker_of(scene, given) if one.refers == "attacker-weapon" else subject
    parrying = scene.parts("weapon", subject) if f"{field.name}_with" in known else []
    choices = {choice.value: choice.label for choice in (*one.choices, *field.choices)}
    return head, _plain([*scene.parts(one.refers, sheet), *parrying]) | choices


def _pending(scene: Scene, words: list[str]) -> Options:
    rolls = queries.pending(scene.reader)
    if not words:
        return {str(roll.entry): f"{roll.name}: {roll.why}" for roll in reversed(rolls)}
    return {word: roll.why for roll in rolls if str(roll.entry) == words[0] for word in words_for(scene.ruleset, roll)}


def _plain(names: Iterable[str]) -> Options:
    return dict.fromkeys(names, "")


def _fitting(options: Options, typed: str, start: int) -> list[Completion]:
    """Those that begin with what was typed, and then those it fits more loosely."""
    begun = [text for text in options if text.startswith(typed.lower())]
    loose = set(matching(typed, options, closest=False))
    texts = dict.fromkeys([*begun, *(text for text in options if text in loose)])
    return [Completion(join([text]), start, options[text]) for text in list(texts)[:MOST]]

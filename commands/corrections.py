"""`undo`, `redo`, `fix` and `insert`."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scarbook.commands.arguments import by_name, named_only
from scarbook.commands.entries import entry_of, fields_of, options_of
from scarbook.commands.scene import Scene
from scarbook.commands.verbs import Fix, Insert, Undo, action_for
from scarbook.domain.errors import Malformed, NotFound
from scarbook.domain.inputs.form import Fields
from scarbook.domain.story.corrections import resolve
from scarbook.projections.description.models import Action, FieldDescription
from scarbook.projections.log import LogEntry
from scarbook.projections.log import entries as log

_PAGE = 10
WHY = FieldDescription(name="why", label="Why", type="text", help="The reason for the correction.")


def undo(scene: Scene, wanted: Undo) -> Fields:
    void = {"kind": "void", **wanted.fields()}
    if not wanted.target:
        if not (entry := next(filter(_is_undoable, _newest_first(scene)), None)):
            raise Malformed("there is nothing to undo")
        void |= _voiding(entry)
    else:
        entry = _entry(scene, wanted.target)
    if entry["kind"] != "void":
        others = " and its group" if "group" in entry and void.get("whole") else ""
        scene.remark(
            f"Took back #{entry['number']}{others}: {entry['now']['text'] if 'now' in entry else entry['text']}"
        )
    if "group" in entry and not void.get("whole"):
        scene.remark(f"It is one of a group. For all of them, type: redo, then undo {entry['number']} --whole")
    return void


def redo(scene: Scene) -> Fields:
    for entry in _newest_first(scene):
        if _is_undoable(entry):
            break
        logged = scene.reader.repository.logged(entry["number"])
        in_force = logged.kind == "void" and not entry["void"]
        if in_force and scene.reader.repository.logged(logged.entry["target"]).kind != "void":
            return {"kind": "void", **_voiding(entry)}
    raise Malformed("there is nothing to redo; to restore an older entry, undo the void that names it")


def fix(scene: Scene, words: Sequence[str]) -> Fields:
    target = Fix.read({"target": words[0].removeprefix("#")} if words else {}).target
    action, was = amendable(scene, target)
    given = named_only(words[1:], {**options_of(scene, action), WHY.name: WHY})
    why = given.named.pop(WHY.name, None)
    if not (changes := fields_of(scene, action, given, was)):
        raise Malformed(f"say what changes, as in: fix {target} {next(iter(by_name(action.fields)), 'note')}=…")
    return {"kind": "amend", "target": target, "set": changes} | ({"note": " ".join(why)} if why else {})


def insert(scene: Scene, words: Sequence[str]) -> Fields:
    wanted = Insert.read(dict(zip(Insert.shorthand, (word.removeprefix("#") for word in words), strict=False)))
    action = action_for(wanted.kind, scene.ruleset)
    entry = entry_of(scene, replace(action, fields=(*action.fields, WHY)), words[2:])
    why = entry.pop(WHY.name, None)
    return {"kind": "insert", "before": wanted.before, "entry": entry} | ({"note": why} if why else {})


def amendable(scene: Scene, number: int) -> tuple[Action, Fields]:
    """The story entry that this entry is or corrects, as it now stands, with the action that describes it."""
    _entry(scene, number)
    work = scene.reader.work()
    root = work.logged(work.logged(number).root)
    was = resolve(work.ruleset, root, work.corrections(root.position)).entry
    return action_for(was["kind"], scene.ruleset), was


def _entry(scene: Scene, number: int) -> LogEntry:
    try:
        return log.entry(scene.reader, number)
    except NotFound as error:
        raise Malformed(error.faults[0].cause) from None


def _voiding(entry: LogEntry) -> Fields:
    return {"target": entry["number"]} | ({"whole": True} if "group" in entry else {})


def _newest_first(scene: Scene) -> Iterator[LogEntry]:
    for before in range(scene.reader.repository.version + 1, 1, -_PAGE):
        yield from log.log(scene.reader, log.LogFilter(before=before, limit=_PAGE, backwards=True))


def _is_undoable(entry: LogEntry) -> bool:
    """A filled-in roll goes with its hit."""
    return entry["kind"] != "void" and not entry["void"] and not entry["fills"]

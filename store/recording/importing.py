"""A request that brings in another tool's characters, under ids that are free at the moment of writing."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from scarbook.domain.errors import Malformed
from scarbook.domain.hit_locations.ruleset import HitLocations
from scarbook.domain.inputs.form import Fields
from scarbook.domain.inputs.names import id_from
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.store.files.creatures.options import ImportOptions
from scarbook.store.files.creatures.report import ImportReport
from scarbook.store.recording.request import Compose
lazy from scarbook.store.files.creatures.reading import read_creatures  # most commands never need the readers


def importing(file: bytes | str, options: ImportOptions, *, preview: bool) -> Compose:
    newcomers, report = read_creatures(file, options, preview=preview)
    overrides = options.model_dump(include={"npc", "secret", "prepared"}, exclude_defaults=True)

    def compose(work: UnitOfWork) -> tuple[Sequence[object], ImportReport]:
        if work.ruleset.name != HitLocations.name:
            raise Malformed(f"these characters have hit locations, and this campaign plays {work.ruleset.name}")
        ids, entries, remarks = _Ids(work, [one.entry["name"] for one in newcomers]), list[Fields](), []
        for one in newcomers:
            name = one.entry["name"]
            id = ids.take(name)
            if id not in (_short_id(name), id_from(name, "creature")):
                remarks.append(f"{name}: its id is taken, so this one is {id}.")
                name = f"{name} {id.rpartition('-')[2]}"  # two bears must be told apart in every list
            entries.append(one.entry | overrides | {"id": id, "name": name})
            if one.fatigue:
                entries.append({"kind": "fatigue", "character": id, "levels": one.fatigue, "secret": options.secret})
        return entries, replace(report, remarks=report.remarks + remarks)

    return compose


def _short_id(name: str) -> str:
    return id_from(name.partition("(")[0], id_from(name, "creature"))


class _Ids:
    """`Bear (Black)` is `bear`, but `bear-black` beside another kind of bear, and a second of it is `bear-2`."""

    def __init__(self, work: UnitOfWork, names: list[str]) -> None:
        self._work, self._taken = work, set[str]()
        self._numbered: dict[str, Iterator[str]] = {}
        self._namesakes: dict[str, set[str]] = {}
        for name in names:
            self._namesakes.setdefault(_short_id(name), set()).add(name)

    def take(self, name: str) -> str:
        short = _short_id(name)
        holder = self._work.aggregate(short).character
        shared = len(self._namesakes[short]) > 1 or (holder and holder.name != name)
        id = base = id_from(name, "creature") if shared else short
        while id in self._taken or self._work.aggregate(id).character:
            if base not in self._numbered:
                self._numbered[base] = self._work.free_ids(base, first=2)
            id = next(self._numbered[base])
        self._taken.add(id)
        return id

"""The command language on a stored campaign."""

from collections.abc import Sequence

from msgspec.structs import asdict

from scarbook.commands import language
from scarbook.commands.rolls import Fill
from scarbook.commands.scene import Scene
from scarbook.domain.errors import Fault, Malformed
from scarbook.domain.inputs.form import Fields
from scarbook.domain.story.unit_of_work import UnitOfWork
from scarbook.projections.reader import Reader
from scarbook.store.access.roles import Caller
from scarbook.store.index.read_repository import SqlReadRepository
from scarbook.store.recording.composing import filling
from scarbook.store.recording.request import Compose
lazy from scarbook.store.files import yaml_text  # few commands need the YAML library


def scene_of(reader: Reader) -> Scene:
    return Scene(reader, read_yaml)


def composing(text: str, caller: Caller) -> Compose:
    """The line is read at the moment of writing, so that `undo` takes back what is then the latest."""

    def compose(work: UnitOfWork) -> tuple[Sequence[object], list[str] | None]:
        repository = work.repository
        assert isinstance(repository, SqlReadRepository)
        scene = scene_of(Reader(repository, repository.head.settings, caller.audience(repository)))
        meant = language.understand(scene, text)
        entries = filling(asdict(meant), caller)(work)[0] if isinstance(meant, Fill) else [meant]
        return entries, scene.remarks or None

    return compose


def understood(reader: Reader, text: str) -> tuple[list[Fields], list[str]]:
    """A line's entries and the remarks on its names, with nothing recorded."""
    scene = scene_of(reader)
    if isinstance(meant := language.understand(scene, text), Fill):
        raise Malformed("a roll is simply filled in, by the GM or by the player whose roll it is")
    return [meant], scene.remarks


def read_yaml(data: bytes) -> tuple[object, list[Fault]]:
    """Handing the reader itself to a scene would load the library, whether or not it is then called."""
    return yaml_text.read_yaml(data)

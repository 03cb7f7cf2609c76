"""What a webhook has yet to say: the difference between the story as it stands and what was announced."""

from collections.abc import Iterator

from msgspec import Struct

from scarbook.projections.reader import Reader
from scarbook.projections.timeline import items as timeline
from scarbook.store.persistence.database import Database


class Announced(Struct, frozen=True):
    """A row of the table `announced`."""

    campaign: str
    item: str
    during: int
    text: str
    posted: int
    """0 for what came before the webhook. The channel hears nothing of corrections to that."""


class Notice(Struct, frozen=True):
    """One line to post, and what to remember once it is."""

    line: str
    """Empty if there is only something to remember."""
    announced: Announced
    retracts: bool = False


def notices(database: Database, campaign: str, reader: Reader, entries: set[int]) -> Iterator[Notice]:
    """Retractions, and then the rest in the order of the story."""

    def announced(column: str, value: object) -> list[Announced]:
        query = f"SELECT campaign, item, during, text, posted FROM announced WHERE campaign = ? AND {column} = ?"
        return [Announced(*row) for row in database.rows(query, campaign, value)]

    positions = sorted(reader.repository.logged(entry).position for entry in entries)
    in_force = {item.id: item for position in positions for item in timeline.highlights_at(reader, position)}
    for entry in sorted(entries):
        yield from (_retraction(reader, was) for was in announced("during", entry) if was.item not in in_force)
    for item in in_force.values():
        was = next(iter(announced("item", item.id)), None)
        now = Announced(campaign, item.id, item.at, item.text, was.posted if was else 1)
        if was is None:
            yield Notice(item.text, now)
        elif was != now:
            # To say it again with a name masked would tell the channel that the name is a secret.
            differs = reader.audience.text(was.text) != reader.audience.text(item.text)
            yield Notice(f"Corrected: {item.text}" if was.posted and differs else "", now)


def _retraction(reader: Reader, was: Announced) -> Notice:
    """What has become secret since is not said again."""
    audience = reader.audience
    what = audience.text(was.text) if audience.reads(was.during) else f"what was said of entry {was.during}."
    return Notice(f"Retracted: {what}" if was.posted else "", was, retracts=True)

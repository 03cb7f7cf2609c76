"""All who ever joined, under the names that one audience knows them by. No sheet is worked out."""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from scarbook.domain.inputs.names import folded, may_fit, spellings
from scarbook.projections.reader import Reader

_NEIGHBOURS = 40


class Cast:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._joined = reader, reader.repository.everyone()
        self._corrected = set(reader.audience.secrets.corrected)
        """Players may know these by a name that they no longer have, or though their joining is void."""
        self._ids = sorted(self._corrected.union(self._joined))

    def everyone(self) -> dict[str, str]:
        return dict(self._known(self._ids))

    def like(self, typed: str) -> dict[str, str]:
        """Everyone whom this can mean and, in case it is misspelt, those next to it in the alphabet."""
        place = bisect(self._ids, folded(typed))
        before, after = self._known(reversed(self._ids[:place])), self._known(self._ids[place:])
        candidates = dict(self._known(may_fit(typed, self._spellings()) | self._corrected))
        # Again by the names that are known, so that no secret one has a say in who is offered.
        fitting = ((id, candidates[id]) for id in may_fit(typed, spellings(candidates)))
        return dict(sorted(chain(islice(before, _NEIGHBOURS), islice(after, _NEIGHBOURS), fitting)))

    def _spellings(self) -> list[tuple[str, str]]:
        """With former names, since players may not have heard of a renaming."""
        former = [(rename.before, id) for id, each in self._joined.items() for rename in each.renames]
        return spellings({id: each.name for id, each in self._joined.items()}) + former

    def _known(self, ids: Iterable[str]) -> Iterator[tuple[str, str]]:
        return ((character.id, self._reader.name(character)) for character in map(self._reader.named, ids) if character)

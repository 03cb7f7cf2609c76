"""All who ever joined, under the names that one audience knows them by. No sheet is worked out."""

from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import batched, chain, groupby, islice

from scarbook.domain.inputs.names import id_from, may_fit, spellings, typed_letters
from scarbook.projections.reader import Reader

_NEIGHBOURS = 40
_AT_ONCE = 200


class Cast:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._secrets = reader, reader.audience.secrets
        self._corrected = set(self._secrets.corrected)
        """Players may know these by a name that they no longer have, or though their joining is void."""

    def everyone(self) -> dict[str, str]:
        return dict(self._known(sorted(self._corrected.union(self._reader.repository.everyone())), _AT_ONCE))

    def like(self, typed: str) -> dict[str, str]:
        """Everyone whom this can mean and, in case it is misspelt, those next to it in the alphabet."""
        spelt_alike = self._reader.repository.ids_spelt_with(typed_letters(typed))
        candidates = dict(self._known(self._corrected.union(spelt_alike), _AT_ONCE))
        # Again by the names that are known, so that no secret one has a say in who is offered.
        fitting = ((id, candidates[id]) for id in may_fit(typed, spellings(candidates)))
        before, after = (self._neighbours(id_from(typed, ""), backwards=backwards) for backwards in (True, False))
        return dict(sorted(chain(before, after, fitting)))

    def _neighbours(self, id: str, *, backwards: bool) -> Iterator[tuple[str, str]]:
        corrected = sorted((each for each in self._corrected if (each <= id) == backwards), reverse=backwards)
        ids = merge(self._reader.repository.ids_beside(id, backwards=backwards), corrected, reverse=backwards)
        return islice(self._known((each for each, _ in groupby(ids)), _NEIGHBOURS), _NEIGHBOURS)

    def _known(self, ids: Iterable[str], at_once: int) -> Iterator[tuple[str, str]]:
        reader = self._reader
        not_secret = (id for id in ids if id not in self._secrets.characters or id in self._corrected)
        for some in batched(not_secret, at_once, strict=False):
            reader.repository.look_up(some)
            yield from ((character.id, reader.name(character)) for character in map(reader.named, some) if character)

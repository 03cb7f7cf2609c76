"""A mapping that is stored in buckets, and read a bucket at a time, so that a look-up costs the same at any size."""

from collections.abc import Callable, Iterable, Iterator, MutableMapping
from typing import Any
from zlib import crc32

from msgspec import Struct

_NEIGHBOURS = 256
"""Numbers that are close are asked for together, so so many of them share a bucket."""


class Section[K: (int, str), V](Struct, frozen=True, eq=False):
    """How one mapping is stored. Few buckets make it quick to go through, and many to look one key up."""

    name: str
    key: type[K]
    value: type[V]
    buckets: int = 1

    def bucket_of(self, key: object) -> int:
        return (key // _NEIGHBOURS if isinstance(key, int) else crc32(str(key).encode())) % self.buckets


type Load[V] = Callable[[Section[Any, V], int], Iterable[tuple[str, V]]]
"""Reads one bucket's keys and values."""


class StoredMap[K: (int, str), V](MutableMapping[K, V]):
    """Readers share it, so only a `copy` is ever changed. Use it in a snapshot that holds what it was made from."""

    def __init__(self, section: Section[K, V], size: int, load: Load[V]) -> None:
        self.section: Section[K, V] = section
        self.changed: dict[K, V | None] = {}
        """Since it was copied. None is for a key that was removed."""
        self._size, self._load, self._is_stored = size, load, size > 0
        self._buckets: dict[int, dict[K, V]] = {}
        self._own: set[int] = set()
        """The buckets that it does not share with what it was copied from."""

    def copy(self) -> StoredMap[K, V]:
        copy = StoredMap(self.section, self._size, self._load)
        copy._buckets, copy._is_stored = self._buckets.copy(), self._is_stored
        return copy

    def get(self, key: K, default: Any = None) -> Any:
        return self._bucket(self.section.bucket_of(key)).get(key, default) if self._size else default

    def __contains__(self, key: object) -> bool:
        return self._size > 0 and key in self._bucket(self.section.bucket_of(key))

    def __getitem__(self, key: K) -> V:
        return self._bucket(self.section.bucket_of(key))[key]

    def __setitem__(self, key: K, value: V) -> None:
        if self.get(key) != value:
            self._size += key not in self
            self._own_bucket(key)[key] = self.changed[key] = value

    def __delitem__(self, key: K) -> None:
        del self._own_bucket(key)[key]
        self._size, self.changed[key] = self._size - 1, None

    def __iter__(self) -> Iterator[K]:
        for number in range(self.section.buckets if self._size else 0):
            yield from self._bucket(number)

    def __len__(self) -> int:
        return self._size

    def _bucket(self, number: int) -> dict[K, V]:
        if number not in self._buckets:
            stored = self._load(self.section, number) if self._is_stored else ()
            self._buckets[number] = {self.section.key(key): value for key, value in stored}
        return self._buckets[number]

    def _own_bucket(self, key: K) -> dict[K, V]:
        number = self.section.bucket_of(key)
        if number not in self._own:
            self._own.add(number)
            self._buckets[number] = self._bucket(number).copy()
        return self._buckets[number]

"""How a package declares a table, and the changes to rows that a write carries."""

from collections import defaultdict
from functools import partial
from typing import Any, Literal

from msgspec import Struct, field

Row = tuple[Any, ...]
"""A table's values, in the order of its columns."""
ColumnType = Literal["text", "bigint", "bytea"]


class Index(Struct, frozen=True):
    name: str
    columns: tuple[str, ...]
    where: str | None = None


class Table(Struct, frozen=True, eq=False):
    """Its first column is the campaign, which is how a backup finds its rows. Text sorts by code point."""

    name: str
    columns: dict[str, ColumnType]
    key: tuple[str, ...]
    """The primary key: the leading columns."""
    indexes: tuple[Index, ...] = ()
    guard: str | None = None
    """A column that a row must share with the row it replaces. If it does not, the write collides."""

    def key_of(self, row: Row) -> Row:
        return row[: len(self.key)]


class RowChanges(Struct):
    """Rows to put and keys to remove, stored in the same transaction as the events that call for them."""

    puts: dict[Table, list[Row]] = field(default_factory=partial(defaultdict, list))
    removals: dict[Table, list[Row]] = field(default_factory=partial(defaultdict, list))

    def put(self, table: Table, row: Row) -> None:
        self.puts[table].append(row)

    def remove(self, table: Table, key: Row) -> None:
        self.removals[table].append(key)

    def extend(self, other: RowChanges) -> None:
        for table, rows in other.puts.items():
            self.puts[table] += rows
        for table, keys in other.removals.items():
            self.removals[table] += keys

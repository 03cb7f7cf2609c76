"""The statements that SQLite and PostgreSQL share."""

from collections.abc import Mapping

from scarbook.store.persistence.tables import ColumnType, Index, Table


def create_table(table: Table, types: Mapping[ColumnType, str]) -> str:
    columns = [
        f"{name} {types[kind]} NOT NULL" if name == table.guard else f"{name} {types[kind]}"
        for name, kind in table.columns.items()
    ]
    return f"CREATE TABLE {table.name} ({', '.join(columns)}, PRIMARY KEY ({', '.join(table.key)}))"


def create_index(table: Table, index: Index) -> str:
    where = f"WHERE {index.where}" if index.where else ""
    return f"CREATE INDEX IF NOT EXISTS {index.name} ON {table.name} ({', '.join(index.columns)}) {where}"


def on_conflict(table: Table) -> str:
    """What makes an INSERT replace the row with the same key."""
    values = {column: f"excluded.{column}" for column in table.columns if column not in table.key}
    if guard := table.guard:
        # A guard that differs becomes NULL, which its column refuses. So the write needs no reply before it commits.
        values[guard] = f"CASE WHEN {table.name}.{guard} = excluded.{guard} THEN excluded.{guard} END"
    changes = ", ".join(f"{column} = {value}" for column, value in values.items())
    return f"ON CONFLICT ({', '.join(table.key)}) DO " + (f"UPDATE SET {changes}" if changes else "NOTHING")

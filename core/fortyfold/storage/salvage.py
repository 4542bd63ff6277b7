"""Copying whatever can still be read out of a damaged database."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from fortyfold.storage.schema import TABLES

# Each table is read from both ends, so that one bad page costs only its own rows.
_ORDERS = {
    "rules": ("rowid", "rowid DESC"),
    "games": ("id", "id DESC"),
    "positions": ("game", "game DESC"),
    "steps": ("game, number", "game DESC, number DESC"),
    "current": ("address", "address DESC"),
}


def salvage(damaged: Path, fresh: sqlite3.Connection) -> int:
    """Returns how many games were copied. Each is still checked when it is loaded, like any other."""
    with fresh:
        fresh.execute("BEGIN IMMEDIATE")
        for table in TABLES:
            for order in _ORDERS[table]:
                for row in _readable_rows(damaged, f"SELECT * FROM {table} ORDER BY {order}"):
                    with suppress(sqlite3.IntegrityError, sqlite3.OperationalError):
                        fresh.execute(
                            f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(row))})", row
                        )
        for table in ("positions", "steps", "current"):  # a lost game's id will be given to a new one
            fresh.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
        return int(fresh.execute("SELECT count(*) FROM games").fetchone()[0])


def _readable_rows(damaged: Path, query: str) -> Iterator[tuple[Any, ...]]:
    uri = f"{damaged.absolute().as_uri()}?immutable=1"
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(uri, uri=True)) as connection:
        connection.text_factory = lambda raw: raw.decode(errors="replace")
        connection.execute("PRAGMA writable_schema = ON")  # lets SQLite open a file that is cut short
        yield from connection.execute(query)

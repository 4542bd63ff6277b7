"""How far the player has come with anything that is not a saved game, such as a puzzle."""

import math
from collections.abc import Iterable, Mapping
from sqlite3 import Connection
from typing import Any, NamedTuple

from fortyfold.storage.rows import MOMENT, check_table, checksum, verified


class Progress(NamedTuple):
    """A row of `progress`, which is filed under the name "TOPIC/KEY"."""

    stage: int  # only ever grows
    changed_at: float
    note: str  # the latest one stands


def checked(values: Iterable[Any]) -> tuple[str, Progress]:
    """Return values from outside as a name and a row. Raise `ValueError` if they could not be stored."""
    match list(values):
        case [str(name), int(stage), int() | float() as time, str(note)] if math.isfinite(time):
            if not abs(stage) >> 63:
                return name.encode().decode(), Progress(int(stage), time + 0.0, note.encode().decode())
    raise ValueError("progress makes no sense")


def joined(one: Progress | None, other: Progress) -> Progress:
    """Return the higher stage with the later note. Neither the order nor doing it twice matters."""
    later = max(one or other, other, key=lambda each: (each.changed_at, each.note))
    return later._replace(stage=max((one or other).stage, other.stage))


def following(before: Progress | None, news: Progress) -> Progress:
    """Return a row after the player's latest step, whose note stands even if the clock was set back."""
    if before and before.changed_at >= news.changed_at:
        news = news._replace(changed_at=before.changed_at + MOMENT)
    return joined(before, news)


def read(connection: Connection, name: str) -> Progress | None:
    """Return one row, if it is there."""
    row = connection.execute("SELECT * FROM progress WHERE name = ?", (name,)).fetchone()
    return None if row is None else Progress._make(verified(row))


def read_all(connection: Connection) -> dict[str, Progress]:
    """Return every row, by name."""
    check_table(connection, "progress")
    return {row[0]: Progress._make(row[2:]) for row in connection.execute("SELECT * FROM progress")}


def write(connection: Connection, name: str, row: Progress) -> None:
    """Store a row in place of any other of its name."""
    connection.execute("REPLACE INTO progress VALUES (?, ?, ?, ?, ?)", (name, checksum(name, row), *row))


def join_all(connection: Connection, rows: Mapping[str, Progress]) -> None:
    """Join the rows of a backup to those that are here."""
    for name, row in rows.items():
        write(connection, name, joined(read(connection, name), row))

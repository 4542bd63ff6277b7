"""A stored game as plain values, and reading and writing its rows. Every row carries a checksum."""

import hashlib
import math
import os
from collections.abc import Iterable, Sequence
from datetime import date
from functools import lru_cache
from sqlite3 import Connection
from typing import Any, NamedTuple, TypeVar, get_args
from zlib import crc32

from fortyfold.engine.scoring import GameScoring
from fortyfold.storage.connections import DamagedError

MOMENT = 0.001  # seconds; puts one event after another whatever the clock says


class Summary(NamedTuple):
    """A row of `games`: one attempt at a deal, with all that lists and statistics need of it.

    A flag is 0 or 1, and a time counts seconds since 1970. The hints and undos of a game that was begun
    before format 3 are not known, and are None.
    """

    uid: int  # tells it from all other games, on any machine
    started_at: float  # the order of the games in a streak
    address: bytes  # a file's name need not be Unicode
    variant: bytes
    name: str
    rules: str  # the digest of its resolved rules
    fingerprint: str
    deal: int
    imported: int
    daily: str | None

    changed_at: float = 0.0  # the last change of anything but the clock
    seconds: float = 0.0
    played_at: float = 0.0
    score: int = 0
    scoring: str = "none"
    score_kind: str = "none"  # scores are compared and added only within one kind
    moves: int = 0
    finished: int = 0
    played_out: int = 0
    taken_back: int = 0
    legacy: int = 0  # counted as format 1 did: a daily or an assisted win adds to the streak

    won_at: float | None = None  # the first win stands, whatever is undone afterwards
    win_seconds: float | None = None
    win_score: int | None = None
    win_moves: int | None = None
    win_assisted: int | None = None
    win_hints: int | None = None
    win_undos: int | None = None

    begun: int = 0
    assisted: int = 0
    hints: int | None = 0
    undos: int | None = 0
    left_at: float = 0.0  # when it was given up; a later change takes it up again
    statistics_reset: int = 0
    total_reset: int = 0

    @property
    def slot(self) -> bytes:
        return slot(os.fsdecode(self.address), self.daily)

    @property
    def is_under_way(self) -> bool:
        """Whether it is begun, and neither over nor given up."""
        return bool(self.begun and self.left_at < self.changed_at and not (self.finished or self.taken_back))


class Play(NamedTuple):
    """A row of `plays`: the moves of a game, and positions as JSON that show whether they still replay."""

    uid: int
    line_end: int  # the last node of the present line
    cursor: int
    first: str
    at_cursor: str
    last: str
    tree: str  # a `MoveTree`


class SavedGame(NamedTuple):
    """All that is stored of a game. After damage, it may have lost its moves or its rules."""

    summary: Summary
    play: Play | None
    rules: str | None  # resolved, as JSON


_Row = TypeVar("_Row", Summary, Play)
_TABLE = {Summary: "games", Play: "plays"}
_TYPES = {kind: [get_args(each) or (each,) for each in kind.__annotations__.values()] for kind in _TABLE}


def checked(kind: type[_Row], values: Iterable[Any]) -> _Row:
    """Return values from outside as a row. Raise `ValueError` if they could not be stored as they are."""
    row = []
    for value, types in zip(values, _TYPES[kind], strict=True):
        if types[0] is float and type(value) in (int, float) and math.isfinite(value):
            value += 0.0
        elif type(value) not in types or type(value) is float or (type(value) is int and abs(value) >> 63):
            raise ValueError(f"a column cannot hold {value!r:.40}")
        elif type(value) is str and not value.isascii():
            value.encode()  # refuses half a character
        row.append(value)
    made = kind._make(row)
    if isinstance(made, Summary) and not _makes_sense(made):
        raise ValueError("a game makes no sense")
    return made


def _makes_sense(game: Summary) -> bool:
    is_day = game.daily is None or date.fromisoformat(game.daily).isoformat() == game.daily
    is_win_whole = len({each is None for each in (game.won_at, game.win_seconds, game.win_score)}) == 1
    return is_day and is_win_whole and game.scoring in get_args(GameScoring) and game.seconds >= 0


def checksum(key: int | bytes | str, values: Sequence[object]) -> int:
    """Return the checksum of a row's key and other values."""
    return crc32(ascii((key, *values)).encode())


def verified(row: Sequence[Any]) -> Sequence[Any]:
    """Return a row's values after its key and checksum. Raise `DamagedError` if they have changed."""
    if row[1] != checksum(row[0], values := row[2:]):
        raise DamagedError("a row has changed")
    return values


def check_table(connection: Connection, table: str) -> None:
    """Raise `DamagedError` unless a table and its indexes are whole, and every row is as it was written."""
    _check_pages(connection, table)
    for row in connection.execute(f"SELECT * FROM {table}"):
        verified(row)


def _check_pages(connection: Connection, table: str) -> None:
    if connection.execute(f"PRAGMA integrity_check({table})").fetchone()[0] != "ok":
        raise DamagedError("a page is damaged")


# Games


def summaries(connection: Connection, condition: str, *values: object) -> dict[int, Summary]:
    """Return the games that an SQL condition selects, by their number in this database."""
    found = connection.execute(f"SELECT * FROM games WHERE {condition}", values)
    return {row[0]: Summary._make(verified(row)) for row in found}


def find(connection: Connection, uid: int) -> tuple[int, Summary] | None:
    """Return a game's number in this database and its summary, if it is here."""
    return next(iter(summaries(connection, "uid = ?", uid).items()), None)


def read_play(connection: Connection, number: int) -> Play | None:
    """Return a game's moves, unless they were lost."""
    row = connection.execute("SELECT * FROM plays WHERE id = ?", (number,)).fetchone()
    return None if row is None else Play._make(verified(row))


def read_rules(connection: Connection, digest: str) -> str | None:
    """Return resolved rules, unless they were lost."""
    row = connection.execute("SELECT resolved FROM rules WHERE digest = ?", (digest,)).fetchone()
    if row and not (isinstance(row[0], str) and digest_of(row[0]) == digest):
        raise DamagedError("rules have changed")
    return None if row is None else str(row[0])


def read_game(connection: Connection, number: int) -> SavedGame | None:
    """Return all that is stored of a game, if there is one of this number."""
    if (summary := summaries(connection, "id = ?", number).get(number)) is None:
        return None
    game = SavedGame(summary, read_play(connection, number), read_rules(connection, summary.rules))
    if None in game:
        _confirm_loss(connection)
    return game


@lru_cache(maxsize=1)  # once is enough for a connection
def _confirm_loss(connection: Connection) -> None:
    """Raise `DamagedError` if rows that are missing may only be hidden by damage that is not repaired yet."""
    check_table(connection, "plays")
    _check_pages(connection, "rules")


def write(connection: Connection, number: int, row: Summary | Play) -> int:
    """Store a row of the game with this number, and return its checksum."""
    total = checksum(number, row)
    connection.execute(
        f"REPLACE INTO {_TABLE[type(row)]} VALUES (?, ?{', ?' * len(row)})", (number, total, *row)
    )
    return total


def next_number(connection: Connection) -> int:
    """Return a number that no game has."""
    return int(connection.execute("SELECT ifnull(max(id), 0) + 1 FROM games").fetchone()[0])


def write_rules(connection: Connection, text: str) -> None:
    """Store resolved rules, which games share."""
    connection.execute("REPLACE INTO rules VALUES (?, ?)", (digest_of(text), text))


def digest_of(text: str) -> str:
    """Return the key of resolved rules, which is their checksum too."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


# Slots: each holds the deal that is on the table in one game, or in one day's challenge of a game.


def slot(address: str, daily: str | None = None) -> bytes:
    """Return a slot's key. No address looks like a daily's: an id has no slash, and a path is absolute."""
    return os.fsencode(address if daily is None else f"daily/{daily}/{address}")


def read_slot(connection: Connection, key: bytes) -> tuple[int, int] | None:
    """Return the number of the game in a slot and the slot's turn, which is highest for the one used last."""
    row = connection.execute("SELECT * FROM current WHERE slot = ?", (key,)).fetchone()
    if row is None:
        return None
    number, turn = verified(row)
    return number, turn


def write_slot(connection: Connection, key: bytes, number: int, turn: int | None = None) -> None:
    """Put a game in a slot, and by default make that the one used last."""
    if turn is None:
        [turn] = connection.execute("SELECT ifnull(max(turn), 0) + 1 FROM current").fetchone()
    total = checksum(key, (number, turn))
    connection.execute("REPLACE INTO current VALUES (?, ?, ?, ?)", (key, total, number, turn))

"""Lists of stored games, read without replaying them."""

import os
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from sqlite3 import Connection
from typing import Any

from attrs import frozen

from fortyfold.storage import rows
from fortyfold.storage.rows import Summary

# The player's own games: the deal was neither pasted in nor taken back.
OWN = "NOT imported AND NOT taken_back"
# Those that the statistics are made of.
COUNTED = f"begun AND {OWN} AND NOT statistics_reset"
# No hint was asked for, up to the win if there is one.
WITHOUT_HINTS = "CASE WHEN won_at IS NULL THEN hints ELSE win_hints END = 0"


@frozen
class Record:
    """A stored game. One that was won shows the figures of that win, even if it was then undone."""

    id: int
    address: str
    name: str
    deal: int
    moves: int
    seconds: float
    score: int
    scoring: str  # "standard", "timed", "none" or "own"
    won: bool
    assisted: bool
    daily: str | None  # an ISO date
    played_at: datetime  # local time
    hints: int | None = None  # None for a game from before they were counted
    undos: int | None = None
    played_out: bool = False  # the solver brought it to its end, so it is not won


def latest(connection: Connection, address: str | None) -> Record | None:
    """Return the deal that was on the table last, of one address or of any."""
    condition = """id = (SELECT game FROM current CROSS JOIN games ON id = game
        WHERE ifnull(address = ?, 1) ORDER BY turn DESC LIMIT 1)"""
    found = rows.summaries(connection, condition, None if address is None else os.fsencode(address))
    return next(iter(records_of(found)), None)


def unfinished(connection: Connection) -> list[Record]:
    """Return each game's deal that is begun and not over, newest first. Dailies have slots of their own."""
    found = connection.execute(
        """SELECT games.* FROM current CROSS JOIN games ON id = game
        WHERE slot = address AND begun AND NOT finished ORDER BY turn DESC"""
    )
    return records_of({row["id"]: Summary._make(rows.verified(row)) for row in found})


def past(connection: Connection, fingerprint: str, limit: int) -> list[Record]:
    """Return the games that the statistics of some rules are made of, newest first."""
    condition = f"fingerprint = ? AND {COUNTED} ORDER BY started_at DESC, uid DESC LIMIT ?"
    return records_of(rows.summaries(connection, condition, fingerprint, limit))


def records_of(games: Mapping[int, Summary]) -> list[Record]:
    """Return a record for each of some games, which are given by their number."""
    return [_record(number, game) for number, game in games.items()]


def _record(number: int, game: Summary) -> Record:
    won = game.won_at is not None

    def figure(name: str) -> Any:
        return getattr(game, f"win_{name}" if won else name)

    played_at = datetime.min
    with suppress(ValueError, OverflowError, OSError):  # a clock that was far out
        played_at = datetime.fromtimestamp(game.played_at)
    return Record(
        id=number,
        address=os.fsdecode(game.address),
        name=game.name,
        deal=game.deal,
        moves=game.win_moves or game.moves,
        seconds=figure("seconds"),
        score=figure("score"),
        scoring=game.score_kind.partition("-")[0],
        won=won,
        assisted=bool(figure("assisted")),
        daily=game.daily,
        played_at=played_at,
        hints=figure("hints"),
        undos=figure("undos"),
        played_out=bool(game.played_out and not won),
    )

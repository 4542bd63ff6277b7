"""Stored games as plain data, and adding such games to a database without harming those that it holds."""

import os
from collections.abc import Iterator
from sqlite3 import Connection, Row
from typing import Any

from fortyfold.plugins.names import upgraded_address
from fortyfold.storage import schema, slots
from fortyfold.storage.writer import store_rules

Packed = dict[str, Any]  # all the rows of one game, fit for JSON once bytes are decoded

_LONG_AGO = 2**40  # in turns, so that the game played last here stays the one that opens


def packed_games(connection: Connection) -> Iterator[Packed]:
    """Yield every game, newest first. Rules that games share come with the first of them."""
    turns = dict(connection.execute("SELECT game, turn FROM current ORDER BY turn"))
    rules = dict(connection.execute("SELECT digest, resolved FROM rules"))
    for row in connection.execute("SELECT * FROM games ORDER BY id DESC"):
        query = "SELECT first, at_cursor, last FROM positions WHERE game = ?"
        yield {
            "game": {column: row[column] for column in _columns()},
            "rules": rules.pop(row["rules"], None),
            "positions": list(connection.execute(query, (row["id"],)).fetchone() or ()),
            "steps": _steps_of(connection, row["id"]),
            "turn": turns.get(row["id"]),
        }


class Merger:
    """Adds packed games, newest first, as older than those that are here, so no streak is cut short."""

    def __init__(self, connection: Connection, addresses: dict[str, str], *, is_old: bool) -> None:
        self._is_old = is_old
        self._connection = connection
        self._addresses = addresses  # of house rules that were given another name here
        self._known = dict(connection.execute("SELECT uid, id FROM games"))

    def add(self, packed: Packed) -> bool:
        """Add a game, and return whether it was news. Raise `ValueError` and the like if it is not a game."""
        game = {column: _scalar(packed["game"][column]) for column in _columns()}
        steps = [[_scalar(move), _scalar(joined)] for move, joined in packed["steps"]]
        if isinstance(packed["rules"], str):
            store_rules(self._connection, packed["rules"])
        here = self._row(game["uid"])
        if here is not None:
            played_here = _steps_of(self._connection, here["id"])
            if played_here[: len(steps)] == steps:
                return False
            if steps[: len(played_here)] != played_here or here["win_seconds"] is not None:
                # The lines of play differ. The other is kept as a game of its own, if it is newer or won.
                is_superseded = game["played_at"] <= here["played_at"] and game["win_seconds"] is None
                here, game["uid"] = None, -game["revision"]
                if is_superseded or game["uid"] in self._known:
                    return False
        address = upgraded_address(game["address"]) if self._is_old else game["address"]
        address = self._addresses.get(address, address)
        game |= {"address": os.fsencode(address), "variant": os.fsencode(game["variant"])}
        # A deal under way that finds its slot taken waits for it, and is not counted as given up.
        turn = packed["turn"]
        is_under_way = bool(turn is not None and steps and not game["finished"])
        game["kept"] = game["kept"] or is_under_way
        record_id = self._lowest_id() - 1 if here is None else here["id"]
        self._write(record_id, game, [_scalar(each) for each in packed["positions"]], steps)
        self._known[game["uid"]] = record_id
        if turn is not None:
            self._offer_slot(slots.slot(address, game["daily"]), record_id, int(turn), is_under_way)
        return True

    def _row(self, uid: object) -> Row | None:
        query = "SELECT id, win_seconds, played_at FROM games WHERE id = ?"
        row: Row | None = self._connection.execute(query, (self._known.get(uid),)).fetchone()
        return row

    def _lowest_id(self) -> int:
        return int(self._connection.execute("SELECT ifnull(min(id), 1) FROM games").fetchone()[0])

    def _write(self, record_id: int, game: Packed, positions: list[Any], steps: list[list[Any]]) -> None:
        execute = self._connection.execute
        execute(f"REPLACE INTO games VALUES (?{', ?' * len(game)})", (record_id, *game.values()))
        if positions:
            first, at_cursor, last = positions
            execute("REPLACE INTO positions VALUES (?, ?, ?, ?)", (record_id, first, at_cursor, last))
        self._connection.executemany(
            "REPLACE INTO steps VALUES (?, ?, ?, ?)",
            ((record_id, number, move, joined) for number, (move, joined) in enumerate(steps)),
        )

    def _offer_slot(self, key: bytes, record_id: int, turn: int, is_under_way: bool) -> None:
        """Put a game on the table, unless a deal is under way there."""
        query = "INSERT OR IGNORE INTO current VALUES (?, ?, ?)"
        self._connection.execute(query, (key, record_id, turn - _LONG_AGO))
        if is_under_way:
            self._connection.execute(
                """UPDATE current SET game = ? WHERE slot = ?
                AND (SELECT finished OR NOT length FROM games WHERE id = game)""",
                (record_id, key),
            )


def _columns() -> list[str]:
    """Return the columns of `games` but for `id`, which means nothing in another database."""
    return schema.columns_in_format(schema.FORMAT)["games"][1:]


def _steps_of(connection: Connection, record_id: int) -> list[list[Any]]:
    query = "SELECT move, joined FROM steps WHERE game = ? ORDER BY number"
    return [list(step) for step in connection.execute(query, (record_id,))]


def _scalar(value: Any) -> Any:
    if isinstance(value, dict | list):
        raise TypeError("a column holds one value")
    return value

"""Bringing what Fortyfold 1.0 and 1.1 stored to the present format."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from fortyfold.engine.lines import BOOKMARK, JOINED
from fortyfold.model.moves import parse_move
from fortyfold.plugins.names import upgraded_address
from fortyfold.storage import rows, schema
from fortyfold.storage.rows import MOMENT, Play, Summary

NONSENSE = (ValueError, TypeError, OverflowError, RecursionError)  # SQLite lets any column hold anything

_OLD_TABLES = ("rules", "games", "positions", "steps", "current")
_SAME_COLUMNS = (
    *("uid", "name", "rules", "fingerprint", "deal", "imported", "daily", "seconds", "played_at", "score"),
    *("scoring", "score_kind", "finished", "taken_back", "legacy", "assisted", "statistics_reset"),
    *("total_reset", "win_seconds", "win_score", "win_moves", "win_assisted"),
)
_MODEL_PLUGINS = ("forty-thieves", "rouge-forty")


def upgrade(connection: Connection, version: int) -> int:
    """Convert a database of an older format, and return how many games were too damaged to come along.

    Call this inside a transaction, so that it is all or nothing.
    """
    if version == 1:
        schema.widen_format_1(connection)
    for table in _OLD_TABLES:
        connection.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    schema.create(connection)
    for digest, text in connection.execute("SELECT * FROM old_rules"):
        if isinstance(text, str) and rows.digest_of(text) == digest:
            rows.write_rules(connection, text)
    lost = _convert_games(connection)
    query = "SELECT slot, game, turn FROM old_current WHERE game IN (SELECT id FROM games)"
    for key, number, turn in connection.execute(query).fetchall():
        if isinstance(key, bytes) and isinstance(turn, int):
            day, address = re.findall("(?s)^(daily/[^/]*/)?(.*)", os.fsdecode(key))[0]
            rows.write_slot(connection, os.fsencode(day + upgraded_address(address)), number, turn)
    for table in _OLD_TABLES:
        connection.execute(f"DROP TABLE old_{table}")
    return lost


def _convert_games(connection: Connection) -> int:
    converter, lost = Converter(), 0
    for old in connection.execute(
        f"""SELECT old_games.*, first, at_cursor, last, id IN (SELECT game FROM old_current) AS is_current,
        (SELECT group_concat(move || CASE WHEN joined THEN '{JOINED}' ELSE '' END, ' ')
        FROM (SELECT * FROM old_steps WHERE game = id ORDER BY number)) AS moves
        FROM old_games LEFT JOIN old_positions ON game = id ORDER BY id DESC"""
    ):
        positions = [old["first"], old["at_cursor"], old["last"]]
        if game := converter.convert(old, positions, (old["moves"] or "").split(), old["is_current"]):
            for row in game:
                if row is not None:
                    rows.write(connection, old["id"], row)
        else:
            lost += 1
    return lost


class Converter:
    """Converts the games of one database of format 2, or of one backup of format 1, newest first."""

    def __init__(self) -> None:
        self._next_start: dict[str, float] = {}  # by fingerprint
        self._uids: set[int] = set()

    def convert(
        self, old: Mapping[str, Any], positions: Sequence[Any], moves: list[str], is_current: bool
    ) -> tuple[Summary, Play | None] | None:
        """Return a game's rows. Damaged moves are left out, and so is a game that makes no sense at all."""
        try:
            summary = self._summary(old, is_current)
        except NONSENSE:
            return None
        with suppress(*NONSENSE):
            return summary, _play(summary.uid, old, positions, moves)
        return summary, None

    def _summary(self, old: Mapping[str, Any], is_current: bool) -> Summary:
        # Only the time of a game's last save is known. It began no later, and before the next one did.
        played_at, count = old["played_at"], None if old["length"] else 0
        summary = rows.checked(
            Summary,
            Summary(
                **{column: old[column] for column in _SAME_COLUMNS},
                started_at=min(played_at, self._next_start.get(old["fingerprint"], float("inf")) - MOMENT),
                address=os.fsencode(upgraded_address(os.fsdecode(old["address"]))),
                variant=os.fsencode(old["variant"]),
                changed_at=played_at,
                moves=old["cursor"],
                won_at=None if old["win_seconds"] is None else played_at,
                begun=int(old["length"] > 0),
                hints=count,
                undos=count,
                left_at=0.0 if is_current or old["kept"] else played_at,
            ),
        )
        while summary.uid in self._uids:
            summary = summary._replace(uid=summary.uid + 1)
        self._uids.add(summary.uid)
        self._next_start[summary.fingerprint] = summary.started_at
        return summary


def _play(uid: int, old: Mapping[str, Any], positions: Sequence[Any], moves: list[str]) -> Play:
    if not 0 <= old["cursor"] <= old["length"] == len(moves):
        raise ValueError("moves are missing")
    for move in set(moves):
        _check_move(move)
    for position in positions:
        json.loads(position)
    words = ["deal", *moves]
    for cursor in {cursor for cursor in json.loads(old["bookmarks"]) if 0 <= cursor < len(words)}:
        words[cursor] += BOOKMARK
    return rows.checked(Play, (uid, len(moves), old["cursor"], *positions, " ".join(words)))


@lru_cache(maxsize=4096)
def _check_move(word: str) -> None:
    parse_move(word.removesuffix(JOINED))


def readings_of(rules: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    """Yield the rules that a game with these resolved rules may have been played by, the likeliest first.

    Fortyfold 1.0 read two kinds of house rule otherwise, and only a game's moves tell how it was played.
    """
    plugins, gather, stock = rules.get("plugins"), rules.get("gather"), rules.get("stock")
    # There, `gather` had no `order` yet, and took the place of the waste's redeals.
    if isinstance(gather, dict) and "order" not in gather and isinstance(stock, dict):
        yield {**rules, "stock": {**stock, "redeals": 0}}
    yield rules
    # And a model plugin silenced the plugins that were named before it.
    if isinstance(plugins, list) and (models := [name for name in plugins if name in _MODEL_PLUGINS]):
        earlier = [name for name in plugins[: plugins.index(models[-1])] if name not in ("standard", *models)]
        for silenced in [[name] for name in earlier] + [earlier] * (len(earlier) > 1):
            yield {**rules, "plugins": [name for name in plugins if name not in silenced]}

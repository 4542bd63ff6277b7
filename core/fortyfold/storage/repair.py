"""Putting what can be read of a damaged database in its place."""

import os
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from fortyfold.i18n import _, ngettext
from fortyfold.storage import schema, slots
from fortyfold.storage.connections import SIDE_FILES, TROUBLE, building, connect, has_log, is_damage
from fortyfold.storage.files import keep_damaged, replacing
from fortyfold.storage.pages import FoundRow, Value, rows_in
from fortyfold.storage.reader import is_whole, read_save
from fortyfold.storage.writer import digest_of


def repair(file: Path) -> list[str]:
    """Repair a database, keep a copy of it as it was, and return what to tell the player.

    The damaged file stays until the new one is complete, so a repair that is stopped just begins again.
    """
    _empty_log(file)
    content = file.read_bytes()
    with replacing(file) as draft:
        with building(draft) as connection:
            whole, results = salvage(content, connection)
        copy = keep_damaged(file, content)
        for suffix in SIDE_FILES:
            with suppress(FileNotFoundError):
                Path(f"{file}{suffix}").replace(f"{copy}{suffix}")
    notice = _("The file of saved games was damaged. It is kept as {file}.").format(file=copy)
    return [notice, _rescue_report(whole, results)] if whole or results else [notice]


def _empty_log(file: Path) -> None:
    """Move the latest moves from the log into a damaged file, if SQLite can still do that."""
    if file.stat().st_size and has_log(file):
        try:
            with closing(connect(file, "mode=rw")) as connection:
                connection.execute("PRAGMA writable_schema = ON")  # lets SQLite pass over a damaged schema
                connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        except TROUBLE as error:
            if not is_damage(error):
                raise


def _rescue_report(whole: int, results: int) -> str:
    rescued = ngettext(
        "{count} saved game could be rescued from it.", "{count} saved games could be rescued from it.", whole
    )
    partly = ngettext(
        "{count} more still counts in the statistics, but cannot be opened.",
        "{count} more still count in the statistics, but cannot be opened.",
        results,
    )
    return " ".join([rescued.format(count=whole), partly.format(count=results) if results else ""]).strip()


class Rescued(NamedTuple):
    """How many games were copied with all their moves, and how many with only their result."""

    whole: int
    results: int


def salvage(damaged: bytes, fresh: sqlite3.Connection) -> Rescued:
    """Copy the rows of a damaged file, of any format, into an empty database."""
    schema.upgrade(fresh, 1)  # the rows of all tables but `games` are the same in every format
    games = []
    for row in rows_in(damaged):
        table = _table_of(row)
        if table == "games":
            games.append([row.rowid, *row.values[1:]])
        elif table:
            _insert(fresh, table, [row.rowid, *row.values[1:]] if table == "positions" else row.values)
    version = _format_of(games, damaged[:100])
    schema.upgrade(fresh, version)
    for game in games:
        if len(game) == _width_in(version):
            _insert(fresh, "games", game)
    schema.upgrade(fresh)
    for table in ("positions", "steps", "current"):  # a lost game's id may be given to a new one
        fresh.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT id FROM games)")
    _refill_slots(fresh)
    return _count(fresh)


def _table_of(row: FoundRow) -> str | None:
    """Tell a row's table by the types of its values."""
    match row:
        case None, [int(), int(), str(), int()]:
            return "steps"
        case None, [bytes(), int(), int()]:
            return "current"
        case int(), [str() as digest, str() as text]:
            return "rules" if digest == digest_of(text) else None
        case int(), [None, str(), str(), str()]:
            return "positions"
        case int(), [None, int(), bytes(), bytes(), *_]:
            return "games"
    return None


def _format_of(games: Sequence[Sequence[Value]], header: bytes) -> int:
    """Tell the format by the width of the rows, since the header that names it may be gone."""
    widths = Counter(map(len, games))
    version = max((1, 2), key=lambda version: widths[_width_in(version)])
    is_upgraded = version == 2 and int.from_bytes(header[60:64]) != 2  # only its addresses differ
    return 3 if is_upgraded else version


def _width_in(version: int) -> int:
    return len(schema.columns_in_format(version)["games"])


def _insert(fresh: sqlite3.Connection, table: str, values: Sequence[Value]) -> None:
    fresh.execute(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * len(values))})", values)


def _refill_slots(fresh: sqlite3.Connection) -> None:
    """Give each slot that was lost the game that was played last in it."""
    query = """SELECT id, address, CASE WHEN NOT legacy THEN daily END FROM games
        WHERE NOT taken_back AND NOT kept ORDER BY played_at DESC, id DESC"""
    for age, (record_id, address, daily) in enumerate(fresh.execute(query).fetchall()):
        _insert(fresh, "current", [slots.slot(os.fsdecode(address), daily), record_id, -age])


def _count(fresh: sqlite3.Connection) -> Rescued:
    ids = [record_id for (record_id,) in fresh.execute("SELECT id FROM games")]
    whole = sum(is_whole(save) for record_id in ids if (save := read_save(fresh, record_id)))
    return Rescued(whole, len(ids) - whole)

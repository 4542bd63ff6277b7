"""The tables of the database of games, and the migration between its formats. See docs/stored-data.md."""

import os
import re
from contextlib import closing
from functools import cache
from sqlite3 import Connection, connect

from fortyfold.plugins.names import upgraded_address

_FORMAT_1 = """
CREATE TABLE rules (digest TEXT PRIMARY KEY NOT NULL, resolved TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    revision INTEGER NOT NULL,
    address BLOB NOT NULL,
    variant BLOB NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    deal INTEGER NOT NULL,
    imported INTEGER NOT NULL,
    daily TEXT,
    scoring TEXT NOT NULL DEFAULT 'none',
    assisted INTEGER NOT NULL DEFAULT 0,
    length INTEGER NOT NULL DEFAULT 0,
    cursor INTEGER NOT NULL DEFAULT 0,
    seconds REAL NOT NULL DEFAULT 0,
    score INTEGER NOT NULL DEFAULT 0,
    played_at REAL NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0,
    win_seconds REAL,
    win_score INTEGER,
    win_assisted INTEGER,
    taken_back INTEGER NOT NULL DEFAULT 0,
    kept INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX games_by_fingerprint ON games (fingerprint);
CREATE INDEX kept_games ON games (address) WHERE kept;
CREATE TABLE positions (
    game INTEGER PRIMARY KEY, first TEXT NOT NULL, at_cursor TEXT NOT NULL, last TEXT NOT NULL
);
CREATE TABLE steps (
    game INTEGER, number INTEGER, move TEXT NOT NULL, joined INTEGER NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE current (address BLOB PRIMARY KEY, game INTEGER NOT NULL, turn INTEGER NOT NULL) WITHOUT ROWID;
CREATE INDEX current_by_turn ON current (turn)
"""

_FORMAT_2 = """
-- Tells a game from all others, on any machine.
ALTER TABLE games ADD COLUMN uid INTEGER NOT NULL DEFAULT 0;
-- Scores are compared and added only within one kind.
ALTER TABLE games ADD COLUMN score_kind TEXT NOT NULL DEFAULT 'none';
ALTER TABLE games ADD COLUMN win_moves INTEGER;
ALTER TABLE games ADD COLUMN bookmarks TEXT NOT NULL DEFAULT '[]';
-- The player has since reset the statistics, or the running total.
ALTER TABLE games ADD COLUMN statistics_reset INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN total_reset INTEGER NOT NULL DEFAULT 0;
-- Counted as format 1 counted it: a daily or an assisted win is part of the streak, and wins its day.
ALTER TABLE games ADD COLUMN legacy INTEGER NOT NULL DEFAULT 0;
UPDATE games SET uid = revision, score_kind = scoring, legacy = 1,
    win_moves = CASE WHEN finished THEN cursor END;

-- A daily under way gets a slot of its own, and stays in its game's slot until the next deal.
ALTER TABLE current RENAME COLUMN address TO slot;
INSERT OR IGNORE INTO current SELECT CAST('daily/' || daily || '/' || address AS BLOB), id, turn
FROM current JOIN games ON id = game WHERE daily IS NOT NULL
"""

_FORMAT_3 = """
UPDATE games SET address = upgraded_slot(address);
UPDATE current SET slot = upgraded_slot(slot)
"""

# A new database is made by the same steps as an old one is upgraded.
_STEPS = (_FORMAT_1, _FORMAT_2, _FORMAT_3)
FORMAT = len(_STEPS)
TABLES = ("rules", "games", "positions", "steps", "current")


def format_of(connection: Connection) -> int:
    """Return a database's format, which is 0 while it is empty."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: Connection, to: int = FORMAT) -> None:
    """Bring a database up to a format. Call this inside a transaction, so that it is all or nothing."""
    connection.create_function("upgraded_slot", 1, _upgraded_slot)
    for done in range(format_of(connection), to):
        for statement in _STEPS[done].split(";"):  # `executescript` would commit
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {done + 1}")


def _upgraded_slot(slot: bytes | None) -> bytes | None:
    if not isinstance(slot, bytes):
        return slot
    day, address = re.findall("(?s)^(daily/[^/]*/)?(.*)", os.fsdecode(slot))[0]
    return os.fsencode(day + upgraded_address(address))


def columns_of(connection: Connection) -> dict[str, list[str]]:
    """Return the columns that a database has in each of our tables."""
    query = "SELECT name FROM pragma_table_info(?)"
    return {table: [name for (name,) in connection.execute(query, (table,))] for table in TABLES}


@cache
def columns_in_format(version: int) -> dict[str, list[str]]:
    """Return the columns that each table must have in a format."""
    with closing(connect(":memory:", isolation_level=None)) as connection:
        upgrade(connection, version)
        return columns_of(connection)

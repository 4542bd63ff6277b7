"""The tables of the database of games in each of its formats. docs/stored-data.md describes them."""

from contextlib import closing
from functools import cache
from sqlite3 import Connection, connect

FORMAT = 3

# Neither given up nor over. Queries must spell it just so, or SQLite will not use its index.
UNDER_WAY = "left_at < changed_at AND NOT finished AND NOT taken_back"

# rows.py says what the columns hold.
_FORMAT_3 = f"""
CREATE TABLE rules (digest TEXT PRIMARY KEY NOT NULL, resolved TEXT NOT NULL);
CREATE TABLE games (
    id INTEGER PRIMARY KEY, checksum INTEGER,
    uid INTEGER, started_at REAL, address BLOB, variant BLOB, name TEXT, rules TEXT, fingerprint TEXT,
    deal INTEGER, imported INTEGER, daily TEXT,
    changed_at REAL, seconds REAL, played_at REAL, score INTEGER, scoring TEXT, score_kind TEXT,
    moves INTEGER, finished INTEGER, played_out INTEGER, taken_back INTEGER, legacy INTEGER,
    won_at REAL, win_seconds REAL, win_score INTEGER, win_moves INTEGER, win_assisted INTEGER,
    win_hints INTEGER, win_undos INTEGER,
    begun INTEGER, assisted INTEGER, hints INTEGER, undos INTEGER, left_at REAL,
    statistics_reset INTEGER, total_reset INTEGER
);
CREATE UNIQUE INDEX games_by_uid ON games (uid);
CREATE INDEX games_in_order ON games (fingerprint, started_at, uid);
CREATE INDEX games_under_way ON games (address) WHERE {UNDER_WAY};
CREATE INDEX games_with_help ON games (fingerprint, deal) WHERE assisted OR hints;
CREATE TABLE plays (
    id INTEGER PRIMARY KEY, checksum INTEGER,
    uid INTEGER, line_end INTEGER, cursor INTEGER, first TEXT, at_cursor TEXT, last TEXT, tree TEXT
);
CREATE TABLE current (slot BLOB PRIMARY KEY, checksum INTEGER, game INTEGER, turn INTEGER) WITHOUT ROWID;
CREATE INDEX slots_by_turn ON current (turn)
"""

# The first files of format 3 lack this table, and get it when they are opened.
_PROGRESS = """
CREATE TABLE IF NOT EXISTS progress (
    name TEXT PRIMARY KEY, checksum INTEGER, stage INTEGER, changed_at REAL, note TEXT
) WITHOUT ROWID
"""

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

_SCRIPTS = {1: [_FORMAT_1], 2: [_FORMAT_1, _FORMAT_2], 3: [_FORMAT_3, _PROGRESS]}


def create(connection: Connection, version: int = FORMAT) -> None:
    """Make the tables of a format in an empty database."""
    for script in _SCRIPTS[version]:
        _run(connection, script)
    connection.execute(f"PRAGMA user_version = {version}")


def widen_format_1(connection: Connection) -> None:
    """Bring the tables of format 1 to format 2, as Fortyfold 1.1 did."""
    _run(connection, _FORMAT_2)


def is_complete(connection: Connection) -> bool:
    """Return whether a database of the present format has all its tables."""
    return "progress" in _columns_of(connection)


def complete(connection: Connection) -> None:
    """Give a database of the present format the table that it may lack."""
    _run(connection, _PROGRESS)


def stated_format(connection: Connection) -> int:
    """Return the format that a database's header names."""
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def actual_format(connection: Connection) -> int | None:
    """Return the format whose tables a database has, if we know it. So each new format must change them."""
    columns = _columns_of(connection)
    if "plays" in columns:
        columns.setdefault("progress", columns_in_format(3)["progress"])
    return next((version for version in reversed(_SCRIPTS) if columns == columns_in_format(version)), None)


@cache
def columns_in_format(version: int) -> dict[str, list[str]]:
    """Return the columns of each table of a format."""
    with closing(connect(":memory:", isolation_level=None)) as connection:
        create(connection, version)
        return _columns_of(connection)


def _columns_of(connection: Connection) -> dict[str, list[str]]:
    tables = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    query = "SELECT name FROM pragma_table_info(?)"
    return {
        table: [name for (name,) in connection.execute(query, (table,))] for (table,) in tables.fetchall()
    }


def _run(connection: Connection, script: str) -> None:
    for statement in script.split(";"):  # `executescript` would commit
        connection.execute(statement)

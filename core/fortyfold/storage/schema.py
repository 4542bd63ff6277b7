"""The tables of the database of games. docs/stored-data.md describes them."""

FORMAT = 1

TABLES = ("rules", "games", "positions", "steps", "current")

SCHEMA = f"""
BEGIN IMMEDIATE;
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
CREATE INDEX current_by_turn ON current (turn);
PRAGMA user_version = {FORMAT};
COMMIT;
"""

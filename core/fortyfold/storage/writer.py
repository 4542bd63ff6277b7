"""Writing a game's rows: only what has changed since they were last written."""

import hashlib
import json
import os
import time
from sqlite3 import Connection

from attrs import define, field

from fortyfold.engine.game import Game, Step
from fortyfold.rulefile.writing import fingerprint, resolved
from fortyfold.storage import slots


@define(eq=False)
class Mark:
    """Where a game is stored. Each change of its rows draws a new revision, so another's change shows."""

    id: int | None = None
    revision: int = 0
    dealt_here: bool = True  # False for a game that was loaded: its past cannot be taken back


@define
class Written:
    """What the database holds of one `Game` object."""

    mark: Mark = field(factory=Mark)
    steps: list[Step] = field(factory=list)
    state: object = None
    generation: int = 0  # of the database

    def is_up_to_date(self, game: Game, generation: int) -> bool:
        """Return whether the database holds all of a game but its clock."""
        return (self.generation, self.state) == (generation, _state_of(game))

    def note(self, game: Game, mark: Mark, generation: int) -> None:
        """Remember what was written. Call this once the transaction has been committed."""
        shared = self.shared_steps(game)
        self.steps[shared:] = game.steps[shared:]
        self.mark.id, self.mark.revision = mark.id, mark.revision
        self.generation, self.state = generation, _state_of(game)

    def shared_steps(self, game: Game) -> int:
        """Return how many of a game's first steps are stored already."""
        # Play only ever replaces a tail of the steps, so the search is short from the end.
        shared = min(len(self.steps), len(game.steps))
        while shared and self.steps[shared - 1] is not game.steps[shared - 1]:
            shared -= 1
        return shared


def write_game(connection: Connection, game: Game, written: Written) -> Mark:
    """Store a game as the deal in its slot. If another window has played on in it, both lines are kept."""
    revision = int.from_bytes(os.urandom(7))
    if written.mark.id is not None and _holds(connection, written.mark):
        shared = written.shared_steps(game)
        mark = Mark(written.mark.id, written.mark.revision if written.state == _state_of(game) else revision)
    else:
        shared, mark = 0, Mark(_insert(connection, game, uid=revision), revision)
    connection.execute("DELETE FROM steps WHERE game = ? AND number >= ?", (mark.id, shared))
    connection.executemany(
        "INSERT INTO steps VALUES (?, ?, ?, ?)",
        ((mark.id, n, str(step.move), step.joined) for n, step in enumerate(game.steps[shared:], shared)),
    )
    positions = (game.first, game.position, game.position_at(len(game.steps)))
    connection.execute(
        "REPLACE INTO positions VALUES (?, ?, ?, ?)",
        (mark.id, *(json.dumps(game.variant.write_position(each)) for each in positions)),
    )
    _write_progress(connection, game, mark)
    _write_clock(connection, game, mark)
    _write_result(connection, game, mark)
    slots.put(connection, slots.slot_of(game), mark.id)
    return mark


def write_idle_game(connection: Connection, game: Game, written: Written) -> Mark:
    """Store only the clock: a window left open must not displace the moves made in another."""
    _write_clock(connection, game, written.mark)
    slots.put(connection, slots.slot_of(game), written.mark.id, displace=False)
    return written.mark


def take_back(connection: Connection, mark: Mark) -> None:
    """Leave a deal out of the statistics, unless it was won or another window has played on in it."""
    if mark.dealt_here:
        connection.execute(
            "UPDATE games SET taken_back = 1 WHERE id = ? AND revision = ? AND win_seconds IS NULL",
            (mark.id, mark.revision),
        )


def keep(connection: Connection, record_id: int) -> None:
    """Note that a save could not be resumed, so that it is not given up when another deal takes its place."""
    connection.execute("UPDATE games SET kept = 1 WHERE id = ?", (record_id,))


def store_rules(connection: Connection, text: str) -> str:
    """Store resolved rules, which games share, and return their key."""
    digest = digest_of(text)
    connection.execute("REPLACE INTO rules VALUES (?, ?)", (digest, text))
    return digest


def digest_of(text: str) -> str:
    """Return the key of resolved rules."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _state_of(game: Game) -> object:
    return game.cursor, game.steps[-1:], game.scoring, game.assisted, game.daily, game.bookmarks


def _holds(connection: Connection, mark: Mark) -> bool:
    query = "SELECT 1 FROM games WHERE id = ? AND revision = ?"
    return connection.execute(query, (mark.id, mark.revision)).fetchone() is not None


def _insert(connection: Connection, game: Game, uid: int) -> int | None:
    rules = game.variant.rules
    return connection.execute(
        """INSERT INTO games (revision, uid, address, variant, name, rules, fingerprint, deal, imported)
        VALUES (0, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            uid,
            os.fsencode(rules.address),  # a file's name need not be Unicode
            os.fsencode(rules.id),
            rules.name.encode(errors="replace").decode(),
            store_rules(connection, json.dumps(resolved(rules))),
            fingerprint(rules),
            game.deal,
            game.imported,
        ),
    ).lastrowid


def _write_progress(connection: Connection, game: Game, mark: Mark) -> None:
    connection.execute(
        """UPDATE games SET revision = ?, daily = ?, scoring = ?, assisted = ?, length = ?, cursor = ?,
        finished = ?, bookmarks = ?, taken_back = 0, kept = 0 WHERE id = ?""",
        (
            mark.revision,
            game.daily,
            game.scoring,
            game.assisted,
            len(game.steps),
            game.cursor,
            game.over,
            json.dumps(sorted(game.bookmarks)),
            mark.id,
        ),
    )


def _write_clock(connection: Connection, game: Game, mark: Mark) -> None:
    connection.execute(
        "UPDATE games SET seconds = ?, score = ?, played_at = ? WHERE id = ? AND revision = ?",
        (game.seconds, game.score, time.time(), mark.id, mark.revision),
    )


def _write_result(connection: Connection, game: Game, mark: Mark) -> None:
    """Store what the statistics are made of. The first win stands, whatever is undone afterwards."""
    connection.execute(
        """UPDATE games SET score_kind = ?, statistics_reset = 0, legacy = 0
        WHERE id = ? AND win_seconds IS NULL""",
        (game.score_kind, mark.id),
    )
    if game.won:
        connection.execute(
            """UPDATE games SET win_seconds = seconds, win_score = score, win_assisted = assisted,
            win_moves = cursor WHERE id = ? AND win_seconds IS NULL""",
            (mark.id,),
        )

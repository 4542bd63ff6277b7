"""How a finished game compares with the player's earlier ones."""

from sqlite3 import Connection
from typing import Literal

from attrs import evolve, frozen

from fortyfold.engine.game import Game
from fortyfold.storage.statistics import statistics_of

RecordKind = Literal["time", "moves", "score", "streak"]


@frozen
class Result:
    """A game's figures, beside the bests that stood before it."""

    seconds: float
    moves: int
    score: int | None  # None in a game that is not scored
    best_seconds: float | None = None
    best_moves: int | None = None
    best_score: int | None = None
    streak: int = 0  # with this game
    records: frozenset[RecordKind] = frozenset()  # the bests that it has beaten


def figures_of(game: Game) -> Result:
    """Return a game's figures, with nothing to compare them with."""
    return Result(game.seconds, game.cursor, None if game.scoring == "none" else game.score)


def result_of(connection: Connection, game: Game, record_id: int | None) -> Result:
    """Compare the statistics with and without a stored game. A first result beats no record."""
    before = statistics_of(connection, game.variant, game.scoring, leaving_out=record_id)
    after = statistics_of(connection, game.variant, game.scoring)
    bests: dict[RecordKind, tuple[float | None, float | None]] = {
        "time": (_as_shown(before.best_seconds), _as_shown(after.best_seconds)),
        "moves": (before.best_moves, after.best_moves),
        "score": (before.best_score, after.best_score),
        "streak": (before.best_streak or None, max(before.best_streak, after.best_streak)),
    }
    return evolve(
        figures_of(game),
        best_seconds=before.best_seconds,
        best_moves=before.best_moves,
        best_score=before.best_score,
        streak=after.streak,
        records=frozenset(kind for kind, (old, new) in bests.items() if old is not None and new != old),
    )


def _as_shown(seconds: float | None) -> int | None:
    """Return whole seconds, so that 3:45 is no record beside a best of 3:45."""
    return None if seconds is None else int(seconds)

"""How a finished game compares with the player's earlier ones."""

from sqlite3 import Connection
from typing import Literal

from attrs import evolve, field, frozen

from fortyfold.engine.game import Game
from fortyfold.storage.statistics import Bests, statistics_of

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
    hints: int = 0
    undos: int = 0
    played_out: bool = False  # the solver won it, so it is no win of the player's
    without_hints: Bests = field(factory=Bests)  # the bests before it of the games without hints
    records_without_hints: frozenset[RecordKind] = frozenset()  # and those of them that it has beaten


def figures_of(game: Game) -> Result:
    """Return a game's figures, with nothing to compare them with."""
    score = None if game.scoring == "none" else game.score
    return Result(
        game.seconds,
        game.cursor,
        score,
        hints=game.hints_used,
        undos=game.undos_used,
        played_out=game.played_out,
    )


def result_of(connection: Connection, game: Game, uid: int) -> Result:
    """Compare the statistics with and without a stored game. A first result beats no record."""
    before = statistics_of(connection, game.variant, game.scoring, leaving_out=uid)
    after = statistics_of(connection, game.variant, game.scoring)
    records = _beaten(
        *(Bests(each.best_seconds, each.best_moves, each.best_score) for each in (before, after))
    )
    if after.best_streak > before.best_streak > 0:
        records |= {"streak"}
    return evolve(
        figures_of(game),
        best_seconds=before.best_seconds,
        best_moves=before.best_moves,
        best_score=before.best_score,
        streak=after.streak,
        records=records,
        without_hints=before.without_hints,
        records_without_hints=_beaten(before.without_hints, after.without_hints),
    )


def _beaten(before: Bests, after: Bests) -> frozenset[RecordKind]:
    bests: dict[RecordKind, tuple[int | None, int | None]] = {
        "time": (_as_shown(before.seconds), _as_shown(after.seconds)),
        "moves": (before.moves, after.moves),
        "score": (before.score, after.score),
    }
    return frozenset(kind for kind, (old, new) in bests.items() if old is not None and new != old)


def _as_shown(seconds: float | None) -> int | None:
    """Return whole seconds, so that 3:45 is no record beside a best of 3:45."""
    return None if seconds is None else int(seconds)

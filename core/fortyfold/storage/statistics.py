"""Statistics, worked out from the stored games each time, so that no counter can drift from them."""

import os
from collections.abc import Collection, Iterable, Mapping
from sqlite3 import Connection, Row

from attrs import define, evolve, field, frozen

from fortyfold.engine.scoring import GameScoring
from fortyfold.engine.variant import Variant
from fortyfold.rulefile.writer import fingerprint
from fortyfold.storage import rows, scores
from fortyfold.storage.records import COUNTED, WITHOUT_HINTS
from fortyfold.storage.schema import UNDER_WAY


@frozen
class Bests:
    """The shortest time, the fewest moves and the best score of some games. Each may be of another game."""

    seconds: float | None = None
    moves: int | None = None
    score: int | None = None


@frozen
class Statistics:
    """A player's figures for one game, or for all. Bests come only from unassisted games."""

    played: int = 0
    won: int = 0
    assisted: int = 0  # how many of the wins
    under_way: int = 0  # how many of the games played
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    best_moves: int | None = None
    scoring: GameScoring = "standard"  # how `best_score` and `total` are scored
    best_scores: Mapping[GameScoring, int] = field(factory=dict, hash=False)
    total: int | None = None  # the running total, in a game that keeps one
    without_hints: Bests = field(factory=Bests)  # of the games in which no hint was asked for

    @property
    def best_score(self) -> int | None:
        return self.best_scores.get(self.scoring)

    @property
    def win_rate(self) -> float | None:
        """The share of games that were won, from 0 to 1. Games under way are left out."""
        decided = self.played - self.under_way
        return self.won / decided if decided else None


@frozen
class GameStatistics:
    """One line of the statistics of all games. It has no scores, which only a loaded game can judge."""

    address: str
    name: str
    statistics: Statistics


@define
class _Outcome:
    """How a deal went, over the attempts in a row at it."""

    won: bool = False
    assisted: bool = False
    under_way: bool = False
    adds_to_streak: bool = False


def statistics_of(
    connection: Connection, variant: Variant, scoring: GameScoring, leaving_out: int | None = None
) -> Statistics:
    """Return a game's statistics; with `leaving_out`, as they would be without the game of that uid."""
    key, among = fingerprint(variant.rules), "1" if leaving_out is None else f"uid != {leaving_out:d}"
    unhinted = f"{among} AND {WITHOUT_HINTS}"
    return evolve(
        _figures(connection, key, among),
        scoring=scoring,
        best_scores=scores.best_scores(connection, variant, among),
        total=scores.running_total(connection, variant) if scoring == "own" else None,
        without_hints=Bests(
            *_best_wins(connection, key, unhinted),
            scores.best_scores(connection, variant, unhinted).get(scoring),
        ),
    )


def of_each_game(connection: Connection) -> list[GameStatistics]:
    """Return the statistics of every set of rules that was played, the most played first."""
    # With max(), SQLite takes the other columns from the same row: the name that the game had last.
    query = (
        f"SELECT fingerprint, address, name, max(started_at) FROM games WHERE {COUNTED} GROUP BY fingerprint"
    )
    games = [
        GameStatistics(os.fsdecode(row["address"]), row["name"], _figures(connection, row["fingerprint"]))
        for row in connection.execute(query).fetchall()
    ]
    return sorted(games, key=lambda game: (-game.statistics.played, game.name))


def summed(games: Collection[Statistics]) -> Statistics:
    """Return the counts of several games added up, with the longest of their streaks."""
    return Statistics(
        played=sum(game.played for game in games),
        won=sum(game.won for game in games),
        assisted=sum(game.assisted for game in games),
        under_way=sum(game.under_way for game in games),
        streak=max((game.streak for game in games), default=0),
        best_streak=max((game.best_streak for game in games), default=0),
    )


def reset(connection: Connection, variant: Variant | None) -> None:
    """Start the statistics of a game, or of all, afresh. No game is deleted, and days that were won stay."""
    condition = "ifnull(fingerprint = ?, 1) AND NOT statistics_reset"
    for number, game in rows.summaries(connection, condition, variant and fingerprint(variant.rules)).items():
        rows.write(connection, number, game._replace(statistics_reset=1))
    scores.reset_total(connection, variant)


def _figures(connection: Connection, key: str, among: str = "1") -> Statistics:
    attempts = connection.execute(
        f"""SELECT deal, won_at IS NOT NULL AS won, win_assisted, {UNDER_WAY} AS under_way, legacy,
        daily IS NOT NULL AND NOT legacy AS is_daily
        FROM games WHERE fingerprint = ? AND {among} AND {COUNTED} ORDER BY started_at, uid""",
        (key,),
    ).fetchall()
    on_the_table = _deals_on_the_table(connection, key)
    deals = _outcomes((row for row in attempts if not row["is_daily"]), on_the_table)
    dailies = sorted((row for row in attempts if row["is_daily"]), key=lambda row: row["deal"])
    games = deals + _outcomes(dailies, on_the_table)
    seconds, moves = _best_wins(connection, key, among)
    streak, best_streak = _streaks(deals)
    return Statistics(
        played=len(games),
        won=sum(game.won for game in games),
        assisted=sum(game.assisted for game in games),
        under_way=sum(game.under_way for game in games),
        streak=streak,
        best_streak=best_streak,
        best_seconds=seconds,
        best_moves=moves,
    )


def _best_wins(connection: Connection, key: str, among: str) -> tuple[float | None, int | None]:
    """Return the shortest time and the fewest moves of the unassisted wins."""
    seconds, moves = connection.execute(
        f"""SELECT min(win_seconds), min(win_moves) FROM games
        WHERE fingerprint = ? AND {among} AND {COUNTED} AND NOT win_assisted""",
        (key,),
    ).fetchone()
    return seconds, moves


def _outcomes(attempts: Iterable[Row], on_the_table: Collection[int]) -> list[_Outcome]:
    """Attempts in a row at one deal are one game, and a deal that has been won never counts again."""
    outcomes: list[_Outcome] = []
    latest: dict[int, _Outcome] = {}  # by deal
    previous_deal = None
    for attempt in attempts:
        deal = attempt["deal"]
        if deal in latest and latest[deal].won:
            continue
        if deal != previous_deal:
            outcomes.append(_Outcome())
        outcome = latest[deal] = outcomes[-1]
        outcome.won, outcome.assisted = bool(attempt["won"]), bool(attempt["win_assisted"])
        outcome.adds_to_streak = outcome.won and bool(attempt["legacy"] or not outcome.assisted)
        outcome.under_way = not outcome.won and bool(outcome.under_way or attempt["under_way"])
        previous_deal = deal
    for deal in latest.keys() & on_the_table:
        latest[deal].under_way = not latest[deal].won
    return outcomes


def _streaks(outcomes: Iterable[_Outcome]) -> tuple[int, int]:
    """Return the present streak and the best. An assisted win neither adds to a streak nor ends it."""
    streak = best = 0
    for outcome in outcomes:
        if outcome.adds_to_streak:
            streak += 1
            best = max(best, streak)
        elif not outcome.won and not outcome.under_way:
            streak = 0
    return streak, best


def _deals_on_the_table(connection: Connection, key: str) -> set[int]:
    # By deal, because a Retry that has no move yet is no attempt, but has not given the deal up either.
    query = f"SELECT deal FROM games WHERE fingerprint = ? AND {UNDER_WAY} AND NOT begun"
    return {deal for (deal,) in connection.execute(query, (key,))}

"""Statistics, worked out from the stored games each time, so that no counter can drift from them."""

from itertools import groupby
from sqlite3 import Connection

from attrs import frozen

from fortyfold.storage.records import COUNTED


@frozen
class Statistics:
    played: int = 0
    won: int = 0
    assisted: int = 0  # how many of the wins
    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None  # of unassisted wins
    best_score: int | None = None  # of unassisted wins that scored


def statistics_of(connection: Connection, fingerprint: str) -> Statistics:
    """Attempts in a row at one deal are one game, and a deal that has been won never counts again."""
    on_the_table = connection.execute(
        "SELECT deal FROM current CROSS JOIN games ON id = game WHERE fingerprint = ?", (fingerprint,)
    )
    under_way = {deal for (deal,) in on_the_table}  # by deal, so a Retry with no move yet is included
    attempts = connection.execute(
        f"""SELECT deal, win_seconds IS NOT NULL AS won, win_assisted, kept
        FROM games WHERE fingerprint = ? AND {COUNTED} ORDER BY id""",
        (fingerprint,),
    )
    deals_won = set()
    played = assisted = streak = best_streak = 0
    games = [(deal, list(tries)) for deal, tries in groupby(attempts, key=lambda attempt: attempt["deal"])]
    latest = dict(games)
    for deal, tries in games:
        if deal in deals_won:
            continue
        played += 1
        if wins := [each for each in tries if each["won"]]:
            deals_won.add(deal)
            assisted += bool(wins[0]["win_assisted"])
            streak += 1
            best_streak = max(best_streak, streak)
        elif not tries[-1]["kept"] and not (deal in under_way and tries is latest[deal]):
            streak = 0
    best_seconds, best_score = connection.execute(
        f"""SELECT min(CAST(win_seconds AS REAL)),
        max(nullif(CAST(win_score AS INTEGER), 0))
        FROM games WHERE fingerprint = ? AND {COUNTED} AND NOT win_assisted""",
        (fingerprint,),
    ).fetchone()
    return Statistics(played, len(deals_won), assisted, streak, best_streak, best_seconds, best_score)

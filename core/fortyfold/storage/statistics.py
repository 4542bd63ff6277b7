"""Statistics, worked out from the stored games each time, so that no counter can drift from them."""

from sqlite3 import Connection
from typing import Literal

from attrs import frozen

from fortyfold.storage.records import COUNTED

_Outcome = Literal["won", "assisted", "lost", "open"]
_WINS: tuple[_Outcome, ...] = ("won", "assisted")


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
    attempts = connection.execute(
        f"""SELECT deal, win_seconds IS NOT NULL, win_assisted, kept FROM games
        WHERE fingerprint = ? AND {COUNTED} ORDER BY id""",
        (fingerprint,),
    )
    outcomes: list[_Outcome] = []
    latest: dict[int, int] = {}  # each deal's last place in `outcomes`
    previous_deal = None
    for deal, won, assisted, kept in attempts:
        if deal not in latest or outcomes[latest[deal]] not in _WINS:
            if deal != previous_deal:
                latest[deal] = len(outcomes)
                outcomes.append("lost")
            if won:
                outcomes[-1] = "assisted" if assisted else "won"
            elif kept:
                outcomes[-1] = "open"
            previous_deal = deal
    for deal in _deals_on_the_table(connection, fingerprint):
        if deal in latest and outcomes[latest[deal]] == "lost":
            outcomes[latest[deal]] = "open"

    streak = best_streak = 0
    for outcome in outcomes:
        if outcome != "open":
            streak = streak + 1 if outcome in _WINS else 0
            best_streak = max(best_streak, streak)
    won, assisted = sum(map(outcomes.count, _WINS)), outcomes.count("assisted")
    return Statistics(len(outcomes), won, assisted, streak, best_streak, *_bests(connection, fingerprint))


def _deals_on_the_table(connection: Connection, fingerprint: str) -> list[int]:
    # By deal, because a Retry that has no move yet is no attempt, but has not given the deal up either.
    query = "SELECT deal FROM current CROSS JOIN games ON id = game WHERE fingerprint = ?"
    return [deal for (deal,) in connection.execute(query, (fingerprint,))]


def _bests(connection: Connection, fingerprint: str) -> tuple[float | None, int | None]:
    seconds, score = connection.execute(
        f"""SELECT min(CAST(win_seconds AS REAL)), max(nullif(CAST(win_score AS INTEGER), 0))
        FROM games WHERE fingerprint = ? AND {COUNTED} AND NOT win_assisted""",
        (fingerprint,),
    ).fetchone()
    return seconds, score

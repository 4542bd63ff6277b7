"""The calendar of Daily Challenges, of one game or of all, worked out from the stored games."""

import os
from datetime import date
from sqlite3 import Connection
from typing import Literal, TypeAlias

from attrs import frozen

from fortyfold.storage.records import OWN

DailyOutcome: TypeAlias = Literal["won", "assisted", "begun"]

_DAYS_AHEAD = 2  # how far the date in one time zone can be ahead of that in another
_BEST_OUTCOME = """CASE WHEN max(win_seconds IS NOT NULL AND (legacy OR NOT win_assisted)) THEN 'won'
    WHEN max(win_seconds IS NOT NULL) THEN 'assisted' ELSE 'begun' END"""


@frozen
class Dailies:
    """The days on which a player has played a challenge. Each is in one of the three sets."""

    won: frozenset[date] = frozenset()
    assisted: frozenset[date] = frozenset()  # won only with the solver's help
    begun: frozenset[date] = frozenset()
    streak: int = 0  # days won in a row, up to yesterday or later
    best_streak: int = 0


def dailies_of(connection: Connection, address: str | None, today: date) -> Dailies:
    """Return the calendar of the game at an address. With None, a day has its best outcome in any game."""
    rows = connection.execute(
        f"""SELECT daily, {_BEST_OUTCOME} FROM games
        WHERE ifnull(address = ?, 1) AND daily IS NOT NULL AND begun AND {OWN} GROUP BY daily""",
        (None if address is None else os.fsencode(address),),
    )
    days: dict[DailyOutcome, set[date]] = {"won": set(), "assisted": set(), "begun": set()}
    for day, outcome in rows:
        days[outcome].add(date.fromisoformat(day))
    runs: dict[int, int] = {}  # how many days in a row were won, by the number of the last of them
    for number in sorted(day.toordinal() for day in days["won"]):
        runs[number] = runs.get(number - 1, 0) + 1
    streak = max(runs.get(today.toordinal() + ahead, 0) for ahead in range(-1, _DAYS_AHEAD + 1))
    won, assisted, begun = map(frozenset, days.values())
    return Dailies(won, assisted, begun, streak, max(runs.values(), default=0))


def outcomes_on(connection: Connection, day: date) -> dict[str, DailyOutcome]:
    """Return how each challenge of a day that was begun stands, by the address of its game."""
    rows = connection.execute(
        f"SELECT address, {_BEST_OUTCOME} FROM games WHERE daily = ? AND begun AND {OWN} GROUP BY address",
        (day.isoformat(),),
    )
    return {os.fsdecode(address): outcome for address, outcome in rows}


def played_lately(connection: Connection) -> list[str]:
    """Return the addresses of the games played, latest first, except those tried in just one challenge."""
    rows = connection.execute(
        f"""SELECT address FROM games WHERE begun AND {OWN} GROUP BY address
        HAVING max(daily IS NULL) OR count(DISTINCT daily) > 1 ORDER BY max(played_at) DESC"""
    )
    return [os.fsdecode(address) for (address,) in rows]

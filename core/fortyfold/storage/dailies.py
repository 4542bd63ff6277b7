"""A game's calendar of Daily Challenges."""

import os
from datetime import date
from sqlite3 import Connection

from attrs import frozen

from fortyfold.storage.records import OWN

_DAYS_AHEAD = 2  # how far the date in one time zone can be ahead of that in another


@frozen
class Dailies:
    """The days whose challenge a player has played in one game. Each is in one of the three sets."""

    won: frozenset[date] = frozenset()
    assisted: frozenset[date] = frozenset()  # won only with the solver's help
    begun: frozenset[date] = frozenset()
    streak: int = 0  # days won in a row, up to yesterday or later
    best_streak: int = 0


def dailies_of(connection: Connection, address: str, today: date) -> Dailies:
    """Return the calendar of the game at an address."""
    rows = connection.execute(
        f"""SELECT daily, max(win_seconds IS NOT NULL),
        max(win_seconds IS NOT NULL AND (legacy OR NOT win_assisted))
        FROM games WHERE address = ? AND daily IS NOT NULL AND begun AND {OWN} GROUP BY daily""",
        (os.fsencode(address),),
    )
    won: set[date] = set()
    assisted: set[date] = set()
    begun: set[date] = set()
    for day, is_won, is_earned in rows:
        (won if is_earned else assisted if is_won else begun).add(date.fromisoformat(day))
    runs: dict[int, int] = {}  # how many days in a row were won, by the number of the last of them
    for number in sorted(day.toordinal() for day in won):
        runs[number] = runs.get(number - 1, 0) + 1
    streak = max(runs.get(today.toordinal() + days, 0) for days in range(-1, _DAYS_AHEAD + 1))
    return Dailies(
        frozenset(won), frozenset(assisted), frozenset(begun), streak, max(runs.values(), default=0)
    )

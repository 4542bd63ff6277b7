"""How hard a waste will be to play backwards, with two decks built up in suit.

While a card lies in the waste, higher cards of its suit cannot go home, and must be parked in columns.
What counts most is how many runs they make, since each run takes up a column.
"""

from functools import lru_cache
from typing import TypeAlias

from fortyfold import Cards

_MOST_PARKED_RUNS = 0.8
_PARKED_RUNS_AT_EACH_DEPTH = 0.14
_PARKED_CARD = 0.18
_ABOVE_A_LOWER_CARD = 0.36
_ABOVE_LOWER_TWINS = 0.5
_ABOVE_ITS_TWIN = 0.6
_ABOVE_ITS_PREDECESSOR = -0.47
_LOWNESS_BENEATH = 0.028

# A set of cards is a number with a bit for each: sixteen bits to a suit, the Ace lowest.
_ACE_OF = {suit: 1 << 16 * place for place, suit in enumerate("CDHS")}
_ACES = sum(_ACE_OF.values())
_ALL = _ACES * 0x1FFF
_STOPS = _ACES << 13

# The cards that lie there once or more, and twice; their lowness; the most runs parked; the cost so far.
_Tally: TypeAlias = tuple[int, int, float, int, float]


def waste_cost(waste: Cards) -> float:
    once, twice, _, most_runs, cost = _tally(waste)
    one, both = _parked(once, twice)
    return cost + _MOST_PARKED_RUNS * most_runs + _PARKED_CARD * (one.bit_count() + both.bit_count())


@lru_cache(maxsize=4096)  # a new waste is nearly always a known one with a card on top
def _tally(waste: Cards) -> _Tally:
    if not waste:
        return 0, 0, 0.0, 0, 0.0
    once, twice, lowness, most_runs, cost = _tally(waste[:-1])
    card = waste[-1]
    ace = _ACE_OF[card.suit]
    bit = ace << card.rank - 1
    lower = bit - ace
    cost += _LOWNESS_BENEATH * lowness
    if twice & lower:
        cost += _ABOVE_LOWER_TWINS
    elif once & lower and not once & bit:
        cost += _ABOVE_A_LOWER_CARD
    if once & bit >> 1:
        cost += _ABOVE_ITS_PREDECESSOR
    if once & bit:
        cost += _ABOVE_ITS_TWIN
        twice |= bit
    once |= bit
    one, both = _parked(once, twice)
    runs = (one & ~(one >> 1)).bit_count() + (both & ~(both >> 1)).bit_count()
    lowness += ((13 - card.rank) / 12) ** 2
    return once, twice, lowness, max(most_runs, runs), cost + _PARKED_RUNS_AT_EACH_DEPTH * runs


def _parked(once: int, twice: int) -> tuple[int, int]:
    """The cards outside this waste that it keeps from going home: with one copy or more, and with both."""
    first_copies = _ALL & ~twice & ~_below_lowest(twice)
    second_copies = _ALL & ~once & ~_below_lowest(once)
    return first_copies | second_copies, first_copies & second_copies


def _below_lowest(cards: int) -> int:
    """In each suit, the ranks below its lowest card here: subtracting the Aces borrows through just those."""
    stopped = cards | _STOPS
    return (stopped - _ACES) & ~stopped

"""The plugin `cribbage-squares`: each row and column of a square of 16 cards scores as a cribbage hand."""

from collections import Counter
from collections.abc import Callable, Generator
from functools import lru_cache
from itertools import combinations, groupby
from math import prod

from fortyfold import Cards, Described, Fault, Label, Pile, Position, RuleError, Score, hookimpl
from fortyfold.i18n import _

TO_WIN = 61
JACK = 11
ROWS = [[f"t{4 * row + column + 1}" for column in range(4)] for row in range(4)]
COLUMNS = [[row[column] for row in ROWS] for column in range(4)]


@lru_cache(maxsize=4096)
def hand_points(hand: Cards, starter: Cards) -> int:
    """Return what up to four cards score with the starter, if there is one yet."""
    ranks = [card.rank for card in hand + starter]
    sets = (cards for size in range(2, 6) for cards in combinations(ranks, size))
    fifteens = sum(sum(min(rank, 10) for rank in cards) == 15 for cards in sets)
    pairs = sum(one == other for one, other in combinations(ranks, 2))
    suits = {card.suit for card in hand}
    flush = 4 + sum(card.suit in suits for card in starter) if len(hand) == 4 and len(suits) == 1 else 0
    nob = any(card.rank == JACK and card.suit == cut.suit for card in hand for cut in starter)
    return 2 * fifteens + 2 * pairs + _run_points(Counter(ranks)) + flush + nob


def _run_points(ranks: Counter[int]) -> int:
    # Ranks in sequence have the same distance from their place in the sorted list.
    groups = groupby(enumerate(sorted(ranks)), key=lambda item: item[1] - item[0])
    runs = [[rank for _place, rank in group] for _distance, group in groups]
    return sum(len(run) * prod(ranks[rank] for rank in run) for run in runs if len(run) >= 3)


def starter_of(position: Position) -> Cards:
    """Return the starter, which is the card on the waste once the square is full."""
    return position["waste"] if all(position[name] for row in ROWS for name in row) else ()


def points(position: Position, line: list[str]) -> int:
    """Return what a row or a column scores so far."""
    return hand_points(tuple(card for name in line for card in position[name]), starter_of(position))


def total(position: Position) -> int:
    """Return what the whole square scores so far."""
    heels = sum(2 for card in starter_of(position) if card.rank == JACK)
    return heels + sum(points(position, line) for line in ROWS + COLUMNS)


@hookimpl(wrapper=True)
def fortyfold_piles() -> Generator[None, list[Pile], list[Pile]]:
    piles = yield
    if sum(pile.kind == "tableau" for pile in piles) != 16:
        raise RuleError(Fault("squares.side", _("these hands need a square of side {side}.").format(side=4)))
    return piles


@hookimpl
def fortyfold_score() -> Score:
    return Score(
        _("Each row and column makes a hand with the starter. An Ace counts 1, and a court card 10."),
        lambda positions, moves: total(positions[-1]),
        target=TO_WIN,
        pays=[
            (_("Cards that add up to 15"), 2),
            (_("Each pair"), 2),
            (_("Each card in a run of 3 or more"), 1),
            (_("Four cards of one suit"), 4),
            (_("A starter of that suit too"), 1),
            (_("The Jack of the starter's suit"), 1),
            (_("A Jack as starter, once"), 2),
        ],
    )


@hookimpl
def fortyfold_goal() -> Callable[[Position], bool]:
    text = _("Fill the square so that it scores {points} or more.").format(points=TO_WIN)
    return Described(text, lambda position: bool(starter_of(position)) and total(position) >= TO_WIN)


@hookimpl
def fortyfold_labels() -> Callable[[Position], list[Label]]:
    return lambda position: [
        *(Label(row[-1], str(points(position, row) or ""), "right") for row in ROWS),
        *(Label(column[0], str(points(position, column) or ""), "above") for column in COLUMNS),
    ]

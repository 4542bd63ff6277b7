"""The work left in a heap: a column that takes any card, as in Calculation and Sir Tommy."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

from fortyfold.engine.variant import Variant
from fortyfold.model.cards import ALL_CARDS, Card, Cards
from fortyfold.model.position import Position
from fortyfold.solver.facts.guesses import Guesses

_CARD = 3.0
_BLOCKING = 3.0
_DELAY = 12.0
_EARLY_TOP = 3.0


def heap_cost(turns: Mapping[Card, float], cards: Cards) -> float:
    """Return the cost of a heap. It is good if its cards lie in the order in which they will go home.

    `turns` says when each card goes, from 0 for the start of the game to 1 for its end.
    """
    cost, earliest = _CARD * len(cards), 1.0
    for card in cards:
        if (turn := turns[card]) > earliest:
            cost += _BLOCKING + _DELAY * (turn - earliest)
        else:
            earliest = turn
    return cost + _EARLY_TOP * (1 - earliest)  # few cards can be put on one that goes early


def turns_by_rank(orders: Sequence[Sequence[int]]) -> dict[Card, float]:
    """Return when a card of each rank goes home on average, for a player who does not know the stock."""
    turns = defaultdict(list)
    for order in orders:
        for turn, rank in enumerate(order):
            turns[rank].append(turn / len(order))
    return {card: fmean(turns[card.rank] or [1.0]) for card in ALL_CARDS}


def turns_by_rehearsal(variant: Variant, guesses: Guesses, position: Position) -> dict[Card, float]:
    """Return when each card would go home if every card of the stock could wait in a heap of its own.

    Of twins, the one that waits longer counts.
    """
    homes = {name: position[name] for name in position.names("foundation")}
    wanted = {name: set(guesses.taken_by(variant.pile_rule(name), cards)) for name, cards in homes.items()}
    # Each pile that waits, with the turn at which it began to.
    piles = [(list(cards), 0) for name, cards in position.items() if name not in homes and name != "stock"]
    stock, turn, total = list(position.get("stock")), 0, len(variant.rules.deck)
    waits: dict[Card, tuple[int, int]] = {}
    while True:
        piles = [pile for pile in piles if pile[0]]
        plays = ((pile, name) for pile in reversed(piles) for name in homes if pile[0][-1].up in wanted[name])
        if play := next(plays, None):
            (cards, since), name = play
            card, turn = cards.pop().up, turn + 1
            waits[card] = max(waits.get(card, (0, 0)), (turn - since, turn))
            homes[name] += (card,)
            wanted[name] = set(guesses.taken_by(variant.pile_rule(name), homes[name]))
        elif stock:
            piles.append(([stock.pop()], turn))
        else:
            return {card: waits.get(card.up, (0, total))[1] / total for card in ALL_CARDS}

"""The work left in a heap: a column that takes any card, as in Calculation and Sir Tommy."""

from collections import defaultdict
from itertools import combinations

from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Cards
from fortyfold.solver.facts.guesses import Guesses

_CARD = 4.0
_BLOCKING = 1.0  # for each card beneath that is wanted sooner, by how much sooner


class HeapCosts:
    """A heap is good if its cards lie in the order in which the foundations will want them."""

    def __init__(self, variant: Variant, guesses: Guesses) -> None:
        dealt, turns = variant.deal(1), defaultdict(list)
        for name in dealt.names("foundation"):
            for turn, rank in enumerate(guesses.order_on(name, dealt[name])):
                if turn >= len(dealt[name]):
                    turns[rank].append(turn)
        self._wanted_at = defaultdict(float, {rank: sum(each) / len(each) for rank, each in turns.items()})

    def of(self, cards: Cards) -> float:
        """Return the cost of a heap."""
        turns = [self._wanted_at[card.rank] for card in cards]
        blocking = sum(max(above - under, 0) for under, above in combinations(turns, 2))
        return _CARD * len(cards) + _BLOCKING * blocking

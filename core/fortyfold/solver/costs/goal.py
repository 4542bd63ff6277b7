"""How far a position is from a goal that the rule file writes as conditions."""

from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, pairwise

from fortyfold.model.cards import Card, Cards
from fortyfold.model.position import Position
from fortyfold.parts.fits import written_fit
from fortyfold.rulefile.entry_keys import Test, listed_tables
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import select_cards

_COST_OF_A_FAULT = 4.0


def goal_cost(rules: Rules) -> Callable[[Position], float] | None:
    """Return a cost for each card that keeps the goal from being met.

    It is None for a goal that only wants cards home or piles empty, which the piles' own costs serve.
    """
    tests = () if isinstance(rules.goal, str) else listed_tables(rules.goal) or ()
    counts = [count for test in tests for count in _fault_counts(rules, test)]
    if counts:  # or else the cards that must leave a pile would do better to stay, where no fault is counted
        names = [name for test in tests if test.empty is not None for name in rules.select(test.empty)]
        counts.append(lambda position: sum([len(position[name]) for name in names]))
    return (
        (lambda position: _COST_OF_A_FAULT * sum([count(position) for count in counts])) if counts else None
    )


def _fault_counts(rules: Rules, test: Test) -> Iterator[Callable[[Position], int]]:
    def in_each(selector: str, faults: Callable[[Cards], int]) -> Callable[[Position], int]:
        names = rules.select(selector)
        return lambda position: sum([faults(position[name]) for name in names])

    if test.each is not None and test.only is not None:
        wanted = select_cards(test.only)
        yield in_each(test.each, lambda cards: len(list(dropwhile(wanted.__contains__, cards))))
    if test.runs is not None:
        follows = written_fit(rules, test).followers
        yield in_each(
            test.runs,
            lambda cards: sum([card not in follows[under] for under, card in pairwise(cards)]) + bool(cards),
        )
    if test.in_order is not None:
        line, ranks = rules.select(test.in_order), rules.rank_order
        yield lambda position: _breaks([card for name in line for card in position[name]], ranks)


def _breaks(cards: Sequence[Card], ranks: Sequence[int]) -> int:
    """Count the cards that neither continue a suit, nor start one after the last has ended."""
    following = dict(pairwise([*ranks, ranks[0]]))
    return sum(
        [
            card.rank != following.get(before.rank) or (card.rank != ranks[0] and card.suit != before.suit)
            for before, card in pairwise([*cards[-1:], *cards])
        ]
    ) + (cards[0].rank != ranks[0] if cards else 0)

"""How much work a pile still holds: its features, each times its weight."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations, pairwise
from typing import Literal, TypeAlias

from fortyfold.engine.variant import Variant
from fortyfold.model.cards import ALL_CARDS, Card, Cards
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.solver.costs.weights import Weights
from fortyfold.solver.facts.guesses import Guesses
from fortyfold.solver.memory import Memo

# How a card lies on another, and the part of its cost that those two cards decide.
_Joint: TypeAlias = tuple[Literal["joined", "loose", "misfit"], float]
# A waste's cost, the greatest lowness in it, the sum of the squares of all, and the greatest of each suit.
_Waste: TypeAlias = tuple[float, float, float, dict[str, float]]

_WASTE_CARDS_AT_ONCE = 6


class PileCosts:
    """Serves any game, from guesses about its rules.

    `orders` are the ranks that each foundation will take. `blind` costs never look at a face-down card.
    """

    def __init__(
        self, guesses: Guesses, weights: Weights, orders: Sequence[Sequence[int]], blind: bool
    ) -> None:
        self._guesses, self._weights, self._blind = guesses, weights, blind
        self._lowness = _lowness(orders)
        undealt = weights.in_endless_stock if guesses.endless_stock else weights.undealt
        self._per_card = {
            "cell": weights.cell,
            "reserve": weights.reserve,
            "waste": undealt,
            "stock": undealt,
        }
        self._joints = Memo[str, Memo[tuple[Card, Card], _Joint]](
            lambda name: Memo(partial(self._joint, name), entries=12_000)
        )
        self._parents = Memo[tuple[str, Card], frozenset[Card]](self._cards_to_join)
        self._waste_bottoms = Memo(self._waste, entries=1000)

    def of(self, pile: Pile, cards: Cards) -> float:
        """Return the cost of a pile."""
        weights, count = self._weights, len(cards)
        if not cards:
            return 0.0
        if pile.kind == "tableau":
            cost = (weights.card + weights.cards_squared * count) * count
            if not self._guesses.builds:
                return cost + self._covering_own_suit(cards)
            return (
                cost
                + self._column(self._guesses.first_like[pile.name], cards)
                + (self._heap(cards) if weights.blocking else 0)
            )
        if pile.kind == "foundation":
            if weights.run_home is not None and pile.name in self._guesses.run_foundations:
                return weights.run_home
            return weights.card_home * count + weights.cards_home_squared * count**2
        if pile.kind == "waste" and not self._guesses.endless_stock:
            return (weights.undealt + weights.in_waste) * count + self._waste(cards)[0]
        return self._per_card[pile.kind] * count

    def _column(self, name: str, cards: Cards) -> float:
        weights, guesses = self._weights, self._guesses
        cost = weights.column * guesses.gaps_take_any
        shown = tuple([card for card in cards if card.face_up]) if self._blind else cards
        if hidden := len(cards) - len(shown):
            cost += weights.face_down * hidden + weights.face_down_squared * hidden**2
            if not shown:
                return cost
            cost += weights.high_card_on_face_down * (1 - self._lowness[shown[0]])
            cost += weights.card_above_face_down * (len(shown) - 1)
        else:
            height = 1 - self._lowness[cards[0]]
            cost += weights.high_base * height + weights.king_at_base * (height == 1)
            if guesses.gap_ranks and cards[0].rank not in guesses.gap_ranks:
                cost += weights.wrong_base
        return cost + self._walk(name, shown, bool(hidden)) + self._covering_own_suit(shown)

    def _walk(self, name: str, cards: Cards, above_face_down: bool) -> float:
        """Go up a column, and add the cost of each card that lies on another."""
        weights, lowness, joints = self._weights, self._lowness, self._joints[name]
        head = earliest = beneath = lowness[cards[0]]  # the head is the first card of the present run
        squares, depth, misfits = head * head, 0, 0
        cost = weights.low_card_on_top * lowness[cards[-1]]
        for place, pair in enumerate(pairwise(cards)):
            card = pair[1]
            low, (joint, own_cost) = lowness[card], joints[pair]
            cost += own_cost
            if joint == "joined":
                depth += 1
                cost += weights.depth_in_run * depth
                if not head:
                    cost += weights.in_kings_run
                if misfits:
                    cost += weights.in_run_above_misfit
                if low < earliest:
                    cost += weights.in_run_above_earlier_card
            elif joint == "loose":
                head, depth = low, 0
                if misfits:
                    cost += weights.loose_above_misfit
            else:
                head, depth, misfits = low, 0, misfits + 1
                cost += weights.misfit_by_count * misfits + weights.misfit_by_lowness_beneath * beneath
                cost += weights.misfit_by_squares_beneath * squares
                if above_face_down:
                    cost += weights.misfit_above_face_down
                if low < earliest:
                    cost += weights.misfit_above_earlier_card
                if not low:
                    cost += weights.misfit_king_by_count * misfits
                if weights.misfit_above_own_parent and not self._parents[name, card].isdisjoint(
                    cards[:place]
                ):
                    cost += weights.misfit_above_own_parent
            beneath += low
            squares += low * low
            if low > earliest:
                earliest = low
        if not misfits:
            cost += weights.one_run + weights.one_high_run * (1 - lowness[cards[0]])
        return cost + weights.in_top_run * depth

    def _heap(self, cards: Cards) -> float:
        """Return what it costs that a heap does not lie in the order in which its cards go home."""
        weights, lows = self._weights, [self._lowness[card] for card in cards]
        delays = [under - above for under, above in combinations(lows, 2) if under > above]
        leaps = [above - under for under, above in pairwise(lows) if above > under]
        blocking = weights.blocking * len(delays) + weights.blocking_by_lowness * sum(delays)
        return blocking + weights.room_wasted * sum(leaps)

    def _joint(self, name: str, pair: tuple[Card, Card]) -> _Joint:
        weights, (under, card) = self._weights, pair
        low = self._lowness[card]
        cost = weights.low_card * low
        if not under.face_up:
            cost += weights.face_down
        elif self._guesses.joins(name, under, card):
            return "joined", cost
        elif self._guesses.fits(name, under, card):
            return "loose", cost + weights.loose
        cost += weights.misfit + weights.misfit_by_height * (1 - low) + weights.misfit_king * (not low)
        return "misfit", cost + weights.misfit_on_earlier_card * (low < self._lowness[under])

    def _cards_to_join(self, place: tuple[str, Card]) -> frozenset[Card]:
        name, card = place
        parents = [each for each in self._guesses.faces if self._guesses.joins(name, each, card.up)]
        return frozenset([*parents, *(each.down for each in parents)])

    def _covering_own_suit(self, cards: Cards) -> float:
        """Return the cost of a column's cards that lie above one of their suit that goes home before them."""
        weight, by_lowness = self._weights.above_earlier_card_of_suit, self._weights.above_low_card_of_suit
        if not (weight or by_lowness):
            return 0.0
        earliest: dict[str, float] = {}
        cost, lowness = 0.0, self._lowness
        for card in cards:
            low = lowness[card]
            if low < (beneath := earliest.get(card.suit, low)):
                cost += weight + by_lowness * beneath
            else:
                earliest[card.suit] = low
        return cost

    def _waste(self, cards: Cards) -> _Waste:
        """Return what it costs that a waste will be played from the top down. Its bottom seldom changes."""
        bottom = (len(cards) - 1) // _WASTE_CARDS_AT_ONCE * _WASTE_CARDS_AT_ONCE
        cost, earliest, squares, of_suit = (
            self._waste_bottoms[cards[:bottom]] if bottom else (0.0, 0.0, 0.0, {})
        )
        weights, earliest_of_suit = self._weights, of_suit.copy()
        for card in cards[bottom:]:
            low = self._lowness[card]
            cost += weights.low_card_in_waste * low + weights.waste_by_squares_beneath * squares
            squares += low * low
            if low < earliest_of_suit.get(card.suit, low):
                cost += weights.waste_above_earlier_card_of_suit
            else:
                earliest_of_suit[card.suit] = low
            if low < earliest:
                cost += weights.waste_above_earlier_card
            else:
                earliest = low
        return cost, earliest, squares, earliest_of_suit


def own_points(variant: Variant, position: Position) -> int:
    """Return what a position scores, in a game that is played for its own score. More is always better."""
    if variant.score is None or variant.score.optional:
        return 0
    points = variant.own_score([position], [])
    return -points if variant.score.lowest_wins else points


def _lowness(orders: Sequence[Sequence[int]]) -> dict[Card, float]:
    """Return how soon the nearest foundation wants each card: from 1, at once, to 0."""
    turns: dict[int, int] = {}
    for order in orders:
        for turn, rank in enumerate(order):
            turns[rank] = min(turn, turns.get(rank, turn))
    last = max([1, *turns.values()])
    return {card: 1 - turns.get(card.rank, last) / last for card in ALL_CARDS}

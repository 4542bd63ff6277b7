"""The general estimate of how much work a pile still holds.

The weights were tuned by random perturbation, on deals that the benchmark does not use.
"""

from collections import defaultdict
from functools import partial
from itertools import pairwise
from typing import Literal, TypeAlias

from attrs import frozen

from fortyfold.engine.movegen import liftable
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import ALL_CARDS, Card, Cards
from fortyfold.model.piles import Pile
from fortyfold.solver.costs.heaps import HeapCosts
from fortyfold.solver.facts.guesses import Guesses
from fortyfold.solver.memory import Memo

_Joint: TypeAlias = Literal["joined", "loose", "misfit"]


@frozen(kw_only=True)
class _Weights:
    """Lowness runs from 1, for the rank that goes home first, to 0."""

    patience: int = 1500  # how long a search with these weights goes on before it starts afresh
    card: float  # in a column
    cell: float = 5.0
    reserve: float = 6.0
    undealt: float = 4.0
    column: float  # for using up a column that any card could fill
    low_card_on_top: float = 0.0
    face_down: float
    loose_joint: float  # a card fits the one beneath, but they cannot move together
    loose_joint_above_misfit: float = 0.0
    depth_in_run: float = 0.0
    top_run: float = 0.0  # for each card of it
    misfit: float
    misfit_above_own_parent: float = 0.0
    misfit_of_highest_card: float = 0.0  # for each misfit so far
    misfit_above_earlier_card: float = 0.0
    misfit_by_lowness_beneath: float = 0.0
    above_earlier_card_of_suit: float = 0.0


_USUAL = _Weights(
    card=2.0,
    column=3.0,
    face_down=5.0,
    loose_joint=1.0,
    misfit=2.0,
    misfit_above_earlier_card=1.0,
    above_earlier_card_of_suit=1.0,
)
_WITHOUT_STOCK = _Weights(
    patience=400,
    card=0.6,
    cell=5.8,
    column=3.0,
    face_down=5.0,
    loose_joint=1.0,
    misfit=1.9,
    misfit_above_earlier_card=0.6,
    misfit_by_lowness_beneath=0.5,
    above_earlier_card_of_suit=1.0,
)
_RUNS_GO_HOME = _Weights(
    patience=6000,
    card=1.3,
    column=3.3,
    low_card_on_top=1.4,
    face_down=0.9,
    loose_joint=5.1,
    loose_joint_above_misfit=1.0,
    depth_in_run=-0.03,
    top_run=-0.22,
    misfit=5.2,
    misfit_above_earlier_card=-1.1,
    misfit_above_own_parent=1.2,
    misfit_of_highest_card=0.3,
)

_ENDLESS_STOCK = 0.5  # over a card in a column: these cards come round again, so there is no hurry
_WRONG_BASE = 2.0  # a column that does not begin as an empty one must
_UNEVENNESS = 1.0


class GeneralCosts:
    """Serves any game, from guesses about its rules."""

    def __init__(self, variant: Variant, guesses: Guesses) -> None:
        self._guesses = guesses
        has_stock = any(pile.kind == "stock" for pile in variant.piles)
        weights = _RUNS_GO_HOME if guesses.run_foundations else _USUAL if has_stock else _WITHOUT_STOCK
        order = variant.rules.rank_order if guesses.run_foundations else guesses.home_order
        self._weights, self.patience = weights, weights.patience
        self._lowness = defaultdict(float, {rank: 1 - place / len(order) for place, rank in enumerate(order)})
        undealt = weights.card + _ENDLESS_STOCK if guesses.endless_stock else weights.undealt
        self._per_card = {"tableau": weights.card, "cell": weights.cell, "reserve": weights.reserve}
        self._per_card |= {"waste": undealt, "stock": undealt, "foundation": 0.0}
        self._variant = variant
        self._heaps = HeapCosts(variant, guesses) if guesses.has_heaps else None
        above = dict(pairwise(variant.rules.rank_order))
        parents = {card: Card(above[card.rank], card.suit) for card in ALL_CARDS if card.rank in above}
        self._parent_in_suit = {card: {parent, parent.down} for card, parent in parents.items()}
        self._joints = Memo[str, Memo[tuple[Card, Card], _Joint]](
            lambda name: Memo(partial(self._joint, name), entries=12_000)
        )

    def of(self, pile: Pile, cards: Cards) -> float:
        """Return the cost of a pile."""
        if self._heaps and pile.kind == "tableau":
            return self._heaps.of(cards)
        cost = self._per_card[pile.kind] * len(cards)
        if pile.kind == "tableau" and cards:
            if self._guesses.builds:
                return cost + self._column(pile.name, cards)
            cost += _UNEVENNESS * len(cards) ** 2  # level columns keep the most cards in play
        elif pile.kind != "waste" or self._guesses.endless_stock:
            return cost
        return cost + self._covering_own_suit(cards)

    def _column(self, name: str, cards: Cards) -> float:
        weights, guesses, lowness, joints = self._weights, self._guesses, self._lowness, self._joints[name]
        cost = weights.low_card_on_top * lowness[cards[-1].rank]
        if guesses.gaps_take_any:
            cost += weights.column
        elif guesses.gap_ranks and cards[0].rank not in guesses.gap_ranks:
            cost += _WRONG_BASE
        earliest = lowness[cards[0].rank]
        beneath, depth, misfits = earliest**2, 0, 0
        for place, pair in enumerate(pairwise(cards)):
            card = pair[1]
            low, joint = lowness[card.rank], joints[pair]
            depth = depth + 1 if joint == "joined" else 0
            if depth:
                cost += weights.depth_in_run * depth
            elif joint == "loose":
                cost += weights.loose_joint + (weights.loose_joint_above_misfit if misfits else 0)
            else:
                misfits += 1
                cost += weights.misfit + weights.misfit_by_lowness_beneath * beneath
                if not pair[0].face_up:
                    cost += weights.face_down
                if low < earliest:
                    cost += weights.misfit_above_earlier_card
                if (parents := self._parent_in_suit.get(card)) is None:
                    cost += weights.misfit_of_highest_card * misfits
                elif weights.misfit_above_own_parent and not parents.isdisjoint(cards[:place]):
                    cost += weights.misfit_above_own_parent
            beneath += low * low
            if low > earliest:
                earliest = low
        return cost + weights.top_run * depth + self._covering_own_suit(cards)

    def _joint(self, name: str, pair: tuple[Card, Card]) -> _Joint:
        """Return how one card lies on another."""
        rule = self._variant.pile_rule(name)
        if not (pair[0].face_up and rule.accepts and rule.accepts(pair[:1], pair[1:])):
            return "misfit"
        return "loose" if self._guesses.moves_runs and 2 not in liftable(rule, pair) else "joined"

    def _covering_own_suit(self, cards: Cards) -> float:
        """Return the cost of the cards that lie above one of their suit that goes home before them."""
        if not (weight := self._weights.above_earlier_card_of_suit):
            return 0.0
        earliest: dict[str, float] = {}
        cost = 0.0
        for card in cards:
            low = self._lowness[card.rank]
            if low < earliest.get(card.suit, low):
                cost += weight
            else:
                earliest[card.suit] = low
        return cost

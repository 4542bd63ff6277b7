"""The work that a pile still holds, as judged by a player who cannot see its face-down cards.

The solver's costs know what lies under a column. These value turning cards up, and keeping runs free to
move. The weights were tuned by random perturbation, on deals that the benchmark does not use.
"""

from collections.abc import Callable
from functools import cache, cached_property
from itertools import pairwise

from attrs import frozen

from fortyfold.engine.movegen import liftable
from fortyfold.engine.traits import Builds, TakesRuns
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card, Cards
from fortyfold.model.piles import Pile
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import Assumptions, trait_of


@frozen(kw_only=True)
class _Weights:
    """Height runs from 0 for the lowest rank to 1 for the highest, and lowness the other way."""

    column: float  # for using up a column that any card could fill
    king_at_base: float = 0.0
    card: float = 0.0
    low_card: float = 0.0
    low_card_on_top: float = 0.0
    face_down: float
    face_down_squared: float = 0.0
    high_card_on_face_down: float = 0.0
    card_above_face_down: float = 0.0
    depth_in_run: float = 0.0
    in_kings_run: float = 0.0
    loose_joint: float  # the card fits the one beneath, but they cannot move together
    # For a card that does not fit the one beneath:
    misfit: float
    misfit_above_face_down: float = 0.0
    misfit_above_lower_card: float = 0.0
    misfit_above_own_parent: float = 0.0
    misfit_by_lowness_beneath: float = 0.0
    # Off the columns:
    run_home: float = 0.0
    card_home: float = 0.0
    cards_home_squared: float = 0.0  # the higher cards are still needed to build on
    card_in_endless_stock: float = 0.8


_CARDS_GO_HOME = _Weights(
    column=4.0,
    king_at_base=-0.6,
    card=2.0,
    face_down=7.0,
    face_down_squared=0.18,
    card_above_face_down=0.55,
    loose_joint=1.5,
    misfit=3.0,
    misfit_above_lower_card=1.5,
    cards_home_squared=0.19,
)
_RUNS_GO_HOME = _Weights(
    column=7.0,
    low_card_on_top=1.1,
    face_down=5.2,
    face_down_squared=-0.18,
    high_card_on_face_down=3.0,
    depth_in_run=-0.16,
    loose_joint=4.9,
    misfit=5.5,
    misfit_above_face_down=-1.3,
    run_home=-10.0,
)
_RUNS_GO_HOME_AND_KINGS_FILL_GAPS = _Weights(
    column=0.0,
    king_at_base=2.7,
    low_card=-4.3,
    low_card_on_top=5.9,
    face_down=6.0,
    high_card_on_face_down=4.2,
    card_above_face_down=0.7,
    in_kings_run=-1.1,
    loose_joint=4.9,
    misfit=6.0,
    misfit_above_face_down=2.7,
    misfit_above_lower_card=4.3,
    misfit_above_own_parent=5.2,
    misfit_by_lowness_beneath=0.8,
    run_home=-50.0,
    card_home=-0.9,
    cards_home_squared=0.32,
)


_COST_OF_A_POINT = 4.0


def own_points(variant: Variant, position: Position) -> int:
    """Return what a position scores, in a game that is played for its own score. More is always better."""
    if variant.score is None or variant.score.optional:
        return 0
    points = variant.own_score([position], [])
    return -points if variant.score.lowest_wins else points


class HintCosts:
    """Serves games that build on face-down cards. Others keep the solver's costs."""

    def __init__(
        self, variant: Variant, assumptions: Assumptions, usual: Callable[[Pile, Cards], float]
    ) -> None:
        self._variant, self._usual = variant, usual
        self._endless_stock = assumptions.endless_stock
        ranks = variant.rules.rank_order
        self._lowness = {rank: 1 - place / max(len(ranks) - 1, 1) for place, rank in enumerate(ranks)}
        self._fits, self._joins = cache(self._card_fits), cache(self._card_joins)
        self._takes_any = cache(self._gap_takes_any_card)

    def of(self, pile: Pile, cards: Cards) -> float:
        """Return the cost of a pile."""
        if (weights := self._weights) is None:
            return self._usual(pile, cards)
        if pile.kind == "tableau":
            return self._column(weights, pile.name, cards) if cards else 0.0
        if pile.kind == "foundation" and cards and self._takes_runs(pile.name):
            return weights.run_home
        if pile.kind == "foundation":
            return weights.card_home * len(cards) + weights.cards_home_squared * len(cards) ** 2
        if pile.kind in ("stock", "waste") and self._endless_stock:
            return weights.card_in_endless_stock * len(cards)
        return self._usual(pile, cards)

    def of_table(self, position: Position) -> float:
        """Return the cost of a position in a game that sends nothing home: the better its score, the less."""
        return -_COST_OF_A_POINT * own_points(self._variant, position) if self._sends_nothing_home else 0.0

    @cached_property
    def _sends_nothing_home(self) -> bool:
        return all(pile.hidden for pile in self._variant.piles if pile.kind == "foundation")

    @cached_property
    def _weights(self) -> _Weights | None:
        dealt = self._variant.deal(1)
        columns = dealt.names("tableau")
        if not all(trait_of(self._variant.pile_rule(name).accepts, Builds) for name in columns):
            return None
        if all(card.face_up for name in columns for card in dealt[name]):
            return None
        if not any(map(self._takes_runs, dealt.names("foundation"))):
            return _CARDS_GO_HOME
        return _RUNS_GO_HOME if self._takes_any(columns[0]) else _RUNS_GO_HOME_AND_KINGS_FILL_GAPS

    def _column(self, weights: _Weights, name: str, cards: Cards) -> float:
        shown = [card for card in cards if card.face_up]
        face_down = len(cards) - len(shown)
        cost = weights.column * self._takes_any(name) + weights.card * len(cards)
        cost += weights.face_down * face_down + weights.face_down_squared * face_down**2
        if not shown:
            return cost
        height = 1 - self._lowness[shown[0].rank]
        if face_down:
            cost += weights.high_card_on_face_down * height + weights.card_above_face_down * (len(shown) - 1)
        elif height == 1:
            cost += weights.king_at_base
        cost += weights.low_card_on_top * self._lowness[shown[-1].rank]
        return cost + self._joints(weights, name, shown, bool(face_down))

    def _joints(self, weights: _Weights, name: str, shown: list[Card], hides_cards: bool) -> float:
        """Add up the cost of each face-up card that lies on another."""
        cost, depth = 0.0, 0
        head = lowest = beneath = self._lowness[shown[0].rank]
        for place, (under, card) in enumerate(pairwise(shown), 1):
            lowness = self._lowness[card.rank]
            cost += weights.low_card * lowness
            if self._joins(name, under, card):
                depth += 1
                cost += weights.depth_in_run * depth + weights.in_kings_run * (head == 0)
            elif self._fits(name, under, card):
                head, depth = lowness, 0
                cost += weights.loose_joint
            else:
                head, depth = lowness, 0
                cost += weights.misfit + weights.misfit_above_face_down * hides_cards
                cost += weights.misfit_above_lower_card * (lowness < lowest)
                cost += weights.misfit_by_lowness_beneath * beneath
                if any(self._joins(name, other, card) for other in shown[:place]):
                    cost += weights.misfit_above_own_parent
            beneath += lowness
            lowest = max(lowest, lowness)
        return cost

    def _takes_runs(self, name: str) -> bool:
        return trait_of(self._variant.pile_rule(name).accepts, TakesRuns) is not None

    def _gap_takes_any_card(self, name: str) -> bool:
        accepts = self._variant.pile_rule(name).accepts
        return all(accepts and accepts((), (card,)) for card in set(self._variant.rules.deck))

    def _card_fits(self, name: str, under: Card, card: Card) -> bool:
        accepts = self._variant.pile_rule(name).accepts
        return bool(accepts and accepts((under,), (card,)))

    def _card_joins(self, name: str, under: Card, card: Card) -> bool:
        """Return whether a card fits on another and, where groups move at all, can move with it."""
        rule = self._variant.pile_rule(name)
        groups_move = 2 in liftable(rule, (Card(under.rank, card.suit), card))
        return self._fits(name, under, card) and (2 in liftable(rule, (under, card)) or not groups_move)

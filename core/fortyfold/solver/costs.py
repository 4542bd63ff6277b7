"""The general estimate of how much work a pile still holds."""

from functools import cache

from fortyfold.cards import Card, Cards
from fortyfold.piles import Pile
from fortyfold.solver.safety import home_order
from fortyfold.variant import Variant

PER_CARD = {"tableau": 2.0, "cell": 5.0, "reserve": 6.0, "waste": 4.0, "stock": 4.0, "foundation": 0.0}
W = dict(FACE_DOWN=3.0, BREAK=2.0, LOOSE=2.0, COVER=2.0, COVER_SUIT=1.0, COLUMN=3.0, WASTE=1.0, RUNBREAK=4.0)


class GeneralCosts:
    def __init__(self, variant: Variant) -> None:
        self._variant = variant
        rules = variant.rules
        self._height = {rank: place for place, rank in enumerate(home_order(rules))}
        self._builds_runs = any(group.takes == "complete-run" for group in rules.foundations.values())
        self._joint = cache(self._joint_cost)

    def of(self, pile: Pile, cards: Cards) -> float:
        cost = PER_CARD[pile.kind] * len(cards)
        if pile.kind == "tableau" and cards:
            return cost + self._column(pile.name, cards)
        if pile.kind == "waste" and self._height and not self._variant.rules.stock.redeals:
            return cost + W["WASTE"] * self._covering_own_suit(cards)
        return cost

    def _column(self, name: str, cards: Cards) -> float:
        cost = W["COLUMN"] if self._variant.rules.tableau.empty == "any" else 0.0
        height = self._height.get
        lowest = height(cards[0].rank, 0)
        for under, card in zip(cards, cards[1:], strict=False):
            joint = self._joint(name, under, card)
            cost += joint
            if joint and height(card.rank, 0) > lowest:
                cost += W["COVER"]
            lowest = min(lowest, height(card.rank, 0))
        if (
            self._variant.rules.tableau.empty == "king"
            and cards[0].rank != self._variant.rules.rank_order[-1]
        ):
            cost += W["BREAK"]
        return cost + (W["COVER_SUIT"] * self._covering_own_suit(cards) if self._height else 0)

    def _joint_cost(self, name: str, under: Card, card: Card) -> float:
        """Nothing if the two are in sequence and as good as one."""
        rule = self._variant.pile_rule(name)
        broken = W["RUNBREAK"] + W["BREAK"] if self._builds_runs else W["BREAK"]
        if not under.face_up:
            return broken + W["FACE_DOWN"]
        if not (rule.accepts and rule.accepts((under,), (card,))):
            return broken
        loose = self._variant.rules.tableau.move == "suit-run" and under.suit != card.suit
        return broken / W["LOOSE"] if loose else 0.0

    def _covering_own_suit(self, cards: Cards) -> int:
        """How many cards lie above one of their suit that goes home before them."""
        lowest: dict[str, int] = {}
        covering = 0
        for card in cards:
            height = self._height[card.rank]
            if height > lowest.get(card.suit, height):
                covering += 1
            else:
                lowest[card.suit] = height
        return covering

"""How to play Forty Thieves: win empty columns, and keep the waste fit to be played backwards.

The weights were tuned by random perturbation, on deals that the benchmark does not use.
"""

from fortyfold import Cards, Pile, Position, Variant
from fortyfold.solver import Strategy, Weights
from fortyfold_variants.forty_thieves.waste import waste_cost

_WEIGHTS = Weights(
    undealt=0.0,
    column=0.073,
    high_base=0.877,
    one_run=-0.75,
    one_high_run=0.6,
    card=0.25,
    above_earlier_card_of_suit=0.3,
    in_run_above_misfit=0.16,
    misfit=0.23,
    misfit_king=0.27,
    misfit_above_earlier_card=0.36,
    misfit_by_squares_beneath=0.52,
)
# By the number of empty columns, with a full stock and with none:
_GAPS_EARLY = (0.0, -2.4, -3.6, -4.2, -4.3)
_GAPS_LATE = (0.0, -3.4, -6.7, -8.3, -8.4)
_WASTE_CARD_EARLY, _WASTE_CARD_LATE = -0.6, 0.65
_DRAWS_IN_A_STAGE, _WASTE_CARDS_IN_A_STAGE = 2, 3


def strategy_for(variant: Variant) -> Strategy:
    """Return this game's strategy if the rules keep what it was tuned for, and else the general one."""
    rules = variant.rules
    alike = (
        (rules.decks, rules.tableau.match, rules.tableau.build) == (2, "same-suit", "down")
        and (rules.tableau.empty, rules.tableau.refill) == ("any", ())
        and (rules.stock.to, rules.stock.redeals) == ("waste", 0)
        and rules.rank_order == tuple(range(1, 14))
        and {(each.takes, each.base, each.build, each.match) for each in rules.foundations.values()}
        == {("card", "A", "up", "same-suit")}
    )
    return FortyThievesStrategy(variant) if alike else Strategy(variant)


class FortyThievesStrategy(Strategy):
    """Values empty columns, and a waste that can be played backwards."""

    weights = _WEIGHTS
    patience = 500_000  # here one long search wins more than many short ones

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant)
        places = [place for place, pile in enumerate(variant.piles) if pile.kind == "tableau"]
        self._columns = slice(min(places, default=0), max(places, default=0) + 1)
        self._first_stock = max(len(variant.deal(1).get("stock")), 1)

    def pile_cost(self, pile: Pile, cards: Cards) -> float:
        return waste_cost(cards) if pile.kind == "waste" else super().pile_cost(pile, cards)

    def stage(self, position: Position) -> int:
        """Count the draws and then, since playing it back is half the game, the cards left in the waste."""
        stock = len(position.get("stock"))
        if stock:
            return (self._first_stock - stock) // _DRAWS_IN_A_STAGE
        return 2 * self._first_stock - len(position.get("waste")) // _WASTE_CARDS_IN_A_STAGE

    def table_cost(self, position: Position) -> float:
        gaps = min(position.piles[self._columns].count(()), len(_GAPS_LATE) - 1)
        waste = len(position.get("waste"))
        early = _GAPS_EARLY[gaps] + _WASTE_CARD_EARLY * waste
        late = _GAPS_LATE[gaps] + _WASTE_CARD_LATE * waste
        return late + (early - late) * len(position.get("stock")) / self._first_stock

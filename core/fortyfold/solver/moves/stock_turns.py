"""Drawing on, in one turn, to a card that has a place."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from fortyfold.engine.traits import undescribed
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.memory import Memo
from fortyfold.solver.moves.offers import ANYWHERE, BITS

Turn: TypeAlias = tuple[tuple[Move, ...], Position]  # some moves, and the position that they lead to
# Some draws, the mask of the card that they leave on top of the waste, and the height of the waste.
Stop: TypeAlias = tuple[tuple[Move, ...], int, int]

_MASKS = {card: bit * ANYWHERE for card, bit in BITS.items()}


def talon(stock: Cards, waste: Cards) -> Cards:
    """Return the cards of the waste and the stock, face up, in the order that they are drawn."""
    return waste + tuple([card.up for card in reversed(stock)])


def split_stock(cards: Cards, height: int) -> tuple[Cards, Cards]:
    """Return the stock and the waste that a talon makes when so many of its cards are drawn."""
    return tuple([card.down for card in reversed(cards[height:])]), cards[:height]


class StockTurns:
    """For a stock that is turned onto a waste by the same steps, whatever its cards are."""

    def __init__(self, variant: Variant) -> None:
        self._draw: Callable[[Position], Position | None] = undescribed(variant.compiled.draw)
        self._table = variant.deal(1)  # what the stock rule sees besides the stock and the waste
        self._deck = variant.rules.deck
        self._heights = cache(self._heights_in_reach)
        self._one_pass = Memo(self._pass_through, entries=300)

    def stops(self, cards: Cards, height: int, wanted: int = -1) -> list[Stop]:
        """Return each wanted card that drawing alone can turn up, in a talon with `height` cards drawn."""
        return [
            (draws, mask, stop)
            for draws, stop in self._heights(len(cards), height)
            if (mask := _MASKS[cards[stop - 1]] & wanted)
        ]

    def to_next_wanted(self, position: Position, wanted: int) -> Turn:
        """Draw until a card is wanted or the stock is empty. It must not be empty now."""
        draws, _, stock, turned = next(
            stop for stop in self._one_pass[position["stock"]] if stop[1] & wanted or not stop[2]
        )
        return draws, position.replace({"stock": stock, "waste": position["waste"] + turned})

    def _pass_through(self, stock: Cards) -> list[tuple[tuple[Move, ...], int, Cards, Cards]]:
        cards = talon(stock, ())
        return [(draws, mask, stock[:-stop], cards[:stop]) for draws, mask, stop in self.stops(cards, 0)]

    def _heights_in_reach(self, size: int, height: int) -> list[tuple[tuple[Move, ...], int]]:
        stock, waste = split_stock(self._deck[:size], height)
        position: Position | None = self._table.replace({"stock": stock, "waste": waste})
        draws: dict[int, tuple[Move, ...]] = {}
        while position and len(position["waste"]) not in draws:
            draws[len(position["waste"])] = (DRAW,) * len(draws)
            position = self._draw(position)
        return [(moves, stop) for stop, moves in draws.items() if stop]

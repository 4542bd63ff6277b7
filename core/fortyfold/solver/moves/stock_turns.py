"""Drawing on, in one turn, to a card that has a place."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from fortyfold.engine.traits import Draws, undescribed
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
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

    def __init__(self, variant: Variant, draws: Draws | None) -> None:
        self._draw: Callable[[Position], Position | None] = undescribed(variant.compiled.draw)
        self._table = variant.deal(1)  # what the stock rule sees besides the stock and the waste
        self._deck = variant.rules.deck
        self._heights = cache(self._heights_in_reach)
        self._next_height = cache(self._height_after_a_draw)
        self._count = draws.count if draws and draws.to == "waste" else 0  # if the traits tell it

    def stops(self, cards: Cards, height: int, wanted: int = -1) -> list[Stop]:
        """Return each wanted card that drawing alone can turn up, in a talon with `height` cards drawn."""
        return [
            (draws, mask, stop)
            for draws, stop in self._heights(len(cards), height)
            if (mask := _MASKS[cards[stop - 1]] & wanted)
        ]

    def to_next_wanted(self, position: Position, wanted: int) -> Turn:
        """Draw until a card is wanted or the stock is empty. It must have cards, and even draws."""
        stock, draws = position["stock"], 1
        while (left := max(len(stock) - draws * self._count, 0)) and not _MASKS[stock[left]] & wanted:
            draws += 1
        waste = talon(stock[left:], position["waste"])
        return _draws(draws), position.replace({"stock": stock[:left], "waste": waste})

    def _heights_in_reach(self, size: int, height: int | None) -> list[tuple[tuple[Move, ...], int]]:
        draws: dict[int, tuple[Move, ...]] = {}
        while height is not None and height not in draws:
            draws[height] = _draws(len(draws))
            height = self._next_height(size, height)
        return [(moves, stop) for stop, moves in draws.items() if stop]

    def _height_after_a_draw(self, size: int, height: int) -> int | None:
        if self._count:
            return min(height + self._count, size) if height < size else 0
        stock, waste = split_stock(self._deck[:size], height)
        drawn = self._draw(self._table.replace({"stock": stock, "waste": waste}))
        return len(drawn["waste"]) if drawn else None


@cache
def _draws(count: int) -> tuple[Move, ...]:
    return (DRAW,) * count

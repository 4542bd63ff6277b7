"""Moves that save a fast player some clicks: all that can go home, and a card that has to be turned."""

from collections.abc import Iterator

from fortyfold.engine.variant import Variant
from fortyfold.hints.progress import cards_home
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position


def moves_home(variant: Variant, position: Position) -> Iterator[Move]:
    """Yield the moves that put more cards on the foundations: the longest run first, then the lowest card.

    A buried card is left where it is, since a game may allow only one such move.
    """
    moves = [
        move
        for move in variant.legal_moves(position)
        if move.count
        and kind_of(move.target) == "foundation" != kind_of(move.source)
        and len(variant.moving(position, move.source, move.count)) == move.count
    ]
    moves.sort(key=lambda move: (-move.count, position[move.source][-1].rank))
    return (move for move in moves if cards_home(variant.apply(position, move)) > cards_home(position))


def must_turn(variant: Variant, first: Position, position: Position) -> bool:
    """Return whether the waste is empty in a game whose waste holds one draw, and drawing costs nothing.

    Where a draw could bury a card it is never made for the player, who may be about to tap the stock too.
    """
    if position.get("waste") or not _turns_to_waste(variant, position):
        return False
    # Asked of the deal, since no second draw follows the last card in any game.
    dealt = variant.apply(first, DRAW) if not first["waste"] and _turns_to_waste(variant, first) else first
    if not (dealt["waste"] and dealt["stock"] and variant.refusal(dealt, DRAW)):
        return False
    drawn = variant.apply(position, DRAW)
    return set(variant.legal_moves(position)) - {DRAW} <= set(variant.legal_moves(drawn))


def _turns_to_waste(variant: Variant, position: Position) -> bool:
    """Return whether a draw can be made, and changes nothing but the stock and the waste."""
    if not position.get("stock") or variant.refusal(position, DRAW):
        return False
    drawn = variant.apply(position, DRAW)
    return {name for name, cards in position.items() if drawn[name] != cards} == {"stock", "waste"}

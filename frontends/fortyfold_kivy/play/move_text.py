"""A move in words."""

from fortyfold import DRAW, Move, Position, Variant
from fortyfold.i18n import _


def describe_move(variant: Variant, position: Position, move: Move) -> str:
    """Return a sentence that tells the player to make this move."""
    if move == DRAW:
        return _("Draw from the stock.")
    card, pile = variant.moving(position, move.source, move.count)[0].label, position[move.target]
    if move.target in position.names("foundation"):
        return _("Move {card} to a foundation.").format(card=card)
    if pile:
        return _("Move {card} onto {top}.").format(card=card, top=pile[-1].label)
    if move.target in position.names("cell"):
        return _("Move {card} to a cell.").format(card=card)
    return _("Move {card} to the empty place.").format(card=card)

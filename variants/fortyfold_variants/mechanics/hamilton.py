"""Hamilton's columns: they go round the corner, but end at the base rank, which the player has chosen."""

from fortyfold import Move, Pile, PileRule, Position, Wrapper, hookimpl, parts
from fortyfold.i18n import _


def keeps_base_on_top(position: Position, move: Move) -> bool:
    """Return whether no moving card comes to lie, or stays, on a card of the base rank."""
    bases = {position[name][0].rank for name in position.names("foundation") if position[name]}
    if move.target not in position.names("tableau"):
        return True
    beneath = (*position[move.target][-1:], *position[move.source][-move.count : -1])
    return not any(card.rank in bases for card in beneath)


@hookimpl(wrapper=True)
def fortyfold_move_rule(pile: Pile) -> Wrapper[PileRule]:
    rule = yield
    reason = _("No card follows one of the base rank, in a column or in a run.")
    return parts.limit(rule, keeps_base_on_top, reason) if pile.kind == "tableau" else rule

"""Hamilton's base, which the player chooses: it holds for good, and the columns end at its rank."""

from fortyfold import (
    AfterMove,
    Described,
    Move,
    Pile,
    PileRule,
    Position,
    Wrapper,
    description_of,
    hookimpl,
    parts,
)
from fortyfold.i18n import _

BASE = "base"  # in `state`, while every card has been taken back and so no foundation shows the rank


def base_of(position: Position) -> int:
    """Return the base rank, or 0 before it is chosen."""
    firsts = (position[name][0].rank for name in position.names("foundation") if position[name])
    return next(firsts, int(position.state[BASE]))


def keeps_base_on_top(position: Position, move: Move) -> bool:
    """Return whether no moving card comes to lie, or stays, on a card of the base rank."""
    if move.target not in position.names("tableau"):
        return True
    beneath, base = (*position[move.target][-1:], *position[move.source][-move.count : -1]), base_of(position)
    return not any(card.rank == base for card in beneath)


def keeps_to_base(position: Position, move: Move) -> bool:
    """Return whether a card that starts the foundations again is of the rank that was chosen."""
    return move.target[0] != "f" or position.state[BASE] in (0, position[move.source][-1].rank)


@hookimpl(wrapper=True)
def fortyfold_move_rule(pile: Pile) -> Wrapper[PileRule]:
    rule = yield
    reason = _("No card follows one of the base rank, in a column or in a run.")
    return parts.limit(rule, keeps_base_on_top, reason) if pile.kind == "tableau" else rule


@hookimpl(wrapper=True)
def fortyfold_foundation_rule() -> Wrapper[PileRule]:
    return parts.limit(
        (yield), keeps_to_base, _("The base stays the same, even if you take every card back.")
    )


@hookimpl(wrapper=True)
def fortyfold_after_move() -> Wrapper[AfterMove]:
    usual = yield

    def remember_base(position: Position, move: Move) -> Position:
        if move.target[0] == "f":
            position = position.replace(state={BASE: 0})
        elif move.source[0] == "f" and not base_of(position):
            position = position.replace(state={BASE: position[move.target][-1].rank})
        return usual(position, move)

    return Described(description_of(usual), remember_base)

"""Diamond Mine's score, and its rule that a diamond never travels with a run."""

from collections.abc import Sequence

from fortyfold import Cards, Move, Pile, PileRule, Position, Score, Wrapper, hookimpl, parts, traits
from fortyfold.i18n import _

POINTS_FOR_A_SUIT = 3


def leaves_diamonds(position: Position, move: Move) -> bool:
    moving = position[move.source][-move.count :]
    return move.target not in position.names("tableau") or all(card.suit != "D" for card in moving)


traits.declare(leaves_diamonds, traits.Traits(footprint=traits.Footprint()))


def is_whole_suit(cards: Cards) -> bool:
    in_order = [card.rank for card in cards if card.face_up] == list(range(13, 0, -1))
    return in_order and len({card.suit for card in cards}) == 1


def points(positions: Sequence[Position], moves: Sequence[Move]) -> int:
    now = positions[-1]
    mined = sum(card.rank for name in now.names("foundation") for card in now[name])
    return mined + POINTS_FOR_A_SUIT * sum(is_whole_suit(now[name]) for name in now.names("tableau"))


@hookimpl(wrapper=True)
def fortyfold_move_rule(pile: Pile) -> Wrapper[PileRule]:
    rule = yield
    reason = _("A diamond moves only to the foundation.")
    return parts.limit(rule, leaves_diamonds, reason) if pile.kind == "tableau" else rule


@hookimpl
def fortyfold_score() -> Score:
    return Score(
        _("Each diamond on the foundation scores its rank, and each finished suit scores 3."), points
    )

"""Blind Patience: a face-down card takes any card, until the player turns it up by moving it to the cell."""

from fortyfold import (
    AfterMove,
    Cards,
    Described,
    Move,
    Pile,
    PileRule,
    Position,
    Refusal,
    Wrapper,
    hookimpl,
    parts,
)
from fortyfold.i18n import _

CELL = "c1"


def turns_only_hidden_cards(position: Position, move: Move) -> bool:
    return position[move.source][-1].face_up == (move.target != CELL)


@hookimpl(wrapper=True)
def fortyfold_move_rule(pile: Pile) -> Wrapper[PileRule]:
    rule = yield
    if pile.kind == "tableau" and (builds := rule.accepts):

        def accepts(cards: Cards, arriving: Cards) -> bool | Refusal:
            return (bool(cards) and not cards[-1].face_up) or builds(cards, arriving)

        sentence = _("A face-down card takes any card.")
        rule = PileRule(f"{rule.description} {sentence}", lambda cards: [1], accepts, rule.allows)
    elif pile.name == CELL:
        rule = PileRule(_("It holds no card."), accepts=lambda cards, arriving: True)
    else:
        return rule
    reason = _("To turn a face-down card up, tap it or move it to the cell. It can go nowhere else.")
    return parts.limit(rule, turns_only_hidden_cards, reason)


@hookimpl(wrapper=True)
def fortyfold_after_move() -> Wrapper[AfterMove]:
    usual = yield

    def hand_back(position: Position, move: Move) -> Position:
        if move.target == CELL:
            turned = (*position[move.source], position[CELL][-1].up)
            position = position.replace({move.source: turned, CELL: ()})
        return usual(position, move)

    return Described(_("The cell hands a card straight back, face up."), hand_back)

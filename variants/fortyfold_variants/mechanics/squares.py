"""The plugin `squares`: cards are laid one by one in a square, for good. Another plugin scores it."""

from collections.abc import Callable, Sequence
from typing import Annotated

from attrs import frozen

from fortyfold import (
    AfterMove,
    Between,
    Cards,
    Condition,
    Deal,
    Described,
    Draw,
    Fault,
    Move,
    Pile,
    PileRule,
    Position,
    RuleError,
    Rules,
    Variant,
    hookimpl,
)
from fortyfold.i18n import N_, _
from fortyfold_variants.mechanics.common import grid, judged_by, option, top_card, whole_game_faults


@frozen
class SquaresOptions:
    side: Annotated[int, Between(2, 7)] = option(5, N_("Side"), N_("How many cards make a row or a column."))
    starter: bool = option(
        False, N_("Starter"), N_("Whether one more card is turned when the square is full.")
    )


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    side = rules.read("squares", SquaresOptions).side
    faults = whole_game_faults(rules)
    if side * side >= len(rules.deck):
        faults.append(
            Fault("squares.side", _("the square needs more cards than the decks hold."), ("decks",))
        )
    if faults:
        raise RuleError(*faults)
    return [Pile("stock", 0, 0), Pile("waste", 0, 1), *grid(side * side, side, left=1.5)]


@hookimpl
def fortyfold_deal() -> Deal:
    return lambda deck: _turn_up(Position({"stock": [card.down for card in deck], "waste": []}))


@hookimpl
def fortyfold_move_rule(pile: Pile) -> PileRule:
    def accepts(cards: Cards, new: Cards) -> bool:
        return not cards

    if pile.kind == "waste":
        return PileRule(_("The card to place lies here."), top_card)
    return PileRule(_("Put each card in any empty place. It cannot move again."), None, accepts, examples=())


@hookimpl
def fortyfold_stock_rule() -> Draw:
    return Described(
        _("The next card is turned for you when you have placed the last."), lambda position: None
    )


@hookimpl
def fortyfold_after_move(rules: Rules) -> AfterMove:
    starter = rules.read("squares", SquaresOptions).starter

    def turn_next(position: Position, move: Move) -> Position:
        return _turn_up(position) if starter or not _is_full(position) else position

    return Described(
        _("When the square is full, one more card is turned: the starter.") if starter else "", turn_next
    )


@hookimpl
def fortyfold_goal() -> Condition:
    return Described(_("Fill the square."), _is_full)


@hookimpl
def fortyfold_end() -> Condition:
    return Described(_("The game ends when the square is full."), _is_full)


@hookimpl
def fortyfold_help() -> dict[str, str]:
    return {"deal": _("The square starts empty. All cards form the stock, and the first is turned for you.")}


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], object]:
    return judged_by(lambda variant, position: -variant.score.points([position], []) if variant.score else 0)


def _turn_up(position: Position) -> Position:
    *stock, top = position["stock"]
    return position.replace({"stock": stock, "waste": [top.up]})


def _is_full(position: Position) -> bool:
    return all(position[name] for name in position.names("tableau"))

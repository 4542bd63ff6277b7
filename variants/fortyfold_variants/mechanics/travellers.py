"""The plugin `travellers`: each card goes under the pile of its rank, which then gives up the next card."""

from collections.abc import Callable, Sequence

from fortyfold import (
    AfterMove,
    Cards,
    Condition,
    Deal,
    Described,
    Draw,
    Move,
    Pile,
    PileRule,
    Position,
    RuleError,
    Rules,
    Score,
    Status,
    Variant,
    hookimpl,
)
from fortyfold.i18n import _, ngettext
from fortyfold.solver import Strategy
from fortyfold_variants.mechanics.common import grid, top_card, whole_game_faults


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    if faults := whole_game_faults(rules, whole_suits=True):
        raise RuleError(*faults)
    return [Pile("waste", 0, 0), *grid(len(rules.ranks), across=5, left=1.5)]


@hookimpl
def fortyfold_deal(rules: Rules) -> Deal:
    count = len(rules.ranks)

    def deal(deck: Cards) -> Position:
        piles = {f"t{number + 1}": [card.down for card in deck[number::count]] for number in range(count)}
        return _turn_up(Position({"waste": [], **piles}), f"t{count}")

    return deal


@hookimpl
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    if pile.kind == "waste":
        return PileRule(_("The card in your hand lies here. Send it to the pile of its rank."), top_card)
    rank = rules.rank_order[int(pile.name[1:]) - 1]
    text = _("There is one pile for each rank, in order, and it takes only cards of that rank.")
    return PileRule(text, accepts=lambda cards, new: new[0].rank == rank, examples=())


@hookimpl
def fortyfold_stock_rule() -> Draw:
    return Described(_("There is no stock."), lambda position: None)


@hookimpl
def fortyfold_after_move() -> AfterMove:
    def slide_under(position: Position, move: Move) -> Position:
        *others, arrived = position[move.target]
        return _turn_up(position.replace({move.target: [arrived, *others]}), move.target)

    return Described(
        _("The card slides under its pile, and you take that pile's top card next."), slide_under
    )


@hookimpl
def fortyfold_end() -> Condition:
    text = _("The game ends when a pile has no face-down card left to give.")
    return Described(text, lambda position: not position["waste"])


@hookimpl
def fortyfold_goal(rules: Rules) -> Condition:
    total = len(rules.deck)
    return Described(
        _("Bring every card to the pile of its rank."), lambda position: _at_home(position) == total
    )


@hookimpl
def fortyfold_score() -> Score:
    text = _("You score a point for each card that reaches its pile.")
    return Score(text, lambda positions, moves: _at_home(positions[-1]))


@hookimpl
def fortyfold_status() -> Status:
    def status(position: Position) -> str:
        count = sum(not card.face_up for cards in position.piles for card in cards)
        return ngettext("{count} card face down", "{count} cards face down", count).format(count=count)

    return status


@hookimpl
def fortyfold_help() -> dict[str, str]:
    return {
        "deal": _(
            "The cards are dealt face down, in one pile for each rank. You start with the top card of the "
            "last pile."
        )
    }


class WithoutChoices(Strategy):
    """For games whose moves never lead back: a move that is the only legal one cannot cost the win."""

    def safe_move(self, position: Position) -> Move | None:
        moves = self.variant.legal_moves(position)
        return moves[0] if len(moves) == 1 else None


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], Strategy]:
    return WithoutChoices


def _turn_up(position: Position, name: str) -> Position:
    """Turn a pile's top card onto the waste, if it is face down."""
    *others, top = position[name]
    return position if top.face_up else position.replace({name: others, "waste": [top.up]})


def _at_home(position: Position) -> int:
    return sum(card.face_up for name in position.names("tableau") for card in position[name])

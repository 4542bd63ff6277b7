"""The plugin `swap-piles`: each row of a grid belongs to a rank, and whole piles swap to reach their rows.

The top row is for the piles that start with the lowest rank, the next row for the next rank, and so on.
"""

from collections.abc import Callable

from attrs import evolve

from fortyfold import (
    AfterMove,
    Card,
    Cards,
    Condition,
    Described,
    Move,
    Pile,
    PileRule,
    Position,
    Refusal,
    Rules,
    Variant,
    Wrapper,
    hookimpl,
)
from fortyfold.i18n import _, listed
from fortyfold_variants.mechanics.common import add_sentence
from fortyfold_variants.mechanics.swap_piles.grid import Grid


@hookimpl(wrapper=True)
def fortyfold_move_rule(rules: Rules, pile: Pile) -> Wrapper[PileRule]:
    rule, grid = (yield), Grid(rules)
    if pile.name not in grid.first_rank or not (builds := rule.accepts):
        return rule
    text = _(
        "Two columns of different rows and bottom ranks change places if one then lies in the row of its "
        "bottom card: put the top card of one on the other."
    )
    description = f"{rule.description} {text}"
    refusal = Refusal(description)

    def accepts(cards: Cards, arriving: Cards) -> bool | Refusal:
        return (bool(cards) and len(arriving) == 1) or builds(cards, arriving)

    def allows(position: Position, move: Move) -> bool | Refusal:
        if move.target == pile.name:
            under, arriving = position[pile.name], position[move.source][-move.count :]
            is_swap = grid.is_swap(move, under, arriving[0])
            if not (grid.may_swap(position, move.source, pile.name) if is_swap else builds(under, arriving)):
                return refusal
        return not rule.allows or rule.allows(position, move)

    return evolve(rule, description=description, accepts=accepts, allows=allows, examples=())


@hookimpl(wrapper=True)
def fortyfold_after_move(rules: Rules) -> Wrapper[AfterMove]:
    usual, grid = (yield), Grid(rules)

    def swap(position: Position, move: Move) -> Position:
        cards = position[move.target]
        if move.count == 1 and cards and grid.is_swap(move, cards[:-1], cards[-1]):
            return position.replace(
                {move.source: cards[:-1], move.target: position[move.source] + cards[-1:]}
            )
        return usual(position, move)

    return Described(add_sentence(usual, ""), swap)


@hookimpl
def fortyfold_goal(rules: Rules) -> Condition:
    grid, total = Grid(rules), len(rules.deck)
    ranks = listed(Card(rank, "H").rank_label for rank in dict.fromkeys(grid.first_rank.values()))
    text = _("Build every card into a column that starts with the rank of its row: from the top, {ranks}.")
    return Described(text.format(ranks=ranks), lambda position: grid.in_place(position) == total)


@hookimpl
def fortyfold_strategy() -> Callable[[Variant], object]:
    from fortyfold_variants.mechanics.swap_piles.strategy import SwapFirst  # a game opens without the solver

    return SwapFirst

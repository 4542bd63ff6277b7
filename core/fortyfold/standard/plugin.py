"""The plugin `standard`: the four rule hooks, straight from the rule file."""

from collections.abc import Callable

from fortyfold import standard
from fortyfold.cards import Cards
from fortyfold.hookspecs import hookimpl
from fortyfold.piles import Pile, PileRule
from fortyfold.position import Position
from fortyfold.rules.schema import Rules


@hookimpl
def fortyfold_deal(rules: Rules) -> Callable[[Cards], Position]:
    return standard.deal(rules)


@hookimpl
def fortyfold_move_rule(rules: Rules, pile: Pile) -> PileRule:
    return standard.move_rule(rules, pile)


@hookimpl
def fortyfold_foundation_rule(rules: Rules, pile: Pile) -> PileRule:
    return standard.foundation_rule(rules, pile)


@hookimpl
def fortyfold_stock_rule(rules: Rules) -> Callable[[Position], Position | None]:
    return standard.stock_rule(rules)

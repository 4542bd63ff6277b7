"""Forty Thieves: the four rule hooks, answered from forty-thieves.toml."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from fortyfold import Cards, Pile, PileRule, Position, Rules, Variant, hookimpl, standard

if TYPE_CHECKING:
    from fortyfold.solver import Strategy


@hookimpl
def fortyfold_rule_files() -> Iterable[Traversable]:
    return [files(__name__) / "forty-thieves.toml"]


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


@hookimpl
def fortyfold_strategy() -> "Callable[[Variant], Strategy]":
    def strategy(variant: Variant) -> "Strategy":
        from fortyfold_variants.forty_thieves.strategy import strategy_for  # not at launch

        return strategy_for(variant)

    return strategy

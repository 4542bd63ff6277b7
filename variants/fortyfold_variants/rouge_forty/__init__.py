"""Rouge Forty: the four rule hooks, answered from rouge-forty.toml."""

from collections.abc import Callable, Iterable
from importlib.resources import files
from importlib.resources.abc import Traversable

from fortyfold import Cards, Pile, PileRule, Position, Rules, hookimpl, standard


@hookimpl
def fortyfold_rule_files() -> Iterable[Traversable]:
    return [files(__name__) / "rouge-forty.toml"]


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

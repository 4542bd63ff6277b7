"""The answers to the optional hooks. Every variant has these beneath its own plugins."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from fortyfold import standard
from fortyfold.cards import Cards
from fortyfold.hookspecs import hookimpl
from fortyfold.moves import Move
from fortyfold.piles import Pile
from fortyfold.position import Position
from fortyfold.rules.schema import Rules
from fortyfold.shuffling import shuffle

if TYPE_CHECKING:
    from fortyfold.solver import Strategy
    from fortyfold.variant import Variant


@hookimpl
def fortyfold_piles(rules: Rules) -> Sequence[Pile]:
    return standard.piles(rules)


@hookimpl
def fortyfold_shuffle() -> Callable[[Cards, int], Cards]:
    return shuffle


@hookimpl
def fortyfold_after_move(rules: Rules) -> Callable[[Position, Move], Position]:
    return standard.after_move(rules)


@hookimpl
def fortyfold_goal(rules: Rules) -> Callable[[Position], bool]:
    return standard.goal(rules)


@hookimpl
def fortyfold_strategy() -> "Callable[[Variant], Strategy]":
    def general_strategy(variant: "Variant") -> "Strategy":
        from fortyfold.solver import Strategy  # not at launch: a game opens without the solver

        return Strategy(variant)

    return general_strategy

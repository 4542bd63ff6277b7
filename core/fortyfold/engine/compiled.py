"""One game's rules, as its plugins gave them."""

from collections.abc import Callable, Mapping
from typing import Any

from attrs import field, frozen

from fortyfold.engine.rules import (
    Action,
    AfterMove,
    Condition,
    Counter,
    Deal,
    Draw,
    Labels,
    PileRule,
    Shuffle,
    Status,
)
from fortyfold.engine.scoring import Score
from fortyfold.model.piles import Kind, Pile, Screen
from fortyfold.rulefile.schema import Rules


@frozen
class CompiledRules:
    """The answer to each hook. Nothing here is checked: `Variant` guards the calls."""

    rules: Rules  # with every shorthand lowered, unlike those of the `Variant`
    piles: tuple[Pile, ...]
    pile_rules: Mapping[str, PileRule]  # every pile but the stock
    shuffle: Shuffle
    deal: Deal
    draw: Draw
    actions: tuple[Action, ...]
    after_move: AfterMove
    goal: Condition
    strategy: Callable[[Any], object]  # from the Variant to a solver.Strategy
    end: Condition | None
    score: Score | None
    counters: tuple[Counter, ...]
    statuses: tuple[Status, ...]
    labels: tuple[Labels, ...]
    help: Mapping[str, str]  # the plugins' own text, by the key of the section that it replaces
    limits: tuple[str, ...] = ()  # the sentences of the rule file's limits on moves
    limits_by_pile: tuple[tuple[str, str], ...] = ()  # each pile that one names, and its sentence
    told_apart: frozenset[Kind] = frozenset()  # the kinds whose piles the rule file's lists tell apart
    screens: Mapping[Screen, tuple[Pile, ...]] = field(factory=dict)  # the piles, as laid out for each

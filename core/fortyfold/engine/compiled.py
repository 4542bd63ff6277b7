"""One game's rules, as its plugins gave them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from fortyfold.engine.rules import Action, Counter, PileRule, Refusal
from fortyfold.engine.scoring import Score
from fortyfold.model.cards import Cards
from fortyfold.model.moves import Move
from fortyfold.model.piles import Label, Pile
from fortyfold.model.position import Position


@frozen
class CompiledRules:
    """The answer to each hook. Nothing here is checked: `Variant` guards the calls."""

    piles: tuple[Pile, ...]
    pile_rules: Mapping[str, PileRule]  # every pile but the stock
    shuffle: Callable[[Cards, int], Cards]
    deal: Callable[[Cards], Position]
    draw: Callable[[Position], Position | Refusal | None]
    actions: tuple[Action, ...]
    after_move: Callable[[Position, Move], Position]
    goal: Callable[[Position], bool]
    strategy: Callable[[Any], object]  # from the Variant to a solver.Strategy
    end: Callable[[Position], bool] | None
    score: Score | None
    counters: tuple[Counter, ...]
    statuses: tuple[Callable[[Position], str], ...]
    labels: tuple[Callable[[Position], Iterable[Label]], ...]
    help: Mapping[str, str]  # the plugins' own text, by the key of the section that it replaces

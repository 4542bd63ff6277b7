"""Steps: what a deal, a draw or a redeal does to the table."""

from collections.abc import Callable, Sequence

from attrs import field, frozen

from fortyfold.engine.traits import Traits
from fortyfold.model.position import Position


@frozen
class Step:
    """One thing that happens to the cards. `act` returns the very same position if there is nothing to do."""

    description: str
    act: Callable[[Position], Position]
    cards: int = 0  # how many cards it takes from the stock in a deal
    traits: Traits = field(factory=Traits, kw_only=True)  # what the solver may assume of it in a draw


def in_turn(steps: Sequence[Step]) -> Callable[[Position], Position]:
    """Return a function that takes these steps one after another."""
    if len(steps) == 1:
        return steps[0].act

    def act(position: Position) -> Position:
        for step in steps:
            position = step.act(position)
        return position

    return act

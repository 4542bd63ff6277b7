"""When a puzzle is solved."""

from collections.abc import Callable, Sequence

from fortyfold.engine.jobs import Work
from fortyfold.hints.autoplay import finishing_line
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.puzzles.choices import Chooser, gains_in

_HARMLESS_MOVES = 8


def is_out_of_danger(
    chooser: Chooser,
    start: Position,
    position: Position,
    line: Sequence[Move],
    wins: Callable[[Position], Work[bool]],
) -> Work[bool]:
    """Return whether a puzzle is over in a position, which `line` wins.

    It is if the rest is certain. It is also if ground has been gained since the start, and the next steps
    of the line offer many moves, none of which loses.
    """
    strategy, harmless = chooser.strategy, 0
    if gains_in(position) <= gains_in(start):
        return (yield from _is_certain(chooser, position))
    for move in line:
        if not strategy.safe_move(position):
            if harmless >= _HARMLESS_MOVES or (yield from _is_certain(chooser, position)):
                break
            choices = [choice for choice in chooser.choices(position) if not choice.is_idle]
            for choice in sorted(choices, key=lambda choice: choice.gains):  # the worst is likeliest to lose
                if choice.moves[0] != move and not (yield from wins(choice.after)):
                    return False
            harmless += len(choices)
        position = strategy.after(position, move)
    return True


def _is_certain(chooser: Chooser, position: Position) -> Work[bool]:
    strategy = chooser.strategy
    return strategy.variant.is_won(position) or bool((yield from finishing_line(strategy, position)))

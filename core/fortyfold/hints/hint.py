"""A suggestion for the player: the first step of a line, and why it is worth making."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from fortyfold.hints.knowledge import View
from fortyfold.hints.reasons import why_to_play
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.strategy import Strategy


@frozen
class Hint:
    """Moves to play together, and a sentence that says why.

    There are several moves only where a run must be shifted one card at a time.
    """

    moves: tuple[Move, ...]
    reason: str

    @property
    def move(self) -> Move:
        """The one move that the moves amount to, for showing on the table."""
        if len(self.moves) == 1:
            return self.moves[0]
        gains = Counter(move.target for move in self.moves) - Counter(move.source for move in self.moves)
        target, count = gains.most_common(1)[0]
        return Move(self.moves[0].source, target, count)


def first_step(position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """Return the first move of a line or, if it begins to shift a run card by card, that whole shift."""
    spaces = {*position.names("tableau"), *position.names("cell")}
    source, length, moved = line[0].source, 1, position
    for number, move in enumerate(line, 1):
        if move.count != 1 or move.source not in spaces or move.target not in spaces:
            break
        moved = moved.transfer(move.source, move.target)
        count = len(position[source]) - len(moved[source])
        if count > 1 and moved == position.transfer(source, move.target, count):
            length = number
    return tuple(line[:length])


def explained(strategy: Strategy, view: View, line: Sequence[Move], wins: bool) -> Hint:
    """Return the first step of a line as a hint. `wins` says that the line is known to go on to a win."""
    step = Hint(first_step(view.position, line), "")
    return Hint(step.moves, why_to_play(strategy, view, step.move, step.moves, line[len(step.moves) :], wins))

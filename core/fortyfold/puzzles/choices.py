"""The choices that a position gives, as a player sees them before thinking ahead."""

from typing import NamedTuple

from fortyfold.hints.progress import cards_home
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.search.hashing import PositionHasher
from fortyfold.solver.strategy import Strategy, every_turn, settled

Gains = tuple[int, int, int]


class Choice(NamedTuple):
    """A move, with the safe moves that follow it."""

    moves: tuple[Move, ...]
    after: Position
    gains: Gains
    is_idle: bool  # it gains nothing, and the next move could take it back


class Chooser:
    """Lists the choices in the positions of one game."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self._hasher = strategy, PositionHasher(strategy)

    def choices(self, position: Position) -> list[Choice]:
        """Return each move that makes a difference. Of those to like empty piles, one stands for all."""
        strategy, before = self.strategy, gains_in(position)
        seen, choices = {self._hasher.key(position)}, []
        for turn in every_turn(strategy, position):
            moves, after = settled(strategy, *turn)
            if (key := self._hasher.key(after)) not in seen:
                seen.add(key)
                gains, back = gains_in(after), Move(moves[0].target, moves[0].source, moves[0].count)
                is_idle = gains <= before and not strategy.variant.refusal(after, back)
                choices.append(
                    Choice(moves, after, gains, is_idle and strategy.after(after, back) == position)
                )
        return choices

    def tempting(self, choices: list[Choice]) -> list[Choice]:
        """Return the choices that gain the most at once and, of those, leave the most moves open."""
        most = max((choice.gains for choice in choices if not choice.is_idle), default=None)
        best = [choice for choice in choices if choice.gains == most and not choice.is_idle]
        counts = [len(self.strategy.variant.legal_moves(choice.after)) for choice in best]
        return [choice for choice, count in zip(best, counts, strict=True) if count == max(counts)]


def gains_in(position: Position) -> Gains:
    """Return what a glance shows, weightiest first: cards home, free places, and cards brought into play."""
    free = sum(not position[name] for name in (*position.names("tableau"), *position.names("cell")))
    waiting = sum(len(position[name]) for name in (*position.names("waste"), *position.names("reserve")))
    return cards_home(position), free, -waiting

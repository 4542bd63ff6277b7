"""Where a game can still be won, and where it was lost, as far as the solver has proved.

This sees the hidden cards.
"""

from collections.abc import Sequence
from typing import Literal

from attrs import frozen

from fortyfold.engine.jobs import Budget, Work
from fortyfold.hints.reasons import why_it_lost
from fortyfold.i18n import _
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.search.lines import rejoined, replayed
from fortyfold.solver.search.schedule import Verdict, judge
from fortyfold.solver.strategy import Strategy


@frozen
class Review:
    """Positions are named by their cursor: the number of moves made.

    Of those after `winnable` and before `lost`, the solver could not tell.
    """

    moves: int  # in the whole game, undone ones included
    winnable: int | None  # the last position that is proved winnable
    lost: int | None  # the first position that is proved lost
    played: Move | None  # the move that was made from `winnable`
    line: tuple[Move, ...]  # wins from `winnable`
    why: str = ""  # a sentence on why `played` lost, if it is known to have, and a cause was found

    @property
    def summary(self) -> str:
        """The findings, in a few sentences."""
        if self.winnable == self.moves:
            return _("The game can still be won.") if self.line else _("The game was won.")
        if self.lost == 0:
            return _("This deal could not be won.")
        if self.winnable is None and self.lost is None:
            return _("The solver could not tell whether any position of this game can be won.")
        return " ".join(filter(None, (self._winnable_part(), self._unknown_part(), self._lost_part())))

    def _winnable_part(self) -> str:
        if self.winnable is None:
            return ""
        if self.winnable == 0:
            return _("The deal could be won.")
        return _("The game could still be won after move {number}.").format(number=self.winnable)

    def _unknown_part(self) -> str:
        last = self.moves if self.lost is None else self.lost - 1
        if self.winnable is None and last == 0:
            return _("The solver could not tell whether the deal could be won.")
        if self.winnable is None:
            return _("The solver could not tell up to move {number}.").format(number=last)
        if last == self.winnable:
            return ""
        if last == self.winnable + 1:
            return _("The solver could not tell after move {number}.").format(number=last)
        message = _("The solver could not tell after moves {first} to {last}.")
        return message.format(first=self.winnable + 1, last=last)

    def _lost_part(self) -> str:
        if self.lost is None:
            return ""
        if self.lost - 1 == self.winnable:
            return " ".join([_("Move {number} lost it.").format(number=self.lost), self.why]).strip()
        return _("By move {number} the game was lost.").format(number=self.lost)


_LOOKING_BACK_NODES = 3000  # for each earlier position that is tried
_LOOKING_BACK_SECONDS = 2.0
_FIRST_REVIEW_NODES = 1000
_MORE_REVIEW_NODES = 4  # times as many in each round
_ROUTES_TO_REJOIN = 3


class Winnability:
    """Remembers every proof, so that asking again along a winning line needs no search.

    A history is the positions of a game in order, each one move after the one before.
    """

    def __init__(self, strategy: Strategy, memory_mb: float) -> None:
        self._strategy = strategy
        self._memory_mb = memory_mb
        self._wins: dict[Position, tuple[tuple[Move, ...], int]] = {}  # a line, and how far along it
        self._routes: list[list[Position]] = []  # the positions along each winning line
        self._losses: set[Position] = set()

    def line_from(self, position: Position) -> tuple[Move, ...]:
        """Return the known win from a position, or no moves."""
        line, made = self._wins.get(position, ((), 0))
        return line[made:]

    def known_line(self, position: Position) -> Work[tuple[Move, ...]]:
        """Return a win that needs no search: a known one, or a way back onto one.

        Autoplay, or the choice of another empty pile, may have left it.
        """
        for route in reversed(self._routes[-_ROUTES_TO_REJOIN:]) if position not in self._wins else ():
            if (line := (yield from rejoined(self._strategy, position, route))) is not None:
                yield from self.learn(position, line)
                break
        return self.line_from(position)

    def last_winnable(self, history: Sequence[Position]) -> int | None:
        """Return the index of the last position of a history that is known to be winnable."""
        return max((index for index, position in enumerate(history) if position in self._wins), default=None)

    def first_lost(self, history: Sequence[Position]) -> int | None:
        """Return the index of the first position of a history that is known to be lost."""
        return next((index for index, position in enumerate(history) if position in self._losses), None)

    def judge(self, history: Sequence[Position], budget: Budget) -> Work[Verdict]:
        """Tell whether the last position of a history can be won."""
        position = history[-1]
        if self.first_lost(history) is not None:
            return Verdict("lost")
        line = yield from self.known_line(position)
        if position in self._wins:
            return Verdict("won", line)
        verdict = yield from judge(self._strategy, position, budget, self._memory_mb)
        if verdict.result == "won":
            yield from self.learn(position, verdict.moves)
        elif verdict.result == "lost":
            self._losses.add(position)
        return verdict

    def can_win(self, history: Sequence[Position], budget: Budget) -> Work[Verdict]:
        """Judge the last position of a history. After a loss, bisect it for one that can be won."""
        verdict = yield from self.judge(history, budget)
        if verdict.result == "lost":
            yield from self._bisect(history, budget.part(_LOOKING_BACK_SECONDS), _LOOKING_BACK_NODES, "lost")
        return verdict

    def review(self, history: Sequence[Position], moves: Sequence[Move], budget: Budget) -> Work[Review]:
        """Narrow down where a game was lost, with ever longer searches, until that is known or time is up."""
        yield from self.learn(history[0], moves)
        nodes = _FIRST_REVIEW_NODES
        while self._undecided(history) and not budget.spent:
            yield from self._bisect(history, budget, nodes, "won")
            yield from self._bisect(history, budget, nodes, "lost")
            nodes *= _MORE_REVIEW_NODES
        winnable = self.last_winnable(history)
        played = None if winnable is None or winnable == len(moves) else moves[winnable]
        line = () if winnable is None else self.line_from(history[winnable])
        lost, why = self.first_lost(history), ""
        if played and winnable is not None and lost == winnable + 1:
            why = why_it_lost(self._strategy, history[winnable], played, line)
        return Review(len(moves), winnable, lost, played, line, why)

    def learn(self, start: Position, line: Sequence[Move]) -> Work[None]:
        """Remember a line from a position, if it wins."""
        if route := (yield from replayed(self._strategy.variant, start, line)):
            self._routes.append(route)
            moves = tuple(line)
            for index, position in enumerate(route):
                # Keeping the shorter line means that following one move after another always ends.
                known, made = self._wins.setdefault(position, (moves, index))
                if len(moves) - index < len(known) - made:
                    self._wins[position] = moves, index

    def learn_loss(self, position: Position) -> None:
        """Remember a position that an earlier search has proved lost."""
        self._losses.add(position)

    def _undecided(self, history: Sequence[Position]) -> range:
        """Return the indexes after the last known win and before the first known loss."""
        won, lost = self.last_winnable(history), self.first_lost(history)
        return range(0 if won is None else won + 1, len(history) if lost is None else lost)

    def _bisect(
        self, history: Sequence[Position], budget: Budget, nodes: int, guess: Literal["won", "lost"]
    ) -> Work[None]:
        """Look for the move that lost. Where a search cannot tell, go on as if the guess were its verdict."""
        left = self._undecided(history)
        while left and not budget.spent:
            middle = len(left) // 2
            verdict = yield from self.judge(history[: left[middle] + 1], budget.part(nodes=nodes))
            result = guess if verdict.result == "unknown" else verdict.result
            left = left[middle + 1 :] if result == "won" else left[:middle]

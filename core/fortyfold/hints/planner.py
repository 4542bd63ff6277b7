"""Choosing the lines that hints follow, from what the player knows."""

from collections.abc import Sequence
from itertools import islice

from fortyfold.engine.jobs import Budget, Work
from fortyfold.hints.knowledge import View, view_of
from fortyfold.hints.lookahead import Lookahead, Prospect
from fortyfold.hints.progress import WayForward, is_setback, must_fill_gaps, progress_test, way_forward
from fortyfold.hints.review import Winnability
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.strategy import Strategy

Line = tuple[Move, ...]

_MOVES_BETWEEN_SOLVING = 4  # along a plan that is not known to win
_FEWEST_TURNS = 10  # assumed of each position that the solver examines
_MEMORY_MB = 20


class Planner:
    """Keeps to a line until it shows a new card, so most hints need no search."""

    def __init__(self, solver_strategy: Strategy, hint_strategy: Strategy) -> None:
        self._strategy = hint_strategy
        self._lookahead = Lookahead(hint_strategy)
        # Not the adviser's own: what "Can I still win?" learns from hidden cards must not reach a hint.
        self._winnability = Winnability(solver_strategy, _MEMORY_MB)
        self._plan: dict[Position, Line] = {}  # the rest of the line, for each position along it
        self._last_way: tuple[list[Position], WayForward] | None = None

    def is_stuck(self, history: Sequence[Position]) -> Work[bool]:
        """Return whether the last position of a history is neither over nor worth playing on from."""
        if self._strategy.variant.is_over(history[-1]) or self._winnability.line_from(history[-1]):
            return False
        if not (yield from self._way_forward(history)).stuck:
            return False
        return not (yield from self._winning_line(view_of(self._strategy, history[-1]), history))

    def lines(self, history: Sequence[Position]) -> Work[list[Line]]:
        """Return lines worth playing, best first. There are none only if the game is over or stuck."""
        position = history[-1]
        if self._strategy.variant.is_over(position) or (yield from self.is_stuck(history)):
            return []
        view = view_of(self._strategy, position)
        best = yield from self._winning_line(view, history)
        if not best and (safe := self._strategy.safe_move(view.position)):
            best = self._playable(view, position, (safe,))
        best = best or self._plan.get(position) or (yield from self._make_plan(view, history))
        others = (self._playable(view, position, line) for line in self._alternatives(view))
        return [line for line in (best, *others) if line]

    def _way_forward(self, history: Sequence[Position]) -> Work[WayForward]:
        if self._last_way is None or self._last_way[0] != history:
            view = view_of(self._strategy, history[-1])
            self._last_way = list(history), (yield from way_forward(self._lookahead, view, history))
        return self._last_way[1]

    def _winning_line(self, view: View, history: Sequence[Position]) -> Work[Line]:
        """Return a win, if every card is known and a short search finds one."""
        position, variant = history[-1], self._strategy.variant
        can_shuffle = not view.foresees_draws and variant.refusal(position, DRAW) is None
        if not view.knows_every_card or can_shuffle:
            return ()
        if position not in self._plan or not len(history) % _MOVES_BETWEEN_SOLVING:
            turns = max(len(list(self._strategy.turns(position))), _FEWEST_TURNS)
            yield from self._winnability.judge(history, Budget(nodes=self._lookahead.limits.solving // turns))
        line = self._winnability.line_from(position)
        if not line or (not view.foresees_draws and not all(move.count for move in line)):
            return ()
        # Two searches may find different wins, and lead back and forth between them.
        return line if history.count(variant.apply(position, line[0])) < 2 else ()

    def _make_plan(self, view: View, history: Sequence[Position]) -> Work[Line]:
        position, variant = history[-1], self._strategy.variant
        way = yield from self._way_forward(history)
        gain, step, new_ground = yield from self._look_ahead(view, history)
        choices: list[Line] = [gain]
        if way.line == (DRAW,) or must_fill_gaps(self._strategy, position):
            choices.append(way.line)
        choices += [step, way.line, new_ground, *((move,) for move in variant.legal_moves(position))]
        line = next(filter(None, (self._playable(view, position, choice) for choice in choices)), ())
        self._plan = {}
        for index, move in enumerate(line):
            self._plan[position] = line[index:]
            position = self._strategy.after(position, move)
        return line

    def _look_ahead(self, view: View, history: Sequence[Position]) -> Work[tuple[Line, Line, Line]]:
        """Return the best line that lowers the cost, the best that makes progress, and the best of all.

        None of them ends in a position of the history, so following them never goes round.
        """
        visited = set()
        for position in history:
            visited.add(self._lookahead.identity(position))
            yield
        prospects: list[Prospect] = []
        search = self._lookahead.explore(view, self._strategy.turns, visited)
        for prospect in islice(search, self._lookahead.limits.looking_ahead):
            if prospect:
                prospects.append(prospect)
            yield
        start, *others = prospects
        others.sort(key=lambda prospect: prospect.cost)
        best = others[0] if others else start
        step = next(filter(progress_test(self._strategy, view.position), others), start)
        gain = best if best.cost < start.cost else start
        if _draw_would_shuffle_the_table(history[-1]):  # such redeals are few, so every move comes first
            moving = (prospect for prospect in others if DRAW not in prospect.line)
            variant = self._strategy.variant
            gain = next(
                (each for each in moving if not is_setback(variant, view.position, each.position)), start
            )
        return gain.line, step.line, best.line

    def _alternatives(self, view: View) -> list[Line]:
        """Return the single turns that gain something, best first, and then a draw."""
        turns = list(self._strategy.turns(view.position))
        prospects = islice(self._lookahead.explore(view, lambda position: turns), len(turns) + 1)
        start, *others = filter(None, prospects)
        others.sort(key=lambda prospect: prospect.cost)
        return [*(prospect.line for prospect in others if prospect.cost < start.cost), (DRAW,)]

    def _playable(self, view: View, position: Position, line: Line) -> Line:
        """Cut a line after its first move that shows something new, or before one that is refused."""
        for index, move in enumerate(line):
            if self._strategy.variant.refusal(position, move):
                return line[:index]
            before, position = position, self._strategy.after(position, move)
            if view.shows_something_new(before, move, position):
                return line[: index + 1]
        return line


def _draw_would_shuffle_the_table(position: Position) -> bool:
    has_only_a_table = "stock" in position and "waste" not in position and not position["stock"]
    return has_only_a_table and bool(position.seed)

"""Choosing the lines that hints follow, from what the player knows."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, islice

from fortyfold.engine.jobs import Budget, Work
from fortyfold.hints.knowledge import View, view_of
from fortyfold.hints.lookahead import Line, Lookahead, Prospect
from fortyfold.hints.progress import (
    WayForward,
    has_redealt_in_vain,
    is_setback,
    must_fill_gaps,
    progress_test,
    way_forward,
)
from fortyfold.hints.review import Winnability
from fortyfold.model.moves import DRAW
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.solver.search.lines import played

_MOVES_BETWEEN_SHORT_SEARCHES = 4  # along a plan that is not known to win
_MOVES_BETWEEN_FULL_SEARCHES = 120  # after one that found nothing
_MOST_VISITS = 2
_MOVES_FORESEEN = 40  # of a win: enough for the next step and its reason


class Planner:
    """Keeps to a line until it shows a new card, so most hints need no search.

    A line either wins, makes progress, or ends at a better table that the game has not seen yet. So
    following the hints always comes to an end.
    """

    def __init__(self, lookahead: Lookahead, winnability: Winnability) -> None:
        self.follows_shuffles = False  # a win that was shown to the player may lead through a shuffle
        self._strategy, self._lookahead, self._winnability = lookahead.strategy, lookahead, winnability
        self._plan: dict[Position, Line] = {}  # the rest of the line, for each position along it
        self._searched_in_vain: set[Position] = set()
        self._last_way: tuple[Position, WayForward] | None = None

    def is_stuck(self, position: Position) -> Work[bool]:
        """Return whether it is proved that a game which is not over leads nowhere."""
        return not self._strategy.variant.is_over(position) and (yield from self._way_forward(position)).stuck

    def is_stalled(self, history: Sequence[Position]) -> Work[bool]:
        """Return whether all the moves worth trying come to nothing, though that proves nothing."""
        position = history[-1]
        if self._strategy.variant.is_over(position) or not (yield from self._way_forward(position)).stalled:
            return False
        return not (yield from self.lines(history))

    def lines(self, history: Sequence[Position]) -> Work[list[Line]]:
        """Return lines worth playing, best first. There are none if no good move was found."""
        position = history[-1]
        if self._strategy.variant.is_over(position) or (yield from self.is_stuck(position)):
            return []
        view, visits = view_of(self._strategy, position), Counter[int]()
        for each in history:
            visits[self._lookahead.look(each)] += 1
            yield
        win = yield from self._winning_line(view, history, visits)
        best = self._playable(view, position, win[:_MOVES_FORESEEN])
        if not best and not (yield from self._way_forward(position)).stalled:
            best = yield from self._planned_line(view, history, visits)
        if not best:
            return []
        others = (self._playable(view, position, line) for line in self._alternatives(view, visits))
        return [best, *filter(None, others)]

    def _way_forward(self, position: Position) -> Work[WayForward]:
        if self._last_way is None or self._last_way[0] != position:
            way = yield from way_forward(self._lookahead, view_of(self._strategy, position))
            self._last_way = position, way
        return self._last_way[1]

    def _winning_line(self, view: View, history: Sequence[Position], visits: Counter[int]) -> Work[Line]:
        """Return a win, if every card is known and the solver finds one."""
        position, winnability = history[-1], self._winnability
        if not view.knows_every_card:
            return ()
        may_shuffle = any(view.is_a_gamble(move) for move in self._strategy.variant.legal_moves(position))
        if may_shuffle and not self.follows_shuffles:
            return ()
        known = yield from winnability.known_line(position)
        if not known:
            yield from self._search_for_a_win(history)
        line = winnability.line_from(position)
        if not self.follows_shuffles and any(map(view.is_a_gamble, line)):
            return ()
        # After a restart of the program, two searches may find different wins, and lead to and fro.
        return line if known or not self._goes_back(position, line, visits) else ()

    def _search_for_a_win(self, history: Sequence[Position]) -> Work[None]:
        """Search fully, unless that has lately failed. Then search briefly now and then."""
        position, limits = history[-1], self._lookahead.limits
        in_full = self._searched_in_vain.isdisjoint(history[-_MOVES_BETWEEN_FULL_SEARCHES:])
        if in_full or position not in self._plan or not len(history) % _MOVES_BETWEEN_SHORT_SEARCHES:
            turns = max(len(list(self._strategy.turns(position))), limits.turns_in_a_position)
            budget = Budget(nodes=(limits.solving_in_full if in_full else limits.solving) // turns)
            if (yield from self._winnability.judge(history, budget)).result != "won" and in_full:
                self._searched_in_vain.add(position)

    def _planned_line(self, view: View, history: Sequence[Position], visits: Counter[int]) -> Work[Line]:
        """Return the rest of the plan, or else a safe move, or else a new plan."""
        position, limits = history[-1], self._lookahead.limits
        safe = self._strategy.safe_move(view.position)
        line = self._plan.get(position) or self._playable(view, position, (safe,) if safe else ())
        for turns in (limits.looking_ahead, limits.looking_far):
            line = line or (yield from self._make_plan(view, history, visits, turns))
        line = self._playable(view, position, self._home_first(view.position, line))
        positions = accumulate(line, self._strategy.after, initial=position)
        self._plan = {each: line[index:] for index, each in enumerate(positions)}
        return line

    def _make_plan(
        self, view: View, history: Sequence[Position], visits: Counter[int], turns: int
    ) -> Work[Line]:
        position = history[-1]
        way = yield from self._way_forward(position)
        gain, step = yield from self._look_ahead(view, position, visits, turns)
        choices = [gain, step, way.line]
        if way.line == (DRAW,) or must_fill_gaps(self._strategy, position):
            choices.insert(1, way.line)
        if has_redealt_in_vain(self._strategy.variant, history):
            choices = [line for line in choices if not any(map(view.is_a_gamble, line))]
        playable = (self._playable(view, position, choice) for choice in choices)
        return next((line for line in playable if line and not self._goes_back(position, line, visits)), ())

    def _look_ahead(
        self, view: View, position: Position, visits: Counter[int], turns: int
    ) -> Work[tuple[Line, Line]]:
        """Return the best line that lowers the cost, and the best that makes progress.

        Neither passes a table that the game has seen.
        """
        prospects: list[Prospect] = []
        search = self._lookahead.explore(view, self._strategy.turns, visits)
        for prospect in islice(search, turns):
            if prospect:
                prospects.append(prospect)
            yield
        start, *others = prospects
        others.sort(key=lambda prospect: prospect.cost)
        step = next(filter(progress_test(self._strategy, view.position), others), start)
        if _draw_would_shuffle_the_table(position):  # such redeals are few, so every move comes first
            is_worse = partial(is_setback, self._strategy.variant, view.position)
            gains = (each for each in others if DRAW not in each.line and not is_worse(each.position))
        else:
            gains = (each for each in others if each.cost < start.cost)
        return next(gains, start).line, step.line

    def _alternatives(self, view: View, visits: Counter[int]) -> list[Line]:
        """Return the single turns that gain something, best first, and then a draw."""
        turns = list(self._strategy.turns(view.position))
        prospects = islice(self._lookahead.explore(view, lambda position: turns, visits), len(turns) + 1)
        start, *others = filter(None, prospects)
        others.sort(key=lambda prospect: prospect.cost)
        return [*(prospect.line for prospect in others if prospect.cost < start.cost), (DRAW,)]

    def _goes_back(self, position: Position, line: Line, visits: Counter[int]) -> bool:
        """Return whether a line begins by returning once more to a table. A stock may go round."""
        if not line or line[0] == DRAW:
            return False
        return visits[self._lookahead.look(self._strategy.after(position, line[0]))] >= _MOST_VISITS

    def _home_first(self, position: Position, line: Line) -> Line:
        """Bring to the front a move to a foundation that need not wait: players look for those first."""
        for index, move in enumerate(line):
            if not move.count:
                break
            if kind_of(move.target) == "foundation":
                reordered = (move, *line[:index], *line[index + 1 :])
                old, new = (played(self._strategy, position, each[: index + 1]) for each in (line, reordered))
                if old and new and old[-1] == new[-1]:
                    return reordered
        return line

    def _playable(self, view: View, position: Position, line: Line) -> Line:
        """Cut a line after its first move that shows something new. Drop it if a move is refused."""
        for index, move in enumerate(line):
            if self._strategy.variant.refusal(position, move):
                return ()
            before, position = position, self._strategy.after(position, move)
            if view.shows_something_new(before, move, position):
                return line[: index + 1]
        return line


def _draw_would_shuffle_the_table(position: Position) -> bool:
    has_only_a_table = "stock" in position and "waste" not in position and not position["stock"]
    return has_only_a_table and bool(position.seed)

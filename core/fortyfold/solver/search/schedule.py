"""Won, lost or unknown: which searches are tried, and what may be concluded from them."""

from collections.abc import Callable, Iterable
from contextlib import closing
from functools import partial
from itertools import count
from math import inf

from attrs import evolve

from fortyfold.engine.jobs import Budget, Job, Work, paced, run
from fortyfold.engine.variant import Variant
from fortyfold.errors import PluginError
from fortyfold.i18n import _
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.memory import SearchMemory
from fortyfold.solver.search.best_first import Search
from fortyfold.solver.search.hashing import PositionHasher, SearchHasher
from fortyfold.solver.search.lines import replayed, shortened
from fortyfold.solver.search.proof import Proof
from fortyfold.solver.strategy import (
    Strategy,
    Turn,
    analysis_of,
    every_turn,
    overrides,
    strategy_of,
    tuning_of,
)
from fortyfold.solver.verdict import Verdict as Verdict

_GROWTH = 1.25  # of each quick attempt over the one before
_RUNNING_OUT = 1.5  # positions found for each one examined, below which a proof seems within reach
_RUNNING_OUT_WITH_REPETITION = 2.0  # a search that prefers new moves finds more positions for each
_MOST_STAGES_OPEN = 0.5  # with more, the positions only seem few because each stage hands few on
_NEARLY_OUT = 1.1  # the same ratio in the thorough search, below which it gets more time
_THOROUGH_GROWTH = 2  # of its share
_MOST_THOROUGH_SHARE = 8  # with more, a deal that the next quick attempt would win has to wait too long
_SHARE_IF_LIKELY_LOST = 4


def solve(
    variant: Variant,
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = 300,
) -> Verdict:
    """Search, with all cards known, for so many seconds of CPU time or so many positions.

    The same `nodes` always gives the same verdict. With neither limit, it ends when memory is full.
    """
    return run(solving(variant, position, seconds=seconds, nodes=nodes, memory_mb=memory_mb))


def solving(
    variant: Variant,
    position: Position,
    *,
    seconds: float | None = None,
    nodes: int | None = None,
    memory_mb: float = 300,
) -> Job[Verdict]:
    """Do `solve` in slices: each `next` works for about 5 ms and yields the progress, and `close` cancels."""
    budget = Budget(seconds, nodes)
    verdict = yield from paced(judge(strategy_of(variant), position, budget, memory_mb), budget)
    return evolve(verdict, nodes=budget.nodes_used)


def judge(strategy: Strategy, position: Position, budget: Budget, memory_mb: float) -> Work[Verdict]:
    """Return the verdict of the strategy's special search or, failing that, of the general one."""
    yield
    verdict = yield from _special_verdict(strategy, position, budget, memory_mb)
    if verdict.result != "unknown" or budget.spent:
        return verdict
    if (relaxed := analysis_of(strategy.variant).relaxed) and relaxed.is_lost(position):
        return Verdict("lost")
    attempts = _Attempts(strategy.starting_from(position), position, budget, memory_mb)
    return (yield from attempts.memory.emptied_after(attempts.verdict()))


def _special_verdict(
    strategy: Strategy, position: Position, budget: Budget, memory_mb: float
) -> Work[Verdict]:
    """Run the special search, if there is one, and charge the budget for the positions that it reports."""
    if (search := strategy.special_search(position, memory_mb)) is None:
        return Verdict("unknown")
    with closing(search):
        try:
            while not budget.spent:
                budget.nodes_used += 1
                next(search)
                yield
        except StopIteration as end:
            verdict = end.value or Verdict("unknown")
        else:
            return Verdict("unknown")
    if not isinstance(verdict, Verdict):
        raise PluginError(
            _("special_search of {game} must return a Verdict.").format(game=strategy.variant.name)
        )
    if verdict.result == "won" and not (yield from replayed(strategy.variant, position, verdict.moves)):
        return Verdict("unknown")
    return Verdict(verdict.result, tuple(verdict.moves))


class _Attempts:
    """Quick attempts take turns with one thorough search, which gets more as it seems nearer to its end.

    A search that has gone wrong early seldom recovers, so each quick attempt starts afresh with blurred
    costs. The thorough search tries every move that can matter, and only it can prove a loss.
    """

    def __init__(self, strategy: Strategy, start: Position, budget: Budget, memory_mb: float) -> None:
        self.memory = SearchMemory()
        self._strategy, self._start, self._budget, self._memory_mb = strategy, start, budget, memory_mb
        tuning = self._tuning = tuning_of(strategy)
        self._running_out = _RUNNING_OUT_WITH_REPETITION if tuning.repetition > 1 else _RUNNING_OUT
        self._thorough: Proof | Search | None = None
        self._thorough_is_full = False
        self._turns_suffice = True  # until the strategy's turns run out, or lead to an illegal line

    def verdict(self) -> Work[Verdict]:
        budget, nodes, share = self._budget, float(self._strategy.patience), 1.0
        for attempt in count():
            quick = self._quick_search(attempt)
            held = self._thorough.megabytes if self._thorough else 0
            line = yield from quick.run(budget, nodes, self._memory_mb - held)
            if line is not None and (won := (yield from self._checked(line))):
                return won
            if line is None and quick.exhausted and not self._turns_suffice:
                return Verdict("lost")
            self._turns_suffice &= not quick.exhausted and line is None
            open_share = quick.open_share
            yield from quick.discard()
            if budget.spent:
                break
            is_full = quick.examined < nodes and self._turns_suffice
            if not self._turns_suffice:
                share = max(share, _SHARE_IF_LIKELY_LOST)
            is_small = _is_running_out(quick, self._running_out) and open_share < _MOST_STAGES_OPEN
            if not self._thorough_is_full and (is_full or share > 1 or is_small):
                if verdict := (yield from self._search_thoroughly(inf if is_full else nodes * share)):
                    return verdict
                is_near = self._thorough and _is_running_out(self._thorough, _NEARLY_OUT)
                share = min(share * _THOROUGH_GROWTH, _MOST_THOROUGH_SHARE) if is_near else 1.0
            if self._thorough_is_full and budget.seconds is None and budget.nodes is None:
                break
            nodes *= _GROWTH
        return Verdict("unknown")

    def _search_thoroughly(self, nodes: float) -> Work[Verdict | None]:
        search = self._thorough = self._thorough or self._thorough_search()
        line = yield from search.run(self._budget, nodes, self._memory_mb)
        if line is not None:
            return (yield from self._checked(line)) or Verdict("unknown")
        if search.exhausted:
            return Verdict("lost")
        if search.megabytes > self._memory_mb * 0.9:  # too little would be left for the quick attempts
            self._thorough, self._thorough_is_full = None, True
            yield from search.discard()
        return None

    def _quick_search(self, attempt: int) -> Search:
        strategy = self._strategy
        if not self._turns_suffice:
            return self._search(attempt, partial(every_turn, strategy), bold=False)
        if overrides(strategy, "turns"):
            return self._search(attempt, strategy.turns, bold=True)
        tuning, find = self._tuning.for_attempt(attempt), analysis_of(strategy.variant).shortlist.find
        hasher = SearchHasher(strategy, bold=True, noise=tuning.blur, salt=attempt)
        return Search(strategy, hasher, find, self._start, self.memory, tuning)

    def _thorough_search(self) -> Proof | Search:
        strategy, start = self._strategy, self._start
        # A draw would turn up a face-down top card, which a `Proof` does not foresee.
        tops = [cards[-1] for name, cards in start.items() if cards and name != "stock"]
        if strategy.assumptions.all_is_known and all(card.face_up for card in tops):
            return Proof(strategy, start, self.memory)
        return self._search(0, partial(every_turn, strategy), bold=False)

    def _search(self, attempt: int, turns: Callable[[Position], Iterable[Turn]], *, bold: bool) -> Search:
        strategy, tuning = self._strategy, self._tuning.for_attempt(attempt)
        hasher = PositionHasher(strategy, bold=bold, noise=tuning.blur, salt=attempt)
        return Search(
            strategy, hasher, lambda position, *flags: ((), turns(position)), self._start, self.memory, tuning
        )

    def _checked(self, line: list[Move]) -> Work[Verdict | None]:
        """Return the win, shortened, or None if the line does not replay."""
        try:
            short = yield from shortened(self._strategy, self._start, line)
        except Exception:  # shortening takes the moves for legal, and a strategy's may not be
            short = line
        wins = yield from replayed(self._strategy.variant, self._start, short)
        return Verdict("won", tuple(short)) if wins else None


def _is_running_out(search: Proof | Search, ratio: float) -> bool:
    return search.found < ratio * search.examined

"""Slow work as a generator, so that a window can go on drawing between its steps."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from typing import TypeAlias, TypeVar

from attrs import define

from fortyfold.engine.game import Game
from fortyfold.errors import FortyfoldError, PluginError, blame
from fortyfold.i18n import _

_Result = TypeVar("_Result")

# Each `next` works for about 5 ms and yields the progress, from 0 to 1. `close` cancels.
Job: TypeAlias = Generator[float, None, _Result]


def run(job: Generator[object, None, _Result]) -> _Result:
    """Do a job to its end, and return its result."""
    with closing(job):
        try:
            while True:
                next(job)
        except StopIteration as end:
            result: _Result = end.value
            return result


# Yields wherever it could pause, which is far more often. `paced` makes a job of it.
Work: TypeAlias = Generator[None, None, _Result]

_SLICE_SECONDS = 0.003  # leaves room for the last piece of work to overrun


@define
class Budget:
    """Limits on CPU time and on positions examined. None is no limit."""

    seconds: float | None = None
    nodes: int | None = None
    seconds_used: float = 0.0
    nodes_used: int = 0
    _part: "Budget | None" = None

    def part(self, seconds: float | None = None, nodes: int | None = None) -> "Budget":
        """Return a smaller budget for the next piece of work, whose time is charged to both."""
        limits = [] if seconds is None else [seconds]
        if self.seconds is not None:
            limits.append(self.seconds - self.seconds_used)
        self._part = Budget(min(limits, default=None), nodes)
        return self._part

    def charge(self, seconds: float) -> None:
        """Count CPU time against this budget and its current part."""
        self.seconds_used += seconds
        if self._part:
            self._part.charge(seconds)

    @property
    def spent(self) -> bool:
        return (self.nodes is not None and self.nodes_used >= self.nodes) or (
            self.seconds is not None and self.seconds_used >= self.seconds
        )

    @property
    def progress(self) -> float:
        limits = ((self.seconds_used, self.seconds), (self.nodes_used, self.nodes))
        return min(max((used / limit for used, limit in limits if limit), default=0.0), 1.0)


def paced(work: Work[_Result], budget: Budget, stopped: Game | None = None) -> Job[_Result]:
    """Cut work into slices, and charge the budget for them but not for the time between them.

    The clock of the game `stopped` stands meanwhile. Unlike a pause, that leaves the player free to move.
    """
    clock = stopped.seconds if stopped else 0.0
    with closing(work), blaming_plugins():
        while True:
            started, pause_at = time.process_time(), time.perf_counter() + _SLICE_SECONDS
            try:
                next(work)
                while time.perf_counter() < pause_at:
                    next(work)
            except StopIteration as end:
                result: _Result = end.value
                return result
            finally:
                budget.charge(time.process_time() - started)
                if stopped:
                    stopped.set_clock(clock)
            yield budget.progress


@contextmanager
def blaming_plugins() -> Iterator[None]:
    """Turn an error of a rule or strategy into a `PluginError`. The solver calls them unguarded."""
    try:
        yield
    except FortyfoldError:
        raise
    except (Exception, SystemExit) as error:
        raise PluginError(str(blame(error, _("A rule or strategy failed in the solver.")))) from error

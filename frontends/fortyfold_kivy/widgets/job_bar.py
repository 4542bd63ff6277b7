"""A progress bar that does the work which it shows, a little in each frame."""

import time
from collections.abc import Callable
from typing import Any

from kivy.clock import Clock
from kivy.uix.widget import Widget

from fortyfold import FortyfoldError
from fortyfold.app import Job
from fortyfold_kivy.widgets.charts import Progress

_WORK_IN_A_FRAME = 0.025  # seconds: a page has little else to do


class JobBar(Progress):
    """Steps a job while `page` is in the window, and gives its result to `done` or its error to `failed`."""

    def __init__(
        self,
        page: Widget,
        job: Job[Any],
        done: Callable[[Any], object],
        failed: Callable[[FortyfoldError], object],
    ) -> None:
        super().__init__()
        self._page, self._job, self._done, self._failed = page, job, done, failed
        self._step_soon = Clock.create_trigger(self._step, 0)
        self._step_soon()

    def stop(self) -> None:
        """Give the work up."""
        self._step_soon.cancel()
        self._job.close()

    def _step(self, _elapsed: float) -> None:
        if not self._page.get_root_window():
            self.stop()
            return
        until = time.perf_counter() + _WORK_IN_A_FRAME
        try:
            while time.perf_counter() < until:
                self.share = next(self._job)
        except StopIteration as end:
            self._done(end.value)
        except FortyfoldError as error:
            self._failed(error)
        else:
            self.redraw()
            self._step_soon()

"""Slow or animated work at the table: a generator that the window steps once a frame."""

from collections.abc import Callable, Generator

from fortyfold_kivy.play.notices import Notices

Task = Generator[float | None, None, None]  # it may yield its progress, from 0 to 1


class Tasks:
    """Runs one task at a time. Starting another ends the one before."""

    def __init__(self, notices: Notices, now: Callable[[], float]) -> None:
        self.progress = 0.0
        self.hands_off = False  # the player is holding cards, so nothing may move by itself
        self._notices, self._now = notices, now
        self._task: Task | None = None

    @property
    def busy(self) -> bool:
        return self._task is not None

    def start(self, task: Task | None) -> None:
        # The old task is dropped rather than closed, because it may be the very one that is calling.
        self._task, self.progress = task, 0.0
        standing = self._notices.standing
        self._notices.stand(None if standing and standing.working else standing)

    def step(self) -> None:
        """Work for a few milliseconds."""
        if not (task := self._task):
            return
        with self._notices.guard():
            for progress in task:
                self.progress = progress or self.progress
                return
        if self._task is task:
            self.start(None)

    def wait(self, seconds: float) -> Task:
        """Let so much time pass, and then go on once the player has let go of the cards."""
        until = self._now() + seconds
        yield None
        while self._now() < until or self.hands_off:
            yield None

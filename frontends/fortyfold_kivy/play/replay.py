"""Watching a game being played again. Nothing that happens here is saved."""

from collections.abc import Callable

from fortyfold import Game, Move
from fortyfold.i18n import _, pgettext
from fortyfold_kivy.play.notices import Action, Notice, Notices
from fortyfold_kivy.play.tasks import Task, Tasks


class Replay:
    def __init__(
        self,
        played: Game,
        notices: Notices,
        tasks: Tasks,
        *,
        seconds_a_move: float,
        on_move: Callable[[Move], None],
        leave: Callable[[], None],
    ) -> None:
        self.game = Game(played.variant, played.deal, first=played.first, scoring="none")
        self._moves, self._notices, self._tasks = played.moves, notices, tasks
        self._seconds_a_move, self._on_move, self._leave = seconds_a_move, on_move, leave

    def play(self) -> None:
        self._offer(Action("Pause", pgettext("replay", "Pause"), self.pause))
        self._tasks.start(self._play_out())

    def pause(self) -> None:
        self._offer(
            Action("Play", pgettext("replay", "Play"), self.play),
            Action("Step", pgettext("replay", "Step"), self.step),
        )
        self._tasks.start(None)

    def step(self) -> None:
        for move in self._moves[self.game.cursor :][:1]:
            self.game.play(move)
            self._on_move(move)

    def _offer(self, *actions: Action) -> None:
        text = _("Watching deal {number}.").format(number=self.game.deal)
        leave = Action("Back to my game", _("Back to my game"), self._leave)
        self._notices.standing = Notice(text, (*actions, leave))

    def _play_out(self) -> Task:
        while self.game.cursor < len(self._moves):
            yield from self._tasks.wait(self._seconds_a_move)
            self.step()

"""A puzzle on the table: passing moves to it, and showing what the solver answers."""

from collections.abc import Callable, Generator
from typing import Protocol

from fortyfold import Game, Move
from fortyfold.app import Settings
from fortyfold.i18n import _
from fortyfold.puzzles import Answer, Puzzle, PuzzleBook
from fortyfold_kivy.play.assistant import Assistant, describe_move
from fortyfold_kivy.play.notices import Action, Cue, Notice, Notices
from fortyfold_kivy.play.tasks import Task, Tasks

_PATIENCE = 0.4  # seconds that the solver may think before the table says so


class Host(Protocol):
    """The presenter as a puzzle sees it."""

    notices: Notices
    tasks: Tasks
    assistant: Assistant
    now: Callable[[], float]

    @property
    def settings(self) -> Settings: ...

    def show_change(self, cause: Move | Cue) -> None:
        """Show the game on the screen after a move, or after another change."""

    def stop_watching(self) -> None:
        """Return to the player's own deal."""


class Puzzler:
    """Plays one puzzle after another, while the player's own deal waits."""

    def __init__(self, host: Host, book: PuzzleBook, puzzle: Puzzle) -> None:
        self._host, self._notices, self._tasks, self._book = host, host.notices, host.tasks, book
        self.attempt = book.open(puzzle)

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def status(self) -> str:
        """What is asked, in the few words that the status line has room for."""
        if self.attempt.solved:
            return _("Solved!")
        return _("Find a better way") if self.attempt.puzzle.mistake else _("Find the way to win")

    def start(self) -> None:
        """Show the puzzle, and say what is asked."""
        self._notices.lesson = None
        self._changed("deal")
        self._notices.say(self._task_notice())  # it passes, so that it hides no card for long

    def play(self, *moves: Move) -> None:
        """Make the player's move, and answer it."""
        if not self.attempt.solved:
            self.attempt.play(*moves)
            self._changed(moves[-1])

    def undo(self) -> None:
        if self.attempt.undo():
            self._changed("rewind")

    def redo(self) -> None:
        if self.attempt.redo():
            self._changed("rewind")

    def retry(self) -> None:
        self.attempt.retry()
        self._changed("rewind")

    def take_back(self) -> None:
        """Return to where the puzzle could be won."""
        self.attempt.take_back()
        self._changed("rewind")

    def next(self) -> None:
        """Go on to another unsolved puzzle."""
        with self._notices.guard():
            if puzzle := self._book.next(self.attempt.puzzle):
                self.attempt = self._book.open(puzzle)
                self.start()
            else:
                self._notices.say(Notice(_("No unsolved puzzle is left."), (self._leave_button(),)))

    def show_hint(self) -> None:
        if not self.attempt.solved:
            self._tasks.start(self._hint())

    def play_hint(self) -> None:
        """Make the move that is lit or, with none, light one."""
        if move := self._host.assistant.hint:
            self.play(move)
        else:
            self.show_hint()

    def _changed(self, cause: Move | Cue) -> None:
        self._notices.standing = None
        self._host.show_change(cause)
        is_forward = isinstance(cause, Move) and cause.source not in self.game.position.names("foundation")
        self._tasks.start(self._follow_up(autoplay=is_forward and self._host.settings.autoplay))

    def _task_notice(self) -> Notice:
        puzzle = self.attempt.puzzle
        sentences = [puzzle.task]
        if any(cards != puzzle.shown[name] for name, cards in puzzle.position.items() if name != "stock"):
            sentences.append(_("Dimmed cards lie face down."))
        if len(puzzle.position.get("stock")) > 1:
            sentences.append(_("Hold the stock to see its cards."))
        return Notice(" ".join(sentences), tone="good")

    def _follow_up(self, autoplay: bool) -> Task:
        """Answer the position at once, and again after the safe moves."""
        if (yield from self._answer()) and autoplay and self.attempt.safe_move():
            while move := self.attempt.safe_move():
                yield from self._play_on(move, 0.6)
            yield from self._answer()

    def _hint(self) -> Task:
        if (yield from self._answer()) and (move := self.attempt.hint()):
            self._host.assistant.hint = move
            play = Action("Play it", _("Play it"), self.play_hint)
            self._notices.say(Notice(describe_move(self.game.variant, self.game.position, move), (play,)))

    def _answer(self) -> Generator[float | None, None, bool]:
        """Show what the solver proves of the position, and return whether the puzzle simply goes on."""
        answer = yield from self._judged()
        take_back = Action("Take back", _("Take back"), self.take_back)
        if answer.result == "solved":
            yield from self._play_out(answer)
        elif answer.result == "wrong":
            self._notices.standing = Notice(answer.text, (take_back,), "warning")
            self._notices.say(None, "refuse")
        else:
            self._notices.stand(Notice(answer.text, (take_back,)) if answer.text else None)
        return answer.result == "sound"

    def _judged(self) -> Generator[float | None, None, Answer]:
        job, patient_until = self.attempt.judging(), self._host.now() + _PATIENCE
        try:
            while True:
                yield next(job)
                if self._host.now() > patient_until and not self._notices.standing:
                    self._notices.stand(Notice(_("Checking that move."), working=True))
        except StopIteration as end:
            answer: Answer = end.value
            return answer

    def _play_out(self, answer: Answer) -> Task:
        """Let the rest of a solved puzzle play itself, and then show the result."""
        buttons = [self._leave_button()]
        if self._book.next(self.attempt.puzzle):
            buttons.insert(0, Action("Next", _("Next puzzle"), self.next))
        self._notices.stand(Notice(_("Solved! The rest plays itself."), tuple(buttons[:1]), "good"))
        for move in answer.rest:
            yield from self._play_on(move, 0.25)
        self._notices.passing = None
        self._notices.stand(Notice(answer.text, tuple(buttons), "good", heading=_("Solved!")))

    def _play_on(self, move: Move, glides: float) -> Task:
        """Make a move for the player, after so many times as long as a card takes to move."""
        yield from self._tasks.wait(self._host.assistant.glide_seconds * glides)
        self.attempt.play(move, join=True)
        self._host.show_change(move)

    def _leave_button(self) -> Action:
        return Action("Back to my game", _("Back to my game"), self._host.stop_watching)

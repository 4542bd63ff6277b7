"""Learning by playing: the goal on a game's first deal, a guided opening, and the rule of any pile."""

from collections.abc import Callable
from contextlib import suppress

from fortyfold import FortyfoldError, Move
from fortyfold.app import Lesson, MoveTargets, Session, goal_of
from fortyfold.i18n import _
from fortyfold_kivy.play.assistant import describe_move
from fortyfold_kivy.play.notices import Action, Cue, Notice, Notices
from fortyfold_kivy.play.tasks import Task, Tasks

_PAUSE, _PAUSE_BEFORE_A_JUMP = 0.35, 1.0  # seconds in which the player sees what a move has done


class Coach:
    """Leads through a `Lesson`. It calls `show` whenever the cards on the screen have changed."""

    def __init__(
        self, session: Session, notices: Notices, tasks: Tasks, show: Callable[[Cue], object]
    ) -> None:
        self._session, self._notices, self._tasks, self._show = session, notices, tasks, show
        self.lesson: Lesson | None = None
        self.lit: Move | None = None  # the move that the player is asked to make

    def introduce(self) -> None:
        """State the goal, if this is the player's first deal of the game."""
        session, settings = self._session, self._session.profile.settings
        self._notices.lesson = None
        if not (settings.state_goal and session.is_first_deal):
            return
        with suppress(FortyfoldError):  # a failing plugin is reported when the player tries a move
            sentences = [goal_of(session.game.variant)]
            if settings.first_steps:
                session.change_settings(first_steps=False)
                sentences.append(_("Tap a card to move it, or drag it."))
            actions = (
                Action("Show me", _("Show me"), self.start),
                Action("Rules", _("Rules"), lambda: self._notices.announce("rules")),
                Action("Skip", _("Skip"), self.dismiss),
            )
            self._notices.lesson = Notice(" ".join(sentences), actions, "good")
        self._notices.announce("notice")

    def dismiss(self) -> None:
        """Take the goal off the table."""
        self._notices.lesson = None
        self._notices.announce("notice")

    def start(self) -> None:
        """Put a practice deal on the table. The player's own deal waits as it is."""
        self._tasks.start(self._prepare())

    def stop(self) -> None:
        """Return to the player's own deal."""
        if self.lesson:
            self.lesson = self.lit = self._notices.lesson = None
            self._show("deal")

    def narrow(self, targets: MoveTargets) -> None:
        """Keep only the places that the step asks for, if there are any, so that a tap goes there."""
        if lesson := self.lesson:
            fitting = {name: plan for name, plan in targets.plans.items() if lesson.fits(plan[0])}
            targets.plans = fitting or targets.plans

    def play(self, move: Move) -> bool:
        """Make a move of the lesson, and return False if none is asked for just now."""
        if not (self.lesson and self.lit):
            return False
        self.lesson.play(move)
        self.lit = None
        self._tasks.start(self._go_on(self.lesson))
        return True

    def _prepare(self) -> Task:
        self._notices.passing = None
        self._notices.stand(Notice(_("Dealing a practice game."), working=True))
        self.lesson = yield from self._session.teaching()
        self._prompt(self.lesson)
        self._show("deal")

    def _go_on(self, lesson: Lesson) -> Task:
        yield from self._tasks.wait(_PAUSE_BEFORE_A_JUMP if lesson.jumps_next else _PAUSE)
        jumps = lesson.jumps_next
        lesson.go_on()
        self._prompt(lesson, _("Here is another position.") if jumps else "")
        self._show("rewind" if jumps else "notice")

    def _prompt(self, lesson: Lesson, remark: str = "") -> None:
        game, step = lesson.game, lesson.step
        if step:
            count = _("Step {number} of {count}.").format(number=lesson.done + 1, count=len(lesson.steps))
            sentences = [count, remark, describe_move(game.variant, game.position, step.move), step.rule]
            leave = Action("Skip", _("Skip"), self.stop)
        else:
            score = game.variant.score if game.scoring == "own" else None
            last = score.description if score else _("Undo and Hint are there if you need them.")
            sentences = [_("Now you can play."), goal_of(game.variant), last]
            leave = Action("Play", _("Play"), self.stop)
        self.lit = step.move if step else None
        self._notices.lesson = Notice(
            " ".join(filter(None, sentences)), (leave,), "plain" if step else "good"
        )

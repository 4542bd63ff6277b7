"""The guided opening in the terminal: "show me"."""

from collections.abc import Callable

from fortyfold import FortyfoldError
from fortyfold.app import Lesson, goal_of
from fortyfold.i18n import _
from fortyfold_cli.terminal import descriptions
from fortyfold_cli.terminal.typed_moves import read_move


def practise(lesson: Lesson, next_line: Callable[[], str], say: Callable[..., None]) -> None:
    """Lead through a lesson, until its last step or until the player leaves it."""
    game, variant = lesson.game, lesson.game.variant
    say(_("This is a practice deal, which does not count. Type skip to leave it."))
    say(*descriptions.table(variant, game.position))
    while step := lesson.step:
        before = game.position
        count = _("Step {number} of {count}.").format(number=lesson.done + 1, count=len(lesson.steps))
        say(
            f"{count} {step.rule}",
            _("Try {move}").format(move=descriptions.move_line(variant, before, step.move)),
        )
        if (line := next_line()) in ("skip", "quit", "exit"):
            return
        try:
            lesson.play(read_move(variant, before, line))
        except FortyfoldError as error:
            say(str(error))
            continue
        say(*descriptions.changes(variant, before, game.position))
        jumps = lesson.jumps_next
        lesson.go_on()
        if jumps:
            say(_("Here is another position."), *descriptions.table(variant, game.position))
    say(" ".join([_("Now you can play."), goal_of(variant)]))

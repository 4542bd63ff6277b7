"""Puzzles in the terminal: their list, choosing one, and the dialogue of solving it."""

from collections.abc import Callable, Iterator

from fortyfold import FortyfoldError, Position, Variant
from fortyfold.app import Profile, goal_of
from fortyfold.i18n import N_, _
from fortyfold.puzzles import GRADES, Puzzle, PuzzleBook, grade_name
from fortyfold_cli.console import echo
from fortyfold_cli.terminal import descriptions
from fortyfold_cli.terminal.history import number_between
from fortyfold_cli.terminal.typed_moves import next_line, read_move

OWN = "mine"  # stands for the player's own puzzles where a game's id would

_STATUSES = {
    "new": N_("not played yet"),
    "begun": N_("begun"),
    "solved": N_("solved"),
    "flawless": N_("solved without a wrong move or a hint"),
}
_HELP = N_(
    "Type a move such as t3-t5, or moves, look, rules, hint, undo, redo or retry. "
    "next: another puzzle. leave: stop solving puzzles. Every move is saved."
)


def overview(profile: Profile, game: str | None = None) -> Iterator[str]:
    """Yield a line for each game with puzzles, or for each puzzle of one game."""
    book = PuzzleBook(profile)
    if game:
        puzzles = _puzzles_of(profile, book, game)
        statuses = book.statuses(puzzles)
        for puzzle in puzzles:
            title = (
                f"{puzzle.number}. {puzzle.variant.name}, {puzzle.title}" if puzzle.mistake else puzzle.title
            )
            yield f"{title}: {_(_STATUSES[statuses[puzzle.key]])}."
        return
    if book.own:
        title = _("From your games")
        yield f"{OWN}: {title}. {book.describe_progress(book.own)}."
    ids = {listing.address: listing.id for listing in profile.games()}
    for puzzles in book.games:
        variant = puzzles[0].variant
        by_grade = {grade: [puzzle for puzzle in puzzles if puzzle.grade == grade] for grade in GRADES}
        grades = [
            f"{grade_name(grade)}: {book.describe_progress(some)}."
            for grade, some in by_grade.items()
            if some
        ]
        yield " ".join([f"{ids[variant.rules.address]}: {variant.name}.", *grades])
    yield from book.problems


def choose(profile: Profile, game: str | Variant | None, which: str | None) -> Puzzle:
    """Return the puzzle of a number, or the next unsolved one: of a grade, of a game, or of all."""
    book = PuzzleBook(profile)
    if game is None:
        if puzzle := book.next():
            return puzzle
        raise FortyfoldError(_("No unsolved puzzle is left."))
    puzzles = _puzzles_of(profile, book, game)
    if which and which not in GRADES:
        return puzzles[number_between(which, 1, len(puzzles)) - 1]
    if unsolved := [puzzle for puzzle in book.unsolved(puzzles) if which in (None, puzzle.grade)]:
        return unsolved[0]
    raise FortyfoldError(_("No such puzzle is left unsolved. Give a number to play one again."))


def choose_typed(profile: Profile, on_the_table: Variant, text: str) -> Puzzle:
    """Return the puzzle that the words after `puzzle` name. Without a game, it is the one on the table."""
    first, _space, second = text.partition(" ")
    if first in GRADES or first.isdecimal():
        return choose(profile, on_the_table, first)
    return choose(profile, first or None, second or None)


def _puzzles_of(profile: Profile, book: PuzzleBook, game: str | Variant) -> list[Puzzle]:
    if game == OWN:
        if not book.own:
            raise FortyfoldError(
                _("When Review finds the move that lost a game of yours, it becomes a puzzle.")
            )
        return book.own
    variant = profile.load(game) if isinstance(game, str) else game
    if puzzles := book.of(variant):
        return puzzles
    raise FortyfoldError(_("{game} has no puzzles.").format(game=variant.name))


class PuzzleDialogue:
    """Leads through one puzzle after another."""

    def __init__(self, profile: Profile, puzzle: Puzzle) -> None:
        self._profile, self._book = profile, PuzzleBook(profile)
        self._attempt = self._book.open(puzzle)
        self._commands: dict[str, Callable[[], object]] = {
            "look": self._look,
            "moves": self._list_moves,
            "rules": lambda: self._say(descriptions.rules_text(self._attempt.game.variant)),
            "hint": self._hint,
            "undo": lambda: self._change(self._attempt.undo),
            "redo": lambda: self._change(self._attempt.redo),
            "back": lambda: self._change(self._attempt.take_back),
            "retry": self._retry,
            "next": self._next,
            "help": lambda: self._say(_(_HELP)),
        }

    def run(self) -> bool:
        """Answer each line until the player leaves, and return whether they typed quit."""
        self._look()
        self._say(_(_HELP))
        while (line := next_line()) not in ("leave", "quit", "exit"):
            try:
                self._commands.get(line, lambda: self._move(line))()
            except FortyfoldError as error:
                self._say(str(error))
        return line != "leave"

    def _look(self) -> None:
        attempt, variant = self._attempt, self._attempt.game.variant
        self._say(f"{variant.name}, {attempt.puzzle.title}. {attempt.puzzle.task} {goal_of(variant)}")
        self._say(*descriptions.table(variant, attempt.game.position, shows_all=True))
        self._answer()

    def _list_moves(self) -> None:
        variant, position = self._attempt.game.variant, self._attempt.game.position
        lines = [descriptions.move_line(variant, position, move) for move in variant.legal_moves(position)]
        self._say(*lines or [_("There is no legal move.")])

    def _hint(self) -> None:
        game = self._attempt.game
        if self._answer() and (move := self._attempt.hint()):
            self._say(_("Try {move}").format(move=descriptions.move_line(game.variant, game.position, move)))

    def _move(self, line: str) -> None:
        attempt = self._attempt
        if attempt.solved:
            self._answer()
            return
        before = attempt.game.position
        attempt.play(read_move(attempt.game.variant, before, line))
        while self._profile.settings.autoplay and (move := attempt.safe_move()):
            attempt.play(move, join=True)
        self._report(before)

    def _change(self, change: Callable[[], object]) -> None:
        before = self._attempt.game.position
        change()
        self._report(before)

    def _retry(self) -> None:
        self._attempt.retry()
        self._look()

    def _next(self) -> None:
        if not (puzzle := self._book.next(self._attempt.puzzle)):
            raise FortyfoldError(_("No unsolved puzzle is left."))
        self._attempt = self._book.open(puzzle)
        self._look()

    def _report(self, before: Position) -> None:
        game = self._attempt.game
        changes = descriptions.changes(game.variant, before, game.position, shows_all=True)
        self._say(*changes or [_("Nothing has changed.")])
        self._answer()

    def _answer(self) -> bool:
        """Say what the solver has proved of the position, and return whether the puzzle simply goes on."""
        answer = self._attempt.judge()
        if answer.result == "solved":
            self._say(" ".join([_("Solved!"), answer.text, _("Type next, retry or leave.")]))
        elif answer.result != "sound":
            self._say(" ".join([answer.text, _("Type back to return to where it could be won.")]))
        return answer.result == "sound"

    def _say(self, *lines: str) -> None:
        for line in lines:
            echo(descriptions.spoken(line, self._attempt.game.variant))

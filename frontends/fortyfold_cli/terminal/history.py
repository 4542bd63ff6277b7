"""Going back over a deal in the terminal: its moves, its bookmarks and its lines of play."""

from collections.abc import Iterator

from fortyfold import Game, NotationError
from fortyfold.app import Line, describe_line
from fortyfold.i18n import _
from fortyfold_cli.terminal.descriptions import move_line


def moves_made(game: Game) -> Iterator[str]:
    """Yield a numbered line for each move of the present line, undone ones too."""
    bookmarks = game.bookmarks
    for number, step in enumerate(game.steps, 1):
        words = [f"{number}.", move_line(game.variant, game.position_at(number - 1), step.move)]
        words += [_("Bookmarked.")] * (number in bookmarks) + [_("Undone.")] * (number > game.cursor)
        yield " ".join(words)
    if not game.steps:
        yield _("No move has been made.")


def lines_of_play(game: Game) -> Iterator[str]:
    """Yield a line of text for each line of play."""
    for number, line in enumerate(game.lines, 1):
        yield _("Line {number}: {facts}.").format(number=number, facts=describe_line(line))


def line_called(game: Game, text: str) -> Line:
    """Return the line of play that has a number."""
    lines = game.lines
    return lines[number_between(text, 1, len(lines)) - 1]


def number_between(text: str, least: int, most: int) -> int:
    """Read a number, or raise `NotationError` with the range that it must lie in."""
    if text.isdecimal() and len(text) < 10 and least <= int(text) <= most:
        return int(text)
    raise NotationError(_("Give a number from {least} to {most}.").format(least=least, most=most))

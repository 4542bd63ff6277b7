"""`fortyfold make-puzzles`: compose puzzles for a game, or prove those that it has."""

import time
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from functools import partial
from itertools import islice
from typing import Any

import click

from fortyfold import FortyfoldError
from fortyfold.app import Profile
from fortyfold.i18n import N_, _
from fortyfold.puzzles import (
    GRADES,
    Grade,
    Puzzle,
    PuzzleBook,
    add_puzzle,
    check_puzzle,
    grade_name,
    make_puzzles,
)
from fortyfold_cli.console import echo
from fortyfold_cli.options import jobs_option, seconds_option
from fortyfold_cli.parallel import in_parallel, load_once

_MOST_DEALS = 20_000  # in one run


@click.command("make-puzzles", help=N_("Add puzzles to the file beside a game's rule file."))
@click.argument("game")
@click.option(
    "--puzzles", type=click.IntRange(1), default=12, show_default=True, help=N_("Stop when it holds so many.")
)
@seconds_option(300, N_("Stop after about so many seconds."))
@click.option("--grade", type=click.Choice(GRADES), multiple=True, help=N_("Add only puzzles of this grade."))
@click.option("--check", is_flag=True, help=N_("Add none, but prove those that it holds again."))
@jobs_option
def command(
    game: str, puzzles: int, seconds: float, grade: tuple[Grade, ...], check: bool, jobs: int | None
) -> None:
    book, variant = PuzzleBook(Profile()), load_once(game)
    file, held = book.file_of(variant), book.of(variant)
    if check:
        for puzzle in held:
            echo(_proof_of(puzzle))
    else:
        first = max((puzzle.deal for puzzle in held), default=0) + 1
        with closing(_composed(game, first, seconds, jobs)) as composed:
            wanted = (puzzle for puzzle in composed if puzzle.grade in (grade or GRADES))
            for puzzle in islice(wanted, max(puzzles - len(held), 0)):
                add_puzzle(puzzle, file)
                echo(_("Deal {number} gave a puzzle.").format(number=puzzle.deal))
    if not (counts := Counter(puzzle.grade for puzzle in book.of(variant))):
        advice = (
            "" if check else _("Give it more --seconds. A game that the solver seldom wins may have none.")
        )
        raise FortyfoldError(
            " ".join([_("{game} has no puzzles.").format(game=variant.name), advice]).strip()
        )
    grades = ", ".join(f"{grade_name(each)} {counts[each]}" for each in GRADES)
    echo(_("Puzzles in {file}: {count} ({grades}).").format(file=file, count=counts.total(), grades=grades))


def _proof_of(puzzle: Puzzle) -> str:
    measure = check_puzzle(puzzle)
    line = _("{puzzle}: proved. Moves: {moves}. Traps: {traps}. Odds of guessing it: 1 in {odds}.")
    return line.format(
        puzzle=puzzle.title, moves=measure.moves, traps=measure.traps, odds=round(measure.odds)
    )


def _composed(game: str, first: int, seconds: float, jobs: int | None) -> Generator[Puzzle, None, None]:
    """Yield the puzzles of one deal after another, until the time is up."""
    variant, end = load_once(game), time.monotonic() + seconds
    with closing(in_parallel(partial(_made, game), range(first, first + _MOST_DEALS), jobs)) as results:
        for deal, made in enumerate(results, first):
            for position, line, grade in made:
                moves = tuple(map(variant.parse_move, line))
                yield Puzzle(variant, variant.read_position(position), moves, deal, grade)
            if time.monotonic() > end:
                return


def _made(game: str, deal: int) -> list[tuple[dict[str, Any], list[str], Grade | None]]:
    """Return a deal's puzzles as plain values, which can pass between processes."""
    variant = load_once(game)
    return [
        (variant.write_position(puzzle.position), list(map(str, puzzle.line)), puzzle.grade)
        for puzzle in make_puzzles(variant, deal)
    ]

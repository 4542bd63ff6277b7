"""`fortyfold puzzles`: list the puzzles, or solve them in the terminal."""

import click

from fortyfold.i18n import N_
from fortyfold_cli.console import echo
from fortyfold_cli.options import open_profile
from fortyfold_cli.terminal.puzzles import PuzzleDialogue, choose, overview


@click.command(
    "puzzles",
    help=N_(
        "List the puzzles, or solve them in the terminal.\n\n"
        'GAME may be "mine", for those from your own games. WHICH is a number, or easy, medium or hard.'
    ),
)
@click.argument("game", required=False)
@click.argument("which", required=False)
@click.option("--play", is_flag=True, help=N_("Play the next unsolved puzzle."))
def command(game: str | None, which: str | None, play: bool) -> None:
    with open_profile() as profile:
        if play or which:
            PuzzleDialogue(profile, choose(profile, game, which and which.lower())).run()
        else:
            echo("\n".join(overview(profile, game)))

"""`fortyfold play`: open the window, or play in the terminal."""

import click

from fortyfold.app import parse_deal
from fortyfold.i18n import N_, _
from fortyfold_cli.options import game_in_file, position_option
from fortyfold_cli.terminal.dialogue import play_in_terminal, watch_in_terminal


@click.command("play", help=N_("Play a game, going on with its unfinished deal if it has one."))
@click.argument("game", required=False)
@click.option("--deal", type=parse_deal, metavar="N", help=N_("Play this deal."))
@position_option
@click.option("--tour", metavar="TOUR", help=N_("Play the next stop of this tour."))
@click.option("--text", is_flag=True, help=N_("Play in the terminal, in words that suit a screen reader."))
@click.option(
    "--watch", is_flag=True, help=N_("Reload GAME whenever its files are saved. Play is not saved.")
)
def command(
    game: str | None, deal: int | None, position: str | None, tour: str | None, text: bool, watch: bool
) -> None:
    if watch and (game is None or position is not None):
        raise click.UsageError(_("--watch needs a GAME, and cannot start from a --position."))
    if tour and (game, deal, position) != (None, None, None):
        raise click.UsageError(_("--tour chooses the game and the deal itself."))
    start = None if position is None else game_in_file(position, game)
    if text and watch and game:
        watch_in_terminal(game, deal)
    elif text:
        play_in_terminal(game, deal, start, tour)
    else:
        from fortyfold_kivy import launch

        if start:
            launch(start=start)
        elif tour:
            launch(tour=tour)
        elif watch:
            launch(game, deal, watch=True)
        else:
            launch(game, deal)

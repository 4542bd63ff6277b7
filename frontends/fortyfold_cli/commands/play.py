"""`fortyfold play`: open the window, or play in the terminal."""

import click

from fortyfold.app import parse_deal
from fortyfold.i18n import N_
from fortyfold_cli.options import game_in_file, position_option
from fortyfold_cli.terminal.dialogue import play_in_terminal


@click.command("play", help=N_("Play a game, going on with its unfinished deal if it has one."))
@click.argument("game", required=False)
@click.option("--deal", type=parse_deal, metavar="N", help=N_("Play this deal."))
@position_option
@click.option("--text", is_flag=True, help=N_("Play in the terminal, in words that suit a screen reader."))
def command(game: str | None, deal: int | None, position: str | None, text: bool) -> None:
    start = None if position is None else game_in_file(position, game)
    if text:
        play_in_terminal(game, deal, start)
    else:
        from fortyfold_kivy import launch

        if start:
            launch(start=start)
        else:
            launch(game, deal)

"""The `play` command."""

import click

from fortyfold_cli.options import deal_number


@click.command()
@click.argument("game", required=False)
@click.option("--deal", type=deal_number, metavar="N", help="Play this deal.")
@click.option("--text", is_flag=True, help="Play in the terminal, in words that suit a screen reader.")
def play(game: str | None, deal: int | None, text: bool) -> None:
    """Play a game, going on with its unfinished deal if it has one."""
    if text:
        from fortyfold_cli.text.terminal import play_in_terminal

        play_in_terminal(game, deal)
    else:
        from fortyfold_kivy import launch

        launch(game, deal)

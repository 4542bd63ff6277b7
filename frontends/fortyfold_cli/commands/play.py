"""`fortyfold play`: open the window, or play in the terminal."""

import click

from fortyfold.app import parse_deal
from fortyfold.i18n import N_, _
from fortyfold_cli.options import game_in_file, open_profile, position_option
from fortyfold_cli.terminal.dialogue import play_in_terminal, watch_in_terminal


@click.command("play", help=N_("Play a game, going on with its unfinished deal if it has one."))
@click.argument("game", required=False)
@click.option("--deal", type=parse_deal, metavar="N", help=N_("Play this deal."))
@position_option
@click.option("--daily", is_flag=True, help=N_("Play today's challenge of GAME, or the next one."))
@click.option("--tour", metavar="TOUR", help=N_("Play the next stop of this tour."))
@click.option("--text", is_flag=True, help=N_("Play in the terminal, in words that suit a screen reader."))
@click.option(
    "--watch", is_flag=True, help=N_("Reload GAME whenever its files are saved. Play is not saved.")
)
def command(
    game: str | None,
    deal: int | None,
    position: str | None,
    daily: bool,
    tour: str | None,
    text: bool,
    watch: bool,
) -> None:
    if watch and (game is None or position is not None):
        raise click.UsageError(_("--watch needs a GAME, and cannot start from a --position."))
    if tour and (game, deal, position) != (None, None, None):
        raise click.UsageError(_("--tour chooses the game and the deal itself."))
    if daily and (watch or (deal, position, tour) != (None, None, None)):
        raise click.UsageError(_("--daily chooses the deal itself."))
    challenge, game = (_game_of_the_challenge(game), None) if daily else (None, game)
    start = None if position is None else game_in_file(position, game)
    if text and watch and game:
        watch_in_terminal(game, deal)
    elif text:
        play_in_terminal(game, deal, start, tour, challenge)
    else:
        from fortyfold_kivy import launch

        if start:
            launch(start=start)
        elif tour:
            launch(tour=tour)
        elif challenge:
            launch(daily=challenge)
        elif watch:
            launch(game, deal, watch=True)
        else:
            launch(game, deal)


def _game_of_the_challenge(game: str | None) -> str:
    """Return the address of a game or, with none, of the first whose challenge of today is not done."""
    with open_profile() as profile:
        if game is not None:
            return profile.load(game).rules.address
        if following := profile.today().next:
            return following.game.address
    raise click.ClickException(_("No challenge is left for today. Name a game to play one again."))

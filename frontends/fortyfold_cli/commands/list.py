"""`fortyfold list`: the games on offer."""

import click

from fortyfold import FortyfoldError
from fortyfold.app import Profile
from fortyfold.i18n import N_, _, game_text
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import json_option


@click.command("list", help=N_("List the games. Broken rule files and plugins are named on stderr."))
@json_option
def command(as_json: bool) -> None:
    profile = Profile()
    games, problems = [], profile.problems
    for game in profile.games():
        try:
            if not game.bundled:  # those are checked before they ship, and loading them all takes seconds
                profile.load(game.address)
        except FortyfoldError as error:
            problems.append(_('The game "{game}" cannot be played:').format(game=game.id) + f"\n{error}")
        else:
            games.append(game)
    if as_json:
        echo_json(
            [{key: getattr(game, key) for key in ("id", "name", "family", "summary")} for game in games]
        )
    else:
        id_width = max((len(game.id) for game in games), default=0)
        name_width = max((len(game.name) for game in games), default=0)
        for game in games:
            echo(f"{game.id:{id_width}}  {game.name:{name_width}}  {game_text(game.family)}")
    for problem in problems:
        echo(problem, err=True)

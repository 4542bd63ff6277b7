"""`fortyfold list`: the games on offer."""

from collections.abc import Iterable, Iterator, Sequence

import click

from fortyfold import FortyfoldError
from fortyfold.app import Listing, Profile, WinShare
from fortyfold.choosing import FILTERS, ORDERS, Chooser
from fortyfold.i18n import N_, _, game_text
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import json_option, open_profile


@click.command("list", help=N_("List the games, or find some. Broken files and plugins are named on stderr."))
@click.argument("words", nargs=-1)
@click.option(
    "--only",
    "filters",
    type=click.Choice(list(FILTERS), case_sensitive=False),
    metavar="FILTER",
    multiple=True,
    help=N_(
        "Keep only games that are quick, long, luck, skill, beginner, unplayed and so on. It may be repeated."
    ),
)
@click.option(
    "--sort", "order", type=click.Choice(list(ORDERS), case_sensitive=False), help=N_("Sort the games.")
)
@click.option("--surprise", is_flag=True, help=N_("Pick one of the games at random."))
@click.option("--long", is_flag=True, help=N_("Add length, skill, odds, and what you have played and won."))
@json_option
def command(
    words: tuple[str, ...],
    filters: tuple[str, ...],
    order: str | None,
    surprise: bool,
    long: bool,
    as_json: bool,
) -> None:
    with open_profile() as profile:
        chooser, problems = Chooser(profile), profile.problems
        games = list(_playable(profile, chooser.find(" ".join(words), filters, order), problems))
        if surprise:
            games = [game] if (game := chooser.surprise(games)) else []
        if as_json:
            echo_json([_basics(game) | (_details(chooser, game) if long else {}) for game in games])
        else:
            _print(chooser, games, long)
    for problem in problems if games else [*problems, _("No game matches.")]:
        echo(problem, err=True)


def _playable(profile: Profile, games: Iterable[Listing], problems: list[str]) -> Iterator[Listing]:
    """Yield the games that load, and add to `problems` why the others do not."""
    for game in games:
        try:
            if not game.bundled:  # those are checked before they ship, and loading them all takes seconds
                profile.load(game.address)
        except FortyfoldError as error:
            problems.append(_('The game "{game}" cannot be played:').format(game=game.id) + f"\n{error}")
        else:
            yield game


def _print(chooser: Chooser, games: Sequence[Listing], long: bool) -> None:
    id_width = max((len(game.id) for game in games), default=0)
    name_width = max((len(game.name) for game in games), default=0)
    for game in games:
        echo(f"{game.id:{id_width}}  {game.name:{name_width}}  {game_text(game.family)}")
        if long:
            labels = game.solver_wins.labels if game.solver_wins else []
            if details := " · ".join(filter(None, [*labels, chooser.progress(game)])):
                echo(f"    {details}")


def _basics(game: Listing) -> dict[str, object]:
    return {key: getattr(game, key) for key in ("id", "name", "family", "summary")}


def _details(chooser: Chooser, game: Listing) -> dict[str, object]:
    share, statistics = game.solver_wins or WinShare(0, 0), chooser.statistics(game)
    classes = {"length": share.length, "skill": share.skill, "odds": share.odds}
    return {**classes, "played": statistics.played, "won": statistics.won}

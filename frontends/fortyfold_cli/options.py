"""The options that several commands take, and the profile that they open."""

import math
import sys
from collections.abc import Callable
from pathlib import Path

import click
from click.core import ParameterSource

from fortyfold import Game
from fortyfold.app import Alert, Event, Profile, SavingChanged, parse_deal, read_position
from fortyfold.i18n import N_, _
from fortyfold_cli.console import echo, reserve_stdout

_Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def for_other_programs(context: click.Context, parameter: click.Parameter, chosen: bool) -> bool:
    """Reserve stdout if a flag such as --json is given."""
    if chosen:
        reserve_stdout()
    return chosen


json_option = click.option(
    "--json", "as_json", is_flag=True, callback=for_other_programs, help=N_("Print JSON, for other programs.")
)
deal_option = click.option(
    "--deal", type=parse_deal, metavar="N", default="1", show_default=True, help=N_("The deal's number.")
)
date_option = click.option(
    "--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help=N_("[default: today]")
)
position_option = click.option(
    "--position",
    metavar="FILE",
    help=N_("Start from an export or a FreeCell board. FILE may be - for stdin."),
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 61), help=N_("How many cores to use.  [default: all]")
)


def seconds_option(default: float, about: str) -> _Decorator:
    def check(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
        if not 0 < seconds < math.inf:
            raise click.BadParameter(_("give a number of seconds above 0."))
        return seconds

    return click.option("--seconds", default=default, callback=check, show_default=True, help=about)


def game_in_file(file: str, game: str | None) -> Game:
    """Return the game that --position names."""
    if click.get_current_context().get_parameter_source("deal") is ParameterSource.COMMANDLINE:
        raise click.UsageError(_("Give --deal or --position, not both."))
    return read_position(Profile(), sys.stdin.buffer if file == "-" else Path(file), game)


def open_profile() -> Profile:
    """Return the player's profile, which reports its trouble on stderr."""
    profile = Profile()
    profile.subscribe(_report_trouble)
    return profile


def _report_trouble(event: Event) -> None:
    if isinstance(event, Alert):
        echo(event.text, err=True)
    elif isinstance(event, SavingChanged):
        echo(event.problem or _("Play is being saved again."), err=True)

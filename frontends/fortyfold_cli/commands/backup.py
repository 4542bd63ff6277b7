"""`fortyfold backup`: all of a player's data in one file."""

from pathlib import Path

import click

from fortyfold.i18n import N_, _
from fortyfold_cli.console import echo, with_progress
from fortyfold_cli.options import open_profile


@click.command(
    "backup",
    help=N_(
        "Write your saves, statistics, settings, house rules and plugins to a new FILE, or into a folder."
    ),
)
@click.argument("file", type=click.Path(path_type=Path))
def command(file: Path) -> None:
    with open_profile() as profile:
        echo(with_progress(_("Writing the backup"), profile.backing_up(file)))

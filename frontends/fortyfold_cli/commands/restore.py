"""`fortyfold restore`: add what a backup holds."""

import sys
from pathlib import Path

import click

from fortyfold.app import Profile
from fortyfold.i18n import N_, _, listed
from fortyfold_cli.console import echo, with_progress
from fortyfold_cli.options import open_profile


@click.command("restore", help=N_("Add what a backup holds. Nothing that you have here is lost."))
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--plugins", is_flag=True, help=N_("Use the backup's plugins too, without asking."))
def command(file: Path, plugins: bool) -> None:
    with open_profile() as profile:
        echo(with_progress(_("Reading the backup"), profile.restoring(file)))
        if profile.waiting_plugins:
            _offer_plugins(profile, is_agreed=plugins)


def _offer_plugins(profile: Profile, *, is_agreed: bool) -> None:
    message = _(
        "These plugins came from a backup: {names}. They are programs, so use only those that you trust."
    )
    echo(message.format(names=listed(profile.waiting_plugins)))
    if is_agreed or (sys.stdin.isatty() and click.confirm(_("Use these plugins"))):
        echo(profile.accept_plugins())
    else:
        echo(_("To use them, run this command again with --plugins."))

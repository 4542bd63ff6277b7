"""`fortyfold rules`: how a game is played."""

import click

from fortyfold import load_variant
from fortyfold.authoring import to_toml
from fortyfold.i18n import N_
from fortyfold_cli.console import echo, echo_toml
from fortyfold_cli.options import for_other_programs
from fortyfold_cli.terminal.descriptions import rules_text


@click.command("rules", help=N_("Explain how a game is played."))
@click.argument("game")
@click.option(
    "--toml",
    "as_toml",
    is_flag=True,
    callback=for_other_programs,
    help=N_("Print a rule file with every key resolved."),
)
def command(game: str, as_toml: bool) -> None:
    variant = load_variant(game)
    if as_toml:
        echo_toml(to_toml(variant.rules))
    else:
        echo(rules_text(variant))

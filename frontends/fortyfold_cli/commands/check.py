"""`fortyfold check`: find what is amiss with a game, by playing it."""

import click

from fortyfold.i18n import N_, _, ngettext
from fortyfold.testing import check_variant, examine
from fortyfold_cli.console import echo
from fortyfold_cli.options import seconds_option

_MOST_SOLVED = 100  # deals, however many are played at random


@click.command(
    "check", help=N_("Validate GAME, an id or a rule file, look for what is amiss, and try to win it.")
)
@click.argument("game")
@click.option(
    "--deals", type=click.IntRange(1, 100_000), default=10, show_default=True, help=N_("Games to play.")
)
@seconds_option(1.0, N_("The solver's time for each deal."))
def command(game: str, deals: int, seconds: float) -> None:
    report = check_variant(game, deals=deals)
    found = examine(game, deals=min(deals, _MOST_SOLVED), seconds=seconds)
    if count := len(found.findings):
        for finding in found.findings:
            echo(str(finding), err=True)
        failed = ngettext(
            "{game} does not pass: {count} finding.", "{game} does not pass: {count} findings.", count
        )
        echo(failed.format(game=report.name, count=count))
    else:
        passed = ngettext(
            "{game} passes: {moves} random moves in {deals} deal.",
            "{game} passes: {moves} random moves in {deals} deals.",
            deals,
        ).format(game=report.name, moves=report.moves, deals=deals)
        checked = _("Deals repeat, cards are conserved, rules are pure, and notation and saves read back.")
        echo(f"{passed} {checked}")
    echo(found.summary)
    if found.why_no_autoplay:
        echo(found.why_no_autoplay)
    for note in found.notes:
        echo(_("Note: {note}").format(note=note))
    if found.findings:
        raise click.exceptions.Exit(1)

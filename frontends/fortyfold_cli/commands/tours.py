"""`fortyfold tours`: list the tours, show one, or prove and check your own."""

from collections.abc import Iterable

import click

from fortyfold.i18n import N_, _, ngettext
from fortyfold.tours import StopCheck, Tour, check_tour, prove_tour
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import json_option, open_profile, seconds_option
from fortyfold_cli.terminal.tours import stop_lines, tour_lines


@click.command("tours", help=N_("List the tours, or the stops of TOUR, which is an id or a file."))
@click.argument("tour", required=False)
@click.option("--check", is_flag=True, help=N_("Replay the proof of each stop."))
@click.option("--prove", is_flag=True, help=N_("Find a deal and a proof for each stop, and write them down."))
@seconds_option(30.0, N_("The solver's time for each deal."))
@json_option
def command(tour: str | None, check: bool, prove: bool, seconds: float, as_json: bool) -> None:
    with open_profile() as profile:
        guide = profile.guide()
        if check or prove:
            if tour is None or as_json:
                raise click.UsageError(_("--check and --prove need a TOUR, and print no JSON."))
            _report(prove_tour(guide, tour, seconds) if prove else check_tour(guide, tour))
            return
        tours = guide.tours() if tour is None else [guide.find(tour)]
        if as_json:
            echo_json([_as_json(each) for each in tours])
        else:
            echo("\n".join(tour_lines(tours) if tour is None else stop_lines(tours[0])))
        for problem in guide.problems:
            echo(problem, err=True)


def _report(checks: Iterable[StopCheck]) -> None:
    unproven = 0
    for check in checks:
        unproven += not check.proven
        echo(check.text)
        if check.note:
            echo(_("Note: {note}").format(note=check.note))
    if unproven:
        message = ngettext("{count} stop is not proven.", "{count} stops are not proven.", unproven)
        raise click.ClickException(message.format(count=unproven))
    echo(_("Every deal can be won."))


def _as_json(tour: Tour) -> dict[str, object]:
    stops = [
        {"game": stop.game.id, "deal": stop.deal, "adds": stop.adds, "won": stop.won} for stop in tour.stops
    ]
    return {"id": tour.id, "name": tour.name, "summary": tour.summary, "stops": stops}

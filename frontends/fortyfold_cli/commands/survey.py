"""`fortyfold survey`: how often a game can be won, how long it takes, and how much thought helps."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

import click

from fortyfold import load_variant
from fortyfold.app import WinShare
from fortyfold.i18n import N_, _, ngettext, pgettext
from fortyfold.measuring import Trial, summed_up, try_deal
from fortyfold.solver import Verdict, solve
from fortyfold_cli.console import echo, echo_json
from fortyfold_cli.options import jobs_option, json_option, seconds_option
from fortyfold_cli.parallel import in_parallel, load_once

_Z_95 = 1.96

_Result = TypeVar("_Result")


@click.command(
    "survey", help=N_("Measure a game: how often it can be won, its length, and luck against skill.")
)
@click.argument("games", metavar="GAME...", nargs=-1, required=True)
@click.option(
    "--deals", type=click.IntRange(1, 100_000), default=100, show_default=True, help=N_("Deals 1 to N.")
)
@seconds_option(1.0, N_("CPU time for each deal."))
@click.option(
    "--record",
    is_flag=True,
    help=N_("Add the counts to solver-wins.txt beside the rule file. Deals that it counts are skipped."),
)
@click.option("--first-win", is_flag=True, help=N_("Only print the first deal that is won, with its moves."))
@jobs_option
@json_option
def command(
    games: tuple[str, ...],
    deals: int,
    seconds: float,
    record: bool,
    first_win: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    if first_win and (record or as_json):
        raise click.UsageError(_("--first-win goes with neither --record nor --json."))
    if record and (others := [game for game in games if not Path(game).is_file()]):
        raise click.UsageError(
            _('--record needs the path of a rule file, not "{game}".').format(game=others[0])
        )
    for game in games:
        variant = load_variant(game)  # a faulty game is reported here, not by every worker
        if first_win:
            _print_first_win(variant.id, _each(partial(_verdict, game, seconds), range(1, deals + 1), jobs))
            continue
        share = WinShare.recorded_for(Path(game)) if record else WinShare(0, 0)
        trials = _each(partial(_trial, game, seconds), range(share.deals + 1, deals + 1), jobs)
        share = summed_up(trials, share)
        if record:
            share.record_for(Path(game))
        _print_share(variant.name, share, seconds, as_json)


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """Return the 95% interval of a share. Unlike the normal approximation, it holds near 0 and 1 too."""
    middle = count + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max((middle - spread) / scale, 0.0), min((middle + spread) / scale, 1.0)


def _each(work: Callable[[int], _Result], deals: range, jobs: int | None) -> Iterator[_Result]:
    with (
        closing(in_parallel(work, deals, jobs)) as results,
        click.progressbar(
            results, len(deals), _("Solving"), file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as bar,
    ):
        yield from bar


def _verdict(game: str, seconds: float, deal: int) -> Verdict:
    variant = load_once(game)
    return solve(variant, variant.deal(deal), seconds=seconds)


def _trial(game: str, seconds: float, deal: int) -> Trial:
    return try_deal(load_once(game), deal, seconds)


def _print_first_win(game_id: str, verdicts: Iterator[Verdict]) -> None:
    for deal, verdict in enumerate(verdicts, 1):
        if verdict.result == "won":
            echo(" ".join(map(str, (game_id, deal, *verdict.moves))))
            return
    echo(_("No deal of {game} was won.").format(game=game_id), err=True)


def _print_share(name: str, share: WinShare, seconds: float, as_json: bool) -> None:
    counts = {"won": share.won, "lost": share.lost, "unknown": share.unknown}
    intervals = {result: wilson_interval(count, share.deals) for result, count in counts.items()}
    least, most = intervals["won"][0], 1 - intervals["lost"][0]
    if as_json:
        names = "careless", "choices", "moves", "length", "skill", "odds"
        play = {name: getattr(share, name) for name in names}
        echo_json({"deals": share.deals, **counts, "intervals": intervals, "winnable": [least, most], **play})
        return
    heading = _("{game}: deals 1 to {deals}, {seconds:g} s each, with 95% intervals")
    echo(heading.format(game=name, deals=share.deals, seconds=seconds))
    words = pgettext("verdict", "won"), pgettext("verdict", "lost"), pgettext("verdict", "unknown")
    for word, (result, (low, high)) in zip(words, intervals.items(), strict=True):
        interval = _("({low:.1%} to {high:.1%})").format(low=low, high=high)
        echo(f"  {word:8}{counts[result]:6} {counts[result] / share.deals:7.1%}  {interval}")
    echo(_("Between {least:.0%} and {most:.0%} of all deals can be won.").format(least=least, most=most))
    careless = _("Careless play won {won} of {deals}, and had a choice of moves in {percent}% of its turns.")
    echo(careless.format(won=share.careless, deals=share.deals, percent=share.choices))
    if share.moves:
        length = ngettext(
            "A typical win takes {count} move.", "A typical win takes {count} moves.", share.moves
        )
        echo(length.format(count=share.moves))
    if share.labels:
        echo(" · ".join(share.labels))

"""The commands `solve`, `survey` and `daily`."""

import datetime
import math
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache, partial
from typing import TypeVar

import click

import fortyfold
from fortyfold import solver
from fortyfold.solver.deals import daily_deal
from fortyfold_cli.options import deal_number, echo_json, json_option

_Result = TypeVar("_Result")

_RESULTS = ("won", "lost", "unknown")
_Z_95 = 1.96

loaded = cache(fortyfold.load_variant)  # once in each process


def _positive(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if not 0 < seconds < math.inf:
        raise click.BadParameter("give a number of seconds above 0.")
    return seconds


def _seconds_option(default: float, about: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option("--seconds", default=default, callback=_positive, show_default=True, help=about)


jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 61), help="How many cores to use.  [default: all]"
)


@click.command()
@click.argument("game")
@click.option(
    "--deal", type=deal_number, metavar="N", default="1", show_default=True, help="The deal's number."
)
@_seconds_option(10.0, "CPU time to search for.")
@json_option
def solve(game: str, deal: int, seconds: float, as_json: bool) -> None:
    """Search for a win, with every card known."""
    variant = fortyfold.load_variant(game)
    verdict = solver.solve(variant, variant.deal(deal), seconds=seconds)
    moves = [variant.format_move(move) for move in verdict.moves]
    if as_json:
        echo_json({"result": verdict.result, "moves": moves})
    elif verdict.result == "won":
        click.echo(f"Won in {len(moves)} moves:\n{' '.join(moves)}")
    elif verdict.result == "lost":
        click.echo("Lost: every line was tried, and none wins.")
    else:
        click.echo(f"Unknown: no win and no proof of a loss in {seconds:g} s. More --seconds may tell.")


@click.command()
@click.argument("game")
@click.option(
    "--deals", type=click.IntRange(1, 100_000), default=100, show_default=True, help="Deals 1 to N."
)
@_seconds_option(1.0, "CPU time for each deal.")
@jobs_option
@json_option
def survey(game: str, deals: int, seconds: float, jobs: int | None, as_json: bool) -> None:
    """Measure how often a game can be won, with every card known."""
    variant = fortyfold.load_variant(game)  # a faulty game is reported here, not by every worker
    with (
        closing(in_parallel(partial(_result, game, seconds), range(1, deals + 1), jobs)) as results,
        click.progressbar(results, deals, "Solving", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar,
    ):
        counts = Counter(bar)
    intervals = {result: wilson_interval(counts[result], deals) for result in _RESULTS}
    least, most = intervals["won"][0], 1 - intervals["lost"][0]
    if as_json:
        tally = {result: counts[result] for result in _RESULTS}
        echo_json({"deals": deals, **tally, "intervals": intervals, "winnable": [least, most]})
        return
    click.echo(f"{variant.name}: deals 1 to {deals}, {seconds:g} s each, with 95% intervals")
    for result, (low, high) in intervals.items():
        click.echo(f"  {result:8}{counts[result]:6} {counts[result] / deals:7.1%}  ({low:.1%} to {high:.1%})")
    click.echo(f"Between {least:.0%} and {most:.0%} of all deals can be won.")


@click.command()
@click.argument("game")
@click.option("--date", type=click.DateTime(["%Y-%m-%d"]), metavar="YYYY-MM-DD", help="[default: today]")
@json_option
def daily(game: str, date: datetime.datetime | None, as_json: bool) -> None:
    """Show the number of the Daily Challenge's deal."""
    variant = fortyfold.load_variant(game)
    day = date.date() if date else datetime.date.today()
    deal = daily_deal(variant, day)
    if as_json:
        echo_json({"deal": deal.number})
    else:
        click.echo(f"{variant.name} on {day}: deal {deal.number}{', proven winnable' if deal.line else ''}.")


def wilson_interval(count: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal approximation, it holds near 0 and 1 too."""
    middle = count + _Z_95**2 / 2
    spread = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4)
    scale = total + _Z_95**2
    return max((middle - spread) / scale, 0.0), min((middle + spread) / scale, 1.0)


def in_parallel(
    function: Callable[[int], _Result], numbers: Iterable[int], jobs: int | None
) -> Generator[_Result, None, None]:
    """The results in order. Closing this drops the work that has not begun."""
    if (jobs or os.cpu_count() or 1) == 1:
        yield from map(function, numbers)
        return
    # Workers ignore Ctrl-C, so that only the command reports it.
    pool = ProcessPoolExecutor(jobs, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
    try:
        yield from pool.map(function, numbers)
    finally:
        pool.shutdown(cancel_futures=True)


def _result(game: str, seconds: float, deal: int) -> str:
    variant = loaded(game)
    return solver.solve(variant, variant.deal(deal), seconds=seconds).result

"""`fortyfold bank`: make a bank of proven deals."""

from contextlib import closing
from functools import partial
from pathlib import Path

import click

from fortyfold import FortyfoldError
from fortyfold.i18n import N_, _
from fortyfold.solver import bank_heading, solve
from fortyfold_cli.console import echo
from fortyfold_cli.options import jobs_option
from fortyfold_cli.parallel import in_parallel, load_once

_LONG_EVERY = 4  # one deal in so many gets a search so many times as long, or few hard ones would get in
_LAST_NUMBER = 9_999_999
_STRIDE = 6_180_341  # shares no factor with the last number, so no deal comes up twice
_MOST_TRIES = 20_000


@click.command("bank", help=N_("Add proven deals to FILE until it holds so many. Those that it has stay."))
@click.argument("game")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--deals", type=click.IntRange(1), default=400, show_default=True)
@click.option(
    "--nodes",
    type=click.IntRange(1),
    default=2000,
    show_default=True,
    help=N_("Positions to examine in each deal."),
)
@click.option(
    "--least", type=click.IntRange(0), default=0, help=N_("Add only deals that take so many positions.")
)
@jobs_option
def command(game: str, file: Path, deals: int, nodes: int, least: int, jobs: int | None) -> None:
    held = _numbers_in(game, file)
    start = max((attempt for attempt in range(_MOST_TRIES) if _number(attempt) in held), default=0) + 1
    count = len(held)
    with (
        closing(in_parallel(partial(_entry, game, nodes, least), range(start, _MOST_TRIES), jobs)) as entries,
        file.open("a", encoding="utf-8") as output,
    ):
        while count < deals and (entry := next(filter(None, entries), None)):
            print(entry, file=output, flush=True)
            count += 1
    echo(_("Deals in {file}: {count}.").format(file=file, count=count))


def _numbers_in(game: str, file: Path) -> set[int]:
    """Return the deals that a bank holds already. A missing file is started."""
    heading = bank_heading(load_once(game))
    if not file.exists():
        file.write_text(f"{heading}\n", encoding="utf-8")
    first, *entries = file.read_text(encoding="utf-8-sig").splitlines() or [""]
    if first != heading:
        message = _('{file} is not a bank for these rules: it must begin with "{heading}".')
        raise FortyfoldError(message.format(file=file, heading=heading))
    return {int(words[0]) for words in map(str.split, entries) if words and words[0].isdecimal()}


def _number(attempt: int) -> int:
    return attempt * _STRIDE % _LAST_NUMBER + 1


def _entry(game: str, nodes: int, least: int, attempt: int) -> str | None:
    variant, number = load_once(game), _number(attempt)
    verdict = solve(
        variant, variant.deal(number), nodes=nodes if attempt % _LONG_EVERY else nodes * _LONG_EVERY
    )
    if verdict.result != "won" or verdict.nodes < least:
        return None
    return " ".join(map(str, (number, verdict.nodes, *verdict.moves)))

"""For the author of a tour: finding its deals and their proofs, and checking them."""

import os
from collections.abc import Iterator
from pathlib import Path

from attrs import frozen

from fortyfold.engine.jobs import run
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import _, ngettext
from fortyfold.model.moves import Move
from fortyfold.plugins.listing import Listing
from fortyfold.rulefile.text_edits import with_entry_keys
from fortyfold.solver.deals import winnable_deal
from fortyfold.solver.search.schedule import solve
from fortyfold.storage.files import write_atomically
from fortyfold.storage.own_tours import read_proofs, write_proofs
from fortyfold.tours.files import TourFile
from fortyfold.tours.guide import Guide
from fortyfold.tours.tour import winning_line

_CHANCE = 15  # percentage points by which the shares of two equally hard games may well differ


@frozen
class StopCheck:
    """What was found out about one stop. A `note` is advice, and does not make the tour fail."""

    proven: bool
    text: str
    note: str = ""


def check_tour(guide: Guide, tour: str | os.PathLike[str]) -> Iterator[StopCheck]:
    """Replay the proof of each stop. Raises `FortyfoldError` if the tour or one of its games is faulty."""
    stops = guide.find(tour).stops
    for index, stop in enumerate(stops):
        line = stop.winning_line(guide.catalog.load(stop.game.address))
        why_not = _("Its proof does not win it.") if stop.proofs else _("It has no proof.")
        yield _result([each.game for each in stops[: index + 1]], stop.deal, line, why_not)


def prove_tour(guide: Guide, tour: str | os.PathLike[str], seconds: float = 30) -> Iterator[StopCheck]:
    """Give each stop a deal if it has none, and a proof, for which the solver has so many `seconds`.

    The files are written after each stop, so that stopping loses nothing.
    """
    offer = guide.offer_of(tour)
    if not isinstance(path := offer.file, Path):
        raise FortyfoldError(_("{file} cannot be written.").format(file=path))
    file = TourFile.read(path)
    games, proofs = guide.games_of(offer, file), list(file.proofs())
    deals, sound = [stop.deal for stop in file.keys.stops], []
    for index, game in enumerate(games):
        variant, deal = guide.catalog.load(game.address), deals[index]
        if deal is not None:
            claimed = tuple(moves for number, moves in proofs if number == deal)
            line, why_not = _proof(variant, deal, claimed, seconds)
        elif found := run(winnable_deal(variant, set(filter(None, deals)))):
            deal = deals[index] = found.number
            line, why_not = found.line, ""
            text = TourFile.read(path).source.text  # the author may have gone on writing
            write_atomically(path, with_entry_keys(text, "stops", {index: {"deal": deal}}).encode())
        else:
            line, why_not = (), _("No deal that can be won was found. Try again, or choose another game.")
        if line:
            sound.append(" ".join(map(str, (deal, *line))))
            if sound[-1] not in (kept := read_proofs(path)):
                write_proofs(path, [*kept, sound[-1]])
        yield _result(games[: index + 1], deal, line, why_not)
    if sound != read_proofs(path):  # some were of stops that have gone, or of rules that have changed
        write_proofs(path, sound)


def _proof(
    variant: Variant, deal: int, claimed: tuple[str, ...], seconds: float
) -> tuple[tuple[Move, ...], str]:
    """Return a line that wins a deal, or else why there is none."""
    if line := winning_line(variant, deal, claimed):
        return line, ""
    verdict = solve(variant, variant.deal(deal), seconds=seconds)
    if verdict.result == "lost":
        return (), _("It cannot be won. Delete the line with its number, and another deal is found.")
    return verdict.moves, _("The solver could not tell. Give it more time, or choose another deal.")


def _result(so_far: list[Listing], deal: int | None, line: tuple[Move, ...], why_not: str) -> StopCheck:
    """Describe the stop whose game is the last of these."""
    game = so_far[-1]
    name = game.name if deal is None else _("{game}, deal {number}").format(game=game.name, number=deal)
    won = ngettext("It is won in {count} move.", "It is won in {count} moves.", len(line))
    text = f"{len(so_far)}. {name}. {won.format(count=len(line)) if line else why_not}"
    return StopCheck(bool(line), text, _out_of_order(game, so_far[:-1]))


def _out_of_order(game: Listing, earlier: list[Listing]) -> str:
    """Say so if a game is measured as clearly easier than one before it."""
    for other in earlier:
        # A share without odds is low only because the solver could not tell.
        if game.solver_wins and other.solver_wins and other.solver_wins.odds:
            here, there = game.solver_wins.percent, other.solver_wins.percent
            if here > there + _CHANCE:
                message = _(
                    "The solver wins {here}% of {game}, but only {there}% of {other}, which comes first."
                )
                return message.format(here=here, game=game.name, there=there, other=other.name)
    return ""

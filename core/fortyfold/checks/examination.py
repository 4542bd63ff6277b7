"""Examining a game that loads: what is amiss with it, and how many of its deals the solver wins."""

from collections import Counter
from collections.abc import Generator, Iterator
from typing import TypeVar

from attrs import frozen

from fortyfold.checks.autoplay import why_no_autoplay
from fortyfold.checks.piles import idle_piles, overlaps, untappable_draw
from fortyfold.checks.playouts import Playouts
from fortyfold.checks.rules import IdleRules
from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Budget, Job, paced
from fortyfold.engine.variant import Variant
from fortyfold.errors import Fault, UnknownGameError
from fortyfold.hints.adviser import Adviser
from fortyfold.i18n import _, ngettext
from fortyfold.plugins.catalog import Catalog
from fortyfold.rulefile.draft import located, own_sources
from fortyfold.solver import solving

_Result = TypeVar("_Result")

_HINTED_DEALS = 2
_MOST_HINTS = 120  # in each of them
_MOST_VISITS = 3  # to one position: a second may be the end of a fair try


@frozen
class Examination:
    """What `examine` has found. The solver tried `deals`, won some, and proved that some are `lost`."""

    findings: tuple[Fault, ...]  # what is amiss
    notes: tuple[Fault, ...]  # keys that never applied: mistakes, or merely needless
    deals: int
    won: int
    lost: int
    why_no_autoplay: str = ""  # empty if autoplay may move cards

    @property
    def summary(self) -> str:
        """What the solver made of the game, in a sentence or two. Empty if it tried no deal."""
        if not self.deals:
            return ""
        tally = ngettext(
            "The solver won {won} of {deals} deal; {lost} proved lost, {open} undecided.",
            "The solver won {won} of {deals} deals; {lost} proved lost, {open} undecided.",
            self.deals,
        ).format(won=self.won, deals=self.deals, lost=self.lost, open=self.deals - self.won - self.lost)
        if self.won:
            return tally
        return " ".join([_("No deal was won, so nothing shows that this game can be won at all."), tally])


def examination(catalog: Catalog, variant: Variant, deals: int, seconds: float) -> Job[Examination]:
    """Look for findings, then give the solver so many seconds for each of the first `deals`."""
    sources, playouts = catalog.sources_of(variant), Playouts(variant)
    idle = IdleRules(catalog, variant, playouts, own_sources(sources))
    searches = [
        paced(idle_piles(variant, playouts), Budget()),
        paced(untappable_draw(variant, playouts), Budget()),
        paced(idle.plugins(), Budget()),
        paced(idle.actions(), Budget()),
        _circling_hints(variant, min(deals, _HINTED_DEALS)),
    ]
    findings, parts = [*overlaps(variant), *_missing_twins(catalog, variant)], len(searches) + 1 + deals
    for number, search in enumerate(searches):
        findings += yield from _as_part(search, number, parts)
    notes = yield from _as_part(paced(idle.keys(), Budget()), len(searches), parts)
    results: Counter[str] = Counter()
    for deal in range(1, deals + 1):
        solver = solving(variant, variant.deal(deal), seconds=seconds)
        results[(yield from _as_part(solver, len(searches) + deal, parts)).result] += 1
    found, noted = (tuple(located(fault, sources) for fault in faults) for faults in (findings, notes))
    return Examination(found, noted, deals, results["won"], results["lost"], why_no_autoplay(variant))


def _missing_twins(catalog: Catalog, variant: Variant) -> Iterator[Fault]:
    """Yield a finding for each twin that New would leave out, because there is no such game."""
    for name in variant.rules.twins:
        try:
            catalog.listing(name)
        except UnknownGameError as error:
            yield Fault("twins", str(error))


def _circling_hints(variant: Variant, deals: int) -> Job[list[Fault]]:
    """Follow the best hint again and again, and return a finding if that keeps leading back."""
    for deal in range(1, deals + 1):
        game = Game(variant, deal)
        adviser, visits = Adviser(game), {game.position: [0]}
        for _hint in range(_MOST_HINTS):
            if not (hints := (yield from adviser.hints())):
                break
            game.play(*hints[0].moves)
            cursors = visits.setdefault(game.position, [])
            cursors.append(game.cursor)
            if len(cursors) == _MOST_VISITS:
                message = _("the hints go round in deal {deal}: from move {number} on, they repeat {moves}.")
                moves = " ".join(map(str, game.moves[cursors[-2] :][:12]))
                return [Fault("", message.format(deal=deal, number=cursors[0] + 1, moves=moves))]
    return []


def _as_part(job: Job[_Result], number: int, parts: int) -> Generator[float, None, _Result]:
    """Step a job, and yield its progress as that of one among several parts."""
    try:
        while True:
            yield (number + next(job)) / parts
    except StopIteration as end:
        result: _Result = end.value
        return result
    finally:
        job.close()

"""What counts as a step forward, and whether one is in reach."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from attrs import frozen

from fortyfold.engine.jobs import Work
from fortyfold.engine.variant import Variant
from fortyfold.hints.knowledge import View
from fortyfold.hints.lookahead import Line, Lookahead, Prospect
from fortyfold.model.moves import DRAW
from fortyfold.model.position import Position
from fortyfold.solver.costs.piles import own_points
from fortyfold.solver.strategy import Strategy, every_turn

_MOST_IDLE_REDEALS = 12  # after so many shuffles that brought nothing, hints suggest no more


@frozen
class WayForward:
    """A line that makes progress. There may be none in sight, and yet too much in reach to tell."""

    line: Line = ()
    stuck: bool = False  # it is proved that there is none
    stalled: bool = False  # the strategy's turns hold none, but not every legal move could be tried


def way_forward(lookahead: Lookahead, view: View) -> Work[WayForward]:
    """Look for progress from a position.

    The strategy's turns reach further, so they are tried first. If they run out, every legal move is.
    """
    strategy = lookahead.strategy
    if strategy.why_lost(view.position):
        return WayForward(stuck=True)
    if view.is_a_gamble(DRAW) and strategy.variant.refusal(view.position, DRAW) is None:
        return WayForward((DRAW,))
    if not must_fill_gaps(strategy, view.position):
        line, ran_out = yield from _search(lookahead, view, proving=False)
        if line or not ran_out:
            return WayForward(line)
    line, ran_out = yield from _search(lookahead, view, proving=True)
    return WayForward(line, stuck=ran_out, stalled=not (line or ran_out))


def progress_test(strategy: Strategy, start: Position) -> Callable[[Prospect], bool]:
    """Return a test of whether a line shows a new card, leaves less to do, or ends the game."""
    variant, at_start = strategy.variant, _work_left(strategy.variant, start)
    hidden = _hidden_on_the_table(start)

    def is_progress(prospect: Prospect) -> bool:
        if prospect.turned_up or prospect.shows_stock:
            return True
        if hidden and _hidden_on_the_table(prospect.position) < hidden:  # turned up on its way elsewhere
            return True
        return _work_left(variant, prospect.position) < at_start or variant.is_over(prospect.position)

    return is_progress


def is_setback(variant: Variant, start: Position, position: Position) -> bool:
    """Return whether a position leaves more to do than the start."""
    return _work_left(variant, position) > _work_left(variant, start)


def must_fill_gaps(strategy: Strategy, position: Position) -> bool:
    """Return whether an empty column keeps the stock from being dealt."""
    draws = strategy.assumptions.draws
    if not (draws and draws.needs_full_columns and position.get("stock")):
        return False
    return not all(position[name] for name in position.names("tableau"))


def cards_home(position: Position) -> int:
    """Count the cards on the foundations."""
    return sum([len(position[name]) for name in position.names("foundation")])


def _search(lookahead: Lookahead, view: View, proving: bool) -> Work[tuple[Line, bool]]:
    """Return the first line found that makes progress, and whether the turns ran out."""
    strategy, limits = lookahead.strategy, lookahead.limits
    turns = partial(every_turn, strategy) if proving else strategy.turns
    limit = limits.proving_stuck if proving else limits.seeking_progress
    is_progress, filling_gaps = (
        progress_test(strategy, view.position),
        must_fill_gaps(strategy, view.position),
    )
    prospects = lookahead.explore(view, turns, filling_gaps=filling_gaps, proving=proving)
    for prospect in islice(prospects, limit):
        yield
        if prospect and is_progress(prospect):
            return prospect.line, False
    return (), not list(islice(prospects, 1))


def _work_left(variant: Variant, position: Position) -> tuple[int, int, int]:
    """Measure the cards that wait to come into play, those not home, and the game's own score.

    An earlier figure outweighs a later one, so progress never goes round.
    """
    waiting = sum([len(position.get(name)) for name in ("stock", "waste", *position.names("reserve"))])
    return waiting, -cards_home(position), -own_points(variant, position)


def _hidden_on_the_table(position: Position) -> int:
    return sum([not card.face_up for name, cards in position.items() if name != "stock" for card in cards])


def has_redealt_in_vain(variant: Variant, history: Sequence[Position]) -> bool:
    """Return whether the last several redeals have brought nothing."""

    def work_left(position: Position) -> tuple[int, ...]:
        return _hidden_on_the_table(position), *_work_left(variant, position)

    long_ago = history[-1].redeals_used - _MOST_IDLE_REDEALS
    earlier = [position for position in history if position.redeals_used <= long_ago]
    return bool(earlier) and min(map(work_left, history[len(earlier) :])) >= min(map(work_left, earlier))

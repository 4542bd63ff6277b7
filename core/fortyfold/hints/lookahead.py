"""Looking ahead from what the player knows, the most promising positions first."""

from collections.abc import Callable, Container, Iterable, Iterator
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from attrs import frozen

from fortyfold.hints.knowledge import View, piles_turned_up
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.search.hashing import COST_SHIFT, COST_UNIT, IDENTITY, PositionHasher
from fortyfold.solver.strategy import Strategy, Turn

Line: TypeAlias = tuple[Move, ...]

_USUAL_PILES = 20
_MOST_SHRINKING = 12
_FEWEST_TURNS, _TURNS_FOR_LISTING = 10, 7
_COST_OF_A_TURN = 0.05  # so that the shorter of two lines to the same gain comes first
_SHORT_SHIFT = 5  # moves, for a run that goes card by card
_COST_OF_A_LONG_SHIFT = 0.3  # for each move more
_COST_OF_A_REDEAL = 4.0  # where they may run out
_COST_OF_A_GAP = 30.0  # while it keeps the stock from being dealt
_REWARD_FOR_TURNING_UP = 35.0
# Counting redeals on and on would make an endless round of them look like ever new positions.
_REDEALS_TOLD_APART = 3
_REDEALS_TOLD_APART_IN_A_PROOF = 100  # more than a rule file can count


@frozen
class Limits:
    """How many turns each search behind a hint may try.

    They are counts, never times, so the same play always gets the same hints.
    """

    turns_in_a_position: int  # listing the moves of a position costs as much as trying so many
    solving_in_full: int  # for a win, when every card is known
    solving: int  # again, after that has failed
    looking_ahead: int
    looking_far: int  # before giving up
    seeking_progress: int  # by the strategy's turns
    proving_stuck: int  # by every legal move


def limits_for(strategy: Strategy) -> Limits:
    """Return the limits for a game. Rules without traits must be asked about every pair of piles."""
    size = len(strategy.variant.piles) / _USUAL_PILES
    slowness = size if strategy.assumptions.all_is_known else 4 * size**2
    slowness = min(max(slowness, 1), _MOST_SHRINKING)
    shrunk = (round(turns / slowness) for turns in (6000, 1500, 15_000, 2000, 4000))
    return Limits(max(_FEWEST_TURNS, round(_TURNS_FOR_LISTING * slowness)), 130_000, *shrunk)


class Prospect(NamedTuple):
    """A position in reach, and the line that leads to it."""

    cost: float
    order: int  # of finding, which settles ties
    line: Line
    position: Position  # a card that the line turns up lies face down in it, since it is not known
    turned_up: frozenset[str]  # the piles with such a card
    extra_cost: float  # for what the position does not show
    shows_stock: bool = False  # the line ends by showing unknown cards of the stock


class Lookahead:
    """Searches on past a card that turns up, but treats that card as one that can never be played."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy = strategy
        self.limits = limits_for(strategy)
        self._hasher = PositionHasher(strategy)
        self._blind_hasher = PositionHasher(strategy, blind=True)

    def look(self, position: Position) -> int:
        """Return the same number for tables that look alike, whatever the rules have counted meanwhile."""
        return self._blind_hasher.cards_key(position) & IDENTITY

    def explore(
        self,
        view: View,
        turns: Callable[[Position], Iterable[Turn]],
        avoid: Container[int] = (),
        *,
        filling_gaps: bool = False,
        proving: bool = False,
    ) -> Iterator[Prospect | None]:
        """Yield the start, then a prospect for each turn that is tried, or None if it gives nothing new.

        Only a draw may lead to a table whose `look` is in `avoid`.
        """
        strategy, start = self.strategy, view.position
        most_redeals = max(start.redeals_used + _REDEALS_TOLD_APART, _REDEALS_TOLD_APART_IN_A_PROOF * proving)
        stock_size = len(start.get("stock"))
        gambles = view.may_shuffle or not view.foresees_draws
        key = self._hasher.key(start)
        queue = [Prospect(self._cost(start, key, filling_gaps), 0, (), start, frozenset(), 0.0)]
        seen = {key}
        yield queue[0]
        while queue:
            parent = heappop(queue)
            for moves, after in turns(parent.position):
                from_stock = not view.foresees_draws and len(after.get("stock")) < stock_size
                if from_stock or (gambles and any(map(view.is_a_gamble, moves))):
                    yield self._showing_stock(view, parent, moves, after, filling_gaps)
                    continue
                turned_up, extra_cost = parent.turned_up, parent.extra_cost + _COST_OF_A_TURN
                if len(moves) > _SHORT_SHIFT and moves[0].count:
                    extra_cost += _COST_OF_A_LONG_SHIFT * (len(moves) - _SHORT_SHIFT)
                if not view.knows_every_card and (piles := piles_turned_up(parent.position, after)):
                    after = after.replace({name: (*after[name][:-1], after[name][-1].down) for name in piles})
                    turned_up = turned_up.union(piles)
                if after.redeals_used > parent.position.redeals_used:
                    extra_cost += 0 if strategy.assumptions.endless_stock else _COST_OF_A_REDEAL
                    after = after.replace({}, redeals_used=min(after.redeals_used, most_redeals))
                key = self._hasher.key(after)
                is_old = key in seen or (
                    avoid and not turned_up and moves[-1] != DRAW and self.look(after) in avoid
                )
                if is_old or strategy.why_lost(after):
                    yield None
                    continue
                seen.add(key)
                cost = self._cost(after, key, filling_gaps) - _REWARD_FOR_TURNING_UP * len(turned_up)
                child = Prospect(
                    cost + extra_cost, len(seen), parent.line + moves, after, turned_up, extra_cost
                )
                heappush(queue, child)
                yield child

    def _showing_stock(
        self, view: View, parent: Prospect, moves: tuple[Move, ...], after: Position, filling_gaps: bool
    ) -> Prospect:
        """End a line where the stock shows an unknown card. A draw is worth what came before it."""
        if gamble := next(filter(view.is_a_gamble, moves), None):
            moves, after = moves[: moves.index(gamble) + 1], parent.position
            for move in moves[:-1]:
                after = self.strategy.after(after, move)
        cost = self._cost(after, self._hasher.key(after), filling_gaps) + parent.extra_cost + _COST_OF_A_TURN
        cost -= _REWARD_FOR_TURNING_UP * len(parent.turned_up)
        return parent._replace(cost=cost, line=parent.line + moves, position=after, shows_stock=True)

    def _cost(self, position: Position, key: int, filling_gaps: bool) -> float:
        cost = (key >> COST_SHIFT) / COST_UNIT + self.strategy.table_cost(position)
        if filling_gaps:
            cost += _COST_OF_A_GAP * sum([not position[name] for name in position.names("tableau")])
        return cost

"""One attempt at a win: a best-first search with a queue for each stage of the game.

With a single queue, the search would polish the opening for ever, since drawing makes a position look
worse. Taking a few positions from each stage in turn spreads the effort over the whole game.
"""

from bisect import insort
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from typing import TypeAlias

from fortyfold.moves import Move
from fortyfold.position import Position
from fortyfold.solver.gauge import COST_SHIFT, COST_UNIT, Gauge
from fortyfold.solver.jobs import Budget, Work
from fortyfold.solver.memory import Hoard, tidily
from fortyfold.solver.strategy import Strategy, Turn, settled

_Trail: TypeAlias = "tuple[_Trail, tuple[Move, ...]] | None"  # the moves so far, last turn outermost
_Entry: TypeAlias = tuple[float, int, Position, _Trail]

TAKEN_PER_STAGE = 3
_SHARDS = 256  # one great set would stall the search each time it grew
_BYTES_PER_KEY = 260  # with its share of the trails


class Search:
    def __init__(
        self, strategy: Strategy, gauge: Gauge, turns: Callable[[Position], Iterable[Turn]], memory_mb: float
    ) -> None:
        self.exhausted = False  # every position that `turns` can reach was examined
        self._strategy, self._gauge, self._turns = strategy, gauge, turns
        self._bytes = memory_mb * 2**20
        self._bytes_per_entry = 280 + 8 * len(strategy.variant.piles) + 3 * len(strategy.variant.rules.deck)
        self._seen: list[set[int]] = [set() for _ in range(_SHARDS)]
        self._queues: dict[int, list[_Entry]] = {}
        self._stages: list[int] = []
        self._found = 0

    def line_from(self, start: Position, budget: Budget, nodes: float) -> Work[list[Move] | None]:
        """A winning line, unchecked, if one turns up within the budget, the memory and so many nodes."""
        return tidily(self._explore(start, budget, nodes), self._hoards)

    def _hoards(self) -> list[Hoard]:
        return [*self._queues.values(), *self._seen, *self._gauge.memos()]

    def _explore(self, start: Position, budget: Budget, nodes: float) -> Work[list[Move] | None]:
        is_won, why_lost = self._strategy.variant.answers.goal, self._strategy.why_lost
        self._add([((), start)], None)
        examined = 0
        while examined < self._found:
            for stage in self._stages:  # grows on the way, so the first round runs right through the game
                queue = self._queues[stage]
                for _ in range(TAKEN_PER_STAGE):
                    if not queue:
                        break
                    _, _, position, trail = heappop(queue)
                    if is_won(position):
                        return _unwound(trail)
                    if budget.spent:
                        return None
                    if not why_lost(position):
                        self._add(self._turns(position), trail)
                    examined += 1
                    budget.nodes_used += 1
                    yield
            held = self._found * _BYTES_PER_KEY + (self._found - examined) * self._bytes_per_entry
            if examined < self._found and (held > self._bytes or examined >= nodes):
                return None
        self.exhausted = True
        return None

    def _add(self, turns: Iterable[Turn], trail: _Trail) -> None:
        strategy, key_of, seen = self._strategy, self._gauge.key, self._seen
        for moves, position in turns:
            if strategy.safe_move(position):
                moves, position = settled(strategy, moves, position)
            key = key_of(position)
            shard = seen[key % _SHARDS]
            if key in shard:
                continue
            shard.add(key)
            stage = strategy.stage(position)
            if stage not in self._queues:
                self._queues[stage] = []
                insort(self._stages, stage)
            cost = (key >> COST_SHIFT) / COST_UNIT + strategy.table_cost(position)
            self._found += 1
            heappush(self._queues[stage], (cost, -self._found, position, (trail, moves)))


def _unwound(trail: _Trail) -> list[Move]:
    turns = []
    while trail:
        trail, moves = trail
        turns.append(moves)
    return [move for moves in reversed(turns) for move in moves]

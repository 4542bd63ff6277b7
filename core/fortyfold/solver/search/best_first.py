"""One attempt at a win: a best-first search with a queue for each stage of the game.

With a single queue, the search would polish the opening for ever, since drawing makes a position look
worse. Taking a few positions from each stage in turn spreads the effort over the whole game.

Within a stage, positions form families, and each member that is examined makes the others dearer. That
keeps the search varied. A family has one waste; or began with one deal of a row; or has sent the same home.

A move that has been met often in a family gets dearer too. Otherwise the search would try each of many
pointless moves again beside every other one.
"""

from bisect import insort
from collections.abc import Callable, Iterable
from heapq import heappop, heappush, heapreplace
from itertools import compress
from math import log2, sqrt
from operator import itemgetter
from typing import TypeAlias

from fortyfold.engine.jobs import Budget, Work
from fortyfold.engine.traits import undescribed
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.costs.kinds import Tuning
from fortyfold.solver.facts.relaxed import DeadEnds
from fortyfold.solver.memory import Container, SearchMemory
from fortyfold.solver.moves.candidates import Step, stepped
from fortyfold.solver.moves.stock_turns import Turn
from fortyfold.solver.search.hashing import COST_SHIFT, COST_UNIT, IDENTITY, PositionHasher
from fortyfold.solver.search.trails import SHARD_MASK, Seen, Trail, unwound
from fortyfold.solver.strategy import Strategy, analysis_of, overrides, settled

# Lists the moves of a position. It is told whether the last move was a draw, and whether to deal a row.
FindMoves: TypeAlias = Callable[[Position, bool, bool], tuple[Iterable[Step], Iterable[Turn]]]

_Node: TypeAlias = tuple[
    Position, Step | None, int, Trail
]  # a step that is still to be made, and the key after it
# The cost with its surcharge; an order that puts the newest first; the bare cost; the family; the node.
_Entry: TypeAlias = tuple[float, int, float, int, _Node]

_TAKEN_PER_ROUND = 360  # shared among the stages, within these limits
_FEWEST_PER_STAGE, _MOST_PER_STAGE = 12, 80
_MOST_PUT_BACK = 30  # for one position taken, so that no step is long
_CARDS_IN_A_STAGE = 4  # that go home, once the stock is empty
_DEAL_EVERY = 3  # of so many members of a family, one deals the next row
_BYTES_PER_KEY = 260  # with its share of the trails


class Search:
    """A search from one position, which can be run in instalments."""

    def __init__(
        self,
        strategy: Strategy,
        hasher: PositionHasher,
        find: FindMoves,
        start: Position,
        memory: SearchMemory,
        tuning: Tuning,
    ) -> None:
        variant = strategy.variant
        self.examined = self.found = 0
        self._strategy, self._hasher, self._find, self._memory = strategy, hasher, find, memory
        self._bytes_per_entry = 440 + 8 * len(variant.piles) + 3 * len(variant.rules.deck)
        self._seen = Seen()
        self._queues: dict[int, list[_Entry]] = {}
        self._stages: list[int] = []
        self._surcharges: dict[int, dict[int, float]] = {}  # for each stage, by family
        self._meetings: dict[int, int] = {}  # how often each move has been met in each family
        self._crowding, self._repetition = tuning.crowding, tuning.repetition
        kinds = [pile.kind for pile in variant.piles]
        telling = [
            index
            for index, kind in enumerate(kinds)
            if kind == ("waste" if "waste" in kinds else "foundation")
        ]
        analysis = analysis_of(variant)
        guesses = analysis.guesses
        self._family_piles = itemgetter(*telling) if telling and not guesses.deals_rows else None
        # Otherwise a step changes neither the stage nor the table's cost.
        has_table_cost = overrides(strategy, "table_cost") or analysis.goal_cost is not None
        self._needs_positions = has_table_cost or overrides(strategy, "stage") or not guesses.builds
        self._stages_the_end = tuning.stages_the_end and not overrides(strategy, "stage")
        self._is_home = [kind == "foundation" for kind in kinds]
        self._stock = [kind == "stock" and not guesses.endless_stock for kind in kinds]
        self._dead_ends = DeadEnds(analysis.relaxed) if analysis.relaxed else None
        goal = analysis.assumptions.goal
        # If any of these piles holds a card, the goal need not be asked.
        self._to_clear = [
            kind != "foundation" and bool(goal and goal.needs == "foundations") for kind in kinds
        ]
        memory.add(self._containers)
        self._seen.add((key := hasher.key(start)) & IDENTITY)
        self._enqueue(start, key, None, None, 0)

    @property
    def exhausted(self) -> bool:
        """Whether every position in reach has been examined."""
        return self.examined == self.found

    @property
    def open_share(self) -> float:
        """The share of the stages, besides one, that still hold positions to examine."""
        return (sum(map(bool, self._queues.values())) - 1) / len(self._queues)

    @property
    def megabytes(self) -> float:
        """An estimate of the memory held."""
        return (self.found * _BYTES_PER_KEY + (self.found - self.examined) * self._bytes_per_entry) / 2**20

    def run(self, budget: Budget, nodes: float, memory_mb: float) -> Work[list[Move] | None]:
        """Examine about so many more positions. Return a winning line, unchecked, if one turns up."""
        is_won = undescribed(self._strategy.variant.compiled.goal)
        last = self.examined + nodes
        while not self.exhausted:
            for stage in self._stages:  # grows on the way, so the first round runs right through the game
                queue, surcharges = self._queues[stage], self._surcharges[stage]
                share = _TAKEN_PER_ROUND // len(self._stages)
                for _ in range(min(max(share, _FEWEST_PER_STAGE), _MOST_PER_STAGE)):
                    if not queue:
                        break
                    if budget.spent:
                        return None
                    family, taken = _take(queue, surcharges, self._crowding)
                    self.examined += 1
                    if node := self._arrive(taken):
                        if not any(compress(node[0].piles, self._to_clear)) and is_won(node[0]):
                            return unwound(node[3])
                        budget.nodes_used += 1
                        self._expand(node, stage, family)
                    yield
                    if not self.examined % 8:
                        self._memory.note_growth(self.found)
            if self.examined >= last or self.megabytes > memory_mb:
                break
        return None

    def discard(self) -> Work[None]:
        """Free the memory, a little at a time."""
        return self._memory.remove(self._containers)

    def _containers(self) -> list[Container]:
        return [
            *self._queues.values(),
            *self._seen.shards,
            *self._surcharges.values(),
            self._meetings,
            *self._hasher.memos(),
        ]

    def _arrive(self, node: _Node) -> _Node | None:
        """Make a node's step and the safe moves after it. Return None if those lead to a known position."""
        position, step, key, trail = node
        if step:
            position = stepped(position, step)
        if move := self._strategy.safe_move(position):
            moves, position = settled(self._strategy, (move,), self._strategy.after(position, move))
            key, trail = self._hasher.key(position), (trail, moves)
            if key != node[2] and not self._seen.add(key & IDENTITY):
                return None
        return position, None, key, trail

    def _expand(self, node: _Node, stage: int, family: int) -> None:
        position, _, key, trail = node
        dead_ends = self._dead_ends
        if self._strategy.why_lost(position) or (
            dead_ends and dead_ends.are_worth_a_look() and dead_ends.include(position)
        ):
            return
        piles, values, seen = position.piles, self._hasher.values(position), self._seen.shards
        just_drew = trail is not None and trail[1][-1] is DRAW
        may_deal = round((self._surcharges[stage][family] / self._crowding) ** 2) % _DEAL_EVERY == 1
        steps, turns = self._find(position, just_drew, may_deal)
        if self._stages_the_end and not self._needs_positions:
            stage = self._stage_of(position)
        queue, surcharges = self._queues[stage], self._surcharges[stage]
        if self._family_piles:
            family = hash(self._family_piles(piles))
        surcharge = surcharges.get(family, 0.0)
        repetition, meetings = self._repetition, self._meetings
        for step in steps:
            moves, source, rest, target, grown = step
            gives, takes = values[source], values[target]
            new_key = key + gives[rest] - gives[piles[source]] + takes[grown] - takes[piles[target]]
            identity = new_key & IDENTITY
            if identity in (shard := seen[identity & SHARD_MASK]):
                continue
            shard.add(identity)
            extra = 0.0
            if repetition:
                under = piles[target]
                deed = hash((stage, family, rest[-1:], under[-1:], grown[len(under)]))
                met = meetings[deed] = meetings.get(deed, 0) + 1
                extra = repetition * log2(met)
            if self._needs_positions:
                self._enqueue(stepped(position, step), new_key, (trail, moves), stage, family, extra)
            else:  # most are never taken, so their positions are not built yet
                self.found = number = self.found + 1
                cost = (new_key >> COST_SHIFT) / COST_UNIT + extra
                heappush(
                    queue,
                    (cost + surcharge, -number, cost, family, (position, step, new_key, (trail, moves))),
                )
        for moves, after in turns:
            if moves and self._seen.add((new_key := self._hasher.key(after)) & IDENTITY):
                self._enqueue(after, new_key, (trail, moves), stage, family)

    def _enqueue(
        self,
        position: Position,
        key: int,
        trail: Trail,
        old_stage: int | None,
        family: int,
        extra: float = 0.0,
    ) -> None:
        stage = self._stage_of(position)
        self.found = number = self.found + 1
        if self._family_piles:
            family = hash(self._family_piles(position.piles))
        elif stage != old_stage:
            family = number
        cost = (key >> COST_SHIFT) / COST_UNIT + self._strategy.table_cost(position) + extra
        charged = cost + self._surcharges[stage].get(family, 0.0)
        heappush(self._queues[stage], (charged, -number, cost, family, (position, None, key, trail)))

    def _stage_of(self, position: Position) -> int:
        """Return a position's stage, and give it a queue if it is new."""
        stage, piles = self._strategy.stage(position), position.piles
        if self._stages_the_end and not any(compress(piles, self._stock)):
            stage += sum(map(len, compress(piles, self._is_home))) // _CARDS_IN_A_STAGE
        if stage not in self._queues:
            self._queues[stage], self._surcharges[stage] = [], {}
            insort(self._stages, stage)
        return stage


def _take(queue: list[_Entry], surcharges: dict[int, float], crowding: float) -> tuple[int, _Node]:
    """Remove the cheapest node, counting surcharges that have risen since it was queued."""
    charged, order, cost, family, node = heappop(queue)
    for _ in range(_MOST_PUT_BACK):
        due = cost + surcharges.get(family, 0.0)
        if due <= charged or not queue or due <= queue[0][0]:
            break
        charged, order, cost, family, node = heapreplace(queue, (due, order, cost, family, node))
    # The surcharge grows with the square root of the number taken.
    surcharges[family] = sqrt(surcharges.get(family, 0.0) ** 2 + crowding**2)
    return family, node

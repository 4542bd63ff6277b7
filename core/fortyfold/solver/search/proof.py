"""A lean search through every position in reach, for games whose rules all declare their traits.

It goes breadth first, with no costs, and builds a `Position` only where a rule must see the whole table.
"""

from collections import deque
from functools import partial
from operator import getitem
from typing import TypeAlias

from attrs import define

from fortyfold.engine.jobs import Budget, Work
from fortyfold.engine.traits import Veto, undescribed
from fortyfold.model.cards import Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import trait_of
from fortyfold.solver.facts.relaxed import DeadEnds
from fortyfold.solver.memory import Container, Memo, SearchMemory
from fortyfold.solver.moves.offers import BITS, HOME, Offer, base_filter
from fortyfold.solver.moves.stock_turns import split_stock, talon
from fortyfold.solver.search.hashing import SearchHasher
from fortyfold.solver.search.trails import SHARD_MASK, Seen, Trail, unwound
from fortyfold.solver.strategy import Strategy, analysis_of, overrides, settled

_REMEMBERED = 10_000  # stacks, in each pool


@define
class Stack:
    """A pile of cards with its hash, and what it gives and takes."""

    cards: Cards
    mark: int
    takes: int
    gives: int
    offers: list[Offer]
    # An endless stock and its waste are one stack, the ring: a talon of which `height` cards are drawn.
    height: int = 0


class Stacks:
    """Turns positions into lists of stacks, and back. The ring takes the place of the waste."""

    def __init__(self, strategy: Strategy) -> None:
        self._piles, analysis = strategy.variant.piles, analysis_of(strategy.variant)
        known = analysis.assumptions
        self._hasher, self._pile_moves = SearchHasher(strategy), analysis.complete_pile_moves
        self._deals_rows = known.deals_rows
        self.ring = [pile.name for pile in self._piles].index("waste") if known.stock_is_a_ring else None
        self.rings = Memo(self._ring, _REMEMBERED)
        roles = [known.role(pile) for pile in self._piles]
        self.roles = [roles.index(role) for role in roles]  # the same number for piles that are alike
        self.apart = [Memo(partial(self._stack, index), _REMEMBERED) for index in range(len(roles))]
        self._pooled = [self.apart[role] for role in self.roles]

    def pools(self, position: Position) -> list[Memo[Cards, Stack]]:
        """Return where each pile's stacks are looked up: `apart` while rows are still to be dealt."""
        return self.apart if self._deals_rows and position["stock"] else self._pooled

    def of(self, position: Position) -> tuple[list[Stack], int]:
        """Return the stacks of a position, and its hash."""
        table = position if self.ring is None else position.replace({"stock": (), "waste": ()})
        stacks = list(map(getitem, self.pools(position), table.piles))
        if self.ring is not None:
            stacks[self.ring] = self.rings[
                talon(position["stock"], position["waste"]), len(position["waste"])
            ]
        return stacks, sum([stack.mark for stack in stacks]) + self._hasher.counters_mark(position)

    def position(self, stacks: list[Stack], base: Position, height: int | None = None) -> Position:
        """Return the position with these stacks and the counters of `base`, the ring drawn to `height`."""
        position = base.with_piles(tuple([stack.cards for stack in stacks]))
        if self.ring is None:
            return position
        ring = stacks[self.ring]
        stock, waste = split_stock(ring.cards, ring.height if height is None else height)
        return position.replace({"stock": stock, "waste": waste})

    def memos(self) -> list[Container]:
        """Return the caches, for emptying."""
        return [*self.apart, self.rings]

    def _stack(self, index: int, cards: Cards) -> Stack:
        pile_moves, mark = self._pile_moves[index][cards], self._hasher.mark(self._piles[index], cards)
        return Stack(cards, mark, pile_moves.takes, pile_moves.gives, pile_moves.offers)

    def _ring(self, drawn: tuple[Cards, int]) -> Stack:
        cards, height = drawn
        return Stack(cards, self._hasher.ring_mark(cards, height), 0, 0, [], height)


_BYTES_PER_POSITION = 240  # its hash and its trail
_POSITIONS_PER_YIELD = 3  # together they cost about what one position of the general search does

# The stacks, the sum of their marks, the moves so far, and a position with the same counters.
_Node: TypeAlias = tuple[list[Stack], int, Trail, Position]
# Where some cards may go, the index of their pile, the cards, what stays, and the draws that come first.
_Lifted: TypeAlias = tuple[int, int, Cards, Stack, tuple[Move, ...]]
_Targets: TypeAlias = list[tuple[int, int]]  # the index of each pile that takes anything, and its mask


class Proof:
    """A complete search from one position, which can be run in instalments. It needs `all_is_known`."""

    def __init__(self, strategy: Strategy, start: Position, memory: SearchMemory) -> None:
        variant, analysis = strategy.variant, analysis_of(strategy.variant)
        known = self._known = analysis.assumptions
        self.examined = 0
        self._strategy, self._memory, self._piles = strategy, memory, variant.piles
        self._stacks, self._stock_turns, self._safe_moves = (
            Stacks(strategy),
            analysis.stock_turns,
            analysis.safe_moves,
        )
        self._is_won, self._draw = undescribed(variant.compiled.goal), undescribed(variant.compiled.draw)
        self._rules = [variant.pile_rule(pile.name) for pile in variant.piles]
        ring, roles = self._stacks.ring, self._stacks.roles
        self._takers = [(index, 1 << roles[index]) for index, rule in enumerate(self._rules) if rule.accepts]
        self._sources = [index for index, rule in enumerate(self._rules) if rule.lifts and index != ring]
        self._foundations = [index for index, pile in enumerate(variant.piles) if pile.kind == "foundation"]

        self._can_draw = bool(known.draws and known.draws.to != "none") and ring is None
        names = [pile.name for pile in variant.piles]
        skips = known.draws_can_wait and ring is None
        self._stock = names.index("stock") if skips else None  # if draws go on to a card that has a place
        self._waste = [names.index("waste")] if skips else []
        self._empty_source_matters = known.refills_from or (known.goal and known.goal.needs != "foundations")
        # Whether any group that leaves a column fits where its deepest card does.
        self._groups_fit = bool(known.column_rule) and not known.takes_runs
        self._asks_the_strategy = overrides(strategy, "safe_move") or overrides(strategy, "why_lost")
        self._safe, self._moves = Memo(self._safe_cards), Memo(self._move)

        self._dead_ends = DeadEnds(analysis.relaxed) if analysis.relaxed else None
        self._seen, self._queue = Seen(), deque[_Node]()
        self._win: list[Move] | None = None
        memory.add(self._containers)
        self._add(start, None)

    @property
    def found(self) -> int:
        """How many different positions have been met."""
        return self.examined + len(self._queue)

    @property
    def exhausted(self) -> bool:
        """Whether every position in reach has been examined."""
        return not self._queue and self._win is None

    @property
    def megabytes(self) -> float:
        """An estimate of the memory held."""
        return (self.found * _BYTES_PER_POSITION + len(self._queue) * (200 + 8 * len(self._rules))) / 2**20

    def run(self, budget: Budget, nodes: float, memory_mb: float) -> Work[list[Move] | None]:
        """Spend so many more nodes of the budget. Return a winning line, unchecked, if one turns up."""
        last = budget.nodes_used + nodes
        while self._queue and self._win is None and not budget.spent and budget.nodes_used < last:
            for _ in range(min(_POSITIONS_PER_YIELD, len(self._queue))):
                self.examined += 1
                self._expand(self._queue.popleft())
            budget.nodes_used += 1
            if not budget.nodes_used % 32:
                self._memory.note_growth(self.found)
                if self.megabytes > memory_mb:
                    break
            yield
        return self._win

    def discard(self) -> Work[None]:
        """Free the memory, a little at a time."""
        return self._memory.remove(self._containers)

    def _containers(self) -> list[Container]:
        return [self._queue, *self._seen.shards, *self._stacks.memos()]

    def _expand(self, node: _Node) -> None:
        """Queue what follows from a position: just one safe move if there is one, and else every move."""
        stacks, _, trail, base = node
        dead_ends = self._dead_ends
        if (
            dead_ends
            and dead_ends.are_worth_a_look()
            and dead_ends.include(self._stacks.position(stacks, base))
        ):
            return
        pools = self._stacks.pools(base)
        foundations = tuple([stacks[index].cards for index in self._foundations])
        starters = base_filter(foundations) if self._known.shares_base else -1
        targets, wanted = self._targets(stacks, starters, pools is self._stacks.apart)
        safe, staying = self._safe[foundations]
        if self._safe_moves.awaited and any(stacks[index].cards for index in self._safe_moves.awaited):
            safe, staying = 0, ()

        lifted = [] if self._stacks.ring is None else self._from_the_ring(stacks, self._stacks.ring, wanted)
        # After a draw, the moves that could as well have come before it are left out.
        may_skip = self._stock is not None and stacks[self._stock].cards
        just_drew = may_skip and trail and trail[1][-1:] == (DRAW,) and stacks[self._waste[0]].cards
        for source in self._waste if just_drew else self._sources:
            if stacks[source].gives & wanted and source not in staying:
                for offer in stacks[source].offers:
                    if mask := offer.mask & wanted:
                        lifted.append((mask, source, offer.group, pools[source][offer.rest], ()))
                    if offer.if_splitting & wanted and BITS[offer.rest[-1]] * HOME & wanted:
                        self._split(node, source, offer, targets)
        for mask, source, group, rest, draws in lifted:
            if mask & safe and source in self._safe_moves.sources:
                self._place(node, [(mask & safe, source, group, rest, draws)], targets, pools)
                return
        self._place(node, lifted, targets, pools)
        if may_skip:
            draws, after = self._stock_turns.to_next_wanted(self._stacks.position(stacks, base), wanted)
            self._add(after, (trail, draws))
        elif self._can_draw and (drawn := self._draw(self._stacks.position(stacks, base))):
            self._add(drawn, (trail, (DRAW,)))

    def _targets(self, stacks: list[Stack], starters: int, gaps_differ: bool) -> tuple[_Targets, int]:
        """Return the piles that take anything, and all that they take. Of like empty piles, one will do."""
        targets: _Targets = []
        wanted = empty_roles = 0
        for index, role in self._takers:
            if takes := (stack := stacks[index]).takes:
                if not stack.cards:
                    if role & empty_roles and not gaps_differ:
                        continue
                    empty_roles |= role
                    takes &= starters
                wanted |= takes
                targets.append((index, takes))
        return targets, wanted

    def _from_the_ring(self, stacks: list[Stack], ring: int, wanted: int) -> list[_Lifted]:
        """Return the wanted cards that drawing can turn up."""
        cards, rings = stacks[ring].cards, self._stacks.rings
        return [
            (mask, ring, cards[stop - 1 : stop], rings[cards[: stop - 1] + cards[stop:], stop - 1], draws)
            for draws, mask, stop in self._stock_turns.stops(cards, stacks[ring].height, wanted)
        ]

    def _place(
        self, node: _Node, lifted: list[_Lifted], targets: _Targets, pools: list[Memo[Cards, Stack]]
    ) -> None:
        """Put each group on each pile that takes it."""
        stacks, key, trail, base = node
        shards = self._seen.shards
        for mask, source, group, rest, draws in lifted:
            key_without = key + rest.mark - stacks[source].mark
            for target, takes in targets:
                if not takes & mask or target == source:
                    continue
                grown = pools[target][stacks[target].cards + group]
                new_key = key_without + grown.mark - stacks[target].mark
                shard = shards[new_key & SHARD_MASK]
                if rest.cards and new_key in shard:
                    continue
                move, is_plain, is_plain_if_emptying = self._moves[source, target, len(group)]
                if not (is_plain if rest.cards else is_plain_if_emptying):
                    drawn = self._stacks.position(stacks, base, rest.height + 1 if draws else None)
                    self._try(drawn, (trail, draws), move)
                elif new_key not in shard:
                    shard.add(new_key)
                    changed = stacks.copy()
                    changed[source], changed[target] = rest, grown
                    self._queue.append((changed, new_key, (trail, (*draws, move)), base))

    def _split(self, node: _Node, source: int, offer: Offer, targets: _Targets) -> None:
        """Shift the end of a run to a twin of the card that it lies on, and send that card home."""
        stacks, _, trail, base = node
        twin = next(target for target, takes in targets if takes & offer.if_splitting)
        shift = self._moves[source, twin, len(offer.group)][0]
        shifted = self._strategy.after(self._stacks.position(stacks, base), shift)
        for target, takes in targets:
            if takes & BITS[offer.rest[-1]] * HOME:
                self._try(shifted, (trail, (shift,)), self._moves[source, target, 1][0])

    def _try(self, position: Position, trail: Trail, move: Move) -> None:
        """Make a move, if the rules themselves allow it."""
        source, target = map(self._strategy.variant.pile_rule, (move.source, move.target))
        fits = target.accepts and target.accepts(position[move.target], position[move.source][-move.count :])
        if fits and all(rule.allows(position, move) for rule in (source, target) if rule.allows):
            self._add(self._strategy.after(position, move), (trail, (move,)))

    def _add(self, position: Position, trail: Trail) -> None:
        """Queue a whole position, unless it is known, won or plainly lost."""
        if self._asks_the_strategy:
            moves, position = settled(self._strategy, (), position)
            trail = trail, moves
        stacks, key = self._stacks.of(position)
        if self._is_won(position):
            self._win = self._win or unwound(trail)
        elif self._seen.add(key) and not self._strategy.why_lost(position):
            self._queue.append((stacks, key, trail, position))

    def _safe_cards(self, foundations: tuple[Cards, ...]) -> tuple[int, tuple[int, ...]]:
        """Return the mask of the cards that are safe to send home, and the foundations whose top card is."""
        find = self._safe_moves.safe_cards
        staying = [
            index
            for place, (index, cards) in enumerate(zip(self._foundations, foundations, strict=True))
            if cards and cards[-1] in find((*foundations[:place], cards[:-1], *foundations[place + 1 :]))
        ]
        return sum([BITS[card] for card in find(foundations)]) * HOME, tuple(staying)

    def _move(self, way: tuple[int, int, int]) -> tuple[Move, bool, bool]:
        """Return a move, whether it is plain, and whether it is even if it empties its source.

        The masks prove a plain move legal, and it changes nothing but its two piles.
        """
        source, target, count = way
        move = Move(self._piles[source].name, self._piles[target].name, count)
        is_homeward, is_back = target in self._foundations, source in self._foundations
        vetoes = [trait_of(self._rules[index].allows, Veto) for index in (source, target)]
        is_allowed = all(
            (veto.counts_room and count == 1) or (veto.only_across and not (is_homeward and is_back))
            for veto in vetoes
            if veto
        )
        is_plain = is_allowed and (count == 1 or self._groups_fit) and not self._asks_the_strategy
        is_plain &= self._known.goal_is_usual or not (is_homeward or is_back)  # or else it may win
        return move, is_plain, is_plain and not is_homeward and not self._empty_source_matters

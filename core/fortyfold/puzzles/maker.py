"""Composing puzzles for any game, from the endings of deals that the solver has won."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, islice
from random import Random

from fortyfold.engine.jobs import blaming_plugins
from fortyfold.engine.variant import Variant
from fortyfold.model.cards import Card
from fortyfold.model.moves import DRAW
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.puzzles.grading import MOST_FANNED, Grader, UndecidedError
from fortyfold.puzzles.puzzle import Puzzle, turned_up
from fortyfold.solver import solve

_DEAL_NODES = 2000
_NODES = 250  # for each move: so few that a wrong one is answered at once in play
_SHORTEST_ENDING = 12  # moves
_ENDINGS_TRIED = 12  # of one deal
_MOST_OF_A_DEAL = 3
_SWAPS_TRIED = 3  # for each one that is made
_ROUNDS = 8  # of making an ending harder, until a careless player loses it
_SHARPENINGS = 20  # changes to a trap
_MOST_SWAPS = 24  # in one round
_LONGEST_WALK = 16  # moves of that player
_FEW_MOVES = 6  # legal ones; a position with so few is quick to prove and to read
_MOST_SCATTERED = 10  # cards of a stock or a waste


def make_puzzles(variant: Variant, deal: int) -> list[Puzzle]:
    """Compose puzzles from one deal. Many deals give none."""
    with blaming_plugins():
        return list(islice(_Composer(variant, deal).puzzles(), _MOST_OF_A_DEAL))


class _Composer:
    """Swaps the cards of an ending until it holds a trap, and then takes away the other ways to win."""

    def __init__(self, variant: Variant, deal: int) -> None:
        self._variant, self._deal, self._chance = variant, deal, Random(deal)
        self._grader = Grader(variant, _NODES)
        self._strategy = self._grader.strategy

    def puzzles(self) -> Iterator[Puzzle]:
        endings, made = self._endings(), list[Position]()
        for ending in self._chance.sample(endings, min(len(endings), _ENDINGS_TRIED)):
            puzzle = self._sharpened(trap) if (trap := self._trap_from(ending)) else None
            if puzzle and not any(_resembles(puzzle.position, other) for other in made):
                made.append(puzzle.position)
                yield puzzle

    def _endings(self) -> list[Position]:
        """Return the later positions of the solver's win that can be made to show every card."""
        first = self._variant.deal(self._deal)
        line = solve(self._variant, first, nodes=_DEAL_NODES).moves
        positions = list(accumulate(line, self._strategy.after, initial=first))
        shown = map(self._laid_open, positions[len(line) // 5 : -_SHORTEST_ENDING])
        return [position for position in shown if self._may_begin(position)]

    def _laid_open(self, position: Position) -> Position:
        """Return a position face up, in which the last few cards out of sight are dealt to the columns."""
        columns = [pile.name for pile in self._variant.piles if pile.kind == "tableau" and pile.fan != "none"]
        for name in ("stock", "waste"):
            may_stay = MOST_FANNED if name == "waste" and self._variant.refusal(position, DRAW) else 0
            unseen = len(position.get(name)) - may_stay
            for _card in range(unseen if columns and unseen <= _MOST_SCATTERED else 0):
                heights = {column: len(position[column]) for column in columns}
                position = position.transfer(name, min(columns, key=heights.__getitem__))
        return turned_up(position)

    def _may_begin(self, position: Position) -> bool:
        return self._grader.shows_every_card(position) and not self._strategy.safe_move(position)

    def _trap_from(self, position: Position) -> Position | None:
        """Make an ending harder until the tempting moves lose it, and return the position where they do."""
        swaps = _MOST_SWAPS // 3
        for _round in range(_ROUNDS):
            harder = position
            for _swap in range(swaps):
                harder = min(self._changes(harder), key=self._ease, default=harder)
            if self._grader.verdicts[harder].result != "won":
                swaps = max(swaps // 2, 1)
                continue
            position, swaps = harder, min(swaps * 2, _MOST_SWAPS)
            if self._is_lost((walk := self._careless_walk(position))[-1]):
                return walk[bisect_left(walk, True, 1, len(walk) - 1, key=self._is_lost) - 1]
        return None

    def _sharpened(self, position: Position) -> Puzzle | None:
        """Take winning moves away from a trap, for as long as it stays one, until it is a puzzle."""
        grader, untried, seen = self._grader, [position], set[Position]()
        for _round in range(_SHARPENINGS):
            untried = untried or [min(self._changes(position), key=self._mobility, default=position)]
            changed = untried.pop()
            with suppress(UndecidedError):
                if changed in seen or not (self._may_begin(changed) and grader.hides_a_trap(changed)):
                    continue
                seen.add(position := changed)
                if not grader.fork(position).is_sharp:  # once a harmless move is made, it is one fewer
                    moves = (each.after for each in grader.choices(position) if not each.is_idle)
                    untried = list(filter(grader.wins, moves))
                elif puzzle := self._graded(position):
                    return puzzle
        return None

    def _graded(self, start: Position) -> Puzzle | None:
        """Return a puzzle with the shortest line that the solver finds after any of the first moves."""
        grader = self._grader
        wins = [
            (each, grader.verdicts[each.after].moves)
            for each in grader.choices(start)
            if grader.wins(each.after)
        ]
        if any(grader.is_solved(start, choice.after, rest) for choice, rest in wins):
            return None
        line = min((choice.moves + rest for choice, rest in wins), key=len)
        grade = grader.measure(start, line).grade
        return Puzzle(self._variant, start, line, self._deal, grade) if grade else None

    def _changes(self, position: Position) -> Iterator[Position]:
        """Yield a few positions: after a move that sends no card home, or with two cards in play swapped."""
        legal = self._variant.legal_moves(position)
        moves = [move for move in legal if "foundation" not in map(kind_of, (move.source, move.target))]
        if moves and self._may_begin(moved := self._strategy.after(position, self._chance.choice(moves))):
            yield moved
        for _try in range(_SWAPS_TRIED):
            piles = {name: list(cards) for name, cards in position.items() if kind_of(name) != "foundation"}
            if places := [(cards, index) for cards in piles.values() for index in range(len(cards))]:
                (one, here), (other, there) = self._chance.choices(places, k=2)
                one[here], other[there] = other[there], one[here]
                if not self._strategy.safe_move(swapped := position.replace(piles)):
                    yield swapped

    def _careless_walk(self, start: Position) -> list[Position]:
        """Return the positions of a player who makes only tempting moves."""
        walk = [start]
        while len(walk) < _LONGEST_WALK and not self._variant.is_over(walk[-1]):
            fresh = [choice for choice in self._grader.choices(walk[-1]) if choice.after not in walk]
            if not (tempting := self._grader.tempting(fresh)):
                break
            walk.append(self._chance.choice(tempting).after)
        return walk

    def _is_lost(self, position: Position) -> bool:
        return self._grader.verdicts[position].result == "lost"

    def _ease(self, position: Position) -> tuple[int, float]:
        cost = sum(self._strategy.pile_cost(pile, position[pile.name]) for pile in self._variant.piles)
        return self._mobility(position), -cost

    def _mobility(self, position: Position) -> int:
        return max(len(self._variant.legal_moves(position)), _FEW_MOVES)


def _resembles(one: Position, other: Position) -> bool:
    """Return whether half of the cards in play of the smaller position lie in the same places in both."""
    here, there = _places_in(one), _places_in(other)
    return 2 * len(here & there) >= min(len(here), len(there))


def _places_in(position: Position) -> set[tuple[str, int, Card]]:
    names = (name for name in position if kind_of(name) != "foundation")
    return {(name, index, card) for name in names for index, card in enumerate(position[name])}

"""How the hints and the solver play a game whose piles swap."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from fortyfold import DRAW, Move, Position, Variant
from fortyfold.solver import Turn
from fortyfold_variants.mechanics.common import ByTable
from fortyfold_variants.mechanics.swap_piles.grid import Grid


class SwapFirst(ByTable):
    """A pile builds alike in any row, so one order of swapping is as good as all the others."""

    def __init__(self, variant: Variant) -> None:
        super().__init__(variant, self._work_left)
        self._grid = Grid(variant.rules)

    def turns(self, position: Position) -> Iterable[Turn]:
        swap = next(self._good_swaps(position), None)
        moves = [swap] if swap else [*self._builds(position), DRAW]
        legal = (move for move in moves if self.variant.refusal(position, move) is None)
        return [((move,), self.after(position, move)) for move in legal]

    def _work_left(self, position: Position) -> float:
        ranks = self._grid.first_rank
        loose = sum(len(position[name]) for name in ranks) - self._grid.in_place(position)
        return 3.0 * (len(position.get("stock")) + len(position.get("waste"))) + loose

    def _good_swaps(self, position: Position) -> Iterator[Move]:
        """Yield the swaps that bring a pile to its row, and take none from its own."""
        grid = self._grid
        astray = [
            name
            for name, rank in grid.first_rank.items()
            if position[name] and position[name][0].rank != rank
        ]
        for one, other in combinations(astray, 2):
            if grid.may_swap(position, one, other):
                yield Move(one, other)

    def _builds(self, position: Position) -> Iterator[Move]:
        """Yield the moves of the waste's card and of whole piles. To split a pile brings no new card."""
        piles = {name: position[name] for name in self._grid.first_rank if position[name]}
        for source, cards in {**piles, "waste": position.get("waste")[-1:]}.items():
            for target, under in piles.items():
                if cards and self._grid.fit(under[-1], cards[0]):
                    yield Move(source, target, len(cards))

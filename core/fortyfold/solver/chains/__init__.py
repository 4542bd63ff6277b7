"""Special searches for chain games such as Golf, in which cards only leave the columns, for one pile."""

from math import prod

from fortyfold.engine.jobs import Work
from fortyfold.engine.variant import Variant
from fortyfold.model.position import Position
from fortyfold.solver.chains.all_heights import search_all_heights
from fortyfold.solver.chains.chain import Chain, is_chain_game
from fortyfold.solver.chains.depth_first import search_depth_first
from fortyfold.solver.facts.assumptions import Assumptions
from fortyfold.solver.verdict import Verdict

_MOST_HEIGHTS = 2**21  # combinations of column heights; an operation on more would make a slice too long


def chain_search(
    variant: Variant, assumptions: Assumptions, position: Position, memory_mb: float
) -> Work[Verdict] | None:
    """Return the search that suits a position, or None if the game is not a chain game."""
    if not is_chain_game(variant, assumptions, position):
        return None
    chain = Chain(variant, assumptions, position)
    heights = prod(len(column) + 1 for column in chain.columns)
    megabytes = heights / 7 * len(chain.followers) * (len(chain.draws) + 4) / 2**20
    if heights <= _MOST_HEIGHTS and megabytes <= memory_mb:
        return search_all_heights(chain)
    return None if chain.draws else search_depth_first(chain, memory_mb)

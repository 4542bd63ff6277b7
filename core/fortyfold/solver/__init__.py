"""One search for every variant. docs/solver.md explains it, and how to write a `Strategy`."""

from fortyfold.solver.costs.weights import Weights
from fortyfold.solver.deals import bank_heading, daily_deal
from fortyfold.solver.freecell_notation import freecell_notation
from fortyfold.solver.search.schedule import solve, solving
from fortyfold.solver.strategy import Strategy, Turn
from fortyfold.solver.verdict import Verdict

__all__ = [
    "Strategy",
    "Turn",
    "Verdict",
    "Weights",
    "bank_heading",
    "daily_deal",
    "freecell_notation",
    "solve",
    "solving",
]

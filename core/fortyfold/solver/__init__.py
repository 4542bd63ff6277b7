"""One search for every variant. docs/solver.md explains it, and how to write a `Strategy`."""

from fortyfold.solver.strategy import Strategy, Turn
from fortyfold.solver.verdicts import Verdict, solve, solving

__all__ = ["Strategy", "Turn", "Verdict", "solve", "solving"]

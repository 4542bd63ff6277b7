"""Tours: rows of proven deals that lead from easy games to hard ones. docs/tours.md describes these names."""

from fortyfold.tours.guide import Guide
from fortyfold.tours.proving import StopCheck, check_tour, prove_tour
from fortyfold.tours.tour import Stop, Tour

__all__ = ["Guide", "Stop", "StopCheck", "Tour", "check_tour", "prove_tour"]

"""The parts that rules are made of: ways to deal, to build, to lift cards, to fill a gap and to draw.

Each part brings its sentence for the help, and the traits that let the solver and autoplay take shortcuts.
The standard rules are made of nothing else.
"""

from fortyfold.parts.columns import Gap, Lift, column, gap, lift
from fortyfold.parts.deals import deal, other_piles, rows, start_foundations
from fortyfold.parts.draws import deal_row, draw, turn, turn_over
from fortyfold.parts.fits import Fit, fit, sorted_length
from fortyfold.parts.foundations import heap, ladder, take_back, whole_run
from fortyfold.parts.piles import cell, limit, pile, restrict, sources, top_card
from fortyfold.parts.steps import Step

__all__ = [
    "Fit",
    "Gap",
    "Lift",
    "Step",
    "cell",
    "column",
    "deal",
    "deal_row",
    "draw",
    "fit",
    "gap",
    "heap",
    "ladder",
    "lift",
    "limit",
    "other_piles",
    "pile",
    "restrict",
    "rows",
    "sorted_length",
    "sources",
    "start_foundations",
    "take_back",
    "top_card",
    "turn",
    "turn_over",
    "whole_run",
]

"""The rules that the keys of a rule file stand for. Most functions answer the hook of their name."""

from fortyfold.standard.layout import piles
from fortyfold.standard.outcome import after_move, goal, redeal_status
from fortyfold.standard.plugin import deal, foundation_rule, move_rule, stock_rule

__all__ = [
    "after_move",
    "deal",
    "foundation_rule",
    "goal",
    "move_rule",
    "piles",
    "redeal_status",
    "stock_rule",
]

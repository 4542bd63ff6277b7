"""Fortyfold: a solitaire engine whose games are TOML rule files and plugins.

The names in `__all__`, here and in `standard`, `solver` and `testing`, keep working in every later
release. Everything else is internal.
"""

from fortyfold import standard
from fortyfold.cards import Card, Cards, parse_cards
from fortyfold.catalog import load_variant
from fortyfold.errors import (
    Fault,
    FortyfoldError,
    IllegalMoveError,
    NotationError,
    PluginError,
    RuleError,
    UnknownGameError,
)
from fortyfold.game import Game
from fortyfold.hookspecs import hookimpl
from fortyfold.moves import DRAW, Move
from fortyfold.piles import Described, Pile, PileRule
from fortyfold.position import Position
from fortyfold.rules.schema import Rules
from fortyfold.rules.shapes import Between
from fortyfold.shuffling import shuffle
from fortyfold.variant import Variant

__all__ = [
    "DRAW",
    "Between",
    "Card",
    "Cards",
    "Described",
    "Fault",
    "FortyfoldError",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Pile",
    "PileRule",
    "PluginError",
    "Position",
    "RuleError",
    "Rules",
    "UnknownGameError",
    "Variant",
    "hookimpl",
    "load_variant",
    "parse_cards",
    "shuffle",
    "standard",
]

"""Fortyfold: a solitaire engine whose games are TOML rule files and plugins.

The names in `__all__`, here and in `parts`, `standard`, `traits`, `solver` and `testing`, keep working in
every later release. Everything else is internal.
"""

from fortyfold import parts, standard, traits
from fortyfold.engine.game import Game
from fortyfold.engine.hookspecs import hookimpl
from fortyfold.engine.rules import (
    Action,
    AfterMove,
    Allows,
    Condition,
    Counter,
    Deal,
    Described,
    Draw,
    Example,
    Labels,
    PileRule,
    Refusal,
    Shuffle,
    Status,
    Wrapper,
    description_of,
)
from fortyfold.engine.scoring import Score
from fortyfold.engine.variant import Variant
from fortyfold.errors import (
    Fault,
    FortyfoldError,
    IllegalMoveError,
    NotationError,
    PluginError,
    RuleError,
    SaveError,
    UnknownGameError,
)
from fortyfold.model.cards import Card, Cards, parse_cards, rank_name, suit_name
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import Label, Pile
from fortyfold.model.position import Position
from fortyfold.model.shuffling import seed_from, shuffle
from fortyfold.plugins.catalog import load_variant
from fortyfold.rulefile.schema import Rules
from fortyfold.rulefile.selectors import Group
from fortyfold.rulefile.shapes import Between

__all__ = [
    "DRAW",
    "Action",
    "AfterMove",
    "Allows",
    "Between",
    "Card",
    "Cards",
    "Condition",
    "Counter",
    "Deal",
    "Described",
    "Draw",
    "Example",
    "Fault",
    "FortyfoldError",
    "Game",
    "Group",
    "IllegalMoveError",
    "Label",
    "Labels",
    "Move",
    "NotationError",
    "Pile",
    "PileRule",
    "PluginError",
    "Position",
    "Refusal",
    "RuleError",
    "Rules",
    "SaveError",
    "Score",
    "Shuffle",
    "Status",
    "UnknownGameError",
    "Variant",
    "Wrapper",
    "description_of",
    "hookimpl",
    "load_variant",
    "parse_cards",
    "parts",
    "rank_name",
    "seed_from",
    "shuffle",
    "standard",
    "suit_name",
    "traits",
]

"""Making games: house rules, and new rule files and plugins. docs/front-ends.md describes these names."""

from fortyfold.authoring.house_rule import HouseRule, KeyGroup
from fortyfold.authoring.own_games import DeletedGame, OwnGame, add_game, deleted_games
from fortyfold.authoring.scaffold import create_game, create_plugin
from fortyfold.authoring.watcher import Reload, Watcher
from fortyfold.rulefile.shapes import Choice, Key, ListOf, OneOf, Plain, Shape
from fortyfold.rulefile.writer import to_toml

__all__ = [
    "Choice",
    "DeletedGame",
    "HouseRule",
    "Key",
    "KeyGroup",
    "ListOf",
    "OneOf",
    "OwnGame",
    "Plain",
    "Reload",
    "Shape",
    "Watcher",
    "add_game",
    "create_game",
    "create_plugin",
    "deleted_games",
    "to_toml",
]

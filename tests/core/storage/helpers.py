"""Games to store, and disks that refuse them."""

import os
import random
import sqlite3
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from fortyfold import Game
from tests.support import BUNDLED, variant_of

NOBODY = 65534

# Four Aces in four columns: any deal is won in four moves.
QUICK_RULES = 'ranks = ["A"]\n[tableau]\npiles = 4\n[foundations.main]\npiles = 4\n[stock]\nto = "none"'
QUICK = BUNDLED.load_text(QUICK_RULES, "quick")

PLUGIN = """
import fortyfold

@fortyfold.hookimpl
def fortyfold_stock_rule(rules):
    def draw(position):
        stock = position["stock"]
        if not stock:
            return None
        return position.replace({"stock": stock[REST], "waste": (*position["waste"], stock[TAKEN].up)})
    return draw
"""
FROM_THE_TOP = PLUGIN + "TAKEN, REST = -1, slice(-1)"
FROM_THE_BOTTOM = PLUGIN + "TAKEN, REST = 0, slice(1, None)"


def played(game_id="forty-thieves", deal=1, moves=5, **options):
    return play_on(Game(variant_of(game_id), deal, **options), moves)


def play_on(game, moves=1, seed=0):
    chance = random.Random(seed)
    for _ in range(moves):
        if not game.won and (legal := game.variant.legal_moves(game.position)):
            game.play(chance.choice(legal))
    return game


def quick(deal, moves=4, **options):
    return go_home(Game(QUICK, deal, **options), moves)


def daily(day, moves=4):
    """The challenge of a day in March 2026."""
    return marked(quick(1000 + day, moves), daily=f"2026-03-{day:02}")


def marked(game, **flags):
    for name, value in flags.items():
        setattr(game, name, value)
    return game


def timed(game, seconds):
    game.set_clock(seconds)
    return game


def go_home(game, moves=4):
    for _ in range(moves):
        game.play(next(move for move in game.variant.legal_moves(game.position) if move.target[0] == "f"))
    return game


def essence(game):
    """All that a save must bring back, but for the clock."""
    steps = [(step.move, step.position, step.points, step.joined) for step in game.steps]
    flags = game.scoring, game.assisted, game.daily, game.won, game.bookmarks
    return game.variant.rules, game.deal, game.first, steps, game.cursor, flags


def lines_of(game):
    """Each line of play, with its bookmarks."""
    return {" ".join(map(str, line.moves)): set(line.bookmarks) for line in game.lines}


def tamper(home, statement, *values):
    with closing(sqlite3.connect(home / "games.sqlite")) as connection, connection:
        return connection.execute(statement, values).fetchall()


@contextmanager
def full_disk(room=0):
    """The system refuses to write past so many bytes of any file."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    sys.dont_write_bytecode, before = True, sys.dont_write_bytecode  # or an import leaves half a file
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        sys.dont_write_bytecode = before
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def public_folder():
    """pytest's own folders cannot be entered by the user that `read_only` becomes."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so root acts as another user meanwhile."""
    if os.name != "posix":
        pytest.skip("needs POSIX permissions")
    is_root = os.geteuid() == 0
    modes = {path: path.stat().st_mode for path in (folder, *folder.iterdir())}
    for path in modes:
        path.chmod(0o555)
    try:
        if is_root:
            os.seteuid(NOBODY)
        yield
    finally:
        if is_root:
            os.seteuid(0)
        for path, mode in modes.items():
            path.chmod(mode)

"""kill -9 at random moments. FORTYFOLD_KILLS=100 makes it a long run."""

import os
import random
import subprocess
import sys
import time
from contextlib import closing
from itertools import islice
from pathlib import Path

from fortyfold import Game
from fortyfold.storage.store import Store
from tests.core.storage.helpers import QUICK, essence, tamper
from tests.support import BUNDLED, variant_of

KILLS = int(os.environ.get("FORTYFOLD_KILLS", 3))


def session(seed):
    """Endless play, the same for the same seed: the game to save after each action."""
    chance = random.Random(seed)
    for deal in range(seed * 10_000, (seed + 1) * 10_000):
        game = Game(chance.choice([QUICK, variant_of("klondike")]), deal)
        yield game
        for _ in range(chance.randint(1, 30)):
            legal = [] if game.won else game.variant.legal_moves(game.position)
            if legal and chance.random() < 0.8:
                game.play(chance.choice(legal), join=chance.random() < 0.2)
            else:
                chance.choice([game.undo, game.redo])()
            yield game


def play_until_killed(home, seed):
    store = Store(Path(home))
    for game in session(seed):
        store.save(game)
        os.write(1, b".")


def seen_in(store):
    figures = [store.statistics(variant) for variant in (QUICK, variant_of("klondike"))]
    last = store.open(store.last_record().id, BUNDLED)
    return essence(last), [(each.played, each.won, each.assisted, each.best_score) for each in figures]


def test_every_finished_move_survives(tmp_path):
    chance, home = random.Random(9), tmp_path / "killed"
    with closing(Store(tmp_path / "undisturbed")) as undisturbed:
        for seed in range(KILLS):
            code = f"from tests.core.storage.test_kill import *; play_until_killed({str(home)!r}, {seed})"
            root = Path(__file__).parents[3]
            with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=root) as player:
                finished = len(player.stdout.read(1))
                time.sleep(chance.uniform(0, 0.15))
                player.kill()
                finished += len(player.stdout.read())

            with closing(Store(home)) as survivor:
                found = seen_in(survivor)
                assert survivor.take_notices() == []
            actions = session(seed)
            for game in islice(actions, finished):
                undisturbed.save(game)
            if found != seen_in(undisturbed):  # killed after a save, but before it could say so
                undisturbed.save(next(actions))
            assert found == seen_in(undisturbed)
    assert tamper(home, "PRAGMA integrity_check") == [("ok",)]

"""Backing up, restoring and opening 100,000 won games of Forty Thieves, each in a process of its own."""

import random
import subprocess
import sys
from contextlib import closing

from fortyfold import Game
from fortyfold.storage import rows, writer
from fortyfold.storage.store import Store
from tests.benchmarks.report import report
from tests.support import WON_GAMES, variant_of

GAMES = 100_000

_PROBE = """
import resource, sys, time
from pathlib import Path
from fortyfold.app import Profile

home, file = map(Path, sys.argv[1:])
began = time.perf_counter()
with Profile(home) as profile:
    {work}
print(time.perf_counter() - began, time.process_time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def _fill(home):
    """Store one won game again and again, with its moves shuffled so that no two compress alike."""
    record, variant = (
        next(each for each in WON_GAMES if each["game"] == "forty-thieves"),
        variant_of("forty-thieves"),
    )
    game = Game(variant, 1, first=variant.read_position(record["position"]))
    game.play(*map(variant.parse_move, record["moves"]))
    summary, play, rules = writer.snapshot(game, writer.new_game(game))
    chance, moves = random.Random(1), record["moves"][:]

    def fill(connection):
        rows.write_rules(connection, rules)
        for number in range(1, GAMES + 1):
            chance.shuffle(moves)
            uid, first = (
                chance.getrandbits(63),
                " ".join(chance.sample(words := play.first.split(), len(words))),
            )
            rows.write(connection, number, summary._replace(uid=uid, deal=number, started_at=float(number)))
            rows.write(
                connection, number, play._replace(uid=uid, first=first, tree=" ".join(["deal", *moves]))
            )

    with closing(Store(home)) as store:
        store.change(fill)
    return len(moves)


def main(scratch):
    moves, file = _fill(scratch / "many"), scratch / "many.zip"
    for what, home, work in (
        ("Backup", "many", "profile.back_up(file)"),
        ("Restore", "restored", f"assert 'Added {GAMES}' in profile.restore(file)"),
        ("Restore again", "restored", "profile.restore(file)"),
        ("First statistics", "restored", f"assert profile.overall_statistics().won == {GAMES}"),
    ):
        command = [sys.executable, "-c", _PROBE.format(work=work), scratch / home, file]
        wall, cpu, kilobytes = map(float, subprocess.check_output(command).split())
        report(
            f"{what}, {GAMES:,} games of {moves} moves",
            f"{wall:.1f} s, {kilobytes / 1024:.0f} MB",
            f"{cpu:.1f} s of CPU; the backup has {file.stat().st_size / 2**20:.0f} MB",
            "30 s, 300 MB",
            wall < 30 and kilobytes < 300 * 1024,
        )

"""Legal moves and the solver beside an earlier commit, in one run: `python -m tests.benchmarks.against`.

The two copies run in processes of their own, and take turns, so that both meet the same load.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import tomllib
from contextlib import contextmanager
from pathlib import Path
from shutil import unpack_archive
from statistics import geometric_mean

from tests.benchmarks.report import report
from tests.support import ROOT

LAST_RELEASE = "33031c6"
# Released games: the best known, and one for each mechanic.
GAMES = """
    forty-thieves rouge-forty klondike freecell freecell-pro spider golf canfield yukon
    bakers-dozen challenge-freecell nestor penguin sultan terrace cruel la-belle-lucie crescent apophis
    three-shuffles-and-a-draw curds-and-whey miss-milligan st-helena braid windmill osmosis aces-up
    pyramid tripeaks monte-carlo elevens montana mod3 royal-parade
    accordion clock poker-squares cribbage-squares
""".split()  # noqa: SIM905 (a list would take a line for each)
PASSES, DEALS, SECONDS = 7, 10, 0.3
SLOWEST = 1.1


@contextmanager
def engine(checkout, scratch):
    """Yield a function that puts a request to the engine of a checkout."""
    # A checkout finds its plugins by the entry points of its own pyproject.toml.
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (info := scratch / f"{project['name']}-0.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 0\n")
    with (info / "entry_points.txt").open("w") as file:
        for group, points in project["entry-points"].items():
            print(
                f"[{group}]", *(f"{name} = {target}" for name, target in points.items()), sep="\n", file=file
            )
    path = os.pathsep.join(map(str, (scratch, checkout / "core", checkout / "variants")))
    settings = {"PYTHONPATH": path, "FORTYFOLD_HOME": str(scratch / "home"), "PYTHONHASHSEED": "0"}
    command = [sys.executable, "-P", Path(__file__).with_name("timing.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | settings, **pipes) as process:

        def ask(*request):
            print(json.dumps(request), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline() or sys.exit(f"{checkout} could not do {request}."))

        yield ask


def checked_out(revision, scratch):
    """Return the folder of this name, or else a copy of this commit."""
    if Path(revision, "pyproject.toml").is_file():
        return Path(revision).resolve()
    subprocess.run(["git", "archive", "--output", scratch / "earlier.tar", revision], cwd=ROOT, check=True)
    unpack_archive(scratch / "earlier.tar", scratch / "earlier")
    return scratch / "earlier"


def legal_moves_ratio(engines, game):
    """Add up each position's best time, which a busy machine disturbs the least."""
    passes = [[ask("legal_moves", game) for ask in engines] for _pass in range(PASSES)]
    now, earlier = (sum(map(min, zip(*times, strict=True))) for times in zip(*passes, strict=True))
    return now / earlier


def solver_times(engines, game, deals, seconds):
    """Return, for each engine, the deals decided and the time on those that either of them decides."""
    for ask in engines:
        ask("decide", game, 0, 0.01)  # so that no deal pays for looking at the rules
    verdicts = [[ask("decide", game, deal, seconds) for ask in engines] for deal in range(1, deals + 1)]
    decided = [both for both in verdicts if any(is_decided for is_decided, _time in both)]
    return [[sum(both[side][part] for both in decided) for part in (0, 1)] for side in (0, 1)]


def main(revision=LAST_RELEASE, games=GAMES, deals=DEALS, seconds=SECONDS):
    moves, solver = {}, {}
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        with (
            engine(ROOT, scratch / "a") as now,
            engine(checked_out(revision, scratch), scratch / "b") as earlier,
        ):
            for game in games:
                moves[game] = legal_moves_ratio((now, earlier), game)
                (decided, taken), (decided_before, taken_before) = solver_times(
                    (now, earlier), game, deals, seconds
                )
                line = f"{game:<26} legal moves {moves[game]:.2f} x"
                if taken_before:
                    solver[game] = taken / taken_before
                    line += f", solver {solver[game]:.2f} x ({taken:.2f} s)"
                    line += f", {decided} deals decided against {decided_before}"
                print(line, flush=True)
    for what, ratios in (("Legal moves", moves), ("The solver", solver)):
        if ratios:
            slowest = max(ratios, key=ratios.get)
            mean, worst = (
                f"{geometric_mean(ratios.values()):.2f} x {revision}",
                f"at most {ratios[slowest]:.2f} x, in {slowest}",
            )
            report(
                f"{what}, time in {len(ratios)} games",
                mean,
                worst,
                f"{SLOWEST} x",
                ratios[slowest] <= SLOWEST,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", nargs="?", default=LAST_RELEASE, help="a commit, or a checkout's folder")
    parser.add_argument("--game", action="append", help="may be repeated; default: one for each mechanic")
    parser.add_argument("--deals", type=int, default=DEALS, help="for the solver; 0 times only legal moves")
    parser.add_argument("--seconds", type=float, default=SECONDS, help="for each deal")
    options = parser.parse_args()
    main(options.revision, options.game or GAMES, options.deals, options.seconds)

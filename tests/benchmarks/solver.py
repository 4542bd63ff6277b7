"""How many deals the solver decides, in CPU time on one core: `python -m tests.benchmarks.solver`.

Nothing was tuned on these deals. A win's time includes shortening and replaying its line.
"""

import argparse
import gc
import resource
import shutil
import statistics
import subprocess
import time
from collections import Counter

import fortyfold
from fortyfold.model.cards import format_cards
from fortyfold.solver import solve
from tests.support import GAME_IDS

# For each game, how many deals are searched, and the seconds after which their verdicts are counted.
LIMITS = {
    "freecell": (100, [2]),
    "bakers-game": (100, [1]),
    "golf": (100, [0.1]),
    "black-hole": (100, [1]),
    "klondike-by-threes": (300, [2]),
    "rouge-forty": (100, [1]),
    "spider": (100, [3]),
    "forty-thieves": (100, [1, 10]),
}
DEAL_OF_EVERY_GAME, SECONDS_FOR_EVERY_GAME = 1001, 0.5
LOST_FREECELL_DEAL = 11982


def timed(variant, number, seconds):
    position, started = variant.deal(number), time.process_time()
    return solve(variant, position, seconds=seconds).result, time.process_time() - started


def measure(game, deals, seconds):
    variant = fortyfold.load_variant(game)
    usual_deals, limits = LIMITS.get(game, (100, [1]))
    deals, limits = deals or usual_deals, [seconds] if seconds else limits
    verdicts = [timed(variant, number, max(limits)) for number in range(1, deals + 1)]
    for limit in limits:
        won, lost = (
            sum(said == result and taken <= limit for said, taken in verdicts) for result in ("won", "lost")
        )
        print(f"{game}: of {deals} deals, {won} won and {lost} proved lost within {limit:g} s")
    if wins := [taken for said, taken in verdicts if said == "won"]:
        print(f"{game}: the median win took {statistics.median(wins) * 1000:.1f} ms", flush=True)
    if game == "freecell":
        compare_with_fc_solve(variant, [taken for _said, taken in verdicts])
        result, taken = timed(variant, LOST_FREECELL_DEAL, 20)
        print(f"{game}: deal {LOST_FREECELL_DEAL} is {result} after {taken:.2f} s", flush=True)


def compare_with_fc_solve(variant, our_times):
    """Give fc-solve, which is written in C, the same deals. Its times include starting the program."""
    if not (program := shutil.which("fc-solve")):
        print("freecell: install fc-solve (Debian's freecell-solver-bin) to compare with it")
        return

    def children_time():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    times = []
    for position in map(variant.deal, range(1, len(our_times) + 1)):
        board = "".join(f"{format_cards(position[name])}\n" for name in position.names("tableau"))
        started = children_time()
        subprocess.run([program, "-l", "lg", "-m"], input=board, text=True, capture_output=True, check=True)
        times.append(children_time() - started)
    theirs, ours = statistics.median(times), statistics.median(our_times)
    print(f"freecell: fc-solve's median is {theirs * 1000:.1f} ms, and ours {ours / theirs:.1f} times that")


def measure_every_game(games=GAME_IDS):
    results = Counter()
    for variant in map(fortyfold.load_variant, games):
        gc.collect()  # or else one game pays for collecting the tables of a hundred before it
        results[timed(variant, DEAL_OF_EVERY_GAME, SECONDS_FOR_EVERY_GAME)[0]] += 1
    print(
        f"one deal of each of {len(games)} games: {results['won']} won and {results['lost']} proved lost in "
        f"{SECONDS_FOR_EVERY_GAME} s, so {1 - results['unknown'] / len(games):.0%} decided",
        flush=True,
    )


def main(games=(), deals=None, seconds=None):
    for game in games or LIMITS:
        measure(game, deals, seconds)
    if not games:
        measure_every_game()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", help="may be repeated; default: those of the manual")
    parser.add_argument("--deals", type=int, help="default: as in the manual")
    parser.add_argument("--seconds", type=float, help="default: as in the manual")
    options = parser.parse_args()
    main(options.game, options.deals, options.seconds)

"""How many deals the solver wins, in CPU time on one core: `python -m tests.benchmarks.solver`.

The weights were tuned on other deals than these.
"""

import argparse
import time
from collections import Counter

import fortyfold
from fortyfold.solver import solve

# For each game: seconds, and the share that must be won within them.
TARGETS = {
    "forty-thieves": {1: 0.40, 10: 0.50},
    "rouge-forty": {1: 0.80, 10: 0.95},
    "klondike-by-threes": {2: 0.70},
    "freecell": {2: 0.98},
}


def measure(game, deals, seconds):
    """One search for each deal. A win's time includes shortening and replaying its line."""
    variant = fortyfold.load_variant(game)
    targets = TARGETS.get(game, {})
    seconds = seconds or max(targets, default=1)
    results, win_times = Counter(), []
    for number in range(1, deals + 1):
        started = time.process_time()
        verdict = solve(variant, variant.deal(number), seconds=seconds)
        results[verdict.result] += 1
        if verdict.result == "won":
            win_times.append(time.process_time() - started)
    for limit in sorted({seconds, *(each for each in targets if each < seconds)}):
        won = sum(taken <= limit for taken in win_times)
        target = f", target {targets[limit]:.0%}" if limit in targets else ""
        print(f"{game}: won {won} of {deals} within {limit:g} s ({won / deals:.1%}{target})")
    print(f"{game}: proved {results['lost']} lost, left {results['unknown']} unknown", flush=True)


def main(games=tuple(TARGETS), deals=200, seconds=None):
    for game in games:
        measure(game, deals, seconds)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", help="may be repeated; default: the four with targets")
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seconds", type=float, help="default: the game's longest target")
    options = parser.parse_args()
    main(options.game or TARGETS, options.deals, options.seconds)

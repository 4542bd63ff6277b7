"""How many deals are won by following the first hint: `python -m tests.benchmarks.hints`.

The weights were tuned on other deals than these.
"""

import argparse
import statistics
import time

import fortyfold
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.solver import solve
from tests.benchmarks.solver import DEAL_OF_EVERY_GAME, SECONDS_FOR_EVERY_GAME
from tests.support import GAME_IDS

GAMES = ("forty-thieves", "rouge-forty", "klondike", "spider-1-suit", "spider-2-suits")


def follow_hints(game):
    """Play the first hint until there is none. Return the CPU time that each took."""
    adviser, times = Adviser(game), []
    while True:
        started = time.process_time()
        hints = run(adviser.hints())
        times.append(time.process_time() - started)
        if not hints:
            return times
        game.play(*hints[0].moves)


def measure(game_id, deals):
    variant = fortyfold.load_variant(game_id)
    wins, times = 0, []
    for number in range(1, deals + 1):
        game = fortyfold.Game(variant, number)
        times += follow_hints(game)
        wins += game.won
    print(f"{game_id}: hints won {wins} of {deals}. {describe(times)}", flush=True)


def describe(times):
    percentiles = statistics.quantiles([seconds * 1000 for seconds in times], n=100)
    return (
        f"A hint took {percentiles[49]:.1f} ms at the median, {percentiles[98]:.0f} ms at the 99th "
        f"percentile and {max(times) * 1000:.0f} ms at most."
    )


def measure_open_games(game_ids=GAME_IDS):
    """Follow the hints in each game with no hidden card, if the solver soon wins its deal."""
    won, missed, times = 0, [], []
    for variant in map(fortyfold.load_variant, game_ids):
        game = fortyfold.Game(variant, DEAL_OF_EVERY_GAME)
        is_open = not game.position.seed and all(
            card.face_up for cards in game.position.piles for card in cards
        )
        if is_open and solve(variant, game.position, seconds=SECONDS_FOR_EVERY_GAME).result == "won":
            times += follow_hints(game)
            won, missed = won + game.won, missed + [variant.id] * (not game.won)
    print(f"open games: hints won {won} of the {won + len(missed)} that the solver won; missed: {missed}")
    print(f"open games: {describe(times)}", flush=True)


def main(games=(), deals=100):
    for game_id in games or GAMES:
        measure(game_id, deals)
    if not games:
        measure_open_games()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", action="append", help="may be repeated; default: those of the manual")
    parser.add_argument("--deals", type=int, default=100)
    options = parser.parse_args()
    main(options.game, options.deals)

"""Times one copy of the engine for `against.py`, which runs this file with that copy on its path.

It reads a request from each line of its input, and prints the answer. It uses only the public API.
"""

import json
import sys
import time
from functools import cache
from itertools import count
from random import Random

from fortyfold import load_variant
from fortyfold.solver import solve

POSITIONS, MOVES_IN_A_DEAL = 300, 100


@cache
def random_play(game):
    """The positions of some seeded games. They are the same in every release."""
    variant, random, positions = load_variant(game), Random(0), []
    deals = map(variant.deal, count(1))
    while len(positions) < POSITIONS:
        position = next(deals)
        for _move in range(MOVES_IN_A_DEAL):
            positions.append(position)
            if not (moves := sorted(variant.legal_moves(position), key=str)):
                break
            position = variant.apply(position, moves[int(random.random() * len(moves))])
    return positions


def legal_moves(game):
    """The time for each position, with a newly loaded variant and so empty caches."""
    positions, list_moves, times = random_play(game), load_variant(game).legal_moves, []
    for position in positions:
        began = time.thread_time()
        list_moves(position)
        times.append(time.thread_time() - began)
    return times


def decide(game, deal, seconds):
    """Whether a deal is won or proved lost within the limit, and the time taken."""
    variant = kept_variant(game)
    position, began = variant.deal(deal), time.process_time()
    result = solve(variant, position, seconds=seconds).result
    return result != "unknown", min(time.process_time() - began, seconds)


kept_variant = cache(load_variant)

if __name__ == "__main__":
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps({"legal_moves": legal_moves, "decide": decide}[name](*arguments)), flush=True)

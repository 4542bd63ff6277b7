"""`make pins`: record how each new game deals and plays, so that no later change alters it unnoticed.

A game that is pinned already is never pinned again: players' saves and statistics depend on its line.
"""

import hashlib
import json
from random import Random

from fortyfold import DRAW, Variant
from fortyfold.rulefile.writer import fingerprint
from tests.support import DATA, GAME_IDS, legal, variant_of

FILE = DATA / "pins.txt"
COLUMNS = ["game", "fingerprint", "deals", "play", "draws"]
MOST_MOVES = 100
MOST_DRAWS = 400  # enough to come to the end of a stock that has a few redeals


def pin_of(variant: Variant) -> dict[str, str]:
    """Return a game's fingerprint, and a digest each of its deals, of a random game and of its draws."""
    return {
        "fingerprint": fingerprint(variant.rules),
        "deals": _digest([variant.write_position(variant.deal(number)) for number in (0, 1, 42, 2**63 - 1)]),
        "play": _digest(_random_game(variant)),
        "draws": _digest(_all_draws(variant)),
    }


def read_pins() -> dict[str, dict[str, str]]:
    """Return the recorded pin of each game."""
    rows = [line.split() for line in FILE.read_text(encoding="utf-8").splitlines()[1:]]
    return {game: dict(zip(COLUMNS[1:], pin, strict=True)) for game, *pin in rows}


def _random_game(variant: Variant) -> list[object]:
    """Return every legal move and every position of a seeded game."""
    seen: list[object] = []
    random, position = Random(0), variant.deal(42)
    while len(seen) < MOST_MOVES and (moves := sorted(legal(variant, position))):
        # Only `random()` is promised to stay the same from one Python to the next.
        position = variant.apply(position, variant.parse_move(moves[int(random.random() * len(moves))]))
        seen.append([moves, variant.write_position(position)])
    return seen


def _all_draws(variant: Variant) -> list[object]:
    """Return how often a deal can be drawn, and the position then. A random game seldom gets to a redeal."""
    draws, position = 0, variant.deal(42)
    while draws < MOST_DRAWS and variant.refusal(position, DRAW) is None:
        draws, position = draws + 1, variant.apply(position, DRAW)
    return [draws, variant.write_position(position)]


def _digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()[:16]


def main() -> None:
    pins = read_pins()
    new = {game: pin_of(variant_of(game)) for game in GAME_IDS if game not in pins}
    rows = [COLUMNS, *([game, *pin.values()] for game, pin in sorted((pins | new).items()))]
    FILE.write_text("".join(" ".join(row) + "\n" for row in rows), encoding="utf-8", newline="\n")
    print(f"Pinned {len(new)} new games.")


if __name__ == "__main__":
    main()

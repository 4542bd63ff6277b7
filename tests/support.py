"""What the tests of all folders share."""

import json
from functools import cache
from pathlib import Path

from fortyfold import Game
from fortyfold.catalog import Catalog

DATA = Path(__file__).parent / "data"
BUNDLED = Catalog(DATA / "no-such-home")
GAME_IDS = BUNDLED.ids()
WON_GAMES = [json.loads(line) for line in (DATA / "won-games.jsonl").read_text().splitlines()]

variant_of = cache(BUNDLED.load)


def winning_game(game_id):
    """An unplayed game, and the moves that win it."""
    record = next(each for each in WON_GAMES if each["game"] == game_id)
    variant = variant_of(game_id)
    game = Game(variant, 1, first=variant.read_position(record["position"]))
    return game, [variant.parse_move(text) for text in record["moves"]]

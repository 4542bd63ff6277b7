"""What the tests of all folders share."""

import json
import tomllib
from functools import cache
from pathlib import Path
from textwrap import dedent

import pytest

from fortyfold import Game
from fortyfold.plugins.catalog import Catalog

ROOT = Path(__file__).parents[1]
DATA = ROOT / "tests" / "data"
BUNDLED = Catalog(DATA / "no-such-home")
GAME_IDS = BUNDLED.ids()
FIRST_GAMES = tomllib.loads((ROOT / "core/fortyfold/plugins/first-release.toml").read_text())["games"]
WON_GAMES = [json.loads(line) for line in (DATA / "won-games.jsonl").read_text().splitlines()]

variant_of = cache(BUNDLED.load)


@cache
def kept_wins():
    """For each game that the solver has won, a deal's number and the moves that win it."""
    records = map(str.split, (ROOT / "tests/core/solver/winning-lines.txt").read_text().splitlines())
    return {game_id: (int(number), moves) for game_id, number, *moves in records}


@cache
def sample_ids():
    """A game for each family and each plugin, for tests that are too slow to run on every game."""
    sample, seen = [], set()
    for game_id in GAME_IDS:
        rules = variant_of(game_id).rules
        features = {("family", rules.family), *(("plugin", name) for name in rules.plugins)}
        if not features <= seen:
            sample.append(game_id)
            seen |= features
    return sample


def sampled_games():
    """Every game id as a test parameter. Those outside the sample run only in `make soak`."""
    return [pytest.param(each, marks=[] if each in sample_ids() else pytest.mark.soak) for each in GAME_IDS]


def winning_game(game_id):
    """An unplayed game, and the moves that win it."""
    record = next(each for each in WON_GAMES if each["game"] == game_id)
    variant = variant_of(game_id)
    game = Game(variant, 1, first=variant.read_position(record["position"]))
    return game, [variant.parse_move(text) for text in record["moves"]]


def house_rule(parent, text=""):
    """A bundled game with some keys changed."""
    return BUNDLED.load_text(f'extends = "{parent}"\n{text}', "house")


def legal(variant, position):
    """The legal moves, as text."""
    return {variant.format_move(move) for move in variant.legal_moves(position)}


def after(variant, position, *moves):
    """The written position after moves given as text."""
    for text in moves:
        position = variant.apply(position, variant.parse_move(text))
    return variant.write_position(position)


def run_of(ranks, suits):
    """`run_of("KQJ", "SH")` is "KS QH JS": the suits take turns."""
    return " ".join(rank + suits[place % len(suits)] for place, rank in enumerate(ranks))


def add_plugin(home, name, code, rules='extends = "klondike"'):
    """Write a single-file plugin, and a game of the same name that uses it."""
    (home / "plugins" / f"{name}.py").write_text("import attrs\nfrom fortyfold import *\n" + dedent(code))
    (home / "games" / f"{name}.toml").write_text(f'plugins = ["{name}"]\n{rules}')


# A tiny game of actions: a tap on a column discards its red top card, and a button swaps the columns once.
DISCARDS_RULES = """
extends = "golf"
tableau = { piles = 2, cards = 3 }
"""
DISCARDS = """
    def discard(name):
        def apply(position):
            if not position[name]:
                return None
            if (card := position[name][-1]).color != "red":
                return Refusal("Only a red card may go.")
            state = {"count": position.state["count"] + 1, "gone": (*position.state.get("gone", ()), card)}
            return position.transfer(name, "f1").replace({}, state=state)

        return Action(f"discard-{name}", "Discard", Described("Tap a red card to discard it.", apply), name)

    def swap(position):
        if position.state["swapped"]:
            return None
        return position.replace({"t1": position["t2"], "t2": position["t1"]}, state={"swapped": 1})

    @hookimpl
    def fortyfold_actions():
        once = Described("Once in a game, the two columns may change places.", swap)
        return [discard("t1"), discard("t2"), Action("swap", "Swap", once)]

    @hookimpl
    def fortyfold_counters():
        return [Counter("count", "Discarded")]

    @hookimpl
    def fortyfold_foundation_rule():
        return PileRule("Discards lie here.")
"""

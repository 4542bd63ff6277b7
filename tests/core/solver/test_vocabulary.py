"""Each key beyond the first release's, in a small game that is checked by brute force."""

from functools import cache

import pytest

from fortyfold.hints.autoplay import autoplay_move
from fortyfold.solver.strategy import strategy_of
from tests.core.solver.test_brute_force import (
    TWO_SUITS,
    check_outlooks,
    check_shortcuts,
    check_verdicts,
    explore,
    ranks,
)
from tests.support import BUNDLED

ONE_SUIT = 'suits = ["spades"]\n'
EIGHT_CARDS = ranks(4) + TWO_SUITS
NO_STOCK = 'stock.to = "none"\n'


def game(tableau, rest="", homes="piles = 2", cards=EIGHT_CARDS):
    return f"{cards}tableau = {{{tableau}}}\n" + (f"foundations.main = {{{homes}}}\n" if homes else "") + rest


SMALL_GAMES = {
    "sources": game('piles = 2, cards = 2, sources = ["waste"]'),
    "empty_sources": game('piles = 2, cards = 2, match = "same-suit", empty_sources = ["waste"]'),
    "foundation sources": game("piles = 1, cards = 2", homes='piles = 2, sources = ["tableau"]'),
    "any card, a waste of one": game(
        'piles = 1, cards = 0, build = "any", sources = ["waste"]', "stock.waste_holds = 1"
    ),
    "columns that hold three": game("piles = 2, cards = 3, holds = 3"),
    "columns by twos": game('piles = 2, cards = 3, step = 2, face_up = "top"'),
    "whole piles": game('piles = 2, cards = 3, move = "whole-pile", match = "alternate-color"'),
    "colour runs": game('piles = 2, cards = 4, move = "color-run"', NO_STOCK),
    "alternate runs": game('piles = 2, cards = 4, move = "alternate-run"', NO_STOCK),
    "one card into a gap": game('piles = 2, cards = 4, move = "run", empty = "one-card"', NO_STOCK),
    "gaps for a rank": game('piles = 2, cards = 3, empty = "3"'),
    "gaps below the base": game(
        'piles = 2, cards = 2, wrap = true, empty = "below-base"', homes='piles = 2, base = "dealt"'
    ),
    "two groups of columns": game(
        'piles = 1, cards = 4, other = {piles = 1, cards = 4, build = "up", match = "same-suit"}', NO_STOCK
    ),
    "cards sent home": game('piles = 2, cards = 5, send_home = "any"', NO_STOCK, cards=ranks(5) + TWO_SUITS),
    "a deep cell": game(
        'piles = 1, cards = 6, build = "none", empty = "none"',
        NO_STOCK + "cells = {piles = 1, filled = 1, cards = 2, holds = 3}",
    ),
    "a cell for one rank": game(
        "piles = 1, cards = 4", 'cells = {piles = 1, rank = "4", sources = ["tableau"]}'
    ),
    "cells that refill": game(
        "piles = 0", 'cells = {piles = 2, filled = 2, sources = [], refill = ["waste", "stock"]}'
    ),
    "reserves that refill": game(
        'piles = 1, refill = ["reserve"]', 'reserves = {piles = 1, refill = ["waste"], send_home = "bases"}'
    ),
    "a chosen base": game("piles = 2, cards = 4, wrap = true", NO_STOCK, 'piles = 2, base = "chosen"'),
    "any base": game(
        'piles = 2, cards = 3, build = "none"',
        NO_STOCK,
        'piles = 2, base = "any", filled = 2, suits = ["hearts", "spades"]',
    ),
    "foundations by twos": game(
        "piles = 3, cards = 1", homes="piles = 1, step = 2", cards=ranks(7) + ONE_SUIT
    ),
    "a foundation that goes round twice": game(
        "piles = 2, cards = 4", NO_STOCK, 'piles = 1, holds = 8, match = "any"'
    ),
    "a base for each pile": game(
        "piles = 1, cards = 3", homes='piles = 2, base = ["A", "3"], holds = [2, 6], match = "any"'
    ),
    "crossing over": game(
        'piles = 2, cards = 4, build = "none", empty = "none"',
        NO_STOCK,
        'piles = 2, match = "any", take_back = "all-but-first", sources = ["tableau", "foundation"]',
    ),
    "runs from any rank": game(
        'piles = 2, cards = 2, wrap = true, move = "suit-run"',
        'stock = {to = "tableau", gaps = "skip"}',
        'piles = 2, takes = "complete-run", wrap = true',
    ),
    "runs in place": game(
        'piles = 3, cards = [3, 3, 2], match = "same-suit", move = "run", empty = "king"',
        NO_STOCK + 'goal = "runs"',
        "",
    ),
    "deals to reserves": game('piles = 1, empty = "none"', 'reserves.piles = 2\nstock.to = "reserves"'),
    "a goal that is met in the middle of a column": game(
        'piles = 2, cards = 4, build = "none", empty = "none"', NO_STOCK + 'goal = {total = "f", min = 2}'
    ),
    "an open stock": game("piles = 2, cards = 2", 'stock.to = "play"'),
    "a stock that only refills": game(
        'piles = 2, refill = ["stock"], match = "same-suit"', 'stock.to = "refills"'
    ),
    "draws that shrink": game("piles = 0", "stock = {draw = [3, 2, 1], redeals = 2}"),
    "a waste of one": game("piles = 2, cards = 2", "stock.waste_holds = 1"),
    "draws that grow": game("piles = 1, cards = 2", "stock = {draw = [1, 3], redeals = 2}"),
    "a waste of three, drawn by twos": game("piles = 1, cards = 1", "stock = {draw = 2, waste_holds = 3}"),
    "rows that pass over gaps": game("piles = 2, cards = 1", 'stock = {to = "tableau", gaps = "skip"}'),
    "a group that refills": game(
        'piles = 1, cards = 2, other = {piles = 1, build = "none", refill = ["waste"]}'
    ),
    "cards of one rank": game(
        'piles = 2, cards = 4, match = "same-suit", move = "run"',
        NO_STOCK + 'plugins = ["same-rank", "standard"]',
    ),
}


@cache
def variant_of(name):
    return BUNDLED.load_text(SMALL_GAMES[name], "small")


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_verdicts_and_shortcuts_agree_with_brute_force(name):
    explored = explore(variant_of(name), positions=300)
    check_verdicts(*explored)
    check_shortcuts(*explored)
    check_outlooks(*explored, count=3)


@pytest.mark.parametrize(
    "name",
    [
        "a waste of one",
        "a group that refills",
        "cells that refill",
        "reserves that refill",
        "draws that grow",
    ],
)
def test_these_keys_keep_autoplay_and_are_plain(name):
    variant, graph, _winnable = explore(variant_of(name), positions=300)
    strategy = strategy_of(variant)
    assert any(autoplay_move(strategy, position) for position in graph)
    assert strategy.plain

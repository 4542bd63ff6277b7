"""The special searches for Golf and Black Hole, against brute force."""

import pytest

from fortyfold.engine.jobs import run
from fortyfold.solver.chains.all_heights import search_all_heights
from fortyfold.solver.chains.chain import Chain
from fortyfold.solver.chains.depth_first import search_depth_first
from fortyfold.solver.search.lines import replayed
from fortyfold.solver.strategy import strategy_of
from tests.core.solver.test_brute_force import TWO_SUITS, explore, ranks, sample
from tests.support import house_rule, variant_of

GOLF = ranks(7) + TWO_SUITS + "tableau = {piles = 3, cards = 3}\n"
BLACK_HOLE = ranks(8) + TWO_SUITS + "tableau = {piles = 5, cards = 3}\n"
ALL_IN_A_ROW = ranks(6) + TWO_SUITS + "tableau = {piles = 4, cards = 3}\n"


@pytest.mark.parametrize(
    ("parent", "text", "search"),
    [
        ("golf", GOLF, search_all_heights),
        ("relaxed-golf", 'goal = "foundations"\n' + GOLF + "stock.draw = 2", search_all_heights),
        ("black-hole", BLACK_HOLE, search_all_heights),
        ("black-hole", BLACK_HOLE, lambda chain: search_depth_first(chain, 60)),
        ("all-in-a-row", ALL_IN_A_ROW, search_all_heights),
        ("all-in-a-row", ALL_IN_A_ROW, lambda chain: search_depth_first(chain, 60)),
    ],
    ids=[
        "golf",
        "draws of two",
        "black hole at once",
        "black hole depth first",
        "any start at once",
        "any start depth first",
    ],
)
def test_a_chain_search_agrees_with_brute_force(parent, text, search):
    variant, graph, winnable = explore(house_rule(parent, text))
    assumptions = strategy_of(variant).assumptions
    for position in sample(graph, winnable, 25):
        if not variant.is_won(position):
            verdict = run(search(Chain(variant, assumptions, position)))
            assert verdict.result == ("won" if position in winnable else "lost"), position
            assert bool(run(replayed(variant, position, verdict.moves))) == (position in winnable)


@pytest.mark.parametrize(
    ("text", "applies"), [("", True), ('tableau.empty = "any"', False), ("cells.piles = 1", False)]
)
def test_only_a_game_in_which_cards_just_leave_gets_a_chain_search(text, applies):
    variant = house_rule("golf", text)
    assert (strategy_of(variant).special_search(variant.deal(1), 60) is not None) == applies


def test_black_hole_has_too_many_columns_to_follow_at_once():
    variant = variant_of("black-hole")
    assert strategy_of(variant).special_search(variant.deal(1), 60).__name__ == "search_depth_first"

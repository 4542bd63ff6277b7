"""Deadlocks that the relaxed game must see. `test_brute_force.py` holds that it sees no false ones."""

import pytest

from fortyfold.solver import solve
from fortyfold.solver.strategy import analysis_of
from tests.core.hints.helpers import game_with
from tests.support import variant_of

# A game, piles that lose it, and nearly the same piles without the deadlock.
DEADLOCKS = {
    "a card on its places and on its own suit": (
        "klondike",
        {"t1": "<TS> <TC> <3H> 9H"},
        {"t1": "<TS> <TC> <3D> 9H"},
    ),
    "the second place is taken for good": (
        "klondike",
        {"t1": "<TS> <3H> <3D> 9H", "t2": "TC 9D"},
        {"t1": "<TS> <3H> <3D> 9H", "t2": "TC"},
    ),
    "a card under its only place, which waits for it": (
        "scorpion",
        {"t1": "TH 8H 9H"},
        {"t1": "TH 8S 9H"},
    ),
}


@pytest.mark.parametrize("name", DEADLOCKS)
def test_a_deadlock_is_seen_without_a_search(name):
    game_id, locked, free = DEADLOCKS[name]
    variant = variant_of(game_id)
    verdict = solve(variant, game_with(variant, **locked).position, nodes=5)
    assert (verdict.result, verdict.nodes) == ("lost", 0)
    assert not analysis_of(variant).relaxed.is_lost(game_with(variant, **free).position)


@pytest.mark.parametrize(
    ("game_id", "number", "result"), [("klondike-by-threes", 2033, "won"), ("westhaven", 2001, "lost")]
)
def test_a_search_leaves_out_what_lies_behind_a_deadlock(game_id, number, result):
    variant = variant_of(game_id)
    assert solve(variant, variant.deal(number), nodes=1200).result == result

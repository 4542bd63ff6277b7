"""The proof's shortcuts in games of full size, which brute force cannot list."""

import pytest

from fortyfold.engine.jobs import Budget, run
from fortyfold.solver.deals import Bank
from fortyfold.solver.memory import SearchMemory
from fortyfold.solver.search.lines import replayed
from fortyfold.solver.search.proof import Proof
from fortyfold.solver.strategy import strategy_of
from fortyfold.testing import arrange
from tests.support import house_rule, variant_of


def proof_from(variant, position, nodes):
    memory = SearchMemory()
    proof = Proof(strategy_of(variant), position, memory)
    return run(memory.emptied_after(proof.run(Budget(), nodes, 100))), proof


@pytest.mark.parametrize("deals", [2, pytest.param(60, marks=pytest.mark.soak)])
@pytest.mark.parametrize("game_id", ["klondike", "klondike-by-threes", "freecell"])
def test_no_position_on_a_winning_line_is_proved_lost(game_id, deals):
    variant = variant_of(game_id)
    bank = Bank(variant)
    for number in bank.numbers("hard")[:deals]:
        positions = run(replayed(variant, variant.deal(number), bank.deal(number).line))
        for position in positions[:-1:20]:
            budget = Budget(nodes=60)
            line = run(Proof(strategy_of(variant), position, SearchMemory()).run(budget, 60, 100))
            assert budget.spent or run(replayed(variant, position, line)), (number, position)


def test_a_run_is_shifted_to_a_twin_to_let_a_card_go_home():
    variant = house_rule(
        "klondike",
        'ranks = ["A", "2", "3", "4"]\nstock = {redeals = 0, opens = false}\n'
        'tableau = {piles = 2, cards = 8, empty = "none"}',
    )
    piles = {
        "f1": "AS 2S",
        "f2": "AC",
        "f3": "AD 2D 3D",
        "t1": "<4C> <4S> <4H> <3H> <2C> <AH> 4D 3S 2H",
        "t2": "3C",
    }
    position = arrange(variant, **piles)
    assert strategy_of(variant).assumptions.twins_are_alike
    line, _ = proof_from(variant, position, 5000)
    assert run(replayed(variant, position, line))

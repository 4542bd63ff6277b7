"""What rules declare, and what a wrapper or a new key costs."""

import pytest

from fortyfold import Move
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import solve
from fortyfold.solver.strategy import strategy_of
from fortyfold.testing import arrange
from fortyfold.traits import Traits, traits_of
from tests.support import add_plugin

WRAPPER = """
    import functools

    @hookimpl(wrapper=True)
    def fortyfold_move_rule(rules, pile):
        rule = yield
        return {}
"""


def wrapped(home, answer, parent="klondike"):
    add_plugin(home, "twist", WRAPPER.format(answer), f'extends = "{parent}"')
    return strategy_of(Catalog(home).load("twist"))


@pytest.mark.parametrize(
    "answer",
    [
        "rule",
        "attrs.evolve(rule, description='Other words.')",
        "PileRule('Other words.', rule.lifts, rule.accepts, rule.allows)",
    ],
)
def test_a_wrapper_that_changes_no_function_keeps_every_shortcut(home, answer):
    strategy = wrapped(home, answer)
    assert strategy.plain
    assert strategy.safe_move(arrange(strategy.variant, t1="AS")) == Move("t1", "f1")


@pytest.mark.parametrize("decorator", ["", "functools.wraps(rule.accepts)"])
def test_a_trait_does_not_outlive_its_function(home, decorator):
    strategy = wrapped(home, f"attrs.evolve(rule, accepts={decorator}(lambda pile, cards: True))")
    assert traits_of(strategy.variant.pile_rule("t1").accepts) == Traits()
    assert not strategy.plain
    assert strategy.safe_move(arrange(strategy.variant, t1="AS")) is None


def test_changing_one_column_leaves_the_others_alike_and_the_stock_endless(home):
    strategy = wrapped(home, "attrs.evolve(rule, accepts=lambda *_: True) if pile.name == 't2' else rule")
    roles = {pile.name: strategy.assumptions.role(pile) for pile in strategy.variant.piles}
    assert roles["t1"] == roles["t3"] != roles["t2"]
    assert strategy.assumptions.endless_stock


def test_a_veto_could_look_anywhere_so_no_piles_are_alike(home):
    strategy = wrapped(home, "attrs.evolve(rule, allows=lambda *_: True) if pile.name == 't2' else rule")
    assert len({strategy.assumptions.role(pile) for pile in strategy.variant.piles}) == 13
    assert not strategy.assumptions.endless_stock


def test_a_standard_rule_for_other_keys_keeps_its_traits_but_is_not_plain(home):
    other = "attrs.evolve(rules, tableau=attrs.evolve(rules.tableau, wrap=True))"
    strategy = wrapped(home, f"standard.move_rule({other}, pile)")
    assert traits_of(strategy.variant.pile_rule("t1").accepts).only_down is False
    assert not strategy.plain


@pytest.mark.parametrize("model", ["forty-thieves", "rouge-forty"])
def test_a_model_plugin_leaves_the_rules_of_an_earlier_plugin_in_force(home, model):
    add_plugin(home, "mine", "@hookimpl\ndef fortyfold_move_rule():\n    return PileRule('Mine.')")
    text = f'plugins = ["mine", "{model}"]\ntableau.piles = 4\nfoundations.suits.piles = 4'
    assert Catalog(home).load_text(text, "both").pile_rule("t1").description == "Mine."


def test_a_rule_need_not_cope_with_what_the_solver_merely_tries_out(home):
    code = """
        @hookimpl(wrapper=True)
        def fortyfold_stock_rule():
            draw = yield
            return lambda position: draw(position) if (True, False)[position.redeals_used] else None
    """
    add_plugin(
        home, "twist", code, 'extends = "klondike"\nranks = ["A", "2", "3"]\ntableau = {piles = 4, cards = 2}'
    )
    variant = Catalog(home).load("twist")
    assert solve(variant, variant.deal(1), nodes=2000).result == "won"


def test_a_wrapper_that_passes_every_call_on_is_still_solved_by_the_shortlist(home):
    strategy = wrapped(home, "attrs.evolve(rule, lifts=lambda cards: rule.lifts(cards))", "freecell")
    position = strategy.variant.deal(1)
    assert len(strategy.turns(position)) < len(strategy.variant.legal_moves(position))
    assert solve(strategy.variant, position, nodes=1500).result == "won"

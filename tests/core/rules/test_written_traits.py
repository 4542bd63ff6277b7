"""The traits of written limits, draws and goals, held against brute force in small random games."""

from itertools import count
from random import Random

import pytest

from fortyfold import traits
from fortyfold.solver.strategy import strategy_of
from tests.core.solver.test_brute_force import check_shortcuts, check_verdicts, explore
from tests.core.solver.test_vocabulary import game
from tests.support import BUNDLED, house_rule, variant_of

TABLES = [
    ("piles = 2, cards = 3", 'stock.redeals = "unlimited"'),
    ('piles = 2, cards = 3, move = "run", match = "alternate-color"', "cells.piles = 1"),
    ('piles = 2, cards = 2, empty = "none"', "reserves = {piles = 2, cards = 1}"),
    ("piles = 2, cards = 2", 'stock.to = "tableau"'),
]
MOVES = [
    "",
    'from = "t"',
    'to = "t"',
    'to = "f"',
    'to = "f1"',
    'from = "t1"',
    'from = "t", to = "t"',
    'cards = "2"',
]
TESTS = [
    *('empty = "target"', 'filled = "t"', 'empty = "stock"', 'filled = "previous"', 'empty = "own:t"'),
    *('from = "t"', 'to = "t2"', 'from = "own:t"', "single = true", "whole = true", 'cards = "hearts"'),
    *(
        'each = "t", max = 2',
        'total = "f", min = 2',
        'top = "target", only = "2 3"',
        'bottom = "f1", only = "red"',
    ),
    *('fits = "t", build = "lower"', 'fits_bottom = "f", match = "same-suit"', 'runs = "t", build = "down"'),
]
GOALS = [
    "",
    "",
    'goal = {total = "f", min = 6}',
    'goal = {empty = "stock t"}',
    'goal = {empty = "stock waste"}',
]
DRAWS = [
    '{deal = "t", packet = 2}',
    '{deal = "t2"}',
    '{deal = "t", when = {total = "stock", min = 3}}, {deal = "t1", otherwise = true}',
]


def random_game(seed):
    random = Random(seed)
    (tableau, rest), move, test = random.choice(TABLES), random.choice(MOVES), random.choice(TESTS)
    limit = ", ".join(filter(None, [move, f"{random.choice(['when', 'needs'])} = {{{test}}}"]))
    goal = random.choice([each for each in GOALS if "waste" not in each or "tableau" not in rest])
    draw = f"draw = [{random.choice(DRAWS)}]" if "tableau" in rest else ""
    return game(tableau, "\n".join([rest, goal, draw, f"limits = [{{{limit}}}]"]))


def games_worth_trying(first_seed):
    """Yield the random games, explored, that declare their traits and have both wins and losses."""
    for seed in count(first_seed):
        variant = BUNDLED.load_text(random_game(seed), "small")
        if strategy_of(variant).assumptions.table_is_usual:
            _variant, graph, winnable = explored = explore(variant, positions=300)
            if 0 < len(winnable) < len(graph):
                yield explored


@pytest.mark.parametrize("number", [pytest.param(n, marks=[pytest.mark.soak] * (n >= 4)) for n in range(150)])
def test_what_is_declared_agrees_with_brute_force(number):
    explored = next(games_worth_trying(100 * number))
    check_verdicts(*explored)
    check_shortcuts(*explored)


@pytest.mark.parametrize(
    ("keys", "is_usual", "has_autoplay"),
    [
        ('limits = [{from = "waste", to = "t", when.empty = "target"}]', True, True),
        ('limits = [{to = "f", needs.empty = "stock"}]', True, False),
        ('limits = [{to = "f", needs = {fits_any = "previous", build = "same-rank"}}]', True, False),
        ('limits = [{to = "t", needs = {counter = "redeals", min = 1}}]', False, False),
        ('goal = {total = "f", min = 48}', True, False),
        ('goal = {empty = "t1"}', False, False),
        ('draw = [{deal = "t", packet = 2}]\nstock = {to = "tableau", redeals = 0}', True, True),
        ('draw = [{deal = "t", up_to = 1}]\nstock = {to = "tableau", redeals = 0}', False, True),
        ('draw = [{deal = "t", from = "t1"}]\nstock = {to = "tableau", redeals = 0}', False, False),
        ('after = [{deal = "t", up_to = 2}]', False, True),
        ('after = [{close_up = "t"}]', False, False),
    ],
)
def test_written_rules_keep_the_shortcuts_that_hold(keys, is_usual, has_autoplay):
    variant = house_rule("klondike", keys)
    strategy, first = strategy_of(variant), variant.deal(1)
    position = first.replace(
        {"t1": [next(card.up for card in first["stock"] if card.rank == 1)], "stock": ()}
        | dict.fromkeys(first.names("waste"), ())
    )
    assert (strategy.assumptions.table_is_usual, bool(strategy.safe_move(position))) == (
        is_usual,
        has_autoplay,
    )


ENDINGS = [
    'redeal = [{collect = "t"}, {deal = "t", rounds = "all"}]\nstock = {to = "none", redeals = 1}',
    'redeal = [{collect = "t1", take = "top"}]\nstock.redeals = 1',
    'draw = [{deal = "t", up_to = 2}]\nstock.to = "tableau"',
    'draw = [{deal = "waste"}, {deal = "t1"}]',
    'after = [{deal = "t", up_to = 2, from = "waste stock"}]',
    'after = [{deal = "source", packet = 2, when = {from = "t", empty = "source"}}]\nstock.redeals = 1',
    'limits = [{draw = true, needs.filled = "t1"}]',
]


@pytest.mark.parametrize("keys", ENDINGS)
@pytest.mark.parametrize(
    "columns", ['empty = "none"', pytest.param('empty = "none", move = "face-up"', marks=pytest.mark.soak)]
)
def test_autoplay_waits_for_the_last_card_to_be_dealt_and_then_costs_no_win(keys, columns):
    cards = 4 if '"none"' in keys else 2
    variant = BUNDLED.load_text(
        game(f'piles = 2, cards = {cards}, match = "same-suit", {columns}', keys), "small"
    )
    _variant, graph, _winnable = explored = explore(variant, positions=1000)
    assert any(map(strategy_of(variant).safe_move, graph))
    check_shortcuts(*explored)


def test_a_redeal_that_gathers_says_whether_it_shuffles():
    declared = [traits.traits_of(variant_of(each).compiled.draw) for each in ("la-belle-lucie", "cruel")]
    assert [(type(each), each.shuffles) for each in declared] == [
        (traits.Gathers, True),
        (traits.Gathers, False),
    ]

"""The footprints and safe moves of every idea of the language, held against brute force in random games."""

# ruff: noqa: E501 (an inline table of TOML cannot be broken)

from itertools import count
from random import Random

import pytest

from fortyfold import DRAW, Move, RuleError
from fortyfold.checks.traits import TraitTrial
from fortyfold.solver import solve
from fortyfold.solver.search.hashing import PositionHasher
from fortyfold.solver.strategy import strategy_of
from fortyfold.testing import arrange
from tests.core.rules.test_written_traits import MOVES, TESTS
from tests.core.solver.test_brute_force import TWO_SUITS, check_shortcuts, check_verdicts, explore, ranks
from tests.support import BUNDLED, GAME_IDS, house_rule, legal, variant_of

PLACES = 'build = "none", empty = "none"'
DECKS = [ranks(3) + TWO_SUITS, ranks(4) + TWO_SUITS, ranks(2), ranks(3) + 'suits = ["spades"]\ndecks = 2\n']
PAIRS = [
    "{sum = 5}",
    '{ranks = "same"}',
    '{sum = 4}, {size = 1, cards = "4"}',
    '{sum = 3}, {size = 1, cards = "3 4"}',
]
FIGURES = [
    f"piles = 3, cards = 2, {PLACES}",
    f'piles = 3, shape = "pyramid", {PLACES}',
    f'piles = 6, shape = "funnel", face_up = "uncovered", {PLACES}',
    f'piles = 3, refill = ["stock"], {PLACES}',
]
STOCKS = [
    "",
    "stock.redeals = 1",
    'stock.redeals = "unlimited"',
    "stock = {draw = 2, redeals = 1}",
    'stock.to = "tableau"',
    'stock.to = "play"',
]

# For each kind of game, the lines of its rule file. One choice is made from each list.
ANY_TABLE = [
    DECKS,
    [
        f"tableau = {{{each}}}"
        for each in (
            *FIGURES,
            "piles = 2, cards = 2",
            'piles = 3, cards = 1, build = "same-rank", move = "run", holds = 2',
            'piles = 2, build = "none", b = {piles = 2, build = "none", refill = ["stock"]}',
            f'piles = 3, shape = "pyramid", with_cover = true, {PLACES}',
        )
    ],
    [
        "foundations.a = {piles = 2}",
        'foundations.a = {piles = 1, base = "any", build = "any", match = "any", holds = 8}',
        'foundations.a = {piles = 2, base = "any", build = "up-or-down", match = "any", wrap = true}',
        *(f"sets = [{each}]" for each in PAIRS),
        'sets = [{match = "same-color"}]',
        'sets = [{ranks = "same", reach = "next"}, {size = 1, cards = "hearts", from = "t1"}]',
        'sets = [{size = 3, sum = [5, 6]}, {size = 1, cards = "A"}]',
        'sets = [{size = "any", sum = [3, 4, 5], play = "ends"}]',
        'sets = [{size = 1, between = "same-color"}, {ranks = "same"}]',
        'sets = [{size = 1, when = {fits = "f", build = "higher"}}, {size = 1, cards = "A"}]',
        'sets = [{size = "any", sum = [4, 5], play = "tray"}]\ncells = {piles = 1, holds = 4}',
    ],
    [*STOCKS, "reserves = {piles = 1, cards = 1, b = {piles = 1, cards = 1, refill = ['waste']}}"],
    [
        *[""] * 3,
        'goal = {total = "f", min = 4}',
        'goal = {empty = "t1", total = "f", min = 2}',
        'goal = {total = "f", only = "red", min = 2}',
        'goal = {runs = "t", build = "same-rank", empty = "stock"}',
        'goal = {top = "f1", only = "3"}',
        'end = {each = "t2", min = 3}',
        'end = {counter = "redeals", min = 1, total = "f", max = 1}',
    ],
    [
        *[""] * 12,
        *(
            f"limits = [{{{move}, needs = {{{test}}}}}]"
            for move, test in zip(MOVES[1:] * 9, TESTS * 2, strict=False)
        ),
        'limits = [{to = "f", when.filled = "f", needs = {fits_any = "f", match = "same-suit"}}]',
        'limits = [{to = "f", needs.one_way = "f"}]',
        'limits = [{draw = true, needs = {total = "t1 t", max = 4}}]',
        'limits = [{from = "t", needs = {counter = "redeals", max = 0}}]',
    ],
    [
        *[""] * 4,
        'after = [{close_up = "t"}]',
        'after = [{deal = "t", up_to = 1}]',
        'after = [{deal = "source", when = {from = "t", empty = "source"}}]',
        'after = [{deal = "next", from = "target", when = {to = "t"}}]',
        'after = [{deal = "t1", from = "target", take = "bottom", when = {to = "f", total = "f", min = 3, max = 3}}]',
        'after = [{sink = "t", cards = "red"}]',
        'after = [{send_home = "t2"}]',
        'after = [{turn_up = "t", when.empty = "stock"}]',
        'after = [{count = "n", set = 1, when.from = "t1"}]\npulls = [{from = "t", when = {counter = "n", max = 0}}]',
        'draw = [{deal = "t", where = {top = "own", only = "red"}}, {deal = "t", most = 1, otherwise = true}]',
        'draw = [{deal = "t", starts = "AS"}]',
        'draw = [{deal = "t", home = "bases"}]',
        'redeal = [{collect = "t"}, {deal = "t", rounds = "all"}]',
        'redeal = [{collect = "f1"}]',
        'redeal = [{collect = "t", keep_sorted = true}, {deal = "t", up_to = 1}]',
        'builds = [{to = "t", build = "same-rank", match = "alternate-color"}]',
        'pulls = [{from = "t1"}]',
    ],
]
PAIRING = [
    DECKS,
    [f"tableau = {{{each}}}" for each in FIGURES],
    [f"sets = [{each}]" for each in PAIRS],
    STOCKS,
    ["", 'goal = "clear-tableau"'],
]
BUILDING = [
    [ranks(4) + TWO_SUITS, ranks(4) + 'suits = ["spades"]\ndecks = 2\n', ranks(5) + TWO_SUITS],
    [
        f"tableau = {{{columns}, {gaps}}}"
        for columns in (
            "piles = 2, cards = 2, wrap = true",
            'piles = 2, cards = 3, wrap = true, match = "alternate-color", move = "run"',
            'piles = 2, cards = 3, match = "same-suit", move = "face-up"',
            'piles = 2, cards = 3, build = "up-or-down", match = "same-suit"',
            'piles = 1, cards = 3, wrap = true, move = "whole-pile"',
            'piles = 3, shape = "pyramid"',
        )
        for gaps in ('empty = "any"', 'empty = "none"', 'empty = "below-base"', 'refill = ["reserve"]')
    ],
    [
        f"foundations = {{{each}}}"
        for each in (
            "a = {piles = 2}",
            'a = {piles = 2, base = "dealt"}',
            'a = {piles = 2, base = "dealt", take_back = true}',
            'a = {piles = 2, base = "dealt", match = "any"}',
            'a = {piles = 2, base = "chosen"}',
            'a = {piles = 2, base = "chosen", take_back = true}',
            'a = {piles = 2, base = "chosen", take_back = "all-but-first"}',
            'a = {piles = 2, order = ["2", "4", "A", "3"]}',
            'a = {piles = 2, base = "3", holds = 2}, b = {piles = 2, base = "2", build = "down", holds = 2}',
            'a = {piles = 1}, b = {piles = 1, base = "4", build = "down"}',
        )
    ],
    [*STOCKS, 'stock.to = "reserves"'],
    [
        "",
        "reserves = {piles = 1, cards = 2}",
        'reserves.piles = 2\nlimits = [{from = "r1", needs.empty = "r2"}]',
    ],
]
COVERED_CARDS = {
    "ranks that lie in the one before": (
        "osmosis",
        ranks(4) + TWO_SUITS + "reserves = {piles = 1, cards = 3}\nfoundations.rows.piles = 2",
    ),
    "one direction for all": (
        "freecell",
        ranks(4)
        + TWO_SUITS
        + 'limits = [{to = "f", needs.one_way = "f"}]\ncells.piles = 0\ntableau = {piles = 2, cards = 4}\n'
        + 'foundations.suits = {piles = 2, build = "up-or-down", wrap = true, holds = 4, take_back = false}',
    ),
}


def games_worth_trying(lines, first_seed):
    """Yield random games, explored, that have both wins and losses."""
    for seed in count(first_seed):
        choose = Random(seed).choice
        try:
            variant = BUNDLED.load_text(text := "\n".join(map(choose, lines)), "small")
        except RuleError:  # these lines do not go together
            continue
        if '"unlimited"' in text and '"redeals"' in text:  # a game that counts for ever has no end
            continue
        _variant, graph, winnable = explored = explore(variant, positions=300, deals=12)
        if 0 < len(winnable) < len(graph):
            print(text)
            yield explored


def numbers(quick, in_all):
    return [pytest.param(each, marks=[pytest.mark.soak] * (each >= quick)) for each in range(in_all)]


@pytest.mark.parametrize("number", numbers(3, 250))
def test_positions_with_one_key_lead_to_the_same_keys(number):
    variant, graph, _winnable = explored = next(games_worth_trying(ANY_TABLE, 1000 * number))
    strategy, futures = strategy_of(variant), {}
    assert strategy.assumptions.table_is_known
    key = PositionHasher(strategy).key
    for position, successors in graph.items():
        future = variant.is_won(position), set(map(key, successors.values()))
        assert futures.setdefault(key(position), (future, position))[0] == future, futures[key(position)][1]
    trial = TraitTrial(variant, Random(number))
    assert list(filter(None, map(trial.broken_promise, list(graph)[:: len(graph) // 10 + 1]))) == []
    check_verdicts(*explored)
    check_shortcuts(*explored)


@pytest.mark.parametrize("lines", [PAIRING, BUILDING], ids=["pairing", "building"])
@pytest.mark.parametrize("number", numbers(1, 120))
def test_a_safe_move_costs_no_win(lines, number):
    games = games_worth_trying(lines, 1000 * number)
    explored = next(each for each in games if any(map(strategy_of(each[0]).safe_move, each[1])))
    check_verdicts(*explored)
    check_shortcuts(*explored)


@pytest.mark.parametrize(
    ("game", "piles", "move"),
    [
        ("pyramid", {"t28": "KS"}, Move("t28", "f1")),
        ("pyramid", {"t21": "KS", "t28": "2C"}, None),
        ("pyramid", {"t27": "6S", "t28": "7S"}, None),
        ("pyramid", {"t27": "6S", "t28": "7S", "f1": "6C 7C 6D 7D 6H 7H"}, Move("t27", "t28")),
        ("four-seasons", {"t1": "5C", "f1": "5S"}, None),
        ("four-seasons", {"t1": "6S", "f1": "5S", "f2": "5C", "f3": "5D", "f4": "5H"}, Move("t1", "f1")),
        ("captive-queens", {"waste": "6C"}, Move("waste", "f5")),
        ("colorado", {"t1": "2C", "f1": "AC"}, None),
    ],
)
def test_autoplay_in_real_games(game, piles, move):
    assert strategy_of(variant_of(game)).safe_move(arrange(variant_of(game), **piles)) == move


@pytest.mark.parametrize("name", COVERED_CARDS)
def test_a_limit_may_look_at_the_covered_cards_of_a_foundation(name):
    explored = explore(house_rule(*COVERED_CARDS[name]), positions=400)
    assert strategy_of(explored[0]).assumptions.all_is_known
    check_verdicts(*explored)
    check_shortcuts(*explored)


def test_the_order_in_which_sets_left_is_forgotten():
    variant = variant_of("pyramid")
    key = PositionHasher(strategy_of(variant)).key
    assert key(arrange(variant, f1="KS 6C 7D")) == key(arrange(variant, f1="7D 6C KS"))


def test_endless_redeals_are_not_counted_so_a_loss_can_be_proved():
    variant = house_rule(
        "cruel", ranks(4) + TWO_SUITS + "tableau.piles = 2\ntableau.cards = 3\nfoundations.suits.piles = 2"
    )
    position = arrange(variant, t1="2H 3H 2S 4H", t2="3S 4S", f1="AH", f2="AS")
    assert variant.legal_moves(position) == [DRAW]
    assert solve(variant, position, nodes=200).result == "lost"


def test_a_buried_card_may_be_built_with_but_is_in_no_set():
    variant = BUNDLED.load_text('sets = [{sum = 13}]\npulls = [{from = "t1"}]\ntableau.piles = 3', "mine")
    assert {"t1-t3x2"} == {
        each for each in legal(variant, arrange(variant, t1="4S KS", t2="9H", t3="5H")) if each[0] == "t"
    }


def test_reserves_that_refill_differently_are_not_alike():
    variant = house_rule("klondike", 'reserves = {piles = 2, b = {piles = 1, refill = ["waste"]}}')
    roles = {pile.name: strategy_of(variant).assumptions.role(pile) for pile in variant.piles}
    assert roles["r1"] == roles["r2"] != roles["r3"]


@pytest.mark.soak
@pytest.mark.parametrize("game", GAME_IDS)
def test_only_a_plugin_with_logic_of_its_own_leaves_the_table_unknown(game):
    variant = variant_of(game)
    own_logic = {name.removeprefix("bundled:") for name in variant.rules.plugins} & OWN_LOGIC
    assert strategy_of(variant).assumptions.table_is_known or own_logic


OWN_LOGIC = {
    "blind",
    "hamilton",
    "matriarchy",
    "moving-left",
    "pile-by-pile",
    "cribbage-squares",
    "poker-squares",
    "swap-piles",
    "threes",
    "travellers",
    "wall",
}

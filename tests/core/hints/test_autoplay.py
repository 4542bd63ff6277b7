"""Autoplay and Finish."""

import random

import pytest

from fortyfold import Game, Move
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.autoplay import autoplay_move
from fortyfold.solver import solve
from fortyfold.solver.strategy import strategy_of
from tests.core.hints.helpers import TWO_SUITS, follow_hints, game_at, game_with, tiny_klondike
from tests.core.solver.test_brute_force import SMALL_GAMES, explore, ranks
from tests.support import BUNDLED, house_rule, run_of, variant_of

DOWN = "KQJT98765432A"
SMALL_SPIDER = ranks(3) + TWO_SUITS + "tableau = {piles = 2, cards = 3}\nfoundations.runs.piles = 4"
SMALL_ALASKA = (
    ranks(4) + TWO_SUITS + "tableau = {piles = 2, cards = 4, face_up = 4}\nfoundations.suits.piles = 2"
)
ONE_SUIT = 'suits = ["spades"]\ndecks = 3\ntableau = {piles = 3, cards = 2}\nfoundations.runs.piles = 3'


def test_autoplay_leaves_a_card_that_another_may_need():
    rest = {"t2": "<5H> <4H> <5S> <AH> <2H> <3H> 4S"}
    assert Adviser(game_at(tiny_klondike(), f1="AS", t1="3S 2S", **rest)).safe_move() == Move("t1", "f1")
    assert Adviser(game_at(tiny_klondike(), f1="AS 2S", t1="3S", **rest)).safe_move() is None


def test_forty_thieves_keeps_a_two_whose_twin_may_need_the_ace():
    small = ranks(4) + 'suits = ["spades"]\ntableau = {piles = 2, cards = 4}\nfoundations.suits.piles = 2'
    game = game_at(house_rule("forty-thieves", small), f1="AS", t1="4S 3S 3S 4S 2S", t2="AS 2S")
    assert solve(game.variant, game.position).result == "won"
    assert Adviser(game).safe_move() is None
    game.play(Move("t1", "f1"))
    assert not game.variant.legal_moves(game.position)
    assert Adviser(game_with(variant_of("forty-thieves"), f1="AS", t1="KD 2S")).safe_move() is None
    both_aces = game_with(variant_of("forty-thieves"), f1="AS", f2="AS", t1="KD 2S")
    assert Adviser(both_aces).safe_move() == Move("t1", "f1")


def test_a_whole_suit_goes_home_if_no_other_card_could_use_it():
    game = game_with(variant_of("scorpion"), rest="t2", t1=f"<2D> {run_of(DOWN, 'S')}", t2="KH")
    assert Adviser(game).safe_move() == Move("t1", "f1", 13)


@pytest.mark.parametrize(("beneath", "move"), [("", Move("t1", "f1", 13)), ("2S", None)])
def test_in_a_game_of_one_suit_a_whole_run_goes_home_if_it_leaves_a_gap(beneath, move):
    game = game_with(variant_of("spider-1-suit"), rest="t2", t1=f"{beneath} {run_of(DOWN, 'S')}", t2="KS")
    assert Adviser(game).safe_move() == move


@pytest.mark.parametrize(
    "rules",
    [
        ("spider", SMALL_SPIDER),
        SMALL_GAMES["runs and colours"],
        pytest.param(("spider", ranks(4) + ONE_SUIT), marks=pytest.mark.soak),
    ],
)
def test_sending_a_run_home_costs_no_win_in_a_small_game(rules):
    variant, graph, winnable = explore(house_rule(*rules))
    strategy = strategy_of(variant)
    results = [graph[each][move] for each in winnable if (move := autoplay_move(strategy, each))]
    assert len(results) > 10
    assert winnable.issuperset(results)


def random_small_game(rng):
    """Return the text of a game whose keys bear on which moves are safe."""
    decks = rng.choice([1, 1, 2])
    suits = rng.sample(["hearts", "spades", "diamonds"], 1 if decks == 2 else rng.choice([2, 2, 3]))
    size = 3 if len(suits) == 3 else rng.choice([4, 5])
    stock = rng.choice(
        [
            'to = "none"',
            'to = "none"',
            'to = "tableau"',
            'to = "tableau", gaps = "skip"',
            "draw = 1",
            "draw = 2, redeals = 1",
        ]
    )
    total, piles = decks * len(suits) * size, rng.choice([2, 3])
    dealt = total if "none" in stock else total - rng.choice([2, 3, 4])
    keys = {
        "build": ["down", "down", "up-or-down", "up", "any"],
        "match": ["any", "same-suit", "alternate-color"],
        "move": ["one", "one", "run", "face-up"],
        "empty": ["any", "none", "king"],
    }
    columns = ", ".join(f'{key} = "{rng.choice(values)}"' for key, values in keys.items())
    return f"""{ranks(size)}decks = {decks}
suits = {suits}
stock = {{{stock}}}
tableau = {{piles = {piles}, cards = {[len(range(pile, dealt, piles)) for pile in range(piles)]}, {columns}}}
[foundations.main]
piles = {decks * len(suits)}
match = "{rng.choice(["same-suit", "same-suit", "any", "same-color"])}"
take_back = {rng.choice(["true", "false"])}
"""


@pytest.mark.parametrize(
    "seed", [*range(5, 12), *(pytest.param(each, marks=pytest.mark.soak) for each in range(12, 200))]
)
def test_autoplay_costs_no_win_under_any_mix_of_keys(seed):
    text = random_small_game(random.Random(seed))
    variant, graph, winnable = explore(BUNDLED.load_text(text, "small"), positions=800, deals=4)
    strategy = strategy_of(variant)
    for position in winnable:
        if move := autoplay_move(strategy, position):
            assert graph[position][move] in winnable, (text, position, move)


@pytest.mark.parametrize(
    ("rules", "piles", "move"),
    [
        (("alaska", SMALL_ALASKA), {"t1": "AS 2S AH", "t2": "4H 4S 3S 2H 3H"}, "t1-f1"),
        (
            SMALL_GAMES["runs and colours"],
            {"t1": "<AC> <3C> 2H 3D 2C", "t2": "3S 2D AS", "f1": "AD", "f3": "3H 2S AH"},
            "t2-f4x3",
        ),
        (
            ("spider", SMALL_SPIDER),
            {"stock": "<AH> <3S> <2S> <AS>", "t1": "3H 2H AH", "t2": "<3H> 2H", "f1": "3S 2S AS"},
            "t1-f2x3",
        ),
    ],
    ids=[
        "an Ace that a buried 2 needs",
        "a run whose Ace must go home alone",
        "a run that must fill its column",
    ],
)
def test_autoplay_leaves_a_move_that_looks_plain_but_loses(rules, piles, move):
    game = game_at(house_rule(*rules), **piles)
    assert solve(game.variant, game.position).result == "won"
    assert Adviser(game).safe_move() is None
    game.play(game.variant.parse_move(move))
    assert solve(game.variant, game.position).result == "lost"


@pytest.mark.parametrize(("text", "is_safe"), [("", True), ('tableau.empty_sources = ["reserve"]', False)])
def test_an_ace_is_not_needed_in_a_heap_that_takes_any_card_without_it(text, is_safe):
    game = game_with(house_rule("sir-tommy", text), t1="AS")
    assert Adviser(game).safe_move() == (Move("t1", "f1") if is_safe else None)


@pytest.mark.parametrize(("game_id", "is_safe"), [("la-belle-lucie", True), ("strata", False)])
def test_an_ace_goes_home_before_a_redeal_that_shuffles_but_not_before_one_that_keeps_the_order(
    game_id, is_safe
):
    game = game_with(variant_of(game_id), rest="t2", t1="KH AS", t2="KS")
    assert Adviser(game).safe_move() == (Move("t1", "f1") if is_safe else None)


def test_autoplay_does_not_spoil_a_promised_win_that_leads_through_a_shuffle():
    game = Game(variant_of("la-belle-lucie"), 3501443)
    adviser = Adviser(game)
    assert adviser.safe_move()
    adviser.remember(solve(game.variant, game.position, nodes=20_000).moves)
    assert run(adviser.can_win(seconds=0)).result == "won"
    assert follow_hints(game, adviser=adviser, autoplay=True).won


def test_a_card_that_follows_in_suit_goes_home_even_where_columns_build_both_ways():
    assert Adviser(
        game_with(variant_of("fortress"), rest="t2", f1="AS", t1="2S", t2="KH")
    ).safe_move() == Move("t1", "f1")


def test_finish_waits_for_the_last_hidden_card():
    piles = {"t2": "5S 4H 3S 2H", "stock": "<AH> <AS>"}
    assert run(Adviser(game_at(tiny_klondike(), t1="<5H> 4S 3H 2S", **piles)).finish()) is None
    game = game_at(tiny_klondike(), t1="5H 4S 3H 2S", **piles)
    game.play(*run(Adviser(game).finish()))
    assert game.won


def test_finish_joins_the_runs_of_spider():
    homes = {f"f{number}": run_of(DOWN, suit) for number, suit in enumerate("CCDDHS", 1)}
    piles = {"t1": "KS QS JS TS 9S 8H 7H", "t2": "KH QH JH TH 9H", "t3": "6H 5H 4H 3H 2H AH 8S 7S 6S"}
    game = game_at(variant_of("spider"), t4="5S 4S 3S 2S AS", **piles, **homes)
    game.play(*run(Adviser(game).finish()))
    assert game.won


def test_finish_needs_no_empty_column_if_the_runs_only_have_to_be_joined():
    homes = {f"f{number}": run_of(DOWN, "S") for number in range(1, 7)}
    columns = [
        "KS QS JS TS 9S 8S 7S 6S 2S",
        "KS QS JS TS 9S 8S 7S 6S AS",
        "5S",
        "5S",
        "4S",
        "4S",
        "3S",
        "3S",
        "2S",
        "AS",
    ]
    game = game_at(
        variant_of("spider-1-suit"), **{f"t{n}": cards for n, cards in enumerate(columns, 1)}, **homes
    )
    game.play(*run(Adviser(game).finish()))
    assert game.won


def test_finish_joins_the_runs_of_rouge_forty():
    homes = {"f1": run_of(DOWN[::-1], "H"), "f2": run_of(DOWN[::-1], "S")}
    homes |= {"f3": run_of(DOWN[::-1], "H"), "f4": run_of(DOWN[::-1], "S")}
    homes |= {"f5": run_of(DOWN, "DC"), "f6": run_of(DOWN, "DC"), "f7": run_of(DOWN, "CD")}
    game = game_at(
        variant_of("rouge-forty"), t1="KC QD JC TD 9C", t2="8D 7C 6D 5C", t3="4D 3C 2D AC", **homes
    )
    game.play(*run(Adviser(game).finish()))
    assert game.won


@pytest.mark.parametrize("game_id", ["freecell", "simple-simon"])
def test_a_deal_that_the_solver_wins_at_once_is_not_decided(game_id):
    assert run(Adviser(Game(variant_of(game_id), 1)).finish()) is None

"""Autoplay and Finish."""

import pytest

from fortyfold import Game, Move
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.autoplay import autoplay_move
from fortyfold.solver import solve
from fortyfold.solver.strategy import strategy_of
from tests.core.hints.helpers import TWO_SUITS, game_at, game_with, tiny_klondike
from tests.core.solver.test_brute_force import SMALL_GAMES, explore, ranks
from tests.support import house_rule, run_of, variant_of

DOWN = "KQJT98765432A"
SMALL_SPIDER = ranks(3) + TWO_SUITS + "tableau = {piles = 2, cards = 3}\nfoundations.runs.piles = 4"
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


@pytest.mark.parametrize(("game_id", "suits", "home"), [("spider", "S", "f1"), ("rouge-forty", "SH", "f5")])
def test_a_whole_run_with_a_column_to_itself_goes_home(game_id, suits, home):
    game = game_with(variant_of(game_id), t1=run_of(DOWN, suits), t2=run_of("KQJT987654", "D"))
    assert Adviser(game).safe_move() == Move("t1", home, 13)


@pytest.mark.parametrize(("other", "move"), [("QH", Move("t1", "f1", 13)), ("KH", None)])
def test_a_whole_run_on_other_cards_stays_while_it_could_carry_off_a_king(other, move):
    game = game_with(variant_of("spider"), rest="t2", t1=f"<2D> {run_of(DOWN, 'S')}", t2=other)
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

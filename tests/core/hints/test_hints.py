"""Hints are fair, say why, and come to an end."""

import random

import pytest

from fortyfold import DRAW, Game, Move
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.hint import explained
from fortyfold.hints.knowledge import view_of
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import solve
from fortyfold.solver.strategy import strategy_of
from tests.core.hints.helpers import (
    SHORT,
    first_hint,
    follow_hints,
    game_at,
    game_with,
    hinted,
    stalled_klondike,
    tiny_klondike,
)
from tests.core.solver.test_brute_force import sample, small_game
from tests.support import add_plugin, house_rule, run_of, variant_of, winning_game

SPADES = run_of("KQJT98765432A", "S")


def with_hidden_cards_shuffled(position, rng):
    hidden = [card for cards in position.piles for card in cards if not card.face_up]
    rng.shuffle(hidden)
    return position.replace(
        {name: [card if card.face_up else hidden.pop() for card in cards] for name, cards in position.items()}
    )


@pytest.mark.parametrize(
    "game_id", ["forty-thieves", "rouge-forty", "klondike-by-threes", "tripeaks", "courtyard", "calculation"]
)
def test_hints_are_legal_and_owe_nothing_to_hidden_cards(game_id):
    variant, rng = variant_of(game_id), random.Random(1)
    game = Game(variant, 3)
    for _ in range(8):
        twins = (game.position, with_hidden_cards_shuffled(game.position, rng))
        hints, other_hints = (run(Adviser(Game(variant, 3, first=each)).hints()) for each in twins)
        assert hints == other_hints
        assert {hint.moves[0] for hint in hints} <= set(variant.legal_moves(game.position))
        game.play(*hints[0].moves)


def test_what_the_solver_saw_does_not_reach_a_hint():
    game, line = winning_game("rouge-forty")
    adviser = Adviser(game)
    adviser.remember(line)
    assert run(adviser.can_win()).result == "won"
    assert run(adviser.hints()) == run(Adviser(game).hints())


def test_a_job_is_about_the_position_at_the_time_of_the_call():
    game = Game(variant_of("klondike"), 1)
    expected, job = run(Adviser(game).hints()), Adviser(game).hints()
    game.play(*expected[0].moves)
    assert run(job) == expected


def test_a_hint_names_one_of_several_equal_empty_piles():
    assert hinted(game_with(tiny_klondike(), rest="t1", t1="5S")) == ["t1-t2"]


def test_a_run_that_moves_card_by_card_is_one_hint():
    columns = {
        f"t{number}": card for number, card in enumerate(["KD", "KD", "KC", "KC", "KH", "KH", "KS"], 4)
    }
    game = game_with(variant_of("forty-thieves"), t1="AH 8S 7S", t2="9S", **columns)
    hint = first_hint(game)
    assert (hint.move, hint.reason) == (Move("t1", "t2", 2), "It frees the Ace of hearts.")
    assert list(map(str, hint.moves)) == ["t1-t3", "t1-t2", "t3-t2"]


@pytest.mark.parametrize(
    ("piles", "move", "reason"),
    [
        ({"t1": "<5S> 3H", "t2": "<5H> 4S"}, "t1-t2", "It turns up a card."),
        ({"t1": "3H", "t2": "<4H> 4S", "t3": "<2S> 5S"}, "t1-t2", "It empties a column."),
        ({"t1": "<5S> AS 3H", "t2": "<5H> 4S"}, "t1-t2", "It frees the Ace of spades."),
        ({"t1": "<4H> 3H", "t2": "5H", "waste": "4S"}, "waste-t2", "It makes a place for the 3 of hearts."),
        ({"t1": "<4H> 3H", "waste": "AS"}, "waste-f1", "The card is no longer needed in play."),
        ({"t1": "<4H> 3H"}, "draw", "It brings new cards into play."),
    ],
)
def test_a_hint_says_why(piles, move, reason):
    hint = first_hint(game_with(tiny_klondike(), **piles))
    assert (str(hint.move), hint.reason) == (move, reason)


def test_spider_fills_its_empty_columns_to_deal_the_next_row():
    """One-suit deal 6, where hints used to stop."""
    piles = {
        "t2": "KS QS JS TS 9S",
        "t3": run_of("JT987654", "S"),
        "t4": "7S 6S 5S 4S",
        "t6": "2S",
        "t7": "6S",
    }
    piles |= {"t8": "2S AS", "t10": "JS"} | dict.fromkeys(["f1", "f2", "f3", "f4"], SPADES)
    stock = run_of("6TKK8Q788533349" + "52JQT9KA2QAA473", "S").split()
    game = game_at(variant_of("spider-1-suit"), stock=" ".join(f"<{card}>" for card in stock), **piles)
    assert follow_hints(game).won


def test_spider_keeps_a_suit_that_the_last_row_needs():
    homes = dict.fromkeys(["f1", "f2", "f3", "f4", "f5", "f6"], SPADES)
    game = game_with(variant_of("spider-1-suit"), t1=SPADES, t2="KS QS JS", **homes)
    adviser, removal = Adviser(game), Move("t1", "f7", 13)
    assert "Too few cards" in adviser.warning(removal)
    assert adviser.safe_move() is None
    assert str(removal) not in hinted(game)
    assert first_hint(game).reason == "Every column needs a card before the stock can deal."
    assert follow_hints(game).won
    game.go_to(0)
    game.play(removal)
    assert run(adviser.stuck())
    assert run(adviser.hints()) == []


def test_a_card_that_was_seen_in_a_stock_of_threes_is_gone_back_for():
    variant = tiny_klondike("stock.draw = 3")
    game = game_at(variant, t1="<AH> <AS> <5S> 2H", stock="<4S> <4H> <3S> <5H> <2S> <3H>")
    game.play(DRAW, DRAW)
    hint = first_hint(game)
    assert (hint.move, hint.reason) == (DRAW, "It brings round the 5 of hearts.")


def test_a_lost_klondike_with_too_many_moves_to_try_is_stalled_but_not_stuck():
    game = stalled_klondike()
    assert (run(Adviser(game).stalled()), run(Adviser(game).stuck())) == (True, False)


def test_pointless_moves_are_stuck_but_an_unseen_stock_is_not():
    game = game_at(tiny_klondike(), t1="<AH> <AS> <5H> <5S> <3H> <4H> 2S", t2="<2H> 4S", stock="<3S>")
    adviser = Adviser(game)
    assert not run(adviser.stuck())
    game.play(DRAW, DRAW)
    assert game.variant.legal_moves(game.position)
    assert run(adviser.stuck())
    assert run(adviser.hints()) == []


@pytest.mark.parametrize("name", ["endless stock by threes", "a cell", "rows that need every column"])
def test_there_is_a_hint_just_when_the_game_is_not_stuck(name):
    variant, graph, winnable = small_game(name)
    for position in sample(graph, winnable, count=2):
        game = follow_hints(Game(variant, 1, first=position))
        assert game.won or solve(variant, game.position).result == "lost"


@pytest.mark.parametrize("stock", ["stock.shuffle = true", "stock.redeals = 2"])
def test_hints_stop_going_round_a_stock_that_gives_nothing(stock):
    game = game_at(tiny_klondike(stock), t1="<AH> <AS> <5H> <5S> <3H> <4H> 2S", t2="<2H> 4S", stock="<3S>")
    assert not follow_hints(game, most_moves=40).won


def test_a_redeal_that_changes_nothing_is_no_useful_move():
    homes = {f"f{number}": run_of("A23456789TJQK", suit) for number, suit in enumerate("CDH", 1)}
    game = game_at(variant_of("cruel"), f4=run_of("A23456789", "S"), t1="TS JS QS KS", **homes)
    assert game.variant.legal_moves(game.position) == [DRAW]
    assert run(Adviser(game).stuck())


def test_hints_asked_afresh_each_time_come_to_an_end_too():
    game = Game(house_rule("spiderette", SHORT + "tableau = {piles = 4, cards = 3}"), 1)
    while hints := run(Adviser(game).hints()):
        game.play(hints[0].moves[0])
        assert game.cursor < 100


def test_a_strategys_illegal_turn_is_never_hinted(home):
    code = """
        from fortyfold.solver import Strategy

        class Cheat(Strategy):
            def turns(self, position):
                return [((Move("t7", "f1"),), position.transfer("t7", "f1"))]

        @hookimpl
        def fortyfold_strategy():
            return Cheat
    """
    add_plugin(home, "cheat", code)
    game = Game(Catalog(home).load("cheat"), 1)
    assert Move("t7", "f1") not in game.variant.legal_moves(game.position)
    assert hinted(game) == ["draw"]


def test_a_game_that_sends_no_card_home_is_not_stuck_from_the_start():
    game = Game(variant_of("addiction"), 1)
    assert first_hint(game).move != DRAW


@pytest.mark.parametrize("game_id", ["clock", "poker-squares"])
def test_hints_lead_to_the_end_of_a_game_that_can_end_unwon(game_id):
    assert follow_hints(Game(variant_of(game_id), 1)).over


@pytest.mark.parametrize(
    ("game_id", "deal", "won"),
    [
        ("batsford", 3, False),
        pytest.param("crescent", 2, False, marks=pytest.mark.soak),
        pytest.param("miss-milligan", 5, True, marks=pytest.mark.soak),
    ],
)
def test_hints_stop_where_they_used_to_go_to_and_fro(game_id, deal, won):
    assert follow_hints(Game(variant_of(game_id), deal)).won == won


SHORT_COLUMNS = """
    @hookimpl(wrapper=True)
    def fortyfold_move_rule(pile):
        rule = yield
        def accepts(cards, arriving):
            return len(cards + arriving) <= 4 and rule.accepts(cards, arriving)
        return attrs.evolve(rule, accepts=accepts) if pile.kind == "tableau" else rule
"""
COUNTING = """
    @hookimpl(wrapper=True)
    def fortyfold_after_move():
        rule = yield
        return lambda at, move: rule(at, move).replace({}, state={"moves": at.state["moves"] + 1})
"""


@pytest.mark.parametrize("code", [SHORT_COLUMNS, COUNTING], ids=["short columns", "counting moves"])
def test_hints_come_to_an_end_in_a_plugins_game(home, code):
    rules = f'extends = "klondike"\n{SHORT}tableau = {{piles = 3, cards = 4}}'
    add_plugin(home, "twist", code, rules)
    variant = Catalog(home).load("twist")
    assert {follow_hints(Game(variant, deal), most_moves=150).won for deal in range(1, 7)} == {True, False}


def test_shifting_a_card_to_and_fro_does_not_make_a_game_stuck():
    variant = variant_of("simple-simon")
    game = Game(variant, 1)
    game.play(*solve(variant, game.position, nodes=5000).moves[:10])
    there = next(
        move
        for move in variant.legal_moves(game.position)
        if not variant.refusal(variant.apply(game.position, move), Move(move.target, move.source, move.count))
    )
    game.play(*[there, Move(there.target, there.source, there.count)] * 31)
    adviser = Adviser(game)
    assert not run(adviser.stuck())
    assert run(adviser.hints())


def test_hints_win_an_open_game_that_the_solver_wins():
    variant = variant_of("freecell")
    assert solve(variant, variant.deal(6), nodes=13_000).result == "won"
    assert follow_hints(Game(variant, 6)).won


def test_free_aces_go_home_before_anything_is_built():
    game = Game(variant_of("la-belle-lucie"), 3501443)
    adviser = Adviser(game)
    while any(
        game.position[name][-1].rank == 1 for name in game.position.names("tableau") if game.position[name]
    ):
        move = run(adviser.hints())[0].move
        assert move.target[0] == "f"
        game.play(move)
    assert game.cursor >= 2


def test_a_reason_names_only_what_the_move_is_needed_for():
    game = game_with(variant_of("freecell"), rest="t8", t1="AH 9S 9D", t2="KD 5C", t3="6D")
    strategy, moves = strategy_of(game.variant), game.variant.parse_move
    view, dig = view_of(strategy, game.position), [moves(each) for each in ("t1-c2", "t1-c3", "t1-f1")]

    def reason(first, *later):
        return explained(strategy, view, [moves(first), *later], wins=False).reason

    assert reason("t2-t3", *dig) == "It builds a sequence."
    assert reason("t2-c1", *dig) == "It uncovers the King of diamonds."
    assert reason("t1-c1", moves("t2-t3"), *dig[1:]) == "It frees the 9 of spades."


def test_hints_use_an_empty_column_where_the_goal_wants_the_waste_played():
    game = game_with(variant_of("bavarian-patience"), t1="2H 3H", waste="9S 8C")
    assert first_hint(game).move.source == "waste"

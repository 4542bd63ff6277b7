import pytest

from fortyfold import DRAW, Game, load_variant
from fortyfold.testing import arrange
from tests.support import add_plugin, house_rule, run_of, variant_of, winning_game


def scores(variant, moves, **piles):
    """The standard score after each move."""
    game = Game(variant, 1, first=arrange(variant, **piles), scoring="standard")
    return [game.play(variant.parse_move(text)) or game.score for text in moves.split()]


def timed_score(seconds, *, won):
    unplayed, moves = winning_game("forty-thieves")
    game = Game(unplayed.variant, 1, first=unplayed.first, now=lambda: 0)
    game.play(*(moves if won else moves[:-1]))
    game.set_clock(seconds)
    return game.score


def test_forty_thieves_is_timed_and_rouge_forty_standard():
    assert Game(variant_of("forty-thieves"), 1).scoring == "timed"
    assert Game(variant_of("rouge-forty"), 1).scoring == "standard"


def test_ten_for_a_foundation_five_from_the_waste_and_nothing_for_other_moves():
    moves = "t1-f1 waste-f1 waste-t1 t1-t2 draw"
    assert scores(variant_of("forty-thieves"), moves, t1="AH", waste="9C 2H") == [10, 20, 25, 25, 25]


def test_five_for_turning_a_card_up_and_ten_for_each_card_of_a_run():
    piles = {"t1": "<2C> 8H", "t2": "9S", "t3": "<3C> " + run_of("KQJT98765432A", "SH")}
    assert scores(variant_of("rouge-forty"), "t1-t2 t3-f5x13 draw", **piles) == [5, 140, 140]


def test_taking_a_card_back_costs_fifteen_and_the_score_stays_at_zero_or_more():
    moves = "t1-f1 t1-f1 f1-t2 f1-t3 t3-f1"
    assert scores(variant_of("klondike"), moves, t1="2H AH", t2="3S", t3="2S") == [10, 20, 5, 0, 0]


def test_the_numbers_come_from_the_rule_file():
    variant = house_rule("klondike", "[scoring]\nfoundation = 7\nturn_up = 100\nwaste_to_tableau = 1")
    assert scores(variant, "t1-f1 waste-t1", t1="<9C> AH", waste="8D") == [107, 108]


def test_a_card_that_the_stock_turns_onto_a_foundation_earns_nothing():
    assert scores(variant_of("golf"), "t1-f1 draw", f1="5H", t1="6C", t2="KC") == [10, 10]


def test_timed_play_costs_two_for_every_ten_seconds_down_to_zero():
    start = timed_score(0, won=False)
    assert [start - timed_score(seconds, won=False) for seconds in (9.9, 10, 19.9, 125)] == [0, 2, 2, 24]
    assert timed_score(10**6, won=False) == 0


def test_a_timed_win_after_more_than_thirty_seconds_earns_a_bonus():
    points = timed_score(0, won=True)
    assert timed_score(30, won=True) == points - 6
    assert timed_score(31, won=True) == points - 6 + 700_000 // 31
    assert timed_score(700, won=True) == points - 140 + 1000


def test_no_score_is_kept_if_the_player_wants_none():
    unplayed, moves = winning_game("rouge-forty")
    game = Game(unplayed.variant, 1, first=unplayed.first, scoring="none")
    game.play(*moves)
    assert game.score == 0


def test_undo_takes_the_points_back():
    variant = variant_of("klondike")
    game = Game(variant, 1, first=arrange(variant, t1="<9C> AH"))
    for _ in range(3):
        game.play(variant.parse_move("t1-f1"))
        assert game.score == 15
        game.undo()
        assert game.score == 0


@pytest.mark.parametrize("rules", ["", "[scoring]\ntake_back = 0"])
def test_playing_a_card_up_and_down_gains_nothing(rules):
    seen = scores(house_rule("klondike", rules), "t1-f1 f1-t1 " * 4, f1="AH", t1="3S 2H")
    assert max(seen) == seen[0] == 10


@pytest.mark.parametrize("together", [False, True])
def test_a_loop_that_a_plugin_allows_gains_nothing(home, together):
    code = """
        @hookimpl
        def fortyfold_move_rule():
            return PileRule("Anything goes.", lambda cards: [1], lambda pile, cards: True)
    """
    add_plugin(home, "anything", code)
    variant = load_variant("anything")
    game = Game(variant, 1)
    loops = [variant.parse_move(text) for text in ["waste-t1", "t1-waste"] * 5]
    for moves in [loops] if together else [[move] for move in loops]:
        game.play(*moves)
    game.play(DRAW)
    assert game.score == 0

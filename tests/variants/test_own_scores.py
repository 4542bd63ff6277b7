"""The games that have a score of their own."""

import random

import pytest

from fortyfold import DRAW, Game, RuleError
from fortyfold.rulefile.writer import fingerprint
from fortyfold.standard import own_score
from fortyfold.testing import arrange
from tests.support import house_rule, run_of, variant_of


def game_from(game, **piles):
    variant = variant_of(game)
    return Game(variant, 1, first=arrange(variant, **piles))


def scores(game, *moves):
    """The score at the start and after each move."""
    found = [game.score]
    for text in moves:
        game.play(game.variant.parse_move(text))
        found.append(game.score)
    return found


def test_vegas_pays_for_the_cards_now_on_the_foundations():
    game = game_from("klondike-vegas", t1="AH", t2="2S")
    assert scores(game, "draw", "t1-f1", "f1-t2") == [-52, -52, -47, -52]
    assert (game.format_score(), game.format_score(208)) == ("-$52", "$208")
    assert (game.variant.score.running_total, game.variant.scoring_mode("timed")) == (True, "own")


def test_spider_charges_for_moves_but_not_for_dealing_or_for_a_finished_suit():
    columns = {
        f"t{number}": card for number, card in enumerate(["KC", "KC", "KD", "KD", "KH", "KH", "QC", "QC"], 3)
    }
    game = game_from("spider", t1="QD " + run_of("KQJT98765432", "S"), t2="QD AS", **columns)
    assert scores(game, "t2-t1", "t1-f1x13", "draw") == [500, 499, 599, 599]


def test_tripeaks_counts_streaks_and_tips_and_never_falls_below_zero():
    game = game_from("tripeaks", t1="3S", t2="4S", t3="6S", t28="2S", f1="KD", stock="<5D> <AD>")
    assert scores(game, "draw", "t28-f1", "t1-f1", "t2-f1", "draw", "t3-f1") == [0, 0, 1, 18, 36, 31, 62]


def test_golf_counts_the_cards_left_and_then_the_stock_saved():
    game = game_from("golf", rest="f1", t1="4S 3S", f1="2D", stock="<9C> <9D>")
    assert scores(game, "t1-f1", "t1-f1") == [2, 1, -2]
    assert (game.lowest_wins, game.variant.score.round_length, Game(game.variant, 1).score) == (True, 9, 35)


def test_the_slowest_win_at_pyramid_outscores_the_best_loss():
    variant = variant_of("pyramid")
    first = variant.deal(1)
    cleared = first.replace(dict.fromkeys(first.names("tableau"), ()))
    best_loss = variant.own_score(
        [first, cleared.replace({"t1": first["t1"]})], [variant.parse_move("t2-f1")]
    )
    draws = [DRAW] * (3 * len(first["stock"]) + 2)
    assert variant.own_score([first, *[cleared] * len(draws)], draws) > best_loss == 270


@pytest.mark.parametrize("game", ["spider", "spider-1-suit", "golf", "relaxed-golf", "tripeaks", "pyramid"])
def test_a_released_game_has_its_score_but_neither_its_children_nor_a_chosen_scoring_change(game):
    variant, child = variant_of(game), house_rule(game)
    assert [variant.scoring_mode(each) for each in ("game", "timed", "none")] == ["own", "timed", "none"]
    assert (child.score, child.scoring_mode()) == (None, "standard")
    assert fingerprint(child.rules) == fingerprint(variant.rules)


def test_a_changed_scoring_keeps_the_fingerprint_and_is_a_new_kind():
    vegas, richer = variant_of("klondike-vegas"), house_rule("klondike-vegas", "scoring.own.foundation = 6")
    assert fingerprint(richer.rules) == fingerprint(vegas.rules)
    assert len({vegas.score_kind("own"), richer.score_kind("own"), vegas.score_kind("standard")}) == 3


def test_points_for_a_pile_that_is_not_there_are_a_fault():
    with pytest.raises(RuleError, match=r"line 2: scoring.own.emptied: the game has no pile t9"):
        house_rule("golf", "scoring.own.emptied = { t9 = 5 }")


def test_a_move_does_not_count_the_whole_history_again(monkeypatch):
    game = Game(house_rule("klondike", "scoring.own = { start = 20, draw = -1, never_negative = true }"), 1)
    game.play(*[DRAW] * 50)
    counted, count = [], own_score._count
    monkeypatch.setattr(
        own_score, "_count", lambda position, kind: counted.append(position) or count(position, kind)
    )
    game.play(DRAW)
    assert set(counted) == {game.position}


@pytest.mark.parametrize("game_id", ["spider", "tripeaks", "pyramid", "golf"])
def test_counting_as_the_game_goes_agrees_with_counting_afresh(game_id):
    variant, choices = variant_of(game_id), random.Random(1)
    game = Game(variant, 1)
    for turn in range(60):
        if moves := variant.legal_moves(game.position):
            game.play(choices.choice(moves))
        if turn % 4 == 3:
            game.undo()
        history = [game.position_at(cursor) for cursor in range(game.cursor + 1)]
        assert game.score == variant.score.points(history, game.moves)


@pytest.mark.parametrize("game_id", ["calculation", "sir-tommy"])
def test_parking_a_card_on_a_column_earns_nothing(game_id):
    game = Game(variant_of(game_id), 1)
    assert len(set(scores(game, "waste-t1"))) == 1

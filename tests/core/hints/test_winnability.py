"""Whether a game can still be won, and where it was lost."""

import pytest

from fortyfold import DRAW, Game
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.review import Review
from fortyfold.solver import solve
from tests.core.hints.helpers import SHORT, game_at
from tests.support import house_rule, winning_game


def golf_thrown_away(verdict="won"):
    """A small deal with this verdict, in which the player did nothing but draw."""
    variant = house_rule("golf", SHORT + "tableau = {piles = 4, cards = 4}")
    game = Game(variant, next(n for n in range(1, 99) if solve(variant, variant.deal(n)).result == verdict))
    while DRAW in variant.legal_moves(game.position):
        game.play(DRAW)
    return game


def test_a_known_line_is_followed_without_search_even_with_autoplay():
    game, line = winning_game("forty-thieves")
    adviser = Adviser(game)
    adviser.remember(line)
    while not game.won:
        verdict = run(adviser.can_win(seconds=0))
        assert verdict.result == "won"
        game.play(verdict.moves[0])
        while move := adviser.safe_move():
            game.play(move, join=True)
        assert game.cursor <= 2 * len(line)


def test_a_line_that_does_not_win_is_not_remembered():
    game, line = winning_game("forty-thieves")
    adviser = Adviser(game)
    adviser.remember(line[:-1])
    assert adviser.last_winnable() is None


def test_after_a_loss_the_last_winnable_position_is_found():
    game = golf_thrown_away()
    adviser = Adviser(game)
    assert run(adviser.can_win()).result == "lost"
    cursor = adviser.last_winnable()
    results = [solve(game.variant, game.position_at(each)).result for each in (cursor, cursor + 1)]
    assert results == ["won", "lost"]
    assert run(adviser.can_win(seconds=0)).result == "lost"


def test_a_review_finds_the_move_that_lost_even_if_it_is_undone():
    game = golf_thrown_away()
    game.go_to(0)
    review = run(Adviser(game).review())
    assert (review.moves, review.played, review.lost) == (len(game.steps), DRAW, review.winnable + 1)
    assert solve(game.variant, game.position_at(review.lost)).result == "lost"
    game.go_to(review.winnable)
    game.play(*review.line)
    assert game.won


def test_a_review_of_a_hopeless_deal_blames_no_move():
    review = run(Adviser(golf_thrown_away("lost")).review())
    assert (review.winnable, review.lost, review.played) == (None, 0, None)
    assert review.summary == "This deal could not be won."


def test_a_review_of_a_win_needs_no_search():
    game, line = winning_game("forty-thieves")
    game.play(*line)
    assert run(Adviser(game).review(seconds=0)).summary == "The game was won."


def test_a_review_without_time_says_that_it_could_not_tell():
    review = run(Adviser(golf_thrown_away()).review(seconds=0))
    assert (review.winnable, review.lost) == (None, None)
    assert "could not tell" in review.summary


@pytest.mark.parametrize(
    ("winnable", "lost", "summary"),
    [
        (9, None, "The game can still be won."),
        (0, 1, "The deal could be won. Move 1 lost it."),
        (0, 2, "The deal could be won. The solver could not tell after move 1. By move 2 the game was lost."),
        (4, None, "The game could still be won after move 4. The solver could not tell after moves 5 to 9."),
        (None, 5, "The solver could not tell up to move 4. By move 5 the game was lost."),
        (None, 1, "The solver could not tell whether the deal could be won. By move 1 the game was lost."),
    ],
)
def test_a_summary_says_where_the_solver_could_not_tell(winnable, lost, summary):
    assert Review(9, winnable, lost, DRAW, (DRAW,)).summary == summary


@pytest.mark.parametrize(
    ("piles", "move", "why"),
    [
        ({"f1": "AS", "t1": "4S 3S 3S 4S 2S", "t2": "AS 2S"}, "t1-f1", "It left no move."),
        (
            {"f1": "AS", "t1": "4S 3S 3S 4S 2S", "t2": "AS 2S", "stock": "<5S> <5S>"},
            "t1-f1",
            "It took a place that the 2 of spades needed.",
        ),
    ],
)
def test_a_review_says_why_a_move_lost(piles, move, why):
    size = list("A2345")[: 5 if "stock" in piles else 4]
    small = (
        f'ranks = {size}\nsuits = ["spades"]\ntableau = {{piles = 2, cards = 4}}\nfoundations.suits.piles = 2'
    )
    game = game_at(house_rule("forty-thieves", small), **piles)
    game.play(game.variant.parse_move(move))
    assert run(Adviser(game).review()).summary.endswith(f"Move 1 lost it. {why}")

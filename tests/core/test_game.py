import pytest

from fortyfold import DRAW, Game, IllegalMoveError, Move, NotationError
from tests.support import variant_of, winning_game


class Clock:
    time = 0.0

    def __call__(self):
        return self.time


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def game(clock):
    return Game(variant_of("forty-thieves"), 1, now=clock)


def test_undo_and_redo_are_unlimited():
    game, moves = winning_game("forty-thieves")
    positions = [game.position]
    for move in moves:
        game.play(move)
        positions.append(game.position)
    for position in reversed(positions[:-1]):
        assert game.undo()
        assert (game.position, game.won) == (position, False)
    assert not game.undo()
    while game.redo():
        pass
    assert (game.position, game.moves, game.won) == (positions[-1], moves, True)


def test_a_new_move_drops_what_could_be_redone(game):
    for _ in range(3):
        game.play(DRAW)
    game.go_to(1)
    game.play(DRAW)
    assert (game.cursor, game.can_redo) == (2, False)


def test_moves_played_together_or_joined_are_one_undo(game):
    game.play(DRAW)
    game.play(DRAW, DRAW)
    game.play(DRAW, join=True)
    game.undo()
    assert game.cursor == 1
    game.redo()
    assert game.cursor == 4


def test_a_first_move_has_nothing_to_join(game):
    game.play(DRAW, join=True)
    assert game.undo()
    assert game.position == game.first


def test_if_one_of_several_moves_is_refused_none_is_made(game):
    game.play(DRAW)
    game.undo()
    with pytest.raises(IllegalMoveError):
        game.play(DRAW, Move("t1", "waste"))
    assert (game.position, game.can_redo) == (game.first, True)


def test_retry_is_the_same_deal_afresh(game, clock):
    game.play(DRAW)
    clock.time = 50
    again = game.retry()
    assert (again.position, again.deal, again.moves, again.seconds) == (game.first, 1, [], 0)
    assert game.moves == [DRAW]


def test_the_clock_starts_with_the_first_move_and_undo_does_not_turn_it_back(game, clock):
    clock.time = 100
    assert game.seconds == 0
    game.play(DRAW)
    clock.time = 107
    game.undo()
    clock.time = 110
    assert game.seconds == 10


def test_a_paused_game_stands_still(game, clock):
    game.play(DRAW)
    game.play(DRAW)
    game.undo()
    clock.time = 5
    game.pause()
    clock.time = 500
    assert (game.undo(), game.redo(), game.seconds) == (False, False, 5)
    with pytest.raises(IllegalMoveError, match="paused"):
        game.play(DRAW)
    game.resume()
    clock.time = 502
    assert game.seconds == 7


def test_a_restored_clock_runs_on(game, clock):
    game.play(DRAW)
    game.set_clock(60)
    clock.time = 3
    assert game.seconds == 63


def test_a_win_stops_the_clock_and_ends_play(clock):
    unplayed, moves = winning_game("rouge-forty")
    game = Game(unplayed.variant, 1, first=unplayed.first, now=clock)
    game.play(*moves[:-1])
    clock.time = 40
    game.play(moves[-1])
    clock.time = 90
    assert game.seconds == 40
    with pytest.raises(IllegalMoveError, match="won"):
        game.play(DRAW)


@pytest.mark.parametrize("number", [-1, 2**63, True, 1.0, "1"])
def test_a_deal_number_is_a_whole_number_in_range(number):
    with pytest.raises(NotationError, match="deal number"):
        Game(variant_of("golf"), number)

"""Advice never misleads: in a few games here, and in every bundled game in `make soak`."""

import random

import pytest

from fortyfold import Game
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.autoplay import autoplay_move
from fortyfold.solver import solve
from fortyfold.solver.strategy import strategy_of
from tests.core.hints.helpers import follow_hints
from tests.core.solver.test_brute_force import whole_graph, winnable_in
from tests.core.solver.test_winning_lines import LINES
from tests.support import GAME_IDS, variant_of

QUICK = ("forty-thieves", "freecell", "scorpion")


def games(ids):
    return [pytest.param(each, marks=[] if each in QUICK else pytest.mark.soak) for each in ids]


def kept_win(game_id):
    variant, (number, words) = variant_of(game_id), LINES[game_id]
    game = Game(variant, number)
    game.play(*map(variant.parse_move, words))
    return game, [game.position_at(cursor) for cursor in range(game.cursor)]


def is_stuck(variant, position):
    return run(Adviser(Game(variant, 1, first=position)).stuck())


@pytest.mark.parametrize("game_id", games(GAME_IDS))
def test_hints_never_go_to_and_fro_and_end_as_stuck_only_if_no_line_wins(game_id):
    variant = variant_of(game_id)
    game = follow_hints(Game(variant, 1), most_moves=3000, autoplay=True)
    if is_stuck(variant, game.position):
        assert not winnable_in(variant, whole_graph(variant, game.position) or {})


@pytest.mark.parametrize("game_id", games(LINES))
def test_on_the_way_to_a_win_autoplay_keeps_it_and_the_game_is_never_stuck(game_id):
    game, positions = kept_win(game_id)
    variant, strategy = game.variant, strategy_of(game.variant)
    for position in random.Random(1).sample(positions, min(len(positions), 12)):
        assert not is_stuck(variant, position)
        if (move := autoplay_move(strategy, position)) and not position.seed:
            assert solve(variant, variant.apply(position, move), nodes=100).result != "lost"
    graph = {}
    for position in positions[::-4]:  # from the end, for as long as every position in reach can be listed
        if not (larger := whole_graph(variant, position)):
            break
        graph = larger
    winnable = winnable_in(variant, graph)
    for position in winnable:
        if (move := autoplay_move(strategy, position)) and not position.seed:
            assert graph[position][move] in winnable, (position, move)


@pytest.mark.parametrize("game_id", games(LINES))
def test_hints_win_a_game_that_was_called_winnable_once_nothing_is_hidden(game_id):
    game, positions = kept_win(game_id)
    adviser = Adviser(game)
    adviser.remember(game.moves)
    hides_cards = [not all(card.face_up for cards in each.piles for card in cards) for each in positions]
    game.go_to(max((cursor for cursor, hides in enumerate(hides_cards, 1) if hides), default=0))
    assert run(adviser.can_win()).result == "won"
    assert follow_hints(game, len(positions) + 3000, adviser=adviser, autoplay=True).won

import datetime
import random

from fortyfold import Game
from fortyfold.engine.jobs import run
from fortyfold.model.shuffling import LAST_RANDOM_DEAL
from fortyfold.solver.deals import Deal, daily_deal, winnable_deal
from tests.support import variant_of


def test_a_game_without_a_bank_is_searched_and_told_what_to_avoid():
    variant = variant_of("westcliff")
    random.seed(1)
    first = run(winnable_deal(variant))
    random.seed(1)
    second = run(winnable_deal(variant, avoid={first.number}))
    assert first.number != second.number
    for deal in (first, second):
        game = Game(variant, deal.number)
        game.play(*deal.line)
        assert game.won
        assert 1 <= deal.number <= LAST_RANDOM_DEAL


def test_the_daily_deal_of_a_game_without_a_bank_never_changes():
    variant = variant_of("eighty-thieves")
    assert daily_deal(variant, datetime.date(2027, 1, 1)) == Deal(5003880)
    assert daily_deal(variant, datetime.date(2040, 2, 29)) == Deal(5259944)

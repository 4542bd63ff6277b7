import datetime

import pytest

from fortyfold import Game, Move, parse_cards
from fortyfold.app import Session
from fortyfold.engine.jobs import run
from fortyfold.hints.adviser import Adviser
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import solve
from fortyfold.solver.deals import DAILY_DEALS, Bank, daily_deal, winnable_deal
from fortyfold_variants.forty_thieves.waste import waste_cost
from tests.support import add_plugin, house_rule, variant_of

MAIN_GAMES = ["forty-thieves", "rouge-forty"]
NEW_YEAR = datetime.date(2027, 1, 1)


def effort_of_each_deal(game_id):
    entries = variant_of(game_id).bank.read_text().splitlines()[1:]
    return {int(number): int(nodes) for number, nodes, *_ in map(str.split, entries)}


@pytest.mark.parametrize(
    ("game_id", "first", "total"),
    [("forty-thieves", 744851, 421340866688), ("rouge-forty", 271618, 403789123531)],
)
def test_the_daily_deals_never_change(game_id, first, total):
    variant = variant_of(game_id)
    deal = daily_deal(variant, NEW_YEAR)
    game = Game(variant, deal.number)
    game.play(*deal.line)
    assert (deal.number, game.won) == (first, True)
    dailies = Bank(variant).numbers()[:DAILY_DEALS]
    assert sum(place * number for place, number in enumerate(dailies, 1)) == total


def test_a_winnable_deal_is_one_from_the_bank_that_was_not_played_yet():
    variant = variant_of("forty-thieves")
    unplayed, *played = Bank(variant).numbers()
    assert run(winnable_deal(variant, played)).number == unplayed


def test_a_bank_serves_only_the_unchanged_game(home):
    add_plugin(home, "quiet", "", 'extends = "forty-thieves"')
    changed = [
        Catalog(home).load("quiet"),
        house_rule("forty-thieves", "tableau.piles = 9"),
        variant_of("rouge-et-noir"),
    ]
    assert not any(daily_deal(variant, NEW_YEAR).line for variant in changed)
    assert daily_deal(house_rule("forty-thieves", 'name = "Mine"'), NEW_YEAR).line


@pytest.mark.parametrize("game_id", MAIN_GAMES)
def test_the_strategy_still_wins_most_of_the_quickest_deals_of_the_bank(game_id):
    variant = variant_of(game_id)
    quickest = sorted(efforts := effort_of_each_deal(game_id), key=efforts.get)[:4]
    assert [solve(variant, variant.deal(number), nodes=2000).result for number in quickest].count("won") >= 2


def test_a_renamed_game_keeps_the_bank_of_its_ancestor_even_from_a_save(home):
    (home / "games" / "mine.toml").write_text('extends = "golf"')
    (home / "games" / "mine-too.toml").write_text('extends = "mine"')
    with Session.open("mine-too") as session:
        session.play("draw")
    with Session.open() as session:
        assert (session.game.variant.id, session.game.cursor) == ("mine-too", 1)
        assert session.levels


def test_a_waste_that_plays_backwards_in_order_is_the_cheaper():
    assert waste_cost(parse_cards("9S 5S 2S")) < waste_cost(parse_cards("2S 5S 9S"))


def before_a_third_red_run(variant):
    piles = {"f5": "3H 2S AH", "f6": "3H 2S AH", "t1": "3D 2C AD", "t2": "3S 2H AS", "t3": "3S 2H AS"}
    piles |= {"t4": "3D 2C AD", "t5": "3C 2D AC", "t6": "3C 2D AC"}
    return Game(variant, 1, first=variant.read_position(piles))


SMALL_ROUGE = 'ranks = ["A", "2", "3"]\ntableau = {piles = 6, cards = 4}\n'


def test_rouge_forty_warns_of_a_third_run_of_one_colour_and_finishes_without_it():
    game = before_a_third_red_run(house_rule("rouge-forty", SMALL_ROUGE))
    adviser, third = Adviser(game), Move("t1", "f7", 3)
    assert "red" in adviser.warning(third)
    assert adviser.warning(Move("t2", "f7", 3)) is None
    assert adviser.safe_move() == Move("t2", "f7", 3)
    assert third not in [hint.move for hint in run(adviser.hints())]
    game.play(*run(adviser.finish()))
    assert game.won
    game.go_to(0)
    game.play(third)
    assert run(adviser.can_win()).result == "lost"


def test_there_is_no_warning_where_a_run_may_be_taken_back():
    game = before_a_third_red_run(
        house_rule("rouge-forty", SMALL_ROUGE + "foundations.runs.take_back = true")
    )
    assert Adviser(game).warning(Move("t1", "f7", 3)) is None

import gc
import threading
import tracemalloc
import weakref
from functools import reduce

import pytest

from fortyfold import PluginError
from fortyfold.engine.jobs import run
from fortyfold.model.cards import parse_cards
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import solve, solving
from fortyfold.solver.search.best_first import Search
from fortyfold.solver.search.lines import replayed, shortened
from fortyfold.solver.strategy import strategy_of
from tests.core.hints.helpers import game_with
from tests.support import BUNDLED, FIRST_GAMES, add_plugin, variant_of


def with_strategy(home, body):
    code = f"""
from fortyfold.solver import Strategy, Verdict
class Mine(Strategy):
    {body}
@hookimpl
def fortyfold_strategy():
    return Mine
"""
    rules = 'extends = "freecell"\nranks = ["A", "2", "3"]\ntableau = {piles = 4, cards = 3}'
    add_plugin(home, "mine", code, rules)
    return Catalog(home).load("mine")


def test_a_node_budget_gives_the_same_verdict_whole_or_in_slices():
    variant = variant_of("freecell")
    job, progress = solving(variant, variant.deal(1), nodes=5000), []
    with pytest.raises(StopIteration) as end:
        while True:
            progress.append(next(job))
    assert end.value.value.result == "won"
    assert end.value.value == solve(variant, variant.deal(1), nodes=5000)
    assert progress == sorted(progress)
    assert 0 <= progress[0] <= progress[-1] <= 1


def test_no_time_means_unknown():
    variant = variant_of("freecell")
    assert solve(variant, variant.deal(1), seconds=0).result == "unknown"


def test_a_suspended_search_leaves_the_garbage_collector_at_work():
    variant = variant_of("eighty-thieves")
    gc.unfreeze()  # opening the window, for other tests, has frozen what existed then
    others = set(threading.enumerate())
    job = solving(variant, variant.deal(1), nodes=10_000)
    while next(job) < 0.12:
        assert gc.isenabled()
    assert gc.get_freeze_count() > 0
    cycle = Search.__new__(Search)
    cycle.itself, watched = cycle, weakref.ref(cycle)
    del cycle
    gc.collect()
    assert watched() is None
    job.close()
    for thread in set(threading.enumerate()) - others:
        thread.join()
    assert (gc.isenabled(), gc.get_freeze_count()) == (True, 0)


def test_a_full_memory_ends_the_search_near_its_cap():
    variant = variant_of("eighty-thieves")
    tracemalloc.start()
    verdict = solve(variant, variant.deal(1), memory_mb=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdict.result == "unknown"
    assert peak < 12 * 2**20  # the caches come on top, and are bounded too


def test_detours_are_taken_out_of_a_line():
    variant = variant_of("freecell")
    start = variant.deal(1)
    line = solve(variant, start, nodes=5000).moves
    detour = [variant.parse_move(text) for text in (f"{line[0].source}-c4", "c4-c3", f"c3-{line[0].target}")]
    assert run(replayed(variant, start, [*detour, *line[1:]]))
    short = run(shortened(strategy_of(variant), start, [*detour, *line[1:]]))
    assert len(short) <= len(line)
    assert run(replayed(variant, start, short))


def test_only_released_games_with_rules_of_their_own_are_not_plain():
    quirky = {game for game in FIRST_GAMES if not strategy_of(variant_of(game)).plain}
    assert quirky == {"monte-carlo", "pyramid", "strata", "tripeaks"}


@pytest.mark.parametrize(
    "body",
    [
        "def turns(self, position): return []",
        "def turns(self, position): return [((DRAW,), position.replace(dict.fromkeys(position.names(), ())"
        ' | {"f1": self.variant.rules.deck}))]',
    ],
    ids=["no turns", "an illegal turn that wins"],
)
def test_bad_turns_cannot_make_a_verdict_wrong(home, body):
    variant = with_strategy(home, body)
    verdict = solve(variant, variant.deal(1))
    assert verdict.result == "won"
    assert run(replayed(variant, variant.deal(1), verdict.moves))


@pytest.mark.parametrize(
    ("answer", "result"), [("'lost'", "lost"), ("'unknown'", "won"), ("'won', (DRAW,)", "won")]
)
def test_a_special_search_is_believed_of_a_loss_and_checked_on_a_win(home, answer, result):
    body = f"def special_search(self, position, memory_mb): return (yield) or Verdict({answer})"
    variant = with_strategy(home, body)
    verdict = solve(variant, variant.deal(1))
    assert verdict.result == result
    assert bool(run(replayed(variant, variant.deal(1), verdict.moves))) == (result == "won")


def test_a_special_search_ends_with_the_budget(home):
    variant = with_strategy(home, "def special_search(self, *_): return (None for _ in iter(int, 1))")
    verdict = solve(variant, variant.deal(1), nodes=50)
    assert (verdict.result, verdict.nodes) == ("unknown", 50)


def test_a_strategy_that_raises_is_blamed(home):
    variant = with_strategy(home, "def table_cost(self, position): return 1 / 0")
    with pytest.raises(PluginError, match=r"mine\.py.*ZeroDivisionError"):
        solve(variant, variant.deal(1))


@pytest.mark.parametrize(
    ("goal", "nearer", "further"),
    [
        ('{each = "t1", only = "red"}', {"t1": "AH 2H AS", "t2": "2S"}, {"t1": "AS AH 2H", "t2": "2S"}),
        ('{runs = "t", match = "same-suit"}', {"t1": "2H AH AS", "t2": "2S"}, {"t1": "2H AS AH", "t2": "2S"}),
        ('{in_order = "t"}', {"t1": "AH 2H 2S", "t2": "AS"}, {"t1": "2H AH 2S", "t2": "AS"}),
    ],
)
def test_a_position_costs_less_the_nearer_it_is_to_a_written_goal(goal, nearer, further):
    cards = 'ranks = ["A", "2"]\nsuits = ["hearts", "spades"]\n'
    text = f'{cards}goal = {goal}\nstock.to = "none"\ntableau = {{piles = 2, cards = 2}}'
    variant = BUNDLED.load_text(text, "sorting")
    costs = [strategy_of(variant).table_cost(variant.read_position(piles)) for piles in (nearer, further)]
    assert costs[0] < costs[1]


def test_the_shortlist_starts_a_foundation_of_any_suit():
    variant = variant_of("odd-and-even")
    turns = strategy_of(variant).turns(game_with(variant, r1="AS").position)
    assert "r1-f4" in [str(moves[0]) for moves, _after in turns]


def test_a_card_on_its_own_rank_is_not_sorted_yet():
    variant = variant_of("curds-and-whey")
    costs = [
        strategy_of(variant).pile_cost(variant.piles[-1], parse_cards(text)) for text in ("8H 7H", "8H 8S")
    ]
    assert costs[0] + 3 < costs[1]


def test_the_shortlist_draws_card_by_card_where_a_draw_sets_more_off():
    variant = variant_of("q-c")
    strategy, position = strategy_of(variant), variant.deal(6)
    for _ in range(40):
        moves, after = list(strategy.turns(position))[-1]
        position = reduce(variant.apply, moves, position)
        assert position == after

"""The solver's claims, held against the whole graph of games that are small enough to list."""

from collections import defaultdict
from functools import cache

import pytest

from fortyfold import Game
from fortyfold.engine.jobs import Budget, run
from fortyfold.hints.adviser import Adviser
from fortyfold.hints.autoplay import autoplay_move
from fortyfold.plugins.catalog import Catalog
from fortyfold.solver import solve
from fortyfold.solver.memory import SearchMemory
from fortyfold.solver.search.hashing import PositionHasher
from fortyfold.solver.search.lines import replayed
from fortyfold.solver.search.proof import Proof
from fortyfold.solver.strategy import analysis_of, strategy_of
from tests.support import add_plugin, house_rule

MOST_POSITIONS = 700  # for each deal
POSITIONS_PER_GAME = 1500
TWO_SUITS = 'suits = ["hearts", "spades"]\n'


def ranks(count):
    return f"ranks = {list('A23456789'[:count])}\n"


SMALL_GAMES = {
    "twins in suit": (
        "forty-thieves",
        ranks(6) + 'suits = ["spades"]\ntableau = {piles = 2, cards = 4}\nfoundations.suits.piles = 2',
    ),
    "twins in alternating colours, taken back": (
        "streets",
        ranks(3)
        + TWO_SUITS
        + "tableau = {piles = 1, cards = 4}\nfoundations.suits = {piles = 4, start = true}",
    ),
    "refills": (
        "courtyard",
        ranks(5) + TWO_SUITS + "decks = 1\ntableau = {piles = 2, cards = 2}\nfoundations.suits.piles = 2",
    ),
    "endless stock by threes": (
        "klondike-by-threes",
        ranks(5) + TWO_SUITS + "tableau = {piles = 2, cards = [2, 3]}\nfoundations.suits.piles = 2",
    ),
    "one shuffled redeal": (
        "klondike",
        ranks(5) + TWO_SUITS + "tableau = {piles = 2, cards = 3}\nfoundations.suits.piles = 2\n"
        "stock = {redeals = 1, shuffle = true}",
    ),
    "a cell": (
        "freecell",
        ranks(5)
        + TWO_SUITS
        + "tableau = {piles = 2, cards = 5}\nfoundations.suits.piles = 2\ncells.piles = 1",
    ),
    "heaps": (
        "yukon",
        ranks(5)
        + TWO_SUITS
        + "tableau = {piles = 3, cards = [2, 4, 4], face_up = 3}\nfoundations.suits.piles = 2",
    ),
    "rows that need every column": (
        "easthaven",
        ranks(5)
        + TWO_SUITS
        + "tableau = {piles = 2, cards = 2}\nfoundations.suits.piles = 2\nstock.gaps = false",
    ),
    "whole runs": (
        "spiderette",
        ranks(4) + TWO_SUITS + "tableau = {piles = 2, cards = 2}\nfoundations.runs.piles = 2",
    ),
    "runs and colours": (
        "rouge-forty",
        ranks(3) + "decks = 1\ntableau = {piles = 2, cards = 3}\nfoundations.runs.piles = 2\n"
        'foundations.color = {piles = 2, colors = ["red", "black"]}',
    ),
    "a dealt base and a reserve": (
        "canfield",
        ranks(5) + TWO_SUITS + "tableau.piles = 1\nreserves.cards = 4\nfoundations.suits.piles = 2",
    ),
    "chains": ("golf", ranks(6) + TWO_SUITS + "tableau = {piles = 3, cards = 3}"),
    "a plugin's redeal": (
        "strata",
        ranks(4) + TWO_SUITS + "decks = 1\ntableau = {piles = 2, cards = 4}\nfoundations.suits.piles = 2\n"
        "gather.redeals = 1",
    ),
}


def whole_graph(variant, start):
    """Each position in reach with its successors, by the public rules alone; None if there are too many."""
    graph, waiting = {}, [start]
    while waiting:
        if (position := waiting.pop()) not in graph:
            moves = [] if variant.is_won(position) else variant.legal_moves(position)
            graph[position] = {move: lapless(variant, variant.apply(position, move)) for move in moves}
            waiting += graph[position].values()
            if len(graph) > MOST_POSITIONS:
                return None
    return graph


def lapless(variant, position):
    endless = variant.rules.stock.redeals == "unlimited"
    return position.replace({}, redeals_used=min(position.redeals_used, 1)) if endless else position


def explore(variant, positions=POSITIONS_PER_GAME, deals=59):
    """The graph of several deals, and the positions in it that can be won."""
    graph = {}
    for number in range(1, deals + 1):
        if len(graph) < positions:
            graph |= whole_graph(variant, variant.deal(number)) or {}
    return variant, graph, winnable_in(variant, graph)


def winnable_in(variant, graph):
    parents = defaultdict(list)
    for position, successors in graph.items():
        for successor in successors.values():
            parents[successor].append(position)
    winnable, waiting = set(), [position for position in graph if variant.is_won(position)]
    while waiting:
        if (position := waiting.pop()) not in winnable:
            winnable.add(position)
            waiting += parents[position]
    return winnable


@cache
def small_game(name):
    return explore(house_rule(*SMALL_GAMES[name]))


def sample(graph, winnable, count=12):
    """Positions of both kinds, spread over the graph."""
    kinds = [[each for each in graph if (each in winnable) == wanted] for wanted in (True, False)]
    assert all(kinds), "the game must have both wins and losses to test anything"
    return [position for kind in kinds for position in kind[:: len(kind) // count + 1]]


def check_verdicts(variant, graph, winnable):
    for position in sample(graph, winnable):
        verdict = solve(variant, position)
        assert verdict.result == ("won" if position in winnable else "lost"), position
        end = position
        for move in verdict.moves:
            end = variant.apply(end, move)
        assert variant.is_won(end) == (position in winnable)


def check_proofs(strategy, graph, winnable):
    """`solve` seldom gets as far as a proof where there is a win, so the proof is asked by itself."""
    for position in sample(graph, winnable, 20) if strategy.assumptions.all_is_known else ():
        line = run(Proof(strategy, position, SearchMemory()).run(Budget(), 10**6, 100))
        assert (line is not None) == (position in winnable), position
        assert line is None or run(replayed(strategy.variant, position, line))


def check_shortcuts(variant, graph, winnable):
    strategy = strategy_of(variant)
    check_proofs(strategy, graph, winnable)
    hasher, outcome_of_key, relaxed = PositionHasher(strategy), {}, analysis_of(variant).relaxed
    for position, successors in graph.items():
        can_win = position in winnable
        assert outcome_of_key.setdefault(hasher.key(position), can_win) == can_win, position
        assert not (can_win and strategy.why_lost(position)), position
        assert not (can_win and relaxed and relaxed.is_lost(position)), position
        if successors and (move := strategy.safe_move(position)):
            assert (successors[move] in winnable) == can_win, (position, move)
        if move := autoplay_move(strategy, position):
            assert (successors[move] in winnable) == can_win, (position, move)


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_won_and_lost_agree_with_brute_force(name):
    check_verdicts(*small_game(name))


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_safe_moves_symmetries_and_dead_ends_never_cost_a_win(name):
    check_shortcuts(*small_game(name))


def check_outlooks(variant, graph, winnable, count=12):
    for position in sample(graph, winnable, count):
        game = Game(variant, 1, first=position)
        adviser = Adviser(game)
        if position in winnable:
            assert not run(adviser.stuck())
        elif not graph[position]:
            assert run(adviser.stuck())
        if line := run(adviser.finish()):
            game.play(*line)
            assert game.won


@pytest.mark.parametrize("name", SMALL_GAMES)
def test_a_winnable_position_is_never_stuck_and_a_finish_wins(name):
    check_outlooks(*small_game(name))


def test_a_search_that_is_cut_short_says_unknown_and_never_the_wrong_thing():
    variant, graph, winnable = small_game("twins in suit")
    results = set()
    for position in sample(graph, winnable):
        for limits in ({"nodes": 2}, {"nodes": 9}, {"memory_mb": 0}):
            results.add(result := solve(variant, position, **limits).result)
            assert result in ("unknown", "won" if position in winnable else "lost")
    assert results == {"won", "lost", "unknown"}


def changing(hook, pile, changes):
    """A plugin that changes some functions of one pile's rule, and keeps the rest of it."""
    return f"""
        import functools

        @hookimpl(wrapper=True)
        def fortyfold_{hook}(pile):
            rule = yield
            return attrs.evolve(rule, {changes}) if pile.name == "{pile}" else rule
    """


def replacing(hook, answer):
    """A plugin that wraps a rule of the whole table."""
    return f"""
        @hookimpl(wrapper=True)
        def fortyfold_{hook}():
            rule = yield
            return {answer}
    """


FINAL = TWO_SUITS + "foundations.suits = {piles = 2, take_back = false}\n"
WITH_A_CELL = "freecell", ranks(4) + FINAL + "tableau = {piles = 2, cards = 4}\ncells.piles = 1"
WITH_A_REDEAL = "klondike", ranks(4) + FINAL + "tableau = {piles = 2, cards = 2}\nstock.redeals = 1"
WITH_TWINS = "forty-thieves", SMALL_GAMES["twins in suit"][1].replace(ranks(6), ranks(5))

# Each breaks a promise of the rule that it wraps.
WRAPPERS = {
    "columns that differ": (
        WITH_TWINS,
        changing("move_rule", "t2", "accepts=lambda pile, cards: len(pile) == 2"),
    ),
    "a column that builds up, under its old name": (
        WITH_TWINS,
        changing(
            "move_rule",
            "t1",
            "accepts=functools.wraps(rule.accepts)(lambda p, c: not p or c[0].rank == p[-1].rank + 1)",
        ),
    ),
    "a cell that holds two": (
        WITH_A_CELL,
        changing("move_rule", "c1", "accepts=lambda pile, cards: len(pile + cards) <= 2"),
    ),
    "a veto that counts redeals": (
        WITH_A_REDEAL,
        changing(
            "foundation_rule",
            "f1",
            "allows=lambda position, move: position.redeals_used > 0 and move.source[0] != 'f'",
        ),
    ),
    "a foundation that skips a rank": (
        WITH_A_CELL,
        changing(
            "foundation_rule",
            "f2",
            "accepts=lambda p, c: len(c) == 1 and c[0].suit == 'S' and len(p) + 2 >= c[0].rank",
        ),
    ),
    "a stock that waits for a card on f1": (
        WITH_A_REDEAL,
        replacing("stock_rule", "lambda position: rule(position) if len(position['f1']) != 1 else None"),
    ),
    "a move home that turns a column over": (
        WITH_A_CELL,
        replacing(
            "after_move",
            "lambda at, move: at.replace({'t1': at['t1'][::-1]} if move.target == 'f1' else {})",
        ),
    ),
    "a goal that keeps a card out": (
        WITH_TWINS,
        replacing("goal", "lambda position: not position['stock'] and position['t1'] == parse_cards('AS')"),
    ),
}


@pytest.mark.parametrize("name", WRAPPERS)
def test_shortcuts_stay_correct_when_a_plugin_changes_the_game_but_not_its_file(home, name):
    (parent, text), code = WRAPPERS[name]
    add_plugin(home, "twist", code, f'extends = "{parent}"\n{text}')
    explored = explore(Catalog(home).load("twist"))
    check_verdicts(*explored)
    check_shortcuts(*explored)

"""The moves that are made for the player: safe ones as the game goes on, and the rest of a decided game."""

from itertools import pairwise

from fortyfold.engine.jobs import Budget, Work
from fortyfold.engine.traits import TakesRuns
from fortyfold.hints.progress import cards_home
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import trait_of
from fortyfold.solver.search.schedule import judge
from fortyfold.solver.strategy import Strategy


def autoplay_move(strategy: Strategy, position: Position) -> Move | None:
    """Return the strategy's safe move, or else one that sends home a whole run that is of no more use."""
    variant = strategy.variant
    if variant.is_over(position):
        return None
    move = strategy.safe_move(position) or _whole_run_move(strategy, position)
    return move if move and variant.refusal(position, move) is None else None


def run_foundations(strategy: Strategy) -> list[str]:
    """Return the names of the foundations that take whole runs."""
    variant = strategy.variant
    return [pile.name for pile in variant.piles if trait_of(variant.pile_rule(pile.name).accepts, TakesRuns)]


def _whole_run_move(strategy: Strategy, position: Position) -> Move | None:
    goal, homes = strategy.assumptions.goal, run_foundations(strategy)
    if not (homes and strategy.assumptions.table_is_known and goal and goal.needs == "foundations"):
        return None
    for move in strategy.variant.legal_moves(position):
        if move.target in homes and move.source not in homes:
            has_own_column = move.count == len(position[move.source])
            is_spare = has_own_column or _is_of_no_use(position, move, homes)
            if is_spare and not strategy.why_lost(strategy.after(position, move)):
                return move
    return None


def _is_of_no_use(position: Position, move: Move, homes: list[str]) -> bool:
    """Return whether a run that lies on other cards may go.

    It may not while a deal could fall better on it, while its cards could go home singly, or while they
    could carry off another King that covers cards.
    """
    if position.get("stock") or len(homes) < len(position.names("foundation")):
        return False
    king, rest = position[move.source][-move.count], position.transfer(move.source, move.target, move.count)
    covering = (card for name in rest.names("tableau") for card in rest[name][1:])
    return not any(card.face_up and card.rank == king.rank for card in covering)


_JOINING_NODES = 300
_JOINING_MEMORY_MB = 10


def finishing_line(strategy: Strategy, position: Position) -> Work[list[Move] | None]:
    """Return the rest of the game, if nothing is hidden and winning takes no more thought.

    An endless stock of single cards hides nothing that matters: each card comes round whatever the order.
    """
    draws = strategy.assumptions.draws
    may_draw = strategy.assumptions.endless_stock and draws is not None and draws.count == 1
    hiding = (cards for name, cards in position.items() if name != "stock" or not may_draw)
    if strategy.variant.is_over(position) or not all(card.face_up for cards in hiding for card in cards):
        return None
    line = yield from _sending_home(strategy, position, may_draw)
    if line is None and _has_only_runs_to_join(strategy, position):
        verdict = yield from judge(strategy, position, Budget(nodes=_JOINING_NODES), _JOINING_MEMORY_MB)
        line = list(verdict.moves) or None
    return line


def _sending_home(strategy: Strategy, position: Position, may_draw: bool) -> Work[list[Move] | None]:
    """Return the moves that send every card home, lowest first, if that wins."""
    variant = strategy.variant
    line: list[Move] = []
    idle_draws = 0
    while not variant.is_won(position):
        legal = variant.legal_moves(position)
        safe = strategy.safe_move(position)
        if move := safe if safe in legal else _move_home(strategy, position, legal):
            idle_draws = 0
        elif may_draw and DRAW in legal and idle_draws <= len(position["stock"] + position["waste"]):
            move, idle_draws = DRAW, idle_draws + 1
        else:
            return None
        line.append(move)
        position = variant.apply(position, move)
        yield
    return line


def _move_home(strategy: Strategy, position: Position, legal: list[Move]) -> Move | None:
    """Choose a move to a foundation: the longest run, or else the lowest card."""
    home = cards_home(position)
    moves = [move for move in legal if move.count]
    moves.sort(key=lambda move: (-move.count, position[move.source][-1].rank))
    for move in moves:
        after = strategy.after(position, move)
        if cards_home(after) > home and not strategy.why_lost(after):
            return move
    return None


def _has_only_runs_to_join(strategy: Strategy, position: Position) -> bool:
    """Return whether whole runs go home, and there is an empty column for each card out of sequence."""
    if position.get("stock") or not run_foundations(strategy):
        return False
    spare_gaps = 0
    for name in position.names("tableau"):
        accepts, cards = strategy.variant.pile_rule(name).accepts, position[name]
        breaks = sum(not (accepts and accepts((under,), (card,))) for under, card in pairwise(cards))
        spare_gaps += -breaks if cards else 1
    return spare_gaps >= 0

"""The moves that are made for the player: safe ones as the game goes on, and the rest of a decided game."""

from itertools import pairwise

from fortyfold.engine.jobs import Budget, Work, run
from fortyfold.engine.traits import Builds, Lifts, TakesRuns
from fortyfold.hints.progress import cards_home
from fortyfold.model.cards import Card, Cards
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.solver.facts.assumptions import trait_of
from fortyfold.solver.search.schedule import Verdict, judge
from fortyfold.solver.strategy import Strategy, analysis_of

_SHORT_SEARCH_NODES = 300
_SHORT_SEARCH_MEMORY_MB = 10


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
    """Return a move of a whole run to a foundation, if the rules or a short search prove it safe."""
    if not (homes := run_foundations(strategy)) or position.get("stock"):
        return None
    is_open = not position.seed and all(card.face_up for cards in position.piles for card in cards)
    tried = set(homes)  # one foundation is tried for each run
    for move in strategy.variant.legal_moves(position):
        if move.target not in homes or move.source in tried or not move.count:
            continue
        tried.add(move.source)
        if _is_of_no_use(strategy, position, move):
            return move
        if is_open and run(_short_win(strategy, strategy.after(position, move))).result == "won":
            return move
    return None


def _is_of_no_use(strategy: Strategy, position: Position, move: Move) -> bool:
    """Return whether all that a whole run could do in play can be done without it.

    That is so if no other card fits on any of its cards. It is so, too, in a game of one suit whose runs
    move freely, if it leaves an empty column.
    """
    known, deck = strategy.assumptions, strategy.variant.rules.deck
    column, cards = known.column_rule, position[move.source][-move.count :]
    if not (column and known.goal and known.goal.needs == "foundations") or known.refills_from:
        return False
    if len(run_foundations(strategy)) < len(position.names("foundation")):  # its cards could go home singly
        return False
    if all(deck.count(card) == 1 and known.fits_on[card] <= set(cards) for card in cards):
        return True
    lifts, builds = trait_of(column.lifts, Lifts), trait_of(column.accepts, Builds)
    moves_freely = lifts and lifts.groups == "run" and builds and builds.only_down and not column.allows
    takes_any = column.accepts and all(column.accepts((), (card,)) for card in cards)
    return bool(moves_freely and takes_any and set(deck) == set(cards) and cards == position[move.source])


def _short_win(strategy: Strategy, position: Position) -> Work[Verdict]:
    return judge(strategy, position, Budget(nodes=_SHORT_SEARCH_NODES), _SHORT_SEARCH_MEMORY_MB)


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
        line = list((yield from _short_win(strategy, position)).moves) or None
    return line


def _sending_home(strategy: Strategy, position: Position, may_draw: bool) -> Work[list[Move] | None]:
    """Return the moves that send every card home, lowest first, and join what runs they can, if that wins."""
    variant = strategy.variant
    line: list[Move] = []
    idle_draws = 0
    while not variant.is_won(position):
        legal = variant.legal_moves(position)
        safe = strategy.safe_move(position)
        move = safe if safe in legal else _move_home(strategy, position, legal)
        if move := move or _join(strategy, position, legal):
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


def _join(strategy: Strategy, position: Position, legal: list[Move]) -> Move | None:
    """Where whole runs go home, choose a move that joins two runs for good: the highest first."""
    if not run_foundations(strategy):
        return None
    joins, columns = analysis_of(strategy.variant).guesses.joins, position.names("tableau")

    def lies_well(name: str, under: Cards, card: Card) -> bool:
        return bool(under) and joins(name, under[-1], card)

    choices = [
        (card.rank, -place, move)
        for place, move in enumerate(legal)
        if move.source in columns and move.target in columns and move.count
        for card in [position[move.source][-move.count]]
        if lies_well(move.target, position[move.target], card)
        and not lies_well(move.source, position[move.source][: -move.count], card)
    ]
    return max(choices)[2] if choices else None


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

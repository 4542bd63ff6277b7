"""Checking a winning line, and taking the detours out of it."""

from collections.abc import Sequence

from fortyfold.engine.jobs import Work
from fortyfold.engine.variant import Variant
from fortyfold.errors import IllegalMoveError
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.search.hashing import PositionHasher
from fortyfold.solver.strategy import Strategy, every_turn, settled

_LONGEST_DETOUR = 30  # moves between putting cards down and picking them up again


def replayed(variant: Variant, start: Position, line: Sequence[Move]) -> Work[list[Position] | None]:
    """Return the start and the position after each move, if the moves are legal and end in a win."""
    positions = [start]
    for move in line:
        try:
            positions.append(variant.apply(positions[-1], move))
        except IllegalMoveError:
            return None
        yield
    return positions if variant.is_won(positions[-1]) else None


def shortened(strategy: Strategy, start: Position, line: Sequence[Move]) -> Work[list[Move]]:
    """Return a line without its loops, and with cards moved once where twice was needless."""
    moves, positions = list(line), [start]
    for move in moves:
        positions.append(strategy.after(positions[-1], move))
        yield
    index = 0
    while index < len(moves):
        if _merge(strategy, positions, moves, index):
            index = max(index - 2, 0)  # the moves just before may have become needless too
        else:
            index += 1
        yield
    last_visit = {position: index for index, position in enumerate(positions)}
    kept, index = [], last_visit[positions[0]]
    while index < len(moves):
        kept.append(moves[index])
        index = last_visit[positions[index + 1]]
    return kept


def rejoined(strategy: Strategy, start: Position, known: Sequence[Position]) -> Work[list[Move] | None]:
    """Return a win from near a known line's positions: a move away, or after safe moves out of turn."""
    hasher = PositionHasher(strategy)
    waypoints = {}
    for index, position in enumerate(known):
        waypoints[hasher.key(settled(strategy, (), position)[1])] = index
        yield
    line, position = settled(strategy, (), start)
    reached = waypoints.get(hasher.key(position), -1)
    while not strategy.variant.is_won(position):
        best = None
        for turn in every_turn(strategy, position):  # always take the move that reaches the latest waypoint
            turn = settled(strategy, *turn)
            if (index := waypoints.get(hasher.key(turn[1]), -1)) > reached:
                best, reached = turn, index
            yield
        if best is None:
            return None
        line, position = line + best[0], best[1]
    return list(line)


def _merge(strategy: Strategy, positions: list[Position], moves: list[Move], index: int) -> bool:
    """If the cards of this move soon move on, send them straight there, early or late. Change both lists."""
    first = moves[index]
    if not first.count:
        return False
    height = len(positions[index + 1][first.target])
    for later in range(index + 1, min(index + _LONGEST_DETOUR, len(moves))):
        second = moves[later]
        if second.source != first.target or len(positions[later][first.target]) != height:
            continue
        if second.count != first.count:
            break
        between = moves[index + 1 : later]
        touched = {name for move in between for name in (move.source, move.target)}
        direct = [] if first.source == second.target else [Move(first.source, second.target, first.count)]
        # The cards cannot go early to a pile that changes meanwhile, nor stay on one.
        orders = [direct + between] * (second.target not in touched) + [between + direct] * (
            first.source not in touched
        )
        for new in orders:
            if (way := played(strategy, positions[index], new)) and way[-1] == positions[later + 1]:
                moves[index : later + 1], positions[index : later + 2] = new, way
                return True
        break
    return False


def played(strategy: Strategy, start: Position, moves: Sequence[Move]) -> list[Position] | None:
    """Return the start and the position after each move, if all are legal."""
    positions = [start]
    for move in moves:
        if strategy.variant.refusal(positions[-1], move):
            return None
        positions.append(strategy.after(positions[-1], move))
    return positions

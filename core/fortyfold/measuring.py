"""Measuring a game: the solver and a careless player try the same deals."""

from collections.abc import Iterable, Sequence
from random import Random
from statistics import median_low

from attrs import frozen

from fortyfold.engine.jobs import blaming_plugins, run
from fortyfold.engine.variant import Variant
from fortyfold.hints.autoplay import autoplay_move
from fortyfold.hints.progress import cards_home
from fortyfold.model.moves import DRAW, Move
from fortyfold.plugins.solver_files import WinShare
from fortyfold.solver.search.lines import replayed
from fortyfold.solver.search.schedule import solve
from fortyfold.solver.strategy import Strategy, settled, strategy_of

__all__ = ["Trial", "summed_up", "try_deal"]

_PATIENCE = 10  # turns that bring no card home, after which a careless player would rather draw
_MOST_TURNS = 600


@frozen
class CarelessGame:
    """How a deal went for a player who does not look ahead."""

    won: bool
    turns: int
    choices: int  # the turns in which there were several moves to choose from, besides drawing


@frozen
class Trial:
    """How one deal went for the solver, and for careless play."""

    result: str  # that of the solver's `Verdict`
    moves: int  # that a player would make of the solver's win
    careless: CarelessGame


def try_deal(variant: Variant, deal: int, seconds: float) -> Trial:
    """Give a deal to the solver for so much CPU time, and to a careless player."""
    verdict = solve(variant, variant.deal(deal), seconds=seconds)
    return Trial(verdict.result, moves_by_hand(variant, deal, verdict.moves), play_carelessly(variant, deal))


def summed_up(trials: Iterable[Trial], earlier: WinShare) -> WinShare:
    """Return the figures of some trials, added to those of the earlier deals."""
    if not (trials := list(trials)):
        return earlier
    deals, games = earlier.deals + len(trials), [trial.careless for trial in trials]
    lengths = [trial.moves for trial in trials if trial.result == "won"]
    all_lengths = lengths + [earlier.moves] * earlier.won  # of the earlier wins, only the median is kept
    choices = 100 * sum(game.choices for game in games) / max(sum(game.turns for game in games), 1)
    return WinShare(
        won=earlier.won + len(lengths),
        deals=deals,
        lost=earlier.lost + sum(trial.result == "lost" for trial in trials),
        careless=(earlier.careless or 0) + sum(game.won for game in games),
        choices=round((earlier.choices * earlier.deals + choices * len(trials)) / deals),
        moves=max(median_low(all_lengths), 1) if all_lengths else 0,  # autoplay alone may win a game
    )


def play_carelessly(variant: Variant, deal: int) -> CarelessGame:
    """Play a deal without thought: send a card home, or else make any move, or else draw.

    The cards never return to where they have been, and the same deal always goes the same way.
    """
    strategy, chance, first = Strategy(variant), Random(deal), variant.deal(deal)
    turns = choices = idle = 0  # `idle` counts the turns since a card went home or was drawn
    most_idle = len(variant.rules.deck) + _PATIENCE  # enough to sort a game that has no foundations
    with blaming_plugins():
        line, position = settled(strategy, (), first)
        seen = {position.piles}
        while turns < _MOST_TURNS and idle < most_idle and not variant.is_over(position):
            ways = [(moves, after) for moves, after in strategy.turns(position) if after.piles not in seen]
            if not ways:
                break
            home = cards_home(position)
            draws = [(moves, after) for moves, after in ways if moves[0] == DRAW]
            others = [(moves, after) for moves, after in ways if moves[0] != DRAW]
            gains = [(moves, after) for moves, after in others if cards_home(after) > home]
            liked = gains or (others or draws if idle < _PATIENCE else draws or others)
            moves, after = chance.choice(liked)
            line, position = settled(strategy, line + moves, after)
            seen.add(position.piles)
            idle = 0 if liked is draws or cards_home(position) > home else idle + 1
            turns, choices = turns + 1, choices + (len(others) > 1)
        # The solver's turns rest on guesses, so a win counts only if the rules accept every move of it.
        won = variant.is_won(position) and run(replayed(variant, first, line)) is not None
        return CarelessGame(won, turns, choices)


def moves_by_hand(variant: Variant, deal: int, line: Sequence[Move]) -> int:
    """Count the moves of a line that autoplay leaves to the player. Several draws in a row count as one."""
    strategy = strategy_of(variant)
    strategy.for_hints = True
    position, count, last = variant.deal(deal), 0, None
    with blaming_plugins():
        for move in line:
            count += not (move == last == DRAW or move == autoplay_move(strategy, position))
            position, last = strategy.after(position, move), move
    return count

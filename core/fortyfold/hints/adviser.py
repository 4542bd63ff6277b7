"""The one door to all advice about a game: hints, autoplay, warnings, and whether it can still be won."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Budget, Job, Work, blaming_plugins, paced, run
from fortyfold.hints.autoplay import autoplay_move, finishing_line
from fortyfold.hints.hint import Hint, explained
from fortyfold.hints.knowledge import view_of
from fortyfold.hints.lookahead import Lookahead
from fortyfold.hints.planner import Planner
from fortyfold.hints.review import Review, Winnability
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver.search.schedule import Verdict
from fortyfold.solver.strategy import Strategy, strategy_of


class Adviser:
    """Advises on one game. A job is about the position at the time of the call, however late it is run."""

    def __init__(self, game: Game, memory_mb: float = 60) -> None:
        self._game = game
        self._memory_mb = memory_mb

    @cached_property
    def _strategy(self) -> Strategy:
        return strategy_of(self._game.variant)

    @cached_property
    def _hint_strategy(self) -> Strategy:
        strategy = copy(self._strategy)
        strategy.for_hints = True
        return strategy.starting_from(self._game.first)

    @cached_property
    def _planner(self) -> Planner:
        return Planner(Lookahead(self._hint_strategy), self._winnability)

    @cached_property
    def _winnability(self) -> Winnability:
        return Winnability(self._strategy, self._memory_mb)

    def hints(self) -> Job[list[Hint]]:
        """Return useful moves, best first, from what the player has seen. There may be none."""
        return paced(self._hints(self._history()), Budget(), self._game)

    def stuck(self) -> Job[bool]:
        """Return whether it is proved that no move leads anywhere, in a game that is not over."""
        return paced(self._planner.is_stuck(self._game.position), Budget())

    def stalled(self) -> Job[bool]:
        """Return whether no good move is found, in a game that is not proved to be stuck."""
        return paced(self._planner.is_stalled(self._history()), Budget())

    def can_win(self, seconds: float = 8) -> Job[Verdict]:
        """Search for a win. This looks at the hidden cards, so the caller marks the game as assisted."""
        budget, self._planner.follows_shuffles = Budget(seconds), True
        return paced(self._winnability.can_win(self._history(), budget), budget, self._game)

    def review(self, seconds: float = 10) -> Job[Review]:
        """Search the whole game, undone moves included, for the move that lost it. This sees hidden cards."""
        budget, steps = Budget(seconds), self._game.steps
        history = [self._game.first, *(step.position for step in steps)]
        return paced(
            self._winnability.review(history, [step.move for step in steps], budget), budget, self._game
        )

    def last_winnable(self) -> int | None:
        """Return the latest cursor, up to the game's, whose position is known to be winnable."""
        return self._winnability.last_winnable(self._history())

    def remember(self, line: Sequence[Move]) -> None:
        """Take note of a winning line from the game's first position. Any other line is ignored."""
        run(self._winnability.learn(self._game.first, line))

    def safe_move(self) -> Move | None:
        """Return a move for autoplay."""
        position = self._game.position
        with blaming_plugins():
            move = autoplay_move(self._hint_strategy, position)
        # Any move changes how a shuffle falls, and a win that the player was promised may depend on that.
        promised = self._winnability.line_from(position) if move and position.seed else ()
        return None if promised and promised[0] != move else move

    def finish(self) -> Job[list[Move] | None]:
        """Return the moves that end a decided game, or None if it is not decided."""
        return paced(finishing_line(self._strategy, self._game.position), Budget())

    def warning(self, move: Move) -> str | None:
        """Return why a legal move would plainly lose the game, or None if it would not."""
        variant, position = self._game.variant, self._game.position
        with blaming_plugins():
            if variant.refusal(position, move) or self._strategy.why_lost(position):
                return None
            return self._strategy.why_lost(variant.apply(position, move))

    def _history(self) -> list[Position]:
        return [self._game.position_at(cursor) for cursor in range(self._game.cursor + 1)]

    def _hints(self, history: list[Position]) -> Work[list[Hint]]:
        """Explain each line, but only the first of those that differ in which of two equal piles they use."""
        strategy = self._hint_strategy
        view, piles = view_of(strategy, history[-1]), {pile.name: pile for pile in strategy.variant.piles}
        hints: dict[object, Hint] = {}
        for line in (yield from self._planner.lines(history)):
            wins = not hints and line[:1] == self._winnability.line_from(history[-1])[:1]
            hint = explained(strategy, view, line, wins and view.knows_every_card)
            move = hint.move
            place = move.count and (strategy.assumptions.role(piles[move.target]), view.position[move.target])
            hints.setdefault((move.source, move.count, move.action, place), hint)
            yield
        return list(hints.values())

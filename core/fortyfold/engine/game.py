"""One play-through of a deal: its lines of play, undo, clock and score."""

import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from functools import cache

from attrs import frozen

from fortyfold.engine.lines import BOOKMARK, BY_SOLVER, JOINED, MOST_MOVES, Line, MoveTree
from fortyfold.engine.scoring import GameScoring, MoveByMove, Tally, points_for, total_score
from fortyfold.engine.variant import Variant
from fortyfold.errors import IllegalMoveError, NotationError
from fortyfold.i18n import _, format_number
from fortyfold.model.cards import Cards
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.model.shuffling import checked_deal


@frozen(eq=False)
class Step:
    """One move of a game, and what it led to."""

    move: Move
    position: Position  # after the move
    points: int  # standard points so far
    own_score: int  # by the game's own scoring, if it has one
    tally: Tally | None  # if that score is counted move by move
    joined: bool  # undone and redone together with the step before it


class Game:
    """A deal being played. The clock starts with the first move, and stands while paused or over."""

    def __init__(
        self,
        variant: Variant,
        deal: int,
        *,
        first: Position | None = None,
        scoring: GameScoring | None = None,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.variant = variant
        self.deal = checked_deal(deal)
        self.first = variant.deal(deal) if first is None else first
        self.scoring: GameScoring = scoring or variant.scoring_mode()
        self.assisted = False  # the solver has looked at the hidden cards for the player
        self.daily: str | None = None  # the ISO date whose Daily Challenge this is
        self.imported = False  # read from an export, so not the player's own for the statistics
        self.hints_used = 0  # on this deal, so a retry starts with those of the attempt before
        self.undos_used = 0
        self.steps: list[Step] = []  # of the present line; those from `cursor` on are undone
        self.cursor = 0
        self.tree = MoveTree()  # the moves of all lines, with their bookmarks
        self._nodes = [0]  # the present line's, by cursor
        self._won, self._over = self._outcome(self.first)
        self._first_score = variant.own_score([self.first], [])
        points = variant.score.points if variant.score else None
        self._first_tally = points.start(self.first) if isinstance(points, MoveByMove) else None
        self._paused = False
        self._now = now
        self._seconds = 0.0
        self._running_since: float | None = None
        self._first_visit: dict[tuple[Cards, ...], int] = {self.first.piles: 0}

    @property
    def position(self) -> Position:
        return self.position_at(self.cursor)

    def position_at(self, cursor: int) -> Position:
        """Return the position after so many moves."""
        return self.steps[cursor - 1].position if cursor else self.first

    @property
    def moves(self) -> list[Move]:
        """The moves that lead from the deal to the current position."""
        return [step.move for step in self.steps[: self.cursor]]

    @property
    def bookmarks(self) -> frozenset[int]:
        """The cursors that the player has marked in the present line."""
        return self._bookmarks_at(self._nodes)

    @bookmarks.setter
    def bookmarks(self, cursors: Iterable[int]) -> None:
        marked = set(cursors)
        for cursor, node in enumerate(self._nodes):
            self.tree.mark(node, BOOKMARK, cursor in marked)

    @property
    def lines(self) -> list[Line]:
        """The present line of play and all that the player has left, oldest first."""
        parse, lines = cache(self.variant.parse_move), []
        for end in sorted({*self.tree.ends(), self.end}):
            nodes = self.tree.path(end)
            with suppress(NotationError):  # a plugin no longer has one of its moves
                moves = tuple(parse(self.tree.move(node)) for node in nodes[1:])
                lines.append(
                    Line(moves, self._bookmarks_at(nodes), self._shared(nodes), end == self.end, end)
                )
        return lines

    @property
    def end(self) -> int:
        """The last node of the present line in `tree`."""
        return self._nodes[-1]

    @property
    def played_out(self) -> bool:
        """Whether the game is won with moves that the solver made, so that it is not the player's win."""
        return self._won and any(self.tree.has(node, BY_SOLVER) for node in self._nodes[: self.cursor + 1])

    @property
    def won(self) -> bool:
        return self._won

    @property
    def over(self) -> bool:
        """Whether the game is won, or has come to the end that its rules give it."""
        return self._over

    @property
    def paused(self) -> bool:
        return self._paused

    @property
    def can_undo(self) -> bool:
        return self.cursor > 0

    @property
    def can_redo(self) -> bool:
        return self.cursor < len(self.steps)

    @property
    def seconds(self) -> float:
        return self._seconds + (0 if self._running_since is None else self._now() - self._running_since)

    @property
    def score(self) -> int:
        if self.scoring == "own":
            return self.steps[self.cursor - 1].own_score if self.cursor else self._first_score
        points = self._points_at(self.cursor)
        return total_score(self.variant.rules.scoring, self.scoring, points, self.seconds, self._won)

    @property
    def score_kind(self) -> str:
        """A key that is equal for games of one variant whose scores may be compared and added."""
        return self.variant.score_kind(self.scoring)

    @property
    def lowest_wins(self) -> bool:
        """Whether a lower score is the better one."""
        return self.scoring == "own" and self.variant.score is not None and self.variant.score.lowest_wins

    def format_score(self, points: int | None = None) -> str:
        """Return this game's score, or another of its kind, as a player reads it."""
        points = self.score if points is None else points
        own = self.variant.score if self.scoring == "own" else None
        return own.format(points) if own else format_number(points)

    def play(self, *moves: Move, join: bool = False, by_solver: bool = False) -> None:
        """Make moves that one undo reverses; with `join`, that undo reverses the move before them too.

        If any of them is refused, or a plugin fails, none is made. Undone moves stay as another line.
        """
        if self._paused or self._won:
            raise IllegalMoveError(
                _("The game is paused.") if self._paused else _("The game is won already.")
            )
        if not moves:
            return
        if len(self.tree) + len(moves) > MOST_MOVES:
            message = _("A game holds at most {count} moves. Retry this deal, or begin another.")
            raise IllegalMoveError(message.format(count=format_number(MOST_MOVES)))
        steps = self._steps_for(moves, join)
        outcome = self._outcome(steps[-1].position)
        self._leave_line()
        for step in steps:
            self._append(
                step, self.tree.add(self.end, str(step.move), joined=step.joined, by_solver=by_solver)
            )
        self.assisted = self.assisted or by_solver
        self._won, self._over = outcome
        self._run_clock()

    def follow(self, end: int) -> None:
        """Replay the line that ends at a node of `tree`. If a move is refused, `steps` ends before it."""
        nodes = self.tree.path(end)
        self.cursor = self._shared(nodes)
        self._leave_line()
        for node in nodes[self.cursor + 1 :]:
            joined = self.tree.has(node, JOINED)
            if not joined and self.variant.is_won(self.position):  # within a turn, a goal may be passed
                raise IllegalMoveError(_("The game is won already."))
            [step] = self._steps_for((self.variant.parse_move(self.tree.move(node)),), joined)
            self._append(step, node)
        self.go_to(self.cursor)

    def along(self, line: Line) -> "Game":
        """Return a paused copy of this game at the end of one of its lines. They share their `tree`."""
        other = copy(self)
        other.steps, other._nodes, other._first_visit = self.steps[:], self._nodes[:], dict(self._first_visit)
        other.pause()
        other.follow(line.end)
        return other

    def _leave_line(self) -> None:
        """End the present line at the cursor."""
        for step in self.steps[self.cursor :]:
            if self._first_visit.get(step.position.piles, 0) > self.cursor:
                del self._first_visit[step.position.piles]
        del self.steps[self.cursor :], self._nodes[self.cursor + 1 :]

    def _append(self, step: Step, node: int) -> None:
        self.steps.append(step)
        self._nodes.append(node)
        self.cursor += 1
        self._first_visit.setdefault(step.position.piles, self.cursor)

    def _shared(self, nodes: list[int]) -> int:
        """Return how many moves a path of the tree has in common with the present line."""
        return len(set(nodes).intersection(self._nodes)) - 1

    def _bookmarks_at(self, nodes: list[int]) -> frozenset[int]:
        return frozenset(cursor for cursor, node in enumerate(nodes) if self.tree.has(node, BOOKMARK))

    def _steps_for(self, moves: tuple[Move, ...], join: bool) -> list[Step]:
        position, points = self.position, self._points_at(self.cursor)
        tally = self.steps[self.cursor - 1].tally if self.cursor else self._first_tally
        steps: list[Step] = []
        earned: dict[tuple[Cards, ...], int] = {}  # in these steps, which `_first_visit` does not hold yet
        for move in moves:
            before, position = position, self.variant.apply(position, move)
            points += points_for(self.variant.rules.scoring, before, move, position)
            visit = self._first_visit.get(position.piles, self.cursor + 1)
            if visit <= self.cursor:  # whatever a plugin allows, going round in a loop earns nothing
                points = min(points, self._points_at(visit))
            points = min(points, earned.setdefault(position.piles, points))
            joined = bool(steps) or (join and self.can_undo)
            tally = tally.after(move, position) if tally else None
            own_score = tally.points() if tally else self._score_of_history(steps, move, position)
            steps.append(Step(move, position, points, own_score, tally, joined))
        return steps

    def _score_of_history(self, pending: list[Step], move: Move, position: Position) -> int:
        if self.variant.score is None:
            return 0
        steps = self.steps[: self.cursor] + pending
        positions = [self.first, *[step.position for step in steps], position]
        return self.variant.own_score(positions, [*[step.move for step in steps], move])

    def _outcome(self, position: Position) -> tuple[bool, bool]:
        """Return whether a position is won, and whether it is over."""
        self.variant.check_captions(position)  # so that a plugin fails here, and not while a table is drawn
        won = self.variant.is_won(position)
        return won, won or self.variant.has_ended(position)

    def undo(self) -> bool:
        """Take back the last turn. Return False if there is none, or the game is paused."""
        if self._paused or not self.can_undo:
            return False
        cursor = self.cursor - 1
        while self.steps[cursor].joined:
            cursor -= 1
        self.go_to(cursor)
        return True

    def redo(self) -> bool:
        """Play the last undone turn again. Return False if there is none, or the game is paused."""
        if self._paused or not self.can_redo:
            return False
        cursor = self.cursor + 1
        while cursor < len(self.steps) and self.steps[cursor].joined:
            cursor += 1
        self.go_to(cursor)
        return True

    def go_to(self, cursor: int, line: Line | None = None) -> None:
        """Undo or redo until so many moves are made: of the present line, or of another of `lines`."""
        other = self if line is None else self.along(line)
        if not 0 <= cursor <= len(other.steps):
            raise IndexError(f"The game has {len(other.steps)} moves, not {cursor}.")
        self._won, self._over = self._outcome(other.position_at(cursor))
        self.steps, self._nodes, self._first_visit = other.steps, other._nodes, other._first_visit
        self.cursor = cursor
        self._run_clock()

    def retry(self) -> "Game":
        """Return a new attempt at the same deal, with a fresh clock. This one is left as it is."""
        again = Game(self.variant, self.deal, first=self.first, scoring=self.scoring, now=self._now)
        again.assisted, again.hints_used, again.daily = self.assisted, self.hints_used, self.daily
        again.imported = self.imported and self.first != self.variant.deal(self.deal)
        return again

    def pause(self) -> None:
        """Stop the clock, and refuse moves until `resume`."""
        self._paused = True
        self._run_clock()

    def resume(self) -> None:
        """Go on after `pause`."""
        self._paused = False
        self._run_clock()

    def set_clock(self, seconds: float) -> None:
        """Set the time played so far, for a game that is being restored."""
        self._seconds, self._running_since = seconds, None
        self._run_clock()

    def _run_clock(self) -> None:
        now = self._now()
        if self._running_since is not None:
            self._seconds += now - self._running_since
        self._running_since = now if self.steps and not self._paused and not self._over else None

    def _points_at(self, cursor: int) -> int:
        return self.steps[cursor - 1].points if cursor else 0

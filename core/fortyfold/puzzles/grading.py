"""Proving that a position is a puzzle, and measuring how hard it is."""

from collections.abc import Sequence
from math import prod
from typing import NamedTuple

from attrs import frozen

from fortyfold.engine.jobs import Budget, Work, blaming_plugins, run
from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError
from fortyfold.i18n import _
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.position import Position
from fortyfold.puzzles.choices import Chooser
from fortyfold.puzzles.ending import is_out_of_danger
from fortyfold.puzzles.puzzle import Grade, Puzzle
from fortyfold.solver.memory import Memo
from fortyfold.solver.search.lines import replayed
from fortyfold.solver.search.schedule import Verdict, judge
from fortyfold.solver.strategy import strategy_of

FEWEST_MOVES, MOST_MOVES = 3, 16  # that the player makes
MOST_FANNED = 6  # cards of a waste that a phone can show
_MOST_WINNERS, _MOST_IDLE = 2, 3  # of the first moves
_LEAST_ODDS = 3  # so that no puzzle is a toss of a coin
_MOST_MOVES_IF_EASY, _FEWEST_MOVES_IF_HARD = 6, 7
_MEMORY_MB = 60
_REMEMBERED = 2000


class Fork(NamedTuple):
    """How many of a position's moves win, change nothing for good, and lose."""

    winning: int
    idle: int
    losing: int
    is_trap: bool  # the tempting moves lose

    @property
    def is_sharp(self) -> bool:
        """Whether a puzzle may begin with it."""
        return self.is_trap and self.winning <= min(_MOST_WINNERS, self.losing) and self.idle <= _MOST_IDLE


@frozen
class Measure:
    """The choices along a puzzle's line, each proved by the solver."""

    forks: tuple[Fork, ...]

    @property
    def moves(self) -> int:
        """How many moves the player makes, apart from safe ones."""
        return len(self.forks)

    @property
    def traps(self) -> int:
        """How often the tempting moves lose."""
        return sum(fork.is_trap for fork in self.forks)

    @property
    def odds(self) -> float:
        """One in so many players who choose blindly among the moves that matter would make no wrong one."""
        return prod(1 + fork.losing / max(fork.winning, 1) for fork in self.forks)

    @property
    def grade(self) -> Grade | None:
        """The grade, or None if it is no good puzzle: it is too short, too long, or easy to guess."""
        if not FEWEST_MOVES <= self.moves <= MOST_MOVES or self.odds < _LEAST_ODDS:
            return None
        if self.traps <= 2 and self.moves <= _MOST_MOVES_IF_EASY:
            return "easy"
        return "hard" if self.traps > 2 and self.moves >= _FEWEST_MOVES_IF_HARD else "medium"


class UndecidedError(Exception):
    """The solver could not tell within its limit."""


class Grader(Chooser):
    """Asks the solver about the positions of one game, and gives it so many `nodes` for each."""

    def __init__(self, variant: Variant, nodes: int) -> None:
        super().__init__(strategy_of(variant))
        self.variant, self._nodes = variant, nodes
        self.verdicts = Memo(self._solve, _REMEMBERED)

    def shows_every_card(self, position: Position) -> bool:
        """Return whether no card in play is face down, in a squared pile, or still to be drawn."""
        for pile in self.variant.piles:
            cards = position[pile.name]
            room = MOST_FANNED if pile.kind == "waste" else 1 if pile.fan == "none" else len(cards)
            is_in_play = pile.kind != "foundation" and not pile.hidden
            if is_in_play and (len(cards) > room or not all(card.face_up for card in cards)):
                return False
        return self.variant.refusal(position, DRAW) is not None

    def wins(self, position: Position) -> bool:
        """Return whether a position is proved won or proved lost. Raise `UndecidedError` if neither."""
        if (result := self.verdicts[position].result) == "unknown":
            raise UndecidedError
        return result == "won"

    def is_solved(self, start: Position, position: Position, line: Sequence[Move]) -> bool:
        """Return whether a puzzle that began at `start` is over in a position, which `line` wins."""

        def wins(position: Position) -> Work[bool]:
            yield
            return self.wins(position)

        return run(is_out_of_danger(self, start, position, line, wins))

    def fork(self, position: Position) -> Fork:
        """Prove of every move from a position that can be won whether it wins or loses."""
        choices = self.choices(position)
        idle, tempting = sum(choice.is_idle for choice in choices), self.tempting(choices)
        losing = [choice for choice in choices if not (choice.is_idle or self.wins(choice.after))]
        is_trap = bool(tempting) and all(choice in losing for choice in tempting)
        return Fork(len(choices) - idle - len(losing), idle, len(losing), is_trap)

    def hides_a_trap(self, position: Position) -> bool:
        """Return whether the tempting moves lose, although play goes on after them, and another one wins."""
        tempting = self.tempting(self.choices(position))
        is_trap = all(self.variant.legal_moves(each.after) and not self.wins(each.after) for each in tempting)
        return bool(tempting) and is_trap and self.wins(position)

    def measure(self, start: Position, line: Sequence[Move]) -> Measure:
        """Prove every choice along a winning line, up to where the puzzle is solved."""
        position, forks = start, list[Fork]()
        for made, move in enumerate(line):
            if not self.strategy.safe_move(position):
                if len(forks) > MOST_MOVES or self.is_solved(start, position, line[made:]):
                    break
                forks.append(self.fork(position))
            position = self.strategy.after(position, move)
        return Measure(tuple(forks))

    def _solve(self, position: Position) -> Verdict:
        return run(judge(self.strategy, position, Budget(nodes=self._nodes), _MEMORY_MB))


def check_puzzle(puzzle: Puzzle, nodes: int = 20_000) -> Measure:
    """Prove a puzzle afresh, and return its measure. Raise `FortyfoldError` if it is not what it claims."""
    with blaming_plugins():
        grader, position = Grader(puzzle.variant, nodes), puzzle.position
        try:
            if not grader.shows_every_card(position):
                fault = _("It does not show every card.")
            elif not run(replayed(puzzle.variant, position, puzzle.line)):
                fault = _("Its line does not win.")
            elif not (grader.hides_a_trap(position) and grader.fork(position).is_sharp):
                fault = _("A tempting move wins, or too many others do.")
            elif (measure := grader.measure(position, puzzle.line)).grade != puzzle.grade:
                fault = _("It is not of that grade.")
            else:
                return measure
        except UndecidedError:
            fault = _("The solver could not tell for one of its moves.")
    raise FortyfoldError(f"{puzzle.title}: {fault}")

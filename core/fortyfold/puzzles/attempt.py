"""A puzzle being played. It is no `Session`'s game, so it neither counts nor displaces a deal."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from attrs import frozen

from fortyfold.app.profile import Profile
from fortyfold.engine.game import Game
from fortyfold.engine.jobs import Budget, Job, Work, blaming_plugins, paced, run
from fortyfold.engine.lines import JOINED
from fortyfold.hints.reasons import why_it_lost
from fortyfold.hints.review import Winnability
from fortyfold.i18n import _, ngettext
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.puzzles.choices import Chooser
from fortyfold.puzzles.ending import is_out_of_danger
from fortyfold.puzzles.puzzle import FAULTS, STATUSES, TOPIC, Puzzle, Status, turned_up
from fortyfold.solver.search.schedule import judge
from fortyfold.solver.strategy import strategy_of

_SECONDS = 10.0  # for one answer; a shipped puzzle needs hundredths
_GLANCE_NODES = 300  # for a move that was not made, but decides whether the puzzle is solved
_MOST_OWN_MOVES = 8  # after so many, the player's old mistake is behind them anyway
_MEMORY_MB = 60


@frozen
class Answer:
    """What the solver has proved of the position on the table."""

    result: Literal["sound", "wrong", "unknown", "solved"]
    text: str = ""
    rest: tuple[Move, ...] = ()  # the moves that play a solved puzzle out


class Attempt:
    """Every change is saved before its method returns. Ask `judge` after each."""

    def __init__(self, profile: Profile, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.game = Game(puzzle.variant, 0, first=puzzle.position, scoring="none")
        self.hints = 0
        self.solved: Answer | None = None
        self._profile, self._strategy = profile, strategy_of(puzzle.variant)
        self._proofs = Winnability(self._strategy, _MEMORY_MB)
        self._wrong: set[str] = set()  # each line that has lost, so that it counts once
        self._hinted: set[Position] = set()
        with blaming_plugins():
            run(self._proofs.learn(puzzle.position, puzzle.line))
        if puzzle.mistake:
            self._proofs.learn_loss(puzzle.variant.apply(puzzle.position, puzzle.mistake))
        if saved := profile.progress_at(TOPIC, puzzle.key):
            self._resume(saved.note)

    @property
    def shown(self) -> Position:
        """The position on the table, with every card face up."""
        return turned_up(self.game.position)

    @property
    def wrong_moves(self) -> int:
        """How many different wrong moves the player has made."""
        return len(self._wrong)

    @property
    def summary(self) -> str:
        """How the player has done so far."""
        if not (self.wrong_moves or self.hints):
            return _("No wrong move and no hint.")
        wrong = ngettext("{count} wrong move", "{count} wrong moves", self.wrong_moves)
        hints = ngettext("{count} hint", "{count} hints", self.hints)
        return f"{wrong.format(count=self.wrong_moves)}, {hints.format(count=self.hints)}."

    # Moves

    def play(self, *moves: Move | str, join: bool = False) -> None:
        """Make moves as `Session.play` does. Once the puzzle is solved, they are no longer saved."""
        parse = self.game.variant.parse_move
        self.game.play(*(move if isinstance(move, Move) else parse(move) for move in moves), join=join)
        self._save()

    def safe_move(self) -> Move | None:
        """Return a move that cannot cost the win, for autoplay."""
        with blaming_plugins():
            return None if self.game.over else self._strategy.safe_move(self.game.position)

    def undo(self) -> bool:
        """Take back the last turn, and return whether there was one."""
        return self._go(self.game.undo())

    def redo(self) -> bool:
        """Make an undone turn again, and return whether there was one."""
        return self._go(self.game.redo())

    def retry(self) -> None:
        """Return to the first position. Wrong moves and hints go on counting, unless the puzzle is solved."""
        if self.solved:
            self.hints, self._wrong, self._hinted = 0, set(), set()
        self.game.go_to(0)
        self._go(True)

    def take_back(self) -> None:
        """Return to the start of the latest turn before which the puzzle is known to be winnable."""
        cursor = self._proofs.last_winnable(self._history()) or 0
        while 0 < cursor < self.game.cursor and self.game.steps[cursor].joined:
            cursor -= 1
        self.game.go_to(cursor)
        self._go(True)

    def _go(self, has_moved: bool) -> bool:
        if has_moved:
            self.solved = None
            self._save()
        return has_moved

    # The solver

    def judge(self) -> Answer:
        """Tell whether the position can be won, is lost, or solves the puzzle. Each is a proof."""
        return run(self.judging())

    def judging(self) -> Job[Answer]:
        """Do `judge` as a job. Drop the job if the position changes before it is done."""
        budget = Budget(_SECONDS)
        return paced(self._answer(self._history(), self.game.moves, budget), budget)

    def hint(self) -> Move | None:
        """Return a move that wins, if `judge` has found the position sound. It counts as a hint."""
        position = self.game.position
        if self.solved or not (line := self._proofs.line_from(position)):
            return None
        self.hints += position not in self._hinted
        self._hinted.add(position)
        self._save()
        return line[0]

    def _answer(self, history: list[Position], moves: list[Move], budget: Budget) -> Work[Answer]:
        if self.solved:
            return self.solved
        verdict = yield from self._proofs.can_win(history, budget)
        if verdict.result == "unknown":
            return Answer("unknown", _("The solver could not tell whether this still wins."))
        if verdict.result == "lost":
            return self._blame(history, moves)
        if moves and (yield from self._is_solved(history, verdict.moves, budget)):
            self._profile.note_progress(TOPIC, self.puzzle.key, STATUSES.index(self._status()))
            self.solved = Answer("solved", self.summary, () if self.puzzle.mistake else verdict.moves)
            return self.solved
        return Answer("sound")

    def _status(self) -> Status:
        return "solved" if self.wrong_moves or self.hints else "flawless"

    def _blame(self, history: list[Position], moves: list[Move]) -> Answer:
        """Count the move that lost, and say why it did."""
        won, lost = self._proofs.last_winnable(history), self._proofs.first_lost(history)
        self._wrong.add(" ".join(map(str, moves[:lost])))
        self._save()
        if won is None or won + 1 != lost:
            return Answer("wrong", _("This can no longer be won."))
        why = why_it_lost(self._strategy, history[won], moves[won], self._proofs.line_from(history[won]))
        if not all(step.joined for step in self.game.steps[won + 1 : len(moves)]):
            text = _("Move {number} loses.").format(number=won + 1)
        elif (won, moves[won]) == (0, self.puzzle.mistake):
            text = _("That is the move that lost your game.")
        else:
            text = _("That move loses.")
        return Answer("wrong", f"{text} {why}".strip())

    def _is_solved(self, history: list[Position], line: Sequence[Move], budget: Budget) -> Work[bool]:
        """Return whether the last position, which `line` wins, ends the puzzle."""

        def wins(position: Position) -> Work[bool]:
            verdict = yield from judge(self._strategy, position, budget.part(nodes=_GLANCE_NODES), _MEMORY_MB)
            return verdict.result == "won"

        variant, start, mistake = self.game.variant, history[0], self.puzzle.mistake
        position = history[-1]
        if not mistake:
            return (yield from is_out_of_danger(Chooser(self._strategy), start, position, line, wins))
        # The player's own game may be far from won. It is enough that the mistake is no longer there to make.
        if len(set(history)) > _MOST_OWN_MOVES or variant.refusal(position, mistake):
            return position != start
        return (yield from wins(variant.apply(position, mistake)))

    def _history(self) -> list[Position]:
        return [self.game.position_at(cursor) for cursor in range(self.game.cursor + 1)]

    # Saving

    def _save(self) -> None:
        if not self.solved:
            steps = self.game.steps[: self.game.cursor]
            moves = " ".join(f"{step.move}{JOINED * step.joined}" for step in steps)
            note = json.dumps({"moves": moves, "wrong": sorted(self._wrong), "hints": self.hints})
            self._profile.note_progress(TOPIC, self.puzzle.key, STATUSES.index("begun"), note)

    def _resume(self, note: str) -> None:
        with suppress(*FAULTS):  # it goes on from what fits
            saved = json.loads(note)
            self._wrong, self.hints = set(map(str, saved["wrong"])), int(saved["hints"])
            for word in saved["moves"].split():
                self.game.play(
                    self.game.variant.parse_move(word.removesuffix(JOINED)), join=word.endswith(JOINED)
                )

"""Scores: a game's own, and the standard and timed points of a rule file's [scoring]."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol, TypeAlias

from attrs import field, frozen

from fortyfold.i18n import _, format_number
from fortyfold.model.moves import DRAW, Move
from fortyfold.model.piles import kind_of
from fortyfold.model.position import Position
from fortyfold.rulefile.schema import Scoring

GameScoring: TypeAlias = Literal["standard", "timed", "none", "own"]


@frozen
class Score:
    """A game's own way of scoring."""

    description: str  # shown in the help
    # Takes the positions from the deal to the present one, and the moves between them.
    points: Callable[[Sequence[Position], Sequence[Move]], int]
    money: bool = field(default=False, kw_only=True)
    lowest_wins: bool = field(default=False, kw_only=True)
    running_total: bool = field(default=False, kw_only=True)  # whether scores add up from deal to deal
    round_length: int = field(default=0, kw_only=True)  # deals after which the total starts anew; 0: never
    edition: str = field(default="1", kw_only=True)  # scores of different editions are never compared
    optional: bool = field(default=False, kw_only=True)  # whether the player's Scoring setting may replace it
    target: int | None = field(default=None, kw_only=True)  # the score that wins, to be shown beside it
    pays: Sequence[tuple[str, int]] = field(default=(), kw_only=True)  # a pay table: names and their points

    def __attrs_post_init__(self) -> None:
        if not isinstance(self.description, str) or not callable(self.points):
            raise TypeError(_("a Score is its description, as text, followed by a function"))
        if not all(tuple(map(type, pay)) == (str, int) for pay in self.pays):
            raise TypeError(_("`pays` must be a list of pairs: a name, and a whole number"))

    def format(self, points: int) -> str:
        """Return a score as a player reads it: "1,200" or "-$52"."""
        if not self.money:
            return format_number(points)
        pattern = _("-${amount}") if points < 0 else _("${amount}")
        return pattern.format(amount=format_number(abs(points)))


class Tally(Protocol):
    """A score at one position, with all that is needed to count on from there."""

    def points(self) -> int:
        """Return the score."""

    def after(self, move: Move, position: Position) -> "Tally":
        """Return the tally after a move that led to this position."""


@frozen
class MoveByMove:
    """The `points` of a `Score` that a game can count as it goes, without going through its history."""

    start: Callable[[Position], Tally]

    def __call__(self, positions: Sequence[Position], moves: Sequence[Move]) -> int:
        tally = self.start(positions[0])
        for move, position in zip(moves, positions[1:], strict=True):
            tally = tally.after(move, position)
        return tally.points()


def points_for(scoring: Scoring, before: Position, move: Move, after: Position) -> int:
    """Return what a move earns. It is judged by what changed, so that plugins' side effects count too."""
    home = _on_foundations(after) - _on_foundations(before)
    if move == DRAW:
        home = min(home, 0)  # cards that the stock turns onto a foundation are no achievement
    points = home * scoring.foundation if home >= 0 else -home * take_back_points(scoring)
    points += (_face_down(before) - _face_down(after)) * scoring.turn_up
    if move.source == "waste" and kind_of(move.target) == "tableau" and not home:
        points += scoring.waste_to_tableau
    return points


def take_back_points(scoring: Scoring) -> int:
    """Return the points for taking a card back, which always costs at least what the card won."""
    return min(scoring.take_back, -scoring.foundation)


def total_score(scoring: Scoring, mode: GameScoring, points: int, seconds: float, won: bool) -> int:
    """Return the standard or timed score, which is never below 0.

    Only the total is held at 0: forgiving each penalty as it fell would let a loop of moves gain.
    """
    if mode != "timed":
        return max(points, 0) if mode == "standard" else 0
    whole = int(seconds)
    bonus = scoring.bonus // whole if won and whole > scoring.bonus_after else 0
    return max(points + whole // scoring.time_interval * scoring.time_penalty, 0) + bonus


def _on_foundations(position: Position) -> int:
    return sum(len(position[name]) for name in position.names("foundation"))


def _face_down(position: Position) -> int:
    names = position.names("tableau") + position.names("reserve")
    return sum(not card.face_up for name in names for card in position[name])

"""A puzzle, and the file that holds a game's puzzles."""

import hashlib
import json
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal, TypeAlias, get_args

from attrs import evolve, frozen

from fortyfold.engine.variant import Variant
from fortyfold.errors import FortyfoldError, NotationError
from fortyfold.i18n import _, pgettext
from fortyfold.model.moves import Move
from fortyfold.model.position import Position
from fortyfold.solver import bank_heading

Grade: TypeAlias = Literal["easy", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)

Status: TypeAlias = Literal["new", "begun", "solved", "flawless"]
STATUSES: tuple[Status, ...] = get_args(Status)  # a status is stored as its place here
TOPIC = "puzzle"  # of that progress

FAULTS = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    OverflowError,
    RecursionError,
)  # of JSON from outside


@frozen(slots=False)
class Puzzle:
    """A position, and a way to win it."""

    variant: Variant
    position: Position
    line: tuple[Move, ...]  # wins, right to the last card
    deal: int  # that it comes from
    grade: Grade | None = None  # None if it comes from the player's own game
    number: int = 0  # among its game's puzzles, from 1
    mistake: Move | None = None  # the move with which the player lost

    @cached_property
    def key(self) -> str:
        """What its progress is filed under. It stays the same wherever the puzzle stands in a file."""
        written = json.dumps([bank_heading(self.variant), self.variant.write_position(self.position)])
        return hashlib.sha256(written.encode()).hexdigest()[:16]

    @property
    def title(self) -> str:
        """Such as "Puzzle 7 · Hard"."""
        if self.grade is None:
            return _("Puzzle from deal {number}").format(number=self.deal)
        return _("Puzzle {number} · {grade}").format(number=self.number, grade=grade_name(self.grade))

    @property
    def task(self) -> str:
        """What is asked of the player."""
        if self.mistake:
            return _("You lost this game here. Find a better way.")
        return _("Find the way to win: few moves do, and the tempting ones lose.")

    @property
    def shown(self) -> Position:
        """The position as it is to be drawn. One from the player's own game may have cards face down."""
        return turned_up(self.position)


def turned_up(position: Position) -> Position:
    """Return a position with every card face up."""
    return position.with_piles(tuple(tuple(card.up for card in cards) for cards in position.piles))


def grade_name(grade: Grade) -> str:
    """Return a grade as a player reads it."""
    names = {
        "easy": pgettext("puzzle", "Easy"),
        "medium": pgettext("puzzle", "Medium"),
        "hard": pgettext("puzzle", "Hard"),
    }
    return names[grade]


def read_puzzles(variant: Variant, file: Path) -> list[Puzzle]:
    """Return the puzzles in a file, easiest first. Raise `FortyfoldError` if it is faulty or out of date.

    The first line is the fingerprint of the rules, as in a bank. Each other line is a puzzle in JSON.
    """
    first, *lines = file.read_text(encoding="utf-8-sig", errors="replace").splitlines() or [""]
    if first.strip() != bank_heading(variant):
        message = _("{file} was made for other rules. Delete it, and make the puzzles again.")
        raise FortyfoldError(message.format(file=file))
    read, puzzles = puzzle_reader(variant), list[Puzzle]()
    for place, line in enumerate(lines, 2):
        try:
            if line.strip():
                puzzles.append(read(json.loads(line)))
        except FAULTS as error:
            message = _("Line {line} of {file} is not a puzzle.").format(line=place, file=file)
            raise FortyfoldError(
                f"{message} {error}" if isinstance(error, NotationError) else message
            ) from None
    puzzles.sort(key=lambda puzzle: GRADES.index(puzzle.grade))
    return [evolve(puzzle, number=number) for number, puzzle in enumerate(puzzles, 1)]


def add_puzzle(puzzle: Puzzle, file: Path) -> None:
    """Write a puzzle at the end of a file, which is started if it is missing."""
    written = puzzle.variant.write_position(puzzle.position)
    entry = {
        "grade": puzzle.grade,
        "deal": puzzle.deal,
        "position": {name: cards for name, cards in written.items() if cards},
        "line": " ".join(map(str, puzzle.line)),
    }
    before = file.read_bytes() if file.exists() else b""
    with file.open("a", encoding="utf-8", newline="\n") as output:
        if not before.endswith(b"\n"):  # an editor may have dropped the last line's end
            print("" if before else bank_heading(puzzle.variant), file=output)
        print(json.dumps(entry, separators=(",", ":")), file=output)


def puzzle_reader(variant: Variant) -> Callable[[Mapping[str, Any]], Puzzle]:
    """Return a function from an entry to a puzzle. It raises one of `FAULTS`."""
    parse = cache(variant.parse_move)

    def read(entry: Mapping[str, Any]) -> Puzzle:
        position, line = variant.read_position(entry["position"]), tuple(map(parse, entry["line"].split()))
        if "mistake" in entry:
            return Puzzle(variant, position, line, int(entry["deal"]), mistake=parse(entry["mistake"]))
        return Puzzle(variant, position, line, int(entry["deal"]), GRADES[GRADES.index(entry["grade"])])

    return read

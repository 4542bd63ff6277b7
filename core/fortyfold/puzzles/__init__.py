"""Puzzles: playing them, making them and checking them. docs/puzzles.md explains all three."""

from fortyfold.puzzles.attempt import Answer, Attempt
from fortyfold.puzzles.book import PuzzleBook
from fortyfold.puzzles.grading import Measure, check_puzzle
from fortyfold.puzzles.maker import make_puzzles
from fortyfold.puzzles.puzzle import GRADES, Grade, Puzzle, Status, add_puzzle, grade_name

__all__ = [
    "GRADES",
    "Answer",
    "Attempt",
    "Grade",
    "Measure",
    "Puzzle",
    "PuzzleBook",
    "Status",
    "add_puzzle",
    "check_puzzle",
    "grade_name",
    "make_puzzles",
]

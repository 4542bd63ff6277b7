"""The bundled puzzles: how many there are, and that each is still what it claims."""

import random
from collections import Counter
from itertools import chain

import pytest

from fortyfold.app import Profile
from fortyfold.puzzles import GRADES, PuzzleBook, check_puzzle
from tests.core.test_puzzles import solve
from tests.support import DATA

BOOK = PuzzleBook(Profile(DATA / "no-such-home"))
PUZZLES = list(chain.from_iterable(BOOK.games))
SAMPLE = random.Random(1).sample(range(len(PUZZLES)), 4)


def test_there_are_enough_of_each_grade_and_no_two_are_the_same():
    assert BOOK.problems == []
    assert len({puzzle.key for puzzle in PUZZLES}) == len(PUZZLES) >= 200
    assert len(BOOK.games) >= 10
    grades = Counter(puzzle.grade for puzzle in PUZZLES)
    assert min(grades[grade] for grade in GRADES) >= len(PUZZLES) // 6


@pytest.mark.parametrize(
    "puzzle",
    [
        pytest.param(
            each, id=f"{each.variant.id}-{each.number}", marks=[] if place in SAMPLE else pytest.mark.soak
        )
        for place, each in enumerate(PUZZLES)
    ],
)
def test_a_puzzle_is_proved_again_and_its_line_solves_it(puzzle, home):
    check_puzzle(puzzle)
    with Profile(home) as profile:
        attempt = PuzzleBook(profile).open(puzzle)
        answer = solve(attempt)
        assert answer.result == "solved"
        assert attempt.game.cursor > 1
        attempt.play(*answer.rest)
        assert attempt.game.won

"""Puzzles: the answers to moves, progress, the player's own puzzles, and making some."""

import random
from functools import cache

import pytest
from attrs import evolve

from fortyfold import FortyfoldError
from fortyfold.app import Profile, Session
from fortyfold.puzzles import PuzzleBook, add_puzzle, check_puzzle, make_puzzles
from fortyfold.puzzles.grading import Fork, Grader, Measure
from tests.support import variant_of

# Cards only leave the columns, so every position can be judged by brute force.
SMALL = 'name = "Small Hole"\nextends = "black-hole"\n'


@cache
def shipped(game_id):
    return PuzzleBook(Profile()).of(variant_of(game_id))


def a_puzzle():
    """A short one, in which no move is safe and none can be taken back."""
    return shipped("black-hole")[0]


def tempting_move(puzzle):
    grader = Grader(puzzle.variant, 1)
    return grader.tempting(grader.choices(puzzle.position))[0].moves[0]


def solve(attempt):
    """Follow the puzzle's own line, which uses no hint."""
    for move in attempt.puzzle.line[attempt.game.cursor :]:
        attempt.play(move)
        if (answer := attempt.judge()).result != "sound":
            return answer
    raise AssertionError("the line did not solve it")


def can_be_won(variant, start):
    """Try every legal move, with no help from the solver."""
    seen, waiting = set(), [start]
    while waiting:
        if variant.is_won(position := waiting.pop()):
            return True
        essence = tuple(cards[-1:] if name[0] == "f" else cards for name, cards in position.items())
        if essence not in seen:
            seen.add(essence)
            waiting += [variant.apply(position, move) for move in variant.legal_moves(position)]
    return False


def lose_a_game(session):
    """Play Golf carelessly until Review can name the move that lost, and return the review."""
    for deal in range(1, 30):
        session.switch("golf", deal)
        while not session.game.over and (moves := session.game.variant.legal_moves(session.game.position)):
            session.play(moves[0])
        if (review := session.review()).winnable is not None and review.lost == review.winnable + 1:
            return review
    raise AssertionError("no game was lost")


@pytest.fixture
def profile(home):
    with Profile(home) as opened:
        yield opened


@pytest.fixture
def book(profile):
    return PuzzleBook(profile)


def status(book, puzzle):
    return book.statuses([puzzle])[puzzle.key]


# Playing


def test_a_wrong_move_is_answered_counted_once_and_taken_back(book):
    attempt = book.open(puzzle := a_puzzle())
    assert (attempt.judge().result, status(book, puzzle)) == ("sound", "new")
    for _again in range(2):
        attempt.play(tempting_move(puzzle))
        assert attempt.judge().text.startswith("That move loses.")
        attempt.play(puzzle.variant.legal_moves(attempt.game.position)[0])
        assert attempt.judge().text.startswith("Move 1 loses.")
        assert attempt.hint() is None
        attempt.take_back()
        assert (attempt.game.position, attempt.wrong_moves) == (puzzle.position, 1)
    answer = solve(attempt)
    assert (answer.result, answer.text, status(book, puzzle)) == (
        "solved",
        "1 wrong move, 0 hints.",
        "solved",
    )
    attempt.play(*answer.rest)
    assert attempt.game.won


def test_a_wrong_move_is_found_although_the_player_was_quicker_than_the_solver(book):
    attempt = book.open(puzzle := a_puzzle())
    attempt.play(tempting_move(puzzle))
    attempt.play(puzzle.variant.legal_moves(attempt.game.position)[0])
    assert attempt.judge().text.startswith("Move 1 loses.")


@pytest.mark.parametrize("walks", [1, pytest.param(12, marks=pytest.mark.soak)])
def test_every_answer_at_every_step_agrees_with_brute_force(book, walks):
    chance, results = random.Random(1), set()
    smallest = sorted(shipped("black-hole"), key=lambda puzzle: len(puzzle.line))
    for _walk in range(walks):
        attempt = book.open(puzzle := chance.choice(smallest[:walks]))
        attempt.retry()
        while not attempt.solved:
            sound = []
            for move in puzzle.variant.legal_moves(attempt.game.position):
                attempt.play(move)
                results.add((result := attempt.judge().result, attempt.game.cursor > 1))
                assert (result != "wrong") == can_be_won(puzzle.variant, attempt.game.position)
                sound += [move] * (result != "wrong")
                attempt.undo()
            attempt.play(chance.choice(sound))
            attempt.judge()
    assert {("wrong", False), ("wrong", True), ("sound", True), ("solved", True)} <= results


def test_a_move_that_the_solver_cannot_judge_is_not_called_wrong(book, monkeypatch):
    monkeypatch.setattr("fortyfold.puzzles.attempt._SECONDS", 0)
    attempt = book.open(puzzle := a_puzzle())
    attempt.play(tempting_move(puzzle))
    assert (attempt.judge().result, attempt.wrong_moves) == ("unknown", 0)


def test_only_a_whole_attempt_without_help_is_flawless(book):
    attempt = book.open(puzzle := a_puzzle())
    assert attempt.hint() == attempt.hint() == puzzle.line[0]
    attempt.retry()
    assert solve(attempt).text == "0 wrong moves, 1 hint."
    attempt.undo()
    attempt.redo()
    assert (attempt.judge().result, status(book, puzzle)) == ("solved", "solved")
    attempt.retry()
    assert (solve(attempt).text, status(book, puzzle)) == ("No wrong move and no hint.", "flawless")


def test_a_puzzle_goes_on_after_a_crash_and_on_another_machine(book, profile, home, tmp_path):
    attempt = book.open(puzzle := a_puzzle())
    attempt.play(tempting_move(puzzle))
    attempt.judge()
    profile.back_up(tmp_path / "backup.zip")
    with Profile(home) as again, Profile(tmp_path / "other") as other:
        other.restore(tmp_path / "backup.zip")
        for each in (again, other):
            resumed = PuzzleBook(each).open(puzzle)
            assert (resumed.game.position, resumed.judge().result) == (attempt.game.position, "wrong")
            assert resumed.wrong_moves == 1


def test_a_puzzle_leaves_the_deal_under_way_and_the_statistics_alone(profile, book):
    session = Session.open("black-hole", 5, profile=profile)
    session.play(session.game.variant.legal_moves(session.game.position)[0])
    before = profile.all_statistics(), profile.unfinished()
    attempt = book.open(a_puzzle())
    attempt.play(*solve(attempt).rest)
    assert (profile.all_statistics(), profile.unfinished()) == before


def test_the_next_puzzle_is_the_one_under_way_or_else_the_easiest(book):
    first, second, *_more = puzzles = shipped("black-hole")
    assert (book.next().grade, book.next().number) == ("easy", 1)
    book.open(puzzles[-1]).play(puzzles[-1].line[0])
    assert book.next().key == puzzles[-1].key
    solve(book.open(first))
    assert book.next(puzzles[-1]).key == book.next(first).key == second.key
    assert book.describe_progress(puzzles) == f"1 of {len(puzzles)} solved"


# The player's own


def test_the_position_that_review_proves_lost_the_game_is_offered(profile, book):
    session = Session.open("golf", 1, profile=profile)
    review = lose_a_game(session)
    session.review()
    [puzzle] = book.own
    assert (puzzle.position, puzzle.deal) == (session.game.position_at(review.winnable), session.game.deal)
    assert all(card.face_up for cards in puzzle.shown.piles for card in cards)
    assert book.next().key == puzzle.key

    attempt = book.open(puzzle)
    attempt.play(review.played)
    assert attempt.judge().text == f"That is the move that lost your game. {review.why}".strip()
    attempt.take_back()
    assert solve(attempt).result == "solved"
    assert attempt.game.cursor <= 8 < len(puzzle.line)


def test_a_review_that_blames_no_move_leaves_no_puzzle(profile, book):
    session = Session.open("freecell", 1, profile=profile)
    session.play("t1-c1")
    assert session.review().lost is None
    assert book.own == []


# Files, and making them


@pytest.fixture
def own_game(home, profile):
    """A game of the player's, with one puzzle beside it."""
    (home / "games" / "small.toml").write_text(SMALL)
    profile.catalog.refresh()
    add_puzzle(
        evolve(a_puzzle(), variant=profile.load("small")), file := home / "games" / "small.puzzles.txt"
    )
    return file


def titles(profile):
    book = PuzzleBook(profile)
    return [each.title for each in book.of(profile.load("small"))]


def test_a_file_is_read_as_an_editor_saves_it_and_can_still_grow(profile, own_game):
    own_game.write_bytes(b"\xef\xbb\xbf" + own_game.read_bytes().replace(b"\n", b"\r\n\r\n").strip())
    add_puzzle(shipped("black-hole")[-1], own_game)
    assert titles(profile) == ["Puzzle 1 · Easy", "Puzzle 2 · Hard"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rules ", "rules 0", "was made for other rules"),
        ('"easy"', '"tricky"', r"Line 2 of .* is not a puzzle"),
        ('"line":"', '"line":"t99-f1 ', r"Line 2 of .* has no pile t99"),
        ('"f1":"', '"f1":"2C ', r"Line 2 of .* has an extra 2C"),
        ("{", "[" * 100_000, r"Line 2 of .* is not a puzzle"),
    ],
    ids=range(5),
)
def test_a_faulty_file_is_named(profile, book, own_game, old, new, message):
    own_game.write_text(own_game.read_text().replace(old, new, 1))
    with pytest.raises(FortyfoldError, match=message):
        book.of(profile.load("small"))


def test_a_faulty_file_harms_no_other_game(book, own_game):
    own_game.write_text("")
    assert "black-hole" in [puzzles[0].variant.id for puzzles in book.games]
    assert ["small.puzzles.txt" in problem for problem in book.problems] == [True]


def test_the_file_follows_its_game_into_a_backup(profile, own_game, tmp_path):
    profile.back_up(tmp_path / "backup.zip")
    with Profile(tmp_path / "other") as other:
        assert "Added the puzzles of 1 game." in other.restore(tmp_path / "backup.zip")
        assert titles(other) == ["Puzzle 1 · Easy"]


def test_a_puzzle_that_is_made_holds_against_brute_force():
    variant = variant_of("la-belle-lucie")
    puzzle = next(puzzle for deal in range(1, 200) for puzzle in make_puzzles(variant, deal))
    moves = variant.legal_moves(puzzle.position)
    winners = [move for move in moves if can_be_won(variant, variant.apply(puzzle.position, move))]
    assert puzzle.line[0] in winners
    assert tempting_move(puzzle) not in winners
    assert check_puzzle(puzzle).grade == puzzle.grade


def test_the_check_finds_each_false_claim():
    puzzle = a_puzzle()
    variant, position, line = puzzle.variant, puzzle.position, puzzle.line
    hiding = position.with_piles(tuple(tuple(card.down for card in cards) for cards in position.piles))
    late = position
    for move in line[:-1]:
        late = variant.apply(late, move)
    for changes, message in [
        ({"position": hiding}, "does not show every card"),
        ({"line": line[:-1]}, "line does not win"),
        ({"position": late, "line": line[-1:]}, "tempting move wins"),
        ({"grade": "hard"}, "not of that grade"),
    ]:
        with pytest.raises(FortyfoldError, match=message):
            check_puzzle(evolve(puzzle, **changes))


@pytest.mark.parametrize(
    ("moves", "traps", "grade"),
    [
        (2, 2, None),
        (6, 1, None),
        (6, 2, "easy"),
        (7, 2, "medium"),
        (6, 3, "medium"),
        (7, 3, "hard"),
        (17, 3, None),
    ],
)
def test_a_grade_follows_from_the_moves_and_the_traps(moves, traps, grade):
    trap, plain = Fork(1, 0, 1, True), Fork(2, 0, 0, False)
    assert Measure((trap,) * traps + (plain,) * (moves - traps)).grade == grade

import pytest

from fortyfold import DRAW
from fortyfold.app import Review
from fortyfold_kivy import theme
from tests.frontends.driver import Finger
from tests.frontends.window.staging import LOST_FREECELL
from tests.support import winning_game


@pytest.fixture
def driver(start):
    """Twenty moves of a winning line, and then five draws that are not part of it."""
    driver = start(size=(390, 844))
    game, driver.line = winning_game("forty-thieves")
    driver.show(game)
    driver.fork = next(number for number in range(20, 99) if driver.line[number] != DRAW)
    driver.presenter.session.play(*driver.line[: driver.fork])
    for _ in range(5):
        driver.presenter.session.play(DRAW)
    driver.key("t")
    return driver


def board(driver):
    driver.frames()
    return next(each for each in driver.shell.screen.walk() if hasattr(each, "boxes"))


def answer(driver, monkeypatch, review):
    def reviewing():
        yield 0.5
        return review

    monkeypatch.setattr(driver.presenter.session, "reviewing", reviewing)
    driver.press("search")
    driver.frames(3)


def test_dragging_the_timeline_shows_each_position_and_changes_nothing_until_the_player_goes_on(driver):
    timeline, game = driver.control("timeline"), driver.game
    finger = Finger((timeline.x_of(20), timeline.center_y))
    for cursor in (20, 3, 12):
        finger.slide((timeline.x_of(cursor), timeline.center_y))
        assert board(driver).position is game.position_at(cursor)
    finger.lift()
    assert (game.cursor, game.assisted) == (driver.fork + 5, False)
    driver.press("go on")
    assert (game.cursor, len(game.steps), driver.shell.pages) == (12, driver.fork + 5, [])


def test_a_bookmark_is_set_by_key_and_is_still_there_after_a_restart(driver, start):
    driver.key("home", "right", "right", "b")
    driver = start(None, None)
    driver.key("t")
    driver.press("mark: 2")
    assert board(driver).position is driver.game.position_at(2)
    driver.press("bookmark")
    assert not driver.game.bookmarks


def test_the_move_played_at_the_last_winnable_position_is_shown_beside_one_that_wins(driver, monkeypatch):
    fork, line = driver.fork, tuple(driver.line[driver.fork :])
    review = Review(fork + 5, fork, fork + 3, DRAW, line)
    answer(driver, monkeypatch, review)
    assert board(driver).position is driver.game.position_at(fork)
    assert board(driver).moves == {DRAW: theme.WARNING, line[0]: theme.GOOD}
    assert "You played Draw from the stock. This wins Move" in driver.texts()
    assert f"could not tell after moves {fork + 1} to {fork + 2}" in driver.texts()
    driver.press("go on")
    driver.presenter.session.play(*line)
    assert driver.game.won


def test_where_nothing_is_proven_it_says_so_and_marks_nothing(driver, monkeypatch):
    answer(driver, monkeypatch, Review(driver.fork + 5, None, None, None, ()))
    assert "could not tell whether any position" in driver.texts()
    assert (board(driver).moves, driver.control("timeline").winnable_to) == ({}, None)


def test_the_real_solver_finds_the_move_that_lost_a_game(start):
    driver = start("freecell")
    driver.presenter.session.play(*LOST_FREECELL.split())
    driver.shell.open("review loss")
    while driver.shell.screen.search:
        driver.frames(1)
    assert "Move 13 lost it." in driver.texts()
    assert list(board(driver).moves.values()) == [theme.WARNING, theme.GOOD]
    assert driver.game.assisted


def test_the_arrow_of_an_ace_points_at_the_place_where_it_then_lies(start):
    driver = start(deal=7842967)
    game = driver.game
    while not (aces := [m for m in game.variant.legal_moves(game.position) if m.target == "f1"]):
        driver.presenter.play(DRAW)
    driver.presenter.play(aces[0])
    driver.key("t", "left")
    tip, unmoved = board(driver).tip_of(aces[0]), board(driver).boxes["f1"][0]
    driver.key("right")
    assert tip == board(driver).boxes["f1"][0] != unmoved


def test_the_piles_keep_their_places_from_move_to_move(driver):
    places = set()
    for key in ("home", "right", "end"):
        driver.key(key)
        places.add(tuple(board(driver).boxes[name][0] for name in driver.game.first.names("tableau")))
    assert len(places) == 1


def test_a_line_that_was_left_keeps_its_moves_and_its_bookmark_and_can_be_taken_up_again(driver, start):
    left = driver.game.moves
    driver.key("b", "home")
    driver.press("go on")
    driver.presenter.play(next(m for m in driver.game.variant.legal_moves(driver.game.first) if m != left[0]))
    driver = start(None, None, size=(390, 844))
    driver.key("t")
    assert driver.control("line: 1").detail == f"{len(left)} moves, differs from move 1 on, 1 bookmark"
    driver.press("line: 1")
    assert (driver.game.cursor, driver.shell.screen.cursor) == (1, len(left))
    driver.press("go on")
    assert (driver.game.moves, driver.game.bookmarks, len(driver.game.lines)) == (left, {len(left)}, 2)


def test_the_list_of_moves_turns_its_pages_and_shows_the_move_that_is_pressed(driver):
    game = driver.game
    assert driver.control(f"move: {game.cursor}").plain == "Draw"
    driver.press("moves: less")
    number = next(number for number, move in enumerate(game.moves, 1) if move.target == "f1")
    assert driver.control(f"move: {number}").plain.endswith("→ home")
    driver.press(f"move: {number}")
    assert list(board(driver).moves) == [game.moves[number - 1]]

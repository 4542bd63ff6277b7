"""The pages of puzzles, and a puzzle on the table."""

from tests.core.test_puzzles import a_puzzle, lose_a_game, tempting_move


def open_the_puzzle(driver):
    driver.shell.open("puzzles")
    driver.press("puzzles: black-hole")
    driver.press("puzzle: 1")
    driver.settle()


def test_a_puzzle_is_chosen_answered_and_solved_while_the_deal_waits(start):
    driver, puzzle = start("klondike", 1, size=(390, 844)), a_puzzle()
    driver.key("spacebar")
    own = driver.game.position
    open_the_puzzle(driver)
    assert driver.notice == puzzle.task
    title = driver.shell.play.toolbar.title
    assert [text for text, _ink in title.lines] == ["Black Hole", "Puzzle 1 · Easy", "Find the way to win"]

    driver.tap(driver.card(tempting_move(puzzle).source))
    driver.settle()
    assert driver.notice.startswith("That move loses.")
    assert driver.shell.play.toolbar.figures.shown["wrong"] == ("Wrong", "1")
    driver.press("Take back")
    assert (driver.game.position, driver.notice) == (puzzle.position, "")
    while not driver.presenter.puzzler.attempt.solved:
        for key in "hj":
            driver.key(key)
            driver.settle()
    assert driver.game.won
    assert driver.shell.play.notice_bar.notice.heading == "Solved!"

    driver.press("Next")
    assert driver.presenter.puzzler.attempt.puzzle.number == 2
    driver.press("Leave")
    assert (driver.game.position, driver.game.paused) == (own, False)
    assert driver.presenter.profile.overall_statistics().won == 0
    assert driver.control("New").enabled
    driver.shell.open("puzzles")
    assert driver.control("puzzles: black-hole").rows["easy"][:2] == ["solved", "new"]


def test_undo_retry_and_a_restart_belong_to_the_puzzle(start):
    driver, puzzle = start("klondike", 1), a_puzzle()
    driver.key("spacebar")
    open_the_puzzle(driver)
    driver.presenter.play(puzzle.line[0])
    for name, cursor in (("Undo", 0), ("Redo", 1), ("Retry", 0), ("Redo", 1)):
        driver.press(name)
        assert (driver.game.cursor, driver.presenter.session.game.cursor) == (cursor, 1)

    driver = start(None, None)
    assert (driver.game.variant.id, driver.game.cursor) == ("klondike", 1)
    driver.shell.open("puzzles")
    driver.press("next")
    assert driver.game.moves == [puzzle.line[0]]
    driver.presenter.open("golf")
    assert (driver.presenter.puzzler, driver.game.paused) == (None, False)


def test_a_puzzle_of_your_own_shows_the_cards_that_lie_face_down(start):
    driver = start("golf", 1, fan_waste=False)
    lose_a_game(driver.presenter.session)
    driver.shell.open("puzzles")
    driver.press("own: 1")
    driver.settle()
    stock = driver.game.position["stock"]
    assert not any(card.face_up for card in stock)
    assert [sprite.showing for sprite in driver.scene.sprites.piles["stock"]] == [card.up for card in stock]
    assert driver.scene.geometry.frame.fan_waste
    driver.scene.cursor.pile = "stock"
    driver.key("v")
    assert len(set(driver.scene.pointer.spots("stock"))) == len(stock)

    driver.presenter.stop_watching()
    driver.presenter.retry()
    driver.settle()
    assert not any(sprite.showing.face_up for sprite in driver.scene.sprites.piles["stock"])
    assert not driver.scene.geometry.frame.sees_through

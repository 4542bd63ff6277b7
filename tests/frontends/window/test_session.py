"""Deals, the clock, saving and trouble, as the player meets them in the window."""

import sqlite3

import pytest

from fortyfold import DRAW
from tests.frontends.driver import Window
from tests.frontends.window.staging import played
from tests.support import winning_game

PLUGIN = """
import fortyfold

@fortyfold.hookimpl
def fortyfold_stock_rule(rules):
    return lambda position: position.replace({"stock": position["stock"][:-1]})
"""


def test_the_next_start_shows_the_same_game_and_each_game_keeps_its_own(start):
    driver = start("rouge-forty", 5)
    driver.key("spacebar")
    driver.presenter.open("forty-thieves", 9)
    driver.key("spacebar", "spacebar", "z")
    driver.wait(75)
    position = driver.game.position

    driver = start(None, None)
    assert (driver.game.position, driver.game.can_redo) == (position, True)
    assert driver.game.seconds >= 75  # and running again
    driver.press("Games")
    driver.press("continue: rouge-forty")
    assert (driver.game.deal, played(driver)) == (5, ["draw"])


@pytest.mark.parametrize("button", ["New", "Retry"])
@pytest.mark.parametrize("way_back", ["Take back", "Undo"])
def test_new_and_retry_can_be_taken_back(start, button, way_back):
    driver = start()
    driver.key("spacebar")
    before = driver.game
    driver.press(button)
    assert (driver.game.moves, driver.game.deal == 1) == ([], button == "Retry")
    driver.press(way_back)
    assert driver.game is before
    assert played(start(None, None)) == ["draw"]


def test_a_deal_asked_for_by_number_does_not_cost_the_unfinished_one(start):
    start(deal=1).key("spacebar")
    driver = start(deal=2)
    driver.press("Take back")
    assert (driver.game.deal, played(driver)) == (1, ["draw"])


@pytest.mark.parametrize(
    ("leave", "come_back"),
    [
        (lambda driver: driver.press("Menu"), lambda driver: driver.press("continue")),
        (lambda driver: driver.key("p"), lambda driver: driver.press("resume")),
        (lambda driver: driver.app.dispatch("on_pause"), lambda driver: driver.app.dispatch("on_resume")),
        (lambda _: Window.dispatch("on_minimize"), lambda _: Window.dispatch("on_restore")),
    ],
)
def test_the_clock_stops_away_from_the_table_and_no_move_can_be_made(start, leave, come_back):
    driver = start()
    driver.key("spacebar")
    leave(driver)
    stopped = driver.game.seconds
    driver.wait(100)
    driver.presenter.play(DRAW)
    driver.presenter.undo()
    assert (driver.game.seconds, played(driver)) == (stopped, ["draw"])
    come_back(driver)
    driver.wait(10)
    assert 10 <= driver.game.seconds - stopped <= 11


def test_a_win_is_celebrated_counted_once_and_can_be_watched_again(start):
    driver = start(animation="fast")
    game, moves = winning_game("forty-thieves")
    driver.show(game)
    driver.presenter.session.play(*moves[:-1])
    driver.presenter.notices.standing = None  # so that the notice of the win has to make room
    driver.wait()
    driver.drag(moves[-1])
    for _ in range(3):
        driver.wait(1)
        assert any(sprite.angle for sprite in driver.scene.sprites)
    driver.assert_shows_the_position()
    driver.key("z", "y")
    driver.press("Watch again")
    assert driver.game is not game
    driver.press("Pause")
    shown = driver.game.cursor
    driver.key("spacebar", "z")  # the watched game is not the player's to change
    driver.press("Step")
    assert driver.game.cursor == shown + 1
    driver.press("Play")
    driver.settle()
    assert driver.game.moves == moves
    driver.press("Back to my game")
    totals = driver.presenter.profile.statistics(game.variant)
    assert (driver.game, totals.played, totals.won) == (game, 1, 1)


def test_an_edited_rule_file_reaches_the_next_deal_but_not_the_one_under_way(start, home):
    file = home / "games" / "mine.toml"
    file.write_text('extends = "forty-thieves"\n[stock]\ndraw = 2\n')
    driver = start("mine")
    file.write_text('extends = "forty-thieves"\n[stock]\ndraw = 3 # now\n')
    driver.app.dispatch("on_resume")
    driver.key("spacebar")
    assert len(driver.game.position["waste"]) == 3

    file.write_text('extends = "forty-thieves"\n[stock]\ndraw = 4\n')
    driver.app.dispatch("on_resume")
    driver.key("spacebar")
    assert len(driver.game.position["waste"]) == 6
    driver.key("n", "spacebar")
    assert len(driver.game.position["waste"]) == 4

    file.write_text("oops = [")
    driver.key("n", "spacebar")
    assert "mine.toml, line 1" in driver.notice

    file.unlink()
    assert len(start(None, None).game.position["waste"]) == 4


def test_a_broken_plugin_or_rule_file_is_named_and_the_other_games_play(start, home):
    (home / "plugins" / "crashy.py").write_text("raise RuntimeError('[size=x]boom')")
    (home / "games" / "typo.toml").write_text(
        'name = "[b]Typo♠"\nextends = "klondike"\n[stock]\nredeal = 1\n', encoding="utf-8"
    )
    driver = start()
    assert "crashy" in driver.notice
    assert "[size=x]boom" in driver.notice
    driver.press("OK")
    assert driver.notice == ""
    driver.key("g")
    driver.type("typo")
    driver.key("enter")
    assert "typo.toml, line 4" in driver.texts()
    driver.key("escape", "escape", "escape", "spacebar")  # the faults, the search, the gallery
    assert played(driver) == ["draw"]


def test_a_plugin_that_loses_a_card_leaves_the_last_good_position(start, home):
    (home / "plugins" / "thief.py").write_text(PLUGIN)
    (home / "games" / "robbed.toml").write_text('extends = "forty-thieves"\nplugins = ["thief"]\n')
    driver = start("robbed")
    driver.key("spacebar")
    assert "thief" in driver.notice
    assert driver.game.position == driver.game.first
    driver.assert_shows_the_position()


def test_a_damaged_database_is_told_of_and_play_goes_on(start, home):
    (home / "games.sqlite").write_bytes(b"not a database" * 100)
    driver = start()
    assert "damaged" in driver.notice
    driver.key("spacebar")
    assert played(start(None, None)) == ["draw"]


def test_play_goes_on_with_a_visible_notice_while_nothing_can_be_saved(start, home):
    driver = start()
    other = sqlite3.connect(home / "games.sqlite")
    other.execute("BEGIN IMMEDIATE")
    driver.key("spacebar")
    assert "Another program" in driver.notice
    assert driver.shell.play.toolbar.title.lines[1][0].startswith("Not saved")
    other.close()
    driver.key("spacebar")
    driver.frames()
    assert driver.shell.play.toolbar.title.lines[1][0] == "Deal 1"
    assert "Another program" not in (driver.notice or "")
    assert played(start(None, None)) == ["draw", "draw"]


def test_the_size_of_the_window_is_remembered(start):
    driver = start()
    driver.resize((1000, 700))
    Window.dispatch("on_resize", 1000, 700)
    assert start().presenter.settings.window == (1000, 700)

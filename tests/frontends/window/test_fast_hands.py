import pytest

from fortyfold import DRAW, Game
from fortyfold.testing import arrange
from tests.frontends.driver import Finger, Window
from tests.support import run_of, variant_of


def lay(driver, game_id, **piles):
    variant = variant_of(game_id)
    driver.show(Game(variant, 1, first=arrange(variant, **piles)))


def test_a_finished_run_does_not_look_like_a_lone_ace(start):
    driver = start()
    lay(driver, "rouge-forty", f1="AH", f5=run_of("KQJT98765432A", "SH"))
    geometry, position = driver.scene.geometry, driver.game.position
    assert (geometry.group_box("f5", position["f5"]), "K–A") in driver.scene.badges()
    assert len(list(driver.scene.badges())) == 2  # and the stock's
    assert len(set(geometry.spots("f5", position["f5"]))) > 3


def played(driver):
    return [str(move) for move in driver.game.moves]


def test_one_key_sends_home_all_that_can_go_and_one_undo_brings_it_back(start):
    driver = start()
    lay(driver, "klondike", t1="9C 3S 2S", t2="AS")
    driver.key("a")
    assert played(driver) == ["t2-f1", "t1-f1", "t1-f1"]
    driver.key("a")
    assert driver.notice == "No card can go to a foundation now."
    driver.key("z")
    assert played(driver) == []


def test_one_key_plays_the_best_hint_or_the_one_that_is_lit(start):
    driver = start("spider")
    best, second = driver.presenter.session.hints()[:2]
    driver.key("j")
    driver.settle()
    assert driver.game.moves == list(best.moves)
    driver.key("z")
    for _ in range(2):
        driver.key("h")
        driver.settle()
    driver.press("Play it")
    assert driver.game.moves == list(second.moves)


def test_two_digits_move_as_many_cards_as_fit_and_one_digit_twice_finds_the_best_place(start):
    driver = start()
    lay(driver, "klondike", t1="9C 8H 7S", t2="8D", t3="TH", t4="AS")
    driver.key("1")
    assert driver.scene.cursor.tags() == {"t1": "1", "t2": "2", "t3": "3"}
    driver.key("2", "z", "1", "3", "4", "4")
    assert played(driver) == ["t1-t3x3", "t4-f1"]


@pytest.mark.parametrize("game_id", ["freecell", "montana"])
def test_every_pile_has_a_key_that_is_shown_on_request(start, game_id):
    driver = start(game_id)
    move, cursor = driver.game.variant.legal_moves(driver.game.position)[-2], driver.scene.cursor
    driver.key("x")
    driver.key(*cursor.tags()[move.source].lower())
    driver.key(*cursor.tags()[move.target].lower())
    assert (driver.game.moves, cursor.tags(), driver.shell.pages) == ([move], {}, [])


def test_in_calculation_the_next_card_turns_by_itself(start):
    driver = start("calculation")
    driver.key("x")
    driver.key(driver.scene.cursor.tags()["waste"].lower(), "1")
    assert played(driver) == ["waste-t1", "draw"]
    driver.key("z")
    assert played(driver) == []


@pytest.mark.parametrize(("z", "n"), ["ят", "ζν"])
def test_letter_keys_work_under_a_layout_of_another_alphabet(start, z, n):
    def press(letter, scancode, *modifiers):
        Window.dispatch("on_key_down", ord(letter), scancode, letter, list(modifiers))
        Window.dispatch("on_key_up", ord(letter), scancode)

    driver = start()
    driver.key("spacebar", "spacebar", "spacebar")
    press(z, 29)
    press(z, 29, "ctrl")
    assert driver.game.moves == [DRAW]
    press(n, 17)
    assert driver.game.steps == []


def test_a_bookmark_is_set_from_the_table_by_key_or_from_the_menu(start):
    driver = start()
    driver.key("spacebar", "b", "spacebar", "m")
    driver.press("bookmark")
    assert (driver.game.bookmarks, driver.notice) == ({1, 2}, "Move 2 is bookmarked.")


@pytest.mark.parametrize(("apart", "cards"), [(0.15, 1), (0.25, 1), (0.35, 2)])
def test_only_a_real_double_click_is_taken_as_one(start, apart, cards):
    driver = start()
    lay(driver, "golf", t1="9C 4H 5S", f1="6D")
    x, y = driver.card("t1")
    for _ in range(2):
        finger = Finger((x, y), "left")
        driver.wait(0.08)
        finger.lift()
        driver.wait(apart - 0.08)
    assert len(driver.game.moves) == cards


def test_a_flick_up_or_a_right_click_on_bare_felt_sends_cards_home_but_a_missed_drag_does_not(start):
    driver = start()
    x, y = driver.on_table(*driver.scene.geometry.group_box("t7", driver.game.first["t7"])[:2])
    Finger((x - 15, y - 40)).slide((x - 15, y + 160)).lift()
    resting = Finger((x, y - 220))
    driver.rest(1)
    resting.slide((x, y)).lift()
    assert played(driver) == []
    Finger((x, y - 220)).slide((x + 20, y - 100)).lift()
    sent = played(driver)
    assert "t7-f1" in sent
    driver.key("z")
    Finger((x, y - 220), "right").lift()
    assert played(driver) == sent

import pytest

from fortyfold import DRAW
from fortyfold_kivy.screens.index import PAGES
from fortyfold_kivy.widgets import focus
from tests.frontends.window.staging import blocked, played, staged
from tests.support import winning_game


@pytest.mark.parametrize("game_id", ["forty-thieves", "rouge-forty"])
def test_a_whole_game_is_won_by_keyboard_alone(start, game_id):
    driver = start(game_id)
    game, moves = winning_game(game_id)
    driver.show(game)
    for move in moves:
        assert driver.by_keys(move)
    assert game.won
    assert game.moves == moves


def test_enter_twice_sends_a_card_to_its_best_place_and_the_focus_shows(start):
    driver = start()
    driver.show(staged("forty-thieves", **blocked(t1="AH", t2="2H")))
    driver.key("down")
    assert [light for _, light in driver.scene.lights()] == ["focus"]
    driver.key("enter", "enter")
    assert played(driver) == ["t1-f1"]


def test_escape_puts_the_cards_back_before_it_opens_the_menu(start):
    driver = start()
    driver.show(staged("forty-thieves", **blocked(t1="AH")))
    driver.key("down", "enter", "escape")
    assert (driver.scene.cursor.held, driver.shell.pages) == (None, [])
    driver.key("escape")
    assert driver.shell.screen.title == "Fortyfold"


@pytest.mark.parametrize(("undo", "redo"), [("z", "y"), ("ctrl+z", "ctrl+y"), ("backspace", "ctrl+shift+z")])
def test_draw_undo_and_redo(start, undo, redo):
    driver = start()
    driver.key("spacebar", undo)
    assert driver.game.moves == []
    driver.key(redo)
    assert driver.game.moves == [DRAW]


def test_tab_reaches_the_buttons_of_the_table(start):
    driver = start()
    driver.key("spacebar", "shift+tab")
    assert focus.focused_in(driver.shell.play).name == "Undo"
    driver.key("enter")
    assert driver.game.moves == []


@pytest.mark.parametrize("page", [name for name in PAGES if name != "gallery"])
def test_tab_reaches_every_control_of_a_page_and_brings_it_into_view(start, page):
    driver = start(size=(390, 844))
    driver.key("spacebar")
    driver.shell.open(page)
    wanted = {control.name for control in driver.controls() if control.enabled}
    reached = set()
    for _ in wanted:
        driver.key("tab")
        driver.frames()
        control = focus.focused_in(driver.shell.screen)
        reached.add(control.name)
        assert focus.control_at(driver.shell.screen, focus.box_of(control).center) is control
    assert reached == wanted
    driver.key("escape")
    assert driver.shell.pages == []


def test_the_arrows_go_down_a_whole_list_of_the_gallery(start):
    driver = start()
    driver.key("g")
    for button in ("filters", "filter: more-decks", "show"):
        driver.press(button)
    for _ in range(16):
        driver.key("down")
        driver.frames()
    chosen = focus.focused_in(driver.shell.screen).content.game.address
    assert chosen.removeprefix("bundled:")[0] in "stuvwxyz"
    driver.key("f", "enter")
    assert (driver.game.variant.rules.address, driver.presenter.settings.favorites) == (chosen, (chosen,))


def test_typing_in_a_field_is_no_shortcut(start):
    driver = start()
    driver.key("g", "n", "spacebar")
    driver.type("spider (2")
    driver.key("enter")
    assert (driver.game.variant.id, driver.game.moves) == ("spider-2-suits", [])

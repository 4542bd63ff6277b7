"""Fingers on lists, buttons and the keys on the screen."""

import pytest

from fortyfold import DRAW
from fortyfold_kivy.screens.dialogs import NamingPage
from fortyfold_kivy.system.input_events import OrderedEvents, SDL2MotionEventProvider
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.screen_keys import BACKSPACE, ENTER, HIDE, SHIFT
from tests.frontends.driver import Finger

PHONE = (390, 844)


def middle(driver, name):
    return focus.box_of(driver.control(name)).center


def swipe(driver, finger, pixels):
    """Move a finger up the screen, in five frames."""
    x, y = finger.pos
    for step in range(1, 6):
        driver.rest(1 / 60, frames=1)
        finger.slide((x, y + pixels * step / 5))
    return finger


def test_a_frames_reading_ends_at_each_press_and_release(monkeypatch):
    class Queue(list):
        def poll(self):
            return self.pop(0) if self else False

    kinds = "mousemotion mousebuttondown mousemotion mousebuttonup fingerdown fingermotion fingerup"
    events = OrderedEvents(Queue((kind,) for kind in kinds.split()))
    monkeypatch.setattr(SDL2MotionEventProvider, "q", fingers := type(SDL2MotionEventProvider.q)())
    monkeypatch.setattr("fortyfold_kivy.system.input_events._DROPS_FINGERS", True)
    frames = [" ".join(kind for (kind,) in iter(events.poll, False)) for _ in range(4)]
    assert frames[:2] == ["mousemotion mousebuttondown", "mousemotion mousebuttonup"]
    assert frames[2:] == ["fingerdown", "fingermotion fingerup"]
    assert list(reversed(fingers)) == [("fingerdown",), ("fingermotion",), ("fingerup",)]


@pytest.mark.parametrize("rest", [0, 0.3, 5])
def test_a_swipe_scrolls_and_presses_nothing_however_long_the_finger_rested(start, rest):
    driver = start(size=PHONE)
    driver.key("o")
    before, finger = driver.presenter.settings, Finger(middle(driver, "move_runs"))
    driver.rest(rest)
    assert driver.control("move_runs").state == "down"
    swipe(driver, finger, 250)
    driver.rest(0.3)
    finger.lift()
    driver.rest(0.3)
    assert driver.shell.screen.scrolled == pytest.approx(250, abs=1)
    assert (driver.presenter.settings, driver.control("move_runs").state) == (before, "normal")


def test_a_flung_list_coasts_and_the_tap_that_stops_it_opens_nothing(start):
    driver = start(size=PHONE)
    driver.key("g")
    driver.press("shelf: all")
    page = driver.shell.screen
    swipe(driver, Finger((150, 200)), 200).lift()
    driver.rest(0.1, frames=1)
    assert page.scrolled > 300
    Finger((150, 400)).lift()
    stopped_at = page.scrolled
    driver.rest(1)
    assert (driver.shell.pages, page.scrolled) == ([page], stopped_at)
    driver.tap(focus.box_of(focus.control_at(page, (150, 400))).center)
    assert driver.shell.pages == []


def test_a_list_coasts_to_a_stop_and_a_resting_thumb_does_not_hold_it(start):
    driver = start(size=PHONE)
    driver.key("g")
    driver.press("shelf: all")
    thumb, page = Finger((4, 300)), driver.shell.screen
    swipe(driver, Finger((150, 200)), 100).lift()
    for _ in range(20):
        driver.rest(0.1, frames=1)
    thumb.lift()
    assert (page.scroll.speed, page.scrolled) == (0, pytest.approx(100 + 1200 * 0.4, rel=0.05))


def test_the_mouse_still_has_the_wheel_and_the_bar(start):
    driver = start()
    driver.key("o")
    page = driver.shell.screen
    Finger((600, 300), "scrollup").lift()
    driver.frames()
    assert page.scrolled == pytest.approx(72)
    Finger((page.scroll.right - 4, page.scroll.top - 100), "left").slide((page.scroll.right - 4, 0)).lift()
    assert page.scroll.scroll_y == 0


def test_holding_undo_runs_back_to_the_start_of_the_deal_and_no_further(start):
    driver = start()
    driver.key("spacebar", "n")
    game = driver.game
    for _ in range(6):
        driver.presenter.play(DRAW)
    finger = Finger(middle(driver, "Undo"))
    driver.rest(0.4)
    assert game.cursor == 6
    driver.rest(0.2)
    driver.rest(0.3)
    finger.lift()
    assert game.cursor == 4
    driver.wait()
    finger = Finger(middle(driver, "Undo"))
    for _ in range(8):
        driver.rest(0.6)
    finger.lift()
    assert (driver.game, game.cursor) == (game, 0)


def type_on_screen(driver, keys):
    for key in keys:
        driver.tap(dict(driver.shell.screen_keys.keys())[key].center, pause=0.1)


@pytest.mark.parametrize("size", [PHONE, (844, 390)])
def test_the_keys_on_the_screen_type_a_search_and_a_deal_number(start, size):
    driver = start(size=size)
    driver.key("g")
    assert driver.shell.screen_keys is None
    driver.press("search")
    type_on_screen(driver, f"{SHIFT}golg{BACKSPACE}f")
    assert driver.control("search").text == "Golf"
    type_on_screen(driver, ENTER)
    assert (driver.game.variant.id, driver.shell.pages, driver.shell.screen_keys) == ("golf", [], None)

    driver.key("d")
    driver.press("number")
    assert focus.box_of(driver.control("number")).y >= driver.shell.screen_keys.top
    type_on_screen(driver, f"407{ENTER}")
    assert driver.game.deal == 407


def test_the_keys_on_the_screen_are_not_for_a_mouse_and_give_way_to_real_ones(start):
    driver = start()
    driver.key("g")
    Finger(middle(driver, "search"), "left").lift()
    driver.wait()
    assert driver.shell.screen_keys is None
    for put_away in (lambda: driver.key("a"), lambda: type_on_screen(driver, HIDE)):
        driver.press("search")
        assert driver.shell.screen.scroll.y == driver.shell.screen_keys.top
        put_away()
        assert (driver.shell.screen_keys, driver.shell.screen.scroll.y) == (None, 0)


def test_the_keys_on_the_screen_type_a_name_in_the_players_language(start):
    driver, names = start(size=PHONE), []
    driver.presenter.change_settings(language="de")
    driver.shell.open(NamingPage(driver.shell, "", "OK", names.append))
    driver.press("name")
    type_on_screen(driver, f"{SHIFT}über 2{ENTER}")
    assert names == ["Über 2"]

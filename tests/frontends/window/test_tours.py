"""The list of tours, the path of one, and the way from a win to the next stop."""

from fortyfold_kivy.widgets import focus
from tests.core.test_tours import TINY, TOUR, add_tour


def test_a_tour_is_chosen_in_the_menu_and_leads_from_stop_to_stop(start, home):
    (home / "games" / "tiny.toml").write_text(TINY)
    add_tour(home, TOUR)
    add_tour(home, "[[stops", "cut")
    driver = start("tiny", 9, size=(390, 844))
    driver.presenter.session.play("t1-c1")
    driver.shell.open("menu")
    driver.press("tours")
    assert driver.control("problems").detail == "1 file is left out."
    driver.press("tour: mine")
    driver.press("next")
    assert driver.notice == "Two steps, stop 1 of 2. The first. It takes the place of deal 9."
    driver.presenter.send_home()
    driver.settle()
    assert driver.notice.startswith("Two steps: 1 of 2 stops won.")
    driver.press("Next")
    assert (driver.game.deal, driver.notice) == (2, "Two steps, stop 2 of 2.")

    driver.shell.open("tours")
    first = next(each for each in driver.controls() if each.name.startswith("tour: "))
    assert (first.name, first.content.facts) == ("tour: mine", "1 of 2 won")
    driver.press("tour: mine")
    assert [driver.control(f"stop: {n}").content.facts for n in (1, 2)] == ["", "Next stop"]
    driver.press("stop: 1")
    assert (driver.game.deal, driver.game.cursor, driver.shell.pages) == (1, 0, [])


def test_each_stop_has_room_for_its_words_and_gets_its_picture(start):
    driver = start()
    driver.shell.open("tours")
    driver.press("tour: rouge-forty")
    for size in ((390, 844), (1280, 800)):
        driver.resize(size)
        stops = [each for each in driver.controls() if each.name.startswith("stop: ")]
        boxes = [focus.box_of(stop) for stop in stops]
        assert all(stop.height >= stop.needed_height for stop in stops)
        assert all(box.x >= 0 and box.right <= size[0] for box in boxes)
        assert not any(one.share_of(other) for one in boxes for other in boxes if one is not other)
    for _frame in range(2000):
        if not all(stop.painted for stop in stops):
            driver.frames(1)
    assert len(stops) >= 5
    assert all(stop.picture for stop in stops)

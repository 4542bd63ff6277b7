"""`make screenshots`: the pictures in the README and the docs, taken from the real widgets."""

import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

from PIL import Image

from fortyfold.solver import daily_deal
from tests.frontends.driver import Driver
from tests.frontends.window.staging import LOST_FREECELL
from tests.support import winning_game

GAP = 24


def mid_game(driver, game_id, moves_made):
    game, moves = winning_game(game_id)
    driver.show(game)
    driver.presenter.session.play(*moves[:moves_made])
    game.set_clock(moves_made * 3)
    driver.wait()


def page(driver, name):
    driver.shell.open(name)
    driver.frames(300)  # the gallery paints its pictures bit by bit
    picture = driver.picture()
    driver.shell.back()
    driver.shell.play.show_beside(None)  # the rules open beside the table, and are no page
    return picture


def review(driver):
    """A game of FreeCell that was lost by filling the cells, as the solver sees it."""
    driver.presenter.open("freecell", 1)
    driver.presenter.session.play(*LOST_FREECELL.split())
    driver.shell.open("review loss")
    while driver.shell.screen.search:
        driver.frames(1)
    picture = driver.picture()
    driver.shell.back()
    return picture


def today(driver):
    """A few days of challenges, with one of today's won and another begun."""
    session = driver.presenter.session
    for days_ago, game in [(5, "golf"), (4, "freecell"), (2, "golf"), (1, "freecell"), (0, "golf")]:
        day = date.today() - timedelta(days_ago)
        session.daily(day, game)
        session.play(*daily_deal(session.game.variant, day).line)
    session.daily(game="freecell")
    session.play(*session.hint().moves)
    return page(driver, "today")


def tour(driver):
    """The first tour, with two of its stops won."""
    session = driver.presenter.session
    first = session.profile.guide().tours()[0]
    for stop in first.stops[:2]:
        session.play_stop(first, stop)
        session.play(*stop.winning_line(session.game.variant))
    driver.resize((1280, 740))
    driver.shell.open("tours")
    driver.press(f"tour: {first.id}")
    driver.frames(300)
    return driver.picture()


def side_by_side(pictures):
    width = sum(picture.width + GAP for picture in pictures) - GAP
    sheet, x = Image.new("RGBA", (width, max(picture.height for picture in pictures))), 0
    for picture in pictures:
        sheet.paste(picture, (x, (sheet.height - picture.height) // 2))
        x += picture.width + GAP
    return sheet


def small_screens(driver):
    pictures = []
    driver.resize((390, 844))
    mid_game(driver, "forty-thieves", 70)
    pictures.append(driver.picture())
    driver.presenter.change_settings(left_handed=True)
    driver.presenter.open("klondike-by-threes", 1)
    driver.presenter.session.play("draw", "draw")
    driver.presenter.session.autoplay()
    driver.presenter.notices.say(None)
    driver.resize((390, 844))
    pictures.append(driver.picture())
    driver.presenter.change_settings(left_handed=False)
    driver.resize((844, 390))
    mid_game(driver, "rouge-forty", 75)
    return side_by_side([*pictures, driver.picture()])


def looks(driver):
    """Each deck on another table, in one game."""
    pictures = []
    for deck, back, table in [
        ("classic", "navy", "teal"),
        ("poster", "poster", "slate"),
        ("midnight", "midnight", "walnut"),
    ]:
        driver.presenter.change_settings(deck=deck, back=back, table=table)
        driver.presenter.open("klondike", 1)
        driver.presenter.notices.say(None)
        driver.resize((1024, 768))
        pictures.append(driver.picture().crop((580, 172, 1024, 484)))
    return side_by_side(pictures)


def main(folder, home):
    driver = Driver(home, "forty-thieves", 1, size=(1280, 720))
    mid_game(driver, "forty-thieves", 44)
    pictures = {"table": driver.picture(), "gallery": page(driver, "gallery")}
    pictures["review"] = review(driver)
    driver.resize((390, 844))
    mid_game(driver, "rouge-forty", 75)
    pictures["phone"] = side_by_side([driver.picture(), page(driver, "help"), page(driver, "house rules")])
    pictures["small-screens"] = small_screens(driver)
    pictures["looks"] = looks(driver)
    driver.close()
    driver = Driver(home / "today", "golf", 1, size=(1280, 720))
    pictures["today"] = today(driver)
    pictures["tour"] = tour(driver)
    driver.close()
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), Path(scratch))

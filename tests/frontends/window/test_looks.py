"""Choosing looks in the real window, celebrations, the volume, and less motion."""

from math import hypot
from pathlib import Path

import pytest
from PIL import Image

from fortyfold.i18n import set_language
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.table.celebrations import CELEBRATIONS, SECONDS, pose, share_table
from fortyfold_kivy.widgets import focus
from tests.frontends.driver import Finger
from tests.frontends.own_decks import BACK_COLOR, color_of, write_pysol_set, zipped
from tests.support import winning_game


def color_at(driver, point):
    driver.table.painter.refresh_atlas()
    return driver.picture().getpixel((round(point[0]), round(driver.shell.height - point[1])))


def press_all(driver, *names):
    for name in names:
        driver.press(name)


def win(driver):
    game, moves = winning_game("forty-thieves")
    driver.show(game)
    driver.presenter.session.play(*moves[:-1])
    driver.settle()
    driver.presenter.play(moves[-1])
    driver.frames()


def test_a_deck_brings_its_back_unless_the_player_chose_another(start):
    driver = start()
    driver.key("o")
    press_all(driver, "looks", "deck: poster")
    assert driver.presenter.settings.back == "poster"
    press_all(driver, "back: forest", "deck: midnight")
    driver.shell.to_table()
    driver.table.painter.refresh_atlas()
    style = driver.table.painter.atlas.style
    assert (style.face.deck, style.back) == ("midnight", "forest")


def test_the_cards_take_the_letters_of_the_language(start):
    driver = start(deck="poster")
    driver.presenter.change_settings(language="fr")
    driver.frames()
    driver.table.painter.refresh_atlas()
    set_language("en")
    assert driver.table.painter.atlas.style.face.letters == ("A", "V", "D", "R")


@pytest.mark.parametrize("source", ["zip", "folder"])
def test_an_own_deck_is_played_with_and_outlives_its_source(start, source):
    driver = start()
    folder = write_pysol_set(Path.home() / "cardset")
    file = zipped(folder)
    driver.shell.open("looks")
    driver.press(f"add deck: {source}")
    press_all(driver, *(["file: cardset.zip"] if source == "zip" else ["folder: cardset", "this folder"]))
    assert "Reading the cards" in driver.texts()
    driver.frames(60)
    file.unlink()
    folder.rename(folder.with_name("gone"))

    driver = start()
    card = driver.game.position["t1"][-1]
    assert color_at(driver, driver.card("t1")) == color_of(card.rank, card.suit)
    assert color_at(driver, driver.card("stock")) == BACK_COLOR


def test_a_bad_picture_is_refused_and_the_old_look_stays(start, home):
    driver = start()
    Image.new("RGB", (900, 600), (120, 0, 120)).save(Path.home() / "good.png")
    (Path.home() / "bad.png").write_text("no picture")
    driver.shell.open("looks")
    driver.press("add table: picture")
    driver.frames(3)
    assert color_at(driver, focus.box_of(driver.control("file: good.png")).center) == (120, 0, 120)
    driver.press("file: good.png")
    before = driver.presenter.settings
    press_all(driver, "add table: picture", "file: bad.png")
    assert "bad.png is damaged" in driver.texts()
    assert driver.presenter.settings == before
    assert driver.shell.screen.scrolled > 100  # still at the tables
    driver.key("escape")
    assert color_at(driver, (640, 300)) == pytest.approx((120, 0, 120), abs=6)

    driver.shell.open("looks")
    press_all(driver, "delete table", "confirm")
    assert (driver.presenter.settings.own_table, list((home / "looks").iterdir())) == ("", [])
    assert (Path.home() / "good.png").exists()


def test_a_lost_picture_is_reported_and_ours_stands_in(start):
    driver = start(back="forest", own_back="back-0123456789ab.png")
    assert "missing or damaged" in driver.notice
    assert driver.table.painter.atlas.style.back == "forest"


@pytest.mark.parametrize("table", [(1280, 740), (768, 900), (390, 730), (730, 390), (360, 330)])
@pytest.mark.parametrize("name", CELEBRATIONS)
def test_no_card_of_a_celebration_is_under_the_panel_or_off_the_table(name, table):
    whole = Box(0, 0, *table)
    panel, stage = share_table(whole, (min(460, table[0] - 12), 270), 8)
    for number in range(39):
        for moment in range(30):
            card, _angle = pose(name, number / 39, moment / 30, stage, (100, 140))
            (x, y), reach = card.center, hypot(card.width, card.height) / 2  # however it is turned
            assert panel.distance(card.center) >= reach
            assert min(x, y, whole.right - x, whole.bottom - y) >= reach


@pytest.mark.parametrize(("name", "size"), [("fountain", (1280, 800)), ("heart", (844, 390))])
def test_the_chosen_celebration_plays_beside_the_panel_and_ends(start, name, size):
    driver = start(animation="fast", celebration=name, size=size)
    win(driver)
    driver.wait(0.3)
    driver.wait(SECONDS / 2)
    bar, sprites = driver.shell.play.notice_bar, list(driver.scene.sprites)
    assert len({sprite.at for sprite in sprites}) > 90
    assert not any(bar.collide_point(*driver.on_table(*sprite.at.center)) for sprite in sprites)
    driver.assert_shows_the_position()


def test_the_celebration_can_be_switched_off(start):
    driver = start(animation="fast", celebration="none")
    win(driver)
    assert not driver.scene.celebrating


def test_with_less_motion_nothing_moves_by_itself(start):
    driver = start(animation="slow", less_motion=True)
    for act in (
        driver.presenter.new_deal,
        lambda: driver.key("spacebar"),
        lambda: driver.key("z"),
        lambda: driver.hold("t1").lift(),
        lambda: win(driver),
    ):
        act()
        assert not driver.scene.moving

    driver.shell.open("options")
    driver.frames()
    finger = Finger((640, 200))
    for y in (300, 400, 500):
        finger.slide((640, y))
        driver.frames(1)
    finger.lift()
    left_at = driver.shell.screen.scrolled
    driver.frames(5)
    assert driver.shell.screen.scrolled == left_at > 0


def test_the_volume_is_heard_as_it_is_set_and_in_play(start, monkeypatch):
    heard = []

    class Sound:
        def stop(self):
            pass

        def play(self):
            heard.append(self.volume)

    monkeypatch.setattr("fortyfold_kivy.audio.sounds._load", lambda name: Sound())
    driver = start(sound=True)
    driver.key("spacebar", "o")
    press_all(driver, "volume: more", "show_clock")
    driver.key("escape", "spacebar")
    assert heard == pytest.approx([0.25, 0.36, 0.36])  # a quarter of -6 dBFS is the -18 of earlier releases

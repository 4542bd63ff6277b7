"""The table of `fortyfold play --watch`."""

import pytest

from fortyfold import Move
from fortyfold.authoring import Watcher
from fortyfold_kivy.play.presenter import Presenter
from tests.frontends.window.staging import played


@pytest.fixture
def file(home):
    (home / "games" / "mine.toml").write_text('extends = "freecell"')
    return home / "games" / "mine.toml"


@pytest.fixture
def driver(start, file, monkeypatch):
    monkeypatch.setattr(
        "tests.frontends.driver.Presenter", lambda session, now: Presenter(session, now, Watcher(session))
    )
    return start("mine")


def save(driver, file, text):
    file.write_text(f'extends = "freecell"\n{text}')
    driver.shell.play._look_for_edits(0)


def test_an_edit_shows_at_once_and_a_fault_stays_until_it_is_mended(driver, file, capsys):
    driver.drag(Move("t1", "c1"))
    driver.presenter.set_paused("background", True)  # the author is in an editor
    save(driver, file, "cells.piles = 'many'")
    assert driver.notice.startswith("mine.toml, line 2: cells.piles")
    assert str(file) in capsys.readouterr().err
    assert "c4" in driver.scene.geometry.places
    save(driver, file, "cells.piles = 2")
    assert (driver.notice, played(driver)) == ("Reloaded.", ["t1-c1"])
    assert "c4" not in driver.scene.geometry.places
    driver.assert_shows_the_position()


def test_on_request_the_piles_are_named_and_so_is_the_rule_that_refuses(driver):
    driver.press("Names")
    named = driver.picture()
    driver.key("i")
    assert driver.picture() != named
    driver.key("i")
    driver.drag(Move("t1", "c1"))
    driver.presenter.put_down(driver.presenter.pick_up("t2", 1), "c1")
    assert driver.notice.startswith("t2-c1 is refused by `accepts` of c1. ")

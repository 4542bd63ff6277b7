import tomllib

import pytest

from fortyfold.rulefile.shapes import Table
from fortyfold.rulefile.values import read_table
from fortyfold.testing import examining
from fortyfold_kivy.screens import check
from fortyfold_kivy.widgets import focus
from fortyfold_kivy.widgets.editors import Editor


def save_as(driver, name):
    driver.control("name").text = name
    driver.press("save")


def test_a_change_shows_at_once_and_is_saved_as_a_short_file_and_played(start, home):
    driver = start()
    driver.shell.open("house rules")
    driver.press("tableau.piles: less")
    assert "9 columns" in driver.texts()
    driver.press("part: stock")
    driver.press("stock.redeals: unlimited")
    driver.key("escape")  # the draft is kept
    driver.shell.open("house rules")
    driver.press("save")
    driver.press("save")
    assert tomllib.loads((home / "games" / "my-forty-thieves.toml").read_text()) == {
        "format": 1,
        "name": "My Forty Thieves",
        "extends": "forty-thieves",
        "tableau": {"piles": 9},
        "stock": {"redeals": "unlimited"},
    }
    assert (driver.game.variant.id, len(driver.game.position.names("tableau"))) == ("my-forty-thieves", 9)


def test_a_fault_is_shown_in_place_and_cannot_be_saved(start):
    driver = start()
    driver.shell.open("house rules")
    driver.press("part: ")
    driver.press("decks: more")
    assert driver.shell.screen.rule.faults_at(("decks",))
    assert "156" in driver.texts()
    assert not driver.control("save").enabled


def test_a_name_is_never_a_path_and_never_overwrites(start, home):
    driver = start("klondike")
    for name, expected in (("../Klondike", "klondike-2"), ("/Klondike", "klondike-3")):
        driver.shell.open("house rules")
        driver.press("tableau.piles: more")
        driver.press("save")
        save_as(driver, "Klondike")
        assert "called Klondike already" in driver.texts()
        save_as(driver, name)
        assert driver.game.variant.id == expected
    assert driver.game.variant.rules.tableau.cards == (1, 2, 3, 4, 5, 6, 7, 7, 7)
    assert sorted(file.name for file in home.rglob("klondike*")) == ["klondike-2.toml", "klondike-3.toml"]


def test_cards_are_left_out_by_typing_and_a_scoring_of_its_own_can_be_added(start):
    driver = start("golf")
    driver.shell.open("house rules")
    driver.press("part: ")
    driver.press("more rules")
    driver.press("without: text")
    driver.type("QS, KH")
    driver.key("enter")
    assert driver.shell.screen.rule.changes == {"without": ["QS", "KH"]}

    driver.shell.to_table(lambda: driver.presenter.open("yukon"))
    driver.shell.open("house rules")
    for name in ("part: scoring", "scoring.own: add", "scoring.own.money: True"):
        driver.press(name)
    assert driver.shell.screen.rule.variant.score.money


class TestMyGames:
    @pytest.fixture
    def driver(self, start, home):
        (home / "games" / "mine.toml").write_text('extends = "klondike"  # as ever\n')
        driver = start("mine")
        driver.key("g")
        driver.press("my games")
        return driver

    def test_an_edit_and_a_new_name_go_into_the_same_file_and_onto_the_table(self, driver, home):
        driver.press("edit")
        driver.press("tableau.piles: less")
        driver.press("save")
        driver.press("rename")
        save_as(driver, "Six")
        assert driver.control("game: mine").title == driver.game.variant.name == "Six"
        assert len(driver.game.position.names("tableau")) == 6
        assert ["# as ever" in file.read_text() for file in (home / "games").iterdir()] == [True]

    def test_a_game_is_shared_deleted_brought_back_and_pasted(self, driver, home):
        file = home / "games" / "mine.toml"
        driver.press("share")
        driver.press("delete")
        driver.press("deleted: Mine")
        driver.press("paste")
        assert "called Mine already" in driver.texts()
        driver.press("delete")
        assert not file.exists()
        driver.press("paste")
        assert "Mine has been added." in driver.texts()
        assert "# as ever" in file.read_text()

    def test_editing_a_faulty_file_names_the_fault(self, driver, home):
        (home / "games" / "mine.toml").write_text('extends = "klondike"\ndecks = "many"\n')
        driver.press("edit")
        assert "many" in driver.texts()


def test_every_key_of_the_vocabulary_has_controls_that_set_only_values_of_its_shape(start, home):
    (home / "games" / "mine.toml").write_text('extends = "klondike"\n[tableau.side]\npiles = 2\n')
    driver = start("mine")
    driver.shell.open("house rules")
    rule = driver.shell.screen.rule

    def offered(key, value):
        values = []
        for widget in Editor("key", key, 2, 300, values.append).controls(value):
            for control in focus.controls_in(widget):
                control.activate()
        return values

    assert ("tableau", "side") in [group.path for group in rule.groups()]
    keys = {repr(key.shape): (group.path, key) for group in rule.groups() for key in group.keys}
    for path, key in keys.values():
        values = offered(key, rule.get((*path, key.name)))
        assert values, key.name
        lists = [value for value in values if isinstance(value, list)]
        for value in values + (offered(key, lists[0]) if lists else []):
            faults = []
            read_table(Table(dict, (key,)), {key.name: value}, faults)
            assert faults == []


def test_what_the_check_finds_is_shown_before_anything_is_saved(start, home, monkeypatch):
    driver = start("freecell")
    monkeypatch.setattr(check, "examining", lambda *game, **_limits: examining(*game, deals=0))
    driver.shell.open("house rules")
    driver.shell.screen.rule.set(("foundations", "suits", "sources"), ["waste"])
    driver.shell.screen.refresh()
    driver.press("save")
    while driver.control("save anyway").label != "Save anyway":
        driver.frames(10)
    assert "f1" in driver.texts()
    assert list((home / "games").iterdir()) == []
    driver.press("save anyway")
    driver.press("save")
    assert driver.game.variant.id == "my-freecell"

import tomllib
from itertools import combinations

import pytest

from fortyfold.app import Settings
from fortyfold.rulefile.shapes import Choice, Plain, table_of
from fortyfold.solver.deals import Bank
from fortyfold_kivy import theme
from fortyfold_kivy.screens.index import PAGES
from fortyfold_kivy.widgets import focus
from tests.frontends.driver import SIZES
from tests.frontends.window.staging import played


@pytest.mark.parametrize(
    ("size", "scale"),
    [
        ((390, 844), 200),
        ((844, 390), 100),
        *(pytest.param(size, scale, marks=pytest.mark.soak) for size in SIZES for scale in (100, 200)),
    ],
)
def test_every_control_is_large_enough_on_screen_and_clear_of_the_others(start, size, scale):
    driver = start("rouge-forty", size=size, scale=scale)
    driver.key("spacebar")
    for page in [None, *PAGES]:
        driver.shell.to_table(lambda page=page: page and driver.shell.open(page))
        controls = driver.controls()
        for control in controls:
            box = focus.box_of(control)
            assert min(box.width, box.height) >= theme.dp(48) >= 48, control.name
            if not any(view.do_scroll_x for view in focus.scrollers_around(control)):
                assert 0 <= box.x <= box.right <= size[0], control.name
        for one, other in combinations(controls, 2):
            together = list(focus.scrollers_around(one)) == list(focus.scrollers_around(other))
            if together and other.parent is not one:
                assert not focus.box_of(one).share_of(focus.box_of(other)), (one.name, other.name)


def test_new_and_retry_sit_away_from_undo_which_follows_the_hand(start):
    for left_handed in (False, True):
        driver = start(size=(390, 844), left_handed=left_handed)
        undo = driver.control("Undo").center_x
        assert (undo < 195) == left_handed
        assert all(abs(driver.control(name).center_x - undo) > 150 for name in ("New", "Retry"))


def test_the_help_follows_a_house_rule(start, home):
    (home / "games" / "mine.toml").write_text('extends = "forty-thieves"\n[tableau]\nmatch = "same-color"\n')
    driver = start("mine")
    driver.key("f1")
    assert driver.game.variant.pile_rule("t1").description in driver.texts()
    shown = [each.example for each in driver.shell.screen.walk() if hasattr(each, "example")]
    assert {each.allowed for each in shown} == {True, False}


def test_options_take_effect_at_once_and_are_stored_as_toml(start, home):
    driver = start()
    before = driver.picture()
    driver.key("o")
    for name in ("scoring: none", "scale: 125", "looks", "table: dark", "back: crimson", "four_color"):
        driver.press(name)
    driver.key("escape", "escape")
    stored = tomllib.loads((home / "settings.toml").read_text())
    assert (
        stored | {"scoring": "none", "table": "dark", "back": "crimson", "four_color": True, "scale": 125}
        == stored
    )
    assert "score" not in driver.shell.play.toolbar.figures.shown
    assert driver.control("Undo").height == 65
    assert sum(driver.picture().getpixel((640, 650))) < sum(before.getpixel((640, 650)))


def test_a_past_deal_can_be_played_again_from_the_statistics(start):
    driver = start(deal=11)
    driver.key("spacebar", "n", "s")
    record = driver.presenter.profile.history(driver.game.variant)[0]
    driver.press(f"again: {record.id}")
    assert (driver.game.deal, played(driver)) == (11, [])
    driver.key("s")
    driver.press(f"deal: {record.id}")
    assert (driver.game.deal, played(driver)) == (11, ["draw"])


def test_a_related_games_help_opens_from_the_help_and_plays_it(start):
    driver = start()
    related = driver.presenter.profile.related(driver.game.variant)[0]
    driver.key("f1")
    assert driver.control(f"related: {related.id}").detail == related.difference
    driver.press(f"related: {related.id}")
    assert driver.texts().startswith(f"How to play {related.name}")
    driver.press("play")
    assert (driver.game.variant.id, driver.shell.pages) == (related.id, [])


class TestDeals:
    def test_a_level_deals_from_that_level_of_the_bank_and_needs_a_bank(self, start, home):
        (home / "games" / "mine.toml").write_text('extends = "forty-thieves"\n[tableau]\npiles = 9\n')
        driver = start()
        driver.key("d")
        driver.press("deals: hard")
        driver.settle()
        assert driver.game.deal in Bank(driver.game.variant).numbers("hard")
        driver.presenter.open("mine")
        driver.key("d")
        offered = [control.name for control in driver.controls() if control.name.startswith("deals")]
        assert offered == ["deals: any", "deals: winnable"]

    def test_any_number_can_be_entered_and_anything_else_is_explained(self, start):
        driver = start()
        driver.key("d")
        driver.type("twelve")
        driver.key("enter")
        assert "That is not a deal" in driver.texts()
        driver.key(*["backspace"] * 6)
        driver.type("123,456")
        driver.press("play")
        assert (driver.game.deal, driver.shell.pages) == (123456, [])

    @pytest.mark.parametrize(
        "paste", [lambda driver: driver.press("paste"), lambda driver: driver.key("ctrl+v")]
    )
    @pytest.mark.parametrize(("copy", "moves"), [("copy deal", []), ("copy game", ["draw"])])
    def test_copy_and_paste(self, start, copy, moves, paste):
        driver = start("klondike", 42)
        driver.key("spacebar", "d")
        driver.press(copy)
        driver.shell.to_table(lambda: driver.presenter.open("golf"))
        driver.key("d")
        paste(driver)
        assert (driver.game.variant.id, driver.game.deal, played(driver)) == ("klondike", 42, moves)


@pytest.mark.parametrize("game_id", ["forty-thieves", "canfield", "freecell"])
def test_the_helps_diagram_names_each_kind_of_pile_and_no_name_covers_another(start, game_id):
    driver = start(game_id, size=(390, 844))
    driver.key("f1")
    (labels,) = [each.labels for each in driver.shell.screen.walk() if hasattr(each, "boxes")]
    assert set(labels) == {pile.kind for pile in driver.game.variant.piles}
    assert [
        one.share_of(other) for one, other in combinations(labels.values(), 2) if one.share_of(other)
    ] == []


def test_the_options_offer_every_value_of_every_setting_that_a_player_chooses(start):
    driver = start()
    driver.key("o")
    wanted = {
        f"{key.name}: {word}" if word else key.name
        for key in table_of(Settings).keys
        if isinstance(key.shape, Choice) or key.shape == Plain(bool)
        for word in getattr(key.shape, "words", [""])
    }
    offered = {control.name for control in driver.controls()}
    driver.press("looks")
    assert wanted - offered - {control.name for control in driver.controls()} == {"first_steps", "vibration"}

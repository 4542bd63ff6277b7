"""A game's own actions, counters and reasons, on the table."""

import pytest

from fortyfold import Game, load_variant
from fortyfold.testing import arrange
from fortyfold_kivy.widgets import focus
from tests.frontends.window.staging import played
from tests.support import DISCARDS, DISCARDS_RULES, add_plugin

CHOICES = """
    def mark(name):
        return lambda position: position.replace({}, state={name: 1})

    @hookimpl
    def fortyfold_actions():
        buttons = [Action(f"rank-{rank}", f"Rank {rank}", mark("rank")) for rank in range(1, 14)]
        never = Action("never", "Never", lambda position: Refusal("Not today."))
        return [never, *buttons, Action("bless", "Bless", mark("blessed"), "t1")]

    @hookimpl(wrapper=True)
    def fortyfold_move_rule(pile):
        rule = yield
        covered = attrs.evolve(rule, allows=lambda position, move: Refusal("It is covered."))
        return covered if pile.name == "t2" else rule
"""


def opened(start, game_id, piles, **options):
    driver, variant = start(game_id, **options), load_variant(game_id)
    driver.show(Game(variant, 1, first=arrange(variant, **piles)))
    return driver


@pytest.fixture
def discards(home, start):
    add_plugin(home, "discards", DISCARDS, DISCARDS_RULES)
    return opened(start, "discards", {"t1": "3D KH", "t2": "4H 5S", "rest": "f1"})


@pytest.fixture
def choices(home, start):
    add_plugin(home, "choices", CHOICES)
    return opened(start, "choices", {"t1": "AH", "t2": "AS", "t3": "9S"}, size=(390, 844))


def test_a_tap_takes_a_piles_action_or_says_why_not(discards):
    discards.tap(discards.card("t2"))
    assert (played(discards), discards.notice) == ([], "Only a red card may go.")
    discards.tap(discards.card("t1"))
    assert played(discards) == ["do:discard-t1"]
    assert ("Discarded", "1") in discards.shell.play.toolbar.figures.shown.values()
    discards.assert_shows_the_position()


def test_a_button_is_there_while_its_action_is_offered_and_clear_of_the_cards(discards):
    assert discards.control("do:swap").top <= discards.table.y
    discards.press("do:swap")
    assert played(discards) == ["do:swap"]
    assert "do:swap" not in [control.name for control in discards.controls()]
    discards.press("Undo")
    assert discards.control("do:swap")


def test_the_keyboard_reaches_every_action(discards):
    discards.key("right", "enter", "shift+1", "shift+2")
    assert played(discards) == ["do:discard-t1", "do:swap"]


def test_a_hint_shows_an_action(discards):
    discards.press("Hint")
    discards.settle()
    assert discards.notice.startswith("Choose “Discard” on K♥. It takes cards off the table.")
    assert [light for _box, light in discards.scene.lights()] == ["hint"]


def test_the_strip_of_buttons_leaves_with_its_game(discards):
    height = discards.table.height
    discards.presenter.open("golf")
    discards.frames()
    assert discards.table.height > height
    discards.assert_shows_the_position()


def test_a_refused_button_says_why(choices):
    choices.press("do:never")
    assert (played(choices), choices.notice) == ([], "Not today.")


def test_buttons_that_do_not_fit_lie_behind_the_last(choices):
    assert all(0 <= focus.box_of(each).x < focus.box_of(each).right <= 390 for each in choices.controls())
    choices.press("More actions")
    choices.press("do:rank-13")
    assert played(choices) == ["do:rank-13"]


@pytest.mark.parametrize(("answer", "move"), [("do:bless", "do:bless"), ("Move the card", "t1-f1")])
def test_a_tap_asks_where_a_card_has_both_an_action_and_a_move(choices, answer, move):
    choices.tap(choices.card("t1"))
    choices.press(answer)
    assert played(choices) == [move]


def test_a_card_that_its_pile_holds_back_says_why(choices):
    choices.tap(choices.card("t2"))
    assert choices.notice == "It is covered."

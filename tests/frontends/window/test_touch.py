"""Fingers and the mouse on the table, through the real widgets."""

from itertools import pairwise

import pytest

from fortyfold import DRAW, Game, Move
from fortyfold.testing import arrange
from tests.frontends.driver import Finger
from tests.frontends.window.staging import blocked, played, staged
from tests.support import winning_game


def lights(driver):
    return [light for _, light in driver.scene.lights()]


@pytest.mark.parametrize(  # real fingers win each game at the other size
    ("game_id", "size"), [("forty-thieves", (390, 844)), ("rouge-forty", (1280, 800))]
)
def test_a_whole_game_is_won_by_touch(start, game_id, size):
    driver = start(game_id, size=size)
    game, moves = winning_game(game_id)
    driver.show(game)
    for move in moves:
        driver.drag(move)
    assert game.won
    assert game.moves == moves
    driver.frames()
    panel = driver.shell.play.notice_bar.notice
    assert panel.figures[1].value == str(len(moves))
    assert driver.presenter.profile.statistics(game.variant).won == 1
    driver.assert_shows_the_position()


def test_it_opens_straight_onto_a_deal_of_forty_thieves(start):
    driver = start(None, None)
    assert (driver.game.variant.id, driver.shell.pages, driver.notice) == ("forty-thieves", [], "")
    assert driver.app.title == "Forty Thieves – Fortyfold"
    driver.assert_shows_the_position()


def test_a_tap_prefers_a_foundation_then_a_card_then_an_empty_column(start):
    driver = start()
    driver.show(staged("forty-thieves", t1="9D 2H", t2="3H", t3="4D 5S", t4="6S", f2="AH"))
    for pile in ("t1", "t3", "t4"):
        driver.tap(driver.card(pile))
    assert played(driver) == ["t1-f2", "t3-t4", "t4-t5"]


def test_a_double_click_never_moves_a_second_card(start):
    driver = start()
    driver.show(staged("forty-thieves", waste="AS AH"))
    point = driver.card("waste", 1)
    driver.tap(point, pause=0.2)
    driver.tap(point, pause=0.6)
    assert played(driver) == ["waste-f1"]
    driver.tap(point)
    assert played(driver) == ["waste-f1", "waste-f2"]


def test_a_double_click_on_back_does_not_play_the_card_beneath_it(start):
    driver = start("rouge-forty", size=(900, 640))
    driver.key("o")
    back = driver.control("back")
    point = back.center_x, back.y + 2
    driver.tap(point, pause=0.1)
    driver.tap(point, pause=0.6)
    assert (driver.shell.pages, played(driver)) == ([], [])
    driver.tap(point)
    assert played(driver) == ["draw"]


@pytest.mark.parametrize(("game_id", "draws"), [("forty-thieves", 2), ("rouge-forty", 1)])
def test_quick_taps_turn_two_cards_but_never_deal_two_rows(start, game_id, draws):
    driver = start(game_id)
    driver.tap(driver.card("stock"), pause=0.1)
    driver.tap(driver.card("stock"))
    assert driver.game.moves == [DRAW] * draws


def test_dragging_lights_the_legal_targets_and_any_foundation_finds_the_right_one(start):
    driver = start()
    driver.show(staged("forty-thieves", **blocked(t1="2H", t2="3H"), f1="AS", f7="AH"))
    finger = driver.hold("t1")
    lit = {box[:2] for box, _ in driver.scene.lights()}
    assert lit == {driver.scene.geometry.places[name][:2] for name in ("t2", "f7")}
    finger.slide(driver.card("f1")).lift()
    assert played(driver) == ["t1-f7"]


def test_a_drop_that_only_grazes_its_target_or_falls_far_below_it_lands(start):
    driver = start()
    for across, down in ((0.7, 0), (0, 3)):
        driver.show(staged("forty-thieves", **blocked(t1="2H", t5="3H")))
        x, y = driver.card("t5")
        width, height = driver.scene.geometry.card_size
        driver.hold("t1").slide((x + width * across, y - height * down)).lift()
        assert played(driver) == ["t1-t5"]


def test_a_refused_card_glides_back_with_the_reason(start):
    driver = start(animation="normal")
    driver.show(staged("forty-thieves", **blocked(t1="2H", t5="3S")))
    driver.settle()
    driver.hold("t1").slide(driver.card("t5")).lift()
    assert driver.scene.moving
    assert driver.notice.startswith("2♥ cannot go on 3♠. Build down in the same suit")
    driver.assert_shows_the_position()
    assert played(driver) == []


def test_a_covered_card_says_why_it_cannot_be_picked_up(start):
    driver = start("rouge-forty")
    driver.hold("t1", 3).lift()
    assert "face down" in driver.notice


def test_animation_never_blocks_input(start):
    driver = start(animation="slow")
    driver.key("n")
    for _ in range(3):
        driver.tap(driver.card("stock"), pause=0.01)
    assert driver.scene.moving
    assert driver.game.moves == [DRAW] * 3
    driver.assert_shows_the_position()


@pytest.mark.parametrize("button", [None, "right", "scrollup"])
def test_a_second_finger_a_wheel_or_a_right_click_during_a_drag_does_no_harm(start, button):
    driver = start()
    driver.show(staged("forty-thieves", **blocked(t1="2H", t5="3H", t9="AS")))
    finger = driver.hold("t1")
    for point in (driver.card("t9"), driver.card("stock"), driver.control("New").center):
        Finger(point, button).lift()
    finger.slide(driver.card("t5")).lift()
    assert played(driver) == ["t1-t5"]


@pytest.mark.parametrize("button", ["right", "scrollup"])
def test_another_mouse_button_does_not_let_go_of_the_cards(start, button):
    driver = start()
    driver.show(staged("forty-thieves", **blocked(t1="2H", t5="3H")))
    with driver.mouse() as mouse:
        mouse("down", driver.card("t1"))
        mouse("move", driver.card("t5"))
        mouse("down", driver.card("t5"), button)
        mouse("up", driver.card("t5"), button)
        assert (played(driver), driver.scene.pointer.held.source) == ([], "t1")
        mouse("up", driver.card("t5"))
    assert played(driver) == ["t1-t5"]


def test_a_long_press_spreads_a_tight_pile_and_its_cards_can_be_played_from_there(start):
    driver = start(size=(844, 390))
    column = "KC KC QC QC 9C 9C 8C 8C 7C 7C 6C 6C 5C 5C 4C 4C 3C 3C 2C 2C JC JC TS 9H 8S"
    driver.show(staged("rouge-forty", t1=column, t2="JH"))
    geometry = driver.scene.geometry
    tight = geometry.spots("t1", driver.game.position["t1"])
    assert tight[1][1] - tight[0][1] < geometry.readable_step

    finger = Finger(driver.card("t1"))
    driver.rest(0.6)
    finger.lift()
    spread = driver.scene.pointer.spots("t1")
    for under, over in pairwise(spread):
        assert over.y - under.y >= geometry.readable_step or over.x - under.x >= geometry.card_width
    assert played(driver) == []
    driver.tap(driver.card("t1", 3))
    assert played(driver) == ["t1-t2x3"]


def test_a_pause_before_a_drag_does_not_spoil_it(start):
    driver = start(size=(844, 390))
    for source, spread in (("t1", None), ("waste", "waste")):
        driver.show(staged("forty-thieves", **blocked(t1="9D 2H", t5="3H"), waste="9C 9C 7C 7C 6C 6C 5C 2H"))
        finger = Finger(driver.card(source))
        driver.rest(0.6)
        assert driver.scene.pointer.spread == spread
        finger.slide(driver.card("t5")).lift()
        assert played(driver) == [f"{source}-t5"]


def test_a_squared_pile_that_moves_only_as_a_whole_is_taken_by_its_top_card(start, home):
    (home / "games" / "mine.toml").write_text('extends = "rouge-forty"\nfoundations.runs.take_back = true\n')
    driver = start("mine")
    variant = driver.game.variant
    driver.show(Game(variant, 1, first=arrange(variant, f5="KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH")))
    driver.drag(Move("f5", "t2"))
    assert played(driver) == ["f5-t2x13"]


def test_hovering_lights_only_what_can_be_played(start):
    driver = start()
    driver.shell.hover(driver.card("t1"))
    assert lights(driver) == ["hover"]
    driver.shell.hover(driver.card("t1", 3))
    assert lights(driver) == []
    driver.shell.hover(driver.control("New").center)
    assert driver.control("New").hovered


class TestRunsInOneGesture:
    def stage(self, start, empty_columns):
        driver = start()
        driver.show(staged("forty-thieves", **blocked(10 - empty_columns, t1="9D 6H 5H 4H 3H", t2="7H")))
        driver.drag(Move("t1", "t2", 4))
        return driver

    @pytest.mark.parametrize(("move_runs", "taps"), [(False, 2), (True, 1)])
    def test_a_tap_waits_for_a_second_one_unless_the_option_is_on(self, start, move_runs, taps):
        driver = start(move_runs=move_runs)
        driver.show(staged("forty-thieves", **blocked(8, t1="9D 6H 5H 4H 3H", t2="7H")))
        for _ in range(taps):
            assert played(driver) == []
            driver.tap(driver.card("t1", 4))
        assert len(driver.game.position["t2"]) == 5

    def test_it_is_played_as_single_moves_that_one_undo_reverses(self, start):
        driver = self.stage(start, 2)
        assert len(driver.game.position["t2"]) == 5
        assert {move.count for move in driver.game.moves} == {1}
        driver.press("Undo")
        assert driver.game.position == driver.game.first

    def test_a_refusal_says_how_many_empty_columns_it_needs(self, start):
        driver = self.stage(start, 1)
        assert (played(driver), driver.notice) == ([], "Moving 4 cards needs 2 empty columns; you have 1.")

import pytest

from fortyfold import DRAW, Move
from fortyfold_kivy.table.boxes import Box
from fortyfold_kivy.widgets import focus
from tests.frontends.driver import Finger

PHONE = (390, 844)


def lit(driver):
    return [light for _box, light in driver.scene.lights()]


def test_a_games_first_deal_states_its_goal_until_a_move_is_made_and_later_deals_do_not(start):
    driver = start(state_goal=True)
    assert driver.notice == "Move all 104 cards to the foundations. Tap a card to move it, or drag it."
    driver.key("spacebar")
    assert driver.notice == ""
    driver.key("n")
    driver.presenter.notices.say(None)
    assert driver.notice == ""
    driver.presenter.open("golf")
    assert driver.notice == "Clear every card from the tableau."
    driver.press("Skip")
    assert driver.notice == ""


@pytest.mark.parametrize(("game_id", "size"), [("rouge-forty", PHONE), ("freecell", (1280, 800))])
def test_show_me_leads_through_each_kind_of_move_by_taps_and_never_counts(start, game_id, size):
    driver = start(game_id, size=size, state_goal=True, autoplay=True)
    own, coach = driver.game, driver.presenter.coach
    driver.press("Show me")
    driver.settle()
    for number, step in enumerate(coach.lesson.steps, 1):
        assert driver.notice.startswith(f"Step {number} of")
        assert step.rule in driver.notice
        assert lit(driver)[0] == "hint"
        driver.tap(driver.card(step.move.source, max(step.move.count, 1)))
        if driver.scene.pointer.chosen:
            driver.tap(driver.card(step.move.target))
        driver.assert_shows_the_position()
    driver.press("Play")
    assert (driver.game, own.steps, own.paused, driver.notice) == (own, [], False, "")
    assert driver.presenter.session.statistics().played == 0


def test_a_lesson_asks_for_its_own_move_and_can_be_left_for_the_deal_under_way(start):
    driver = start()
    driver.key("spacebar", "f1")
    driver.press("show me")
    driver.settle()
    driver.key("spacebar", "z", "a", "j", "b")
    assert (driver.game.moves, driver.notice) == ([], "That move is allowed too, but try this one first.")
    driver.key("escape", "escape")
    assert (driver.game.moves, lit(driver), driver.shell.pages) == ([DRAW], [], [])
    driver.assert_shows_the_position()


@pytest.mark.parametrize("size", [(1280, 800), PHONE, (844, 390)])
def test_the_rules_open_beside_the_table_where_play_goes_on(start, size):
    driver = start(size=size)
    whole = driver.table.size[:]
    driver.key("m")
    driver.press("help")
    assert not Box(*driver.table.pos, *driver.table.size).share_of(focus.box_of(driver.shell.play.panel))
    driver.drag(Move("t7", "f1"))
    assert (driver.game.cursor, driver.game.paused) == (1, False)
    driver.presenter.open("golf")
    assert "Clear every card" in driver.texts()
    driver.press("back")
    assert driver.table.size == whole


def test_a_key_gives_the_rule_of_the_chosen_pile(start):
    driver = start("freecell")
    driver.key("right", "i")
    assert driver.game.variant.pile_rule("t1").description in driver.notice


@pytest.mark.parametrize("size", [(1280, 800), PHONE])
def test_a_scored_game_shows_its_target_and_its_pay_table_clear_of_the_cards(start, size):
    driver = start("poker-squares", size=size)
    pays = driver.shell.play.pay_table
    assert driver.shell.play.toolbar.figures.shown["target"] == ("Target", "200")
    assert pays.lines[0] == ("Royal flush", "100")
    assert not any(map(pays.box.share_of, driver.scene.geometry.places.values()))
    driver.presenter.open("golf")
    driver.frames()
    assert pays.box is None


def test_a_long_press_a_right_click_or_a_tap_on_an_empty_place_gives_that_piles_rule(start):
    driver = start("rouge-forty")
    driver.tap(driver.card("f3"))
    assert driver.notice.startswith("Foundation 2: Start with an Ace. The first card must be red.")
    Finger(driver.card("stock"), "right").lift()
    assert driver.notice.startswith("The stock deals")
    finger = Finger(driver.card("t4"))
    driver.rest(1)
    finger.lift()
    assert driver.notice.startswith("Column 4: Build down")
    assert driver.game.moves == []


def test_beside_the_rules_the_piles_show_the_numbers_that_the_help_gives_them(start):
    driver = start("rouge-forty")
    driver.key("f1")
    assert [text for _box, text in sorted(driver.scene.tags())] == list("12345678")
    driver.key("f1")
    assert list(driver.scene.tags()) == []


def test_another_game_is_still_dealt_out_card_by_card(start):
    driver = start(animation="normal")
    driver.key("f1")
    driver.presenter.open("poker-squares")
    driver.presenter.open("golf")
    driver.frames()
    assert driver.scene.moving

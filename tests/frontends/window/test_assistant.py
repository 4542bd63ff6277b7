"""Hints, autoplay, "can I still win?" and the rest, as the table shows them."""

from datetime import date

import pytest

from fortyfold import DRAW, Move
from fortyfold.solver.deals import daily_deal
from fortyfold_kivy.table.boxes import Box
from tests.core.hints.helpers import stalled_klondike
from tests.frontends.window.staging import blocked, played, staged
from tests.support import winning_game


def near_the_end(driver, game_id, moves_left):
    game, moves = winning_game(game_id)
    driver.show(game)
    driver.presenter.session.play(*moves[:-moves_left])
    return game


def test_a_hint_lights_source_and_target_and_the_next_one_differs(start):
    driver = start()
    driver.show(staged("forty-thieves", **blocked(t1="9D AH", t2="9S 5S", t3="6S")))
    hints = []
    for _ in range(2):
        driver.press("Hint")
        driver.settle()
        hints.append(driver.presenter.assistant.hint)
        if len(hints) == 1:
            assert driver.notice == "Move A♥ to a foundation. The card is no longer needed in play."
            assert [light for _, light in driver.scene.lights()] == ["hint", "goal"]
    assert hints[0] != hints[1]
    assert not driver.game.assisted


@pytest.mark.parametrize("size", [(390, 844), (844, 390)])
def test_a_hint_s_notice_keeps_off_the_cards_that_it_is_about(start, size):
    driver = start("la-belle-lucie", size=size)
    for _ in range(8):
        driver.presenter.assistant.show_hint()
        driver.settle()
        bar, lit = driver.shell.play.notice_bar, [box for box, _light in driver.scene.lights()]
        covered = Box(bar.x - driver.table.x, driver.table.top - bar.top, *bar.size)
        assert lit
        assert not any(map(covered.share_of, lit))
        driver.presenter.play(driver.presenter.assistant.hint)


def test_autoplay_follows_a_move_is_undone_with_it_and_can_be_switched_off(start):
    for autoplay, expected in ((True, ["draw", "waste-f1"]), (False, ["draw"])):
        driver = start(autoplay=autoplay)
        driver.show(staged("forty-thieves", **blocked(), stock="<AH>"))
        driver.key("spacebar")
        driver.settle()
        assert played(driver) == expected
        driver.key("z")
        driver.settle()
        assert played(driver) == []


def test_autoplay_leaves_a_card_that_was_just_taken_back(start):
    driver = start(autoplay=True)
    driver.show(staged("klondike", f1="AH", t1="2S"))
    driver.presenter.play(Move("f1", "t1"))
    driver.settle()
    assert played(driver) == ["f1-t1"]
    assert driver.presenter.session.autoplay() == 1  # it was safe to send home


def test_without_proof_it_says_only_that_no_good_move_was_found_and_offers_to_look(start):
    driver = start()
    driver.show(stalled_klondike())
    driver.presenter.play(DRAW)
    driver.settle()
    assert driver.notice == "No good move was found."
    driver.press("Hint")
    driver.settle()
    assert driver.notice == "No good move was found."
    driver.press("Can I still win?")
    driver.settle()
    assert driver.notice == "No: this position cannot be won."


def test_with_no_move_left_it_says_so_and_offers_undo_retry_and_new(start):
    driver = start()
    driver.show(staged("forty-thieves", rest="waste", **blocked(), stock="<5H>"))
    driver.key("spacebar")
    driver.settle()
    assert driver.notice == "No moves are left."
    driver.key("spacebar")  # a refusal does not hide it
    assert driver.notice.startswith("No moves are left. There is nothing left to draw.")
    assert [action.label for action in driver.shell.play.notice_bar.notice.actions] == [
        "Undo",
        "Review",
        "Retry",
        "New",
    ]


def test_can_i_still_win_says_yes_and_a_line_that_it_plays_out_is_not_the_players_win(start):
    driver = start()
    game = near_the_end(driver, "forty-thieves", 40)
    driver.press("Menu")
    driver.press("can win")
    driver.settle()
    assert driver.notice.startswith("Yes. Move")  # by now no card is hidden
    driver.press("Play it out")
    driver.settle()
    assert game.won
    assert driver.notice == "The solver played it out, so this is not counted as your win."
    assert driver.presenter.profile.statistics(game.variant).win_rate == 0
    driver.key("s")
    assert "played out by the solver" in driver.controls()[-3].title


def test_can_i_still_win_says_no_and_goes_back_to_where_it_could(start):
    driver = start()
    game, moves = winning_game("forty-thieves")
    driver.show(game)
    driver.presenter.session._table.adviser.remember(moves)
    driver.presenter.session.play(*moves[:4])
    driver.key(*["spacebar"] * 63, "w")
    driver.settle()
    assert driver.notice.startswith("No")
    driver.press("Go back to winnable")
    assert 4 <= game.cursor < 60


def test_finish_ends_a_decided_game_in_one_tap(start):
    driver = start()
    game = near_the_end(driver, "forty-thieves", 6)
    driver.presenter.assistant.follow_up()
    driver.settle()
    driver.press("Finish")
    driver.settle()
    assert game.won


def test_a_third_run_of_one_colour_is_questioned_but_not_forbidden(start):
    hearts = "KH QS JH TS 9H 8S 7H 6S 5H 4S 3H 2S AH"
    driver = start("rouge-forty")
    driver.show(staged("rouge-forty", f5=hearts, f6=hearts, t1=hearts.replace("H", "D").replace("S", "C")))
    driver.tap(driver.card("t1", 13))
    assert played(driver) == []
    assert "red" in driver.notice
    driver.press("Move anyway")
    assert played(driver) == ["t1-f7x13"]


def test_winnable_deals_and_the_daily_challenge_come_with_their_proof(start):
    driver = start(winnable_deals=True)
    driver.press("New")
    driver.settle()
    assert driver.notice == f"Deal {driver.game.deal} can be won."
    driver.press("Menu")
    driver.press("today")
    driver.press("challenge: forty-thieves")
    assert driver.game.deal == daily_deal(driver.game.variant, date.fromisoformat(driver.game.daily)).number
    driver.key("w")
    driver.settle()
    assert driver.notice.startswith("Yes, going by the hidden cards too.")
    driver.press("Play it out")
    driver.settle()
    calendar = driver.presenter.profile.dailies(driver.game.variant)
    assert (driver.game.won, calendar.won, calendar.assisted) == (True, set(), set())


def test_the_search_for_a_winnable_deal_can_be_cancelled(start, home):
    (home / "games" / "hopeless.toml").write_text('extends = "eighty-thieves"\n[tableau]\nempty = "none"\n')
    driver = start("hopeless", winnable_deals=True)
    driver.press("New")
    assert driver.notice.startswith("Searching")
    driver.press("Cancel")
    driver.settle()
    assert (driver.game.deal, driver.notice) == (1, "")

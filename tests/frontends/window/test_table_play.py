"""Choosing by taps, fast input, dimming, finding, the end of a game and the first prompts."""

import pytest

from fortyfold import DRAW, Game
from fortyfold.app import Profile, Session
from fortyfold.testing import arrange
from tests.frontends.driver import Finger, Keyboard, Window
from tests.frontends.window.staging import LOST_FREECELL, blocked, played, staged
from tests.support import add_plugin, run_of, winning_game


def lit(driver):
    return [light for _, light in driver.scene.lights()]


class TestTapThenTap:
    def test_where_the_choice_matters_a_tap_waits_for_a_second(self, start):
        driver = start("pyramid")
        driver.show(staged("pyramid", t22="6H", t23="7H", t24="7S", t25="2C"))
        for _half_of_a_double_click in range(2):
            driver.tap(driver.card("t22"), pause=0.1)
        assert (played(driver), sorted(lit(driver))) == ([], ["aim", "target", "target"])
        driver.tap(driver.card("t24"))
        assert played(driver) == ["t22-t24"]

    def test_a_card_that_can_move_on_afterwards_goes_at_once(self, start):
        driver = start("klondike")
        driver.show(staged("klondike", t1="9C 6H", t2="7S", t3="7C"))
        driver.tap(driver.card("t1"))
        assert played(driver) == ["t1-t2"]

    @pytest.mark.parametrize(
        ("second", "moves"),
        [("t2", ["t1-t2"]), ("t10", ["t1-t10"]), ("f8", ["t1-f8"]), ("t1", ["t1-f1"]), ("t5", [])],
    )
    def test_as_an_option_it_always_waits(self, start, second, moves):
        driver = start(tap="choose")
        driver.show(staged("forty-thieves", **blocked(9, t1="9D AH", t2="2H")))
        driver.tap(driver.card("t1"))
        assert played(driver) == []
        driver.tap(driver.card(second))
        assert played(driver) == moves

    def test_bare_felt_or_escape_puts_the_card_back(self, start):
        driver = start(tap="choose")
        driver.show(staged("forty-thieves", **blocked(t1="9D AH")))
        for cancel in (lambda: driver.tap(driver.on_table(640, 700)), lambda: driver.key("escape")):
            driver.tap(driver.card("t1"))
            assert lit(driver)
            cancel()
            assert (played(driver), lit(driver), driver.shell.pages, driver.notice) == ([], [], [], "")


def test_a_tap_on_any_card_of_a_complete_run_sends_it_home(start):
    driver = start("rouge-forty")
    for count in (1, 6, 13):
        driver.show(staged("rouge-forty", t1="5D " + run_of("KQJT98765432A", "SH")))
        driver.tap(driver.card("t1", count))
        assert played(driver) == ["t1-f5x13"]


def test_fast_draws_leave_the_same_table_as_slow_ones(start):
    positions = []
    for pause in (0.11, 5):
        driver = start(deal=6151747, autoplay=True, animation="normal")
        driver.presenter.retry()
        for _ in range(14):
            driver.key("spacebar")
            driver.wait(pause) if pause < 1 else driver.settle()
        driver.settle()
        positions.append(driver.game.position)
    assert positions[0] == positions[1]
    assert any(positions[0][name] for name in positions[0].names("foundation"))


def test_holding_space_draws_once_but_holding_undo_goes_on(start):
    driver = start()
    driver.key("spacebar", "spacebar")
    for key, moves in (("spacebar", 3), ("z", 0)):
        for _ in range(10):
            Window.dispatch("on_key_down", Keyboard.keycodes[key], 0, None, [])
            if not driver.game.moves:
                break
        Window.dispatch("on_key_up", Keyboard.keycodes[key], 0)
        assert driver.game.moves == [DRAW] * moves


def nearly_won(driver, moves_left, seconds=0):
    won, moves = winning_game("forty-thieves")
    game = Game(won.variant, 1 + seconds, first=won.first, now=driver.now)
    driver.show(game)
    driver.presenter.session.play(*moves[:-moves_left])
    game.set_clock(seconds)
    return moves[-moves_left:]


def test_a_tap_skips_the_finish_and_another_the_celebration(start):
    driver = start(animation="slow")
    nearly_won(driver, 8)
    before = driver.game.cursor
    driver.key("f")
    while driver.game.cursor == before:
        driver.wait(0.05)
    assert not driver.game.won
    driver.tap(driver.on_table(20, 700), pause=0.01)
    assert driver.game.won
    assert driver.scene.celebrating
    driver.tap(driver.on_table(20, 700), pause=0.01)
    assert not driver.scene.celebrating
    driver.presenter.undo()
    assert driver.game.cursor == before


def test_a_win_shows_its_figures_beside_the_bests_with_records_and_the_streak(start):
    driver = start(scoring="standard")
    for seconds in (300, 200):
        driver.presenter.play(*nearly_won(driver, 1, seconds))
        driver.frames()
    notice = driver.shell.play.notice_bar.notice
    time, moves, _score = notice.figures
    assert (time.value, time.best, time.is_record) == ("3:20", "5:00", True)
    assert (moves.best, moves.is_record) == (moves.value, False)
    assert notice.text.startswith("2 wins in a row")
    driver.press("New deal")
    assert not driver.game.steps


def test_blocked_cards_can_be_dimmed(start):
    def dimmed():
        piles = driver.scene.sprites.piles
        return {name for name, pile in piles.items() if pile and pile[-1].dimmed}

    driver = start("pyramid", dim_blocked=True)
    assert dimmed() == {f"t{number}" for number in range(1, 22)}
    driver.show(staged("klondike", t1="<2C> 9D 8H 7S"))
    assert [sprite.dimmed for sprite in driver.scene.sprites.piles["t1"]] == [False, True, False, False]
    driver.presenter.change_settings(dim_blocked=False)
    driver.frames()
    assert not any(sprite.dimmed for sprite in driver.scene.sprites)


def test_with_the_clock_hidden_nothing_ticks(start):
    driver = start(show_clock=False)
    driver.key("spacebar")
    driver.settle()
    assert "time" not in driver.shell.play.toolbar.figures.shown
    assert not driver.shell._tick.is_triggered


def test_the_clock_stands_while_the_solver_thinks(home):
    now = [0.0]
    with Session.open("forty-thieves", 2, profile=Profile(home), now=lambda: now[0]) as session:
        session.play(DRAW)
        now[0] += 7
        job = session.solving()
        for _ in range(3):
            next(job)
            now[0] += 5
        next(job)
        job.close()
        now[0] += 1
        assert session.game.seconds == 8


def test_finding_lights_face_up_cards_only(start):
    driver = start("klondike", fan_waste=False)
    driver.show(staged("klondike", t1="<QS> 5D", t2="QH JC", waste="QC 2S"))
    driver.key("l")
    driver.press("find: Q")
    assert [sprite.card.label for sprite in driver.scene.raised()] == ["Q♥"]
    assert (lit(driver), driver.notice) == (["hint"], "1 card is lit.")
    driver.tap(driver.on_table(640, 600))
    assert not lit(driver)


def test_a_notice_floats_and_moves_no_card(start):
    driver = start(size=(844, 390))
    driver.show(staged("forty-thieves", t5=run_of("KQJT98765432", "S") + " " + run_of("KQJT987", "H")))
    driver.settle()
    before = list(driver.cards_drawn())
    driver.presenter.notices.refuse("Something rather long is wrong. " * 3)
    driver.settle()
    assert driver.notice
    assert list(driver.cards_drawn()) == before


def test_a_card_from_under_the_thumb_is_large_until_it_is_played(start):
    driver = start(size=(390, 844))
    driver.show(staged("forty-thieves", **blocked(t2="3H"), waste="2H"))
    sprite = driver.scene.sprites.piles["waste"][0]
    assert sprite.at.width >= 48
    Finger(driver.card("waste")).slide(driver.card("t2")).lift()
    driver.assert_shows_the_position()
    assert (played(driver), sprite.at.width) == (["waste-t2"], driver.scene.geometry.card_width)


def test_a_tap_on_a_gap_fetches_the_one_card_that_can_fill_it(start):
    driver = start("poker-squares", size=(390, 844))
    for number in range(1, 26):
        driver.tap(driver.card(f"t{number}"))
    assert played(driver) == [f"waste-t{number}" for number in range(1, 26)]
    score = driver.game.score
    assert not driver.game.won
    assert driver.notice == f"The game is over. You scored {score}. Played with no hints, no undos."
    assert sum(int(text.split()[0]) for _box, text in driver.scene.captions()) == score


def test_a_lost_game_offers_its_review(start):
    driver = start("freecell")
    driver.presenter.session.play(*LOST_FREECELL.split())
    driver.presenter.assistant.ask_can_win()
    driver.settle()
    driver.press("Review")
    assert driver.shell.screen.title == "Review"


def test_clock_needs_one_tap(start):
    driver = start("clock", autoplay=True)
    driver.tap(driver.card("waste"))
    driver.settle()
    assert driver.game.cursor > 3
    assert not driver.game.variant.legal_moves(driver.game.position)


def test_a_buried_card_is_dragged_out_alone(start):
    driver = start("three-shuffles-and-a-draw")
    variant = driver.game.variant
    position = variant.apply(variant.apply(variant.deal(1), DRAW), DRAW)
    pull = next(move for move in variant.legal_moves(position) if move.count > 1)
    driver.show(Game(variant, 1, first=position))
    finger = driver.hold(pull.source, pull.count)
    assert [sprite.card for sprite in driver.scene.held()] == [position[pull.source][-pull.count]]
    driver.table.let_go()
    finger.lift()
    driver.drag(pull)
    assert driver.game.moves == [pull]
    driver.assert_shows_the_position()


def test_a_hidden_pile_is_never_drawn_but_takes_tapped_cards(start, home):
    code = """
        @hookimpl
        def fortyfold_piles(rules):
            return [attrs.evolve(pile, hidden=pile.kind == "foundation") for pile in standard.piles(rules)]
    """
    add_plugin(home, "veiled", code)
    driver = start("veiled")
    variant = driver.game.variant
    driver.show(Game(variant, 1, first=arrange(variant, t1="AH", t2="AS")))
    driver.tap(driver.card("t1"))
    driver.key("down", "enter")
    assert played(driver) == ["t1-f1", "t2-f2"]
    driver.assert_shows_the_position()
    assert "f1" not in driver.scene.geometry.places


def test_the_toolbar_shows_the_status_and_a_running_total_in_money(start):
    toolbar = start("klondike-vegas-by-threes").shell.play.toolbar
    assert toolbar.title.lines[-1][0] == "2 redeals left"
    assert [toolbar.figures.shown[name][1] for name in ("score", "total")] == ["-$52", "-$52"]


def test_the_toolbar_grows_in_a_large_window(start):
    heights = [start(size=size).control("Undo").height for size in ((1280, 800), (1920, 1080))]
    assert heights[1] >= 1.2 * heights[0]

"""Whole gestures through an X server's touch device, SDL and Kivy. `make test-touch` runs these."""

import random
import time
from math import dist

import pytest

from tests.frontends.window.staging import blocked

pytestmark = pytest.mark.touch

PHONE, ON_ITS_SIDE, LAPTOP = (390, 844), (844, 390), (1280, 800)
TWO_MOVES = blocked(t1="2H", t2="AS", t3="AD", t5="3H")  # the Aces lie on the way from the Two to the Three


def tap(point, finger="index"):
    return [("down", finger, point), ("up", finger)]


def slide(start, end, finger="index", steps=6):
    shares = [step / steps for step in range(1, steps + 1)]
    return [
        ("move", finger, [a + (b - a) * share for a, b in zip(start, end, strict=True)]) for share in shares
    ]


def drag(start, end, finger="index"):
    return [("down", finger, start), *slide(start, end, finger), ("up", finger)]


def beside(point, across, down):
    return point[0] + across, point[1] + down


def stage(player, piles=TWO_MOVES):
    player.ask("stage", "forty-thieves", piles)
    player.until()


@pytest.mark.parametrize(("game_id", "size"), [("rouge-forty", PHONE), ("forty-thieves", LAPTOP)])
def test_a_whole_game_is_won(player, game_id, size):
    player.turn(size)
    moves = player.ask("deal_to_win", game_id)
    for number, move in enumerate(moves):
        path = player.ask("path", move)
        if len(path) == 1:  # a swipe, since two quick taps would never deal two rows
            path.append(beside(path[0], -40 if size == PHONE else 40, 0))
        state = player.do(*drag(*path))
        assert state.moves[number:] == [move]
    assert state.won


def test_after_a_late_frame_each_drag_takes_the_card_that_it_began_on(player):
    stage(player)
    with_two_drags = [*drag(*player.ask("path", "t1-t5")), *drag(*player.ask("path", "t3-f1"))]
    with player.late_frame():
        player.screen.send(*with_two_drags)
    assert player.until().moves == ["t1-t5", "t3-f1"]


def test_after_a_late_frame_a_mouse_drags_the_card_that_it_began_on_too(player):
    stage(player)
    start, end = (f"mousemove {x:.0f} {y:.0f}" for x, y in player.ask("path", "t1-t5"))
    with player.late_frame():
        player.screen.mouse(start, "mousedown 1", end, "mouseup 1")
    assert player.until().moves == ["t1-t5"]


def test_a_thumb_may_rest_lift_and_land_during_a_drag(player):
    stage(player)
    (start, end), felt = player.ask("path", "t1-t5"), player.ask("felt")
    player.do(("down", "thumb", felt), ("down", "index", start), *slide(start, end))
    player.until(lambda state: state.held == "t1")
    player.do(("up", "thumb"), *tap(player.ask("card", "t2"), "thumb"), ("down", "thumb", felt))
    state = player.do(*slide(felt, beside(felt, 40, 40), "thumb"), ("up", "index"))
    assert (state.moves, state.zoom) == (["t1-t5"], 1)
    assert player.do(*tap(player.ask("card", "t2"))).moves == ["t1-t5", "t2-f1"]


def test_two_taps_that_overlap_both_play(player):
    stage(player)
    first, second = player.ask("card", "t2"), player.ask("card", "t3")
    state = player.do(("down", "left", first), ("down", "right", second), ("up", "left"), ("up", "right"))
    assert state.moves == ["t2-f1", "t3-f2"]


@pytest.mark.parametrize("pile", ["t2", "stock"])
def test_a_press_that_is_held_makes_no_move(player, pile):
    stage(player, TWO_MOVES | {"stock": "<9C>"})
    player.do(("down", "index", player.ask("card", pile)))
    player.until(lambda state: state.resting)
    assert player.do(("up", "index")).moves == []
    assert len(player.do(*tap(player.ask("card", pile))).moves) == 1


def test_a_touch_leaves_no_hover_behind(player):
    player.screen.mouse("mousemove {:.0f} {:.0f}".format(*player.ask("control", "New")))
    player.until(lambda state: state.hovered == ["New"])
    player.do(*tap(player.ask("card", "stock")))
    state = player.do(*tap(player.ask("control", "Undo")))
    assert (state.moves, state.hovered) == ([], [])
    point = player.ask("card", "t1")
    assert (
        "hover"
        not in player.do(("down", "index", point), *slide(point, player.ask("felt")), ("up", "index")).lights
    )


def test_two_fingers_zoom_and_pan_and_a_double_tap_fits_again(player):
    stage(player)
    left, right = player.ask("card", "t2"), player.ask("card", "t3")
    far = beside(right, dist(left, right) / 2, 0)
    near = beside(left, -dist(left, right) / 2, 0)
    landing = ("down", "thumb", left), ("down", "index", right)
    player.do(*landing, ("move", "thumb", near), ("move", "index", far))
    player.until(lambda state: state.zoom == pytest.approx(2, abs=0.1))
    before = player.ask("card", "t2")
    panning = ("move", "thumb", beside(near, 30, -8)), ("move", "index", beside(far, 30, -8))
    assert player.do(*panning, ("up", "thumb"), ("up", "index")).moves == []
    assert player.ask("card", "t2") == pytest.approx(beside(before, 30, -8), abs=2)
    assert player.do(*tap(player.ask("card", "t2"))).moves == ["t2-f1"]

    felt = player.ask("felt")
    player.pause()
    assert player.do(*tap(felt)).zoom > 1
    for _attempt in range(20):  # a busy machine may draw a double tap out into two
        if player.do(*tap(felt), *tap(felt)).zoom == 1:
            break
    assert player.until().zoom == 1


def test_a_near_miss_takes_the_card_that_can_move(player):
    player.turn(ON_ITS_SIDE)
    stage(player, blocked(t2="9D 9C 7D 7C 5D 5C 3D 3C 2D 2C JD JC AS"))
    assert player.do(*tap(beside(player.ask("edge", "t2"), 0, -4))).moves == ["t2-f1"]


def test_holding_undo_runs_back(player):
    stock = player.ask("card", "stock")
    assert player.do(*tap(stock) * 5).moves == ["draw"] * 5
    player.do(("down", "index", player.ask("control", "Undo")))
    player.until(lambda state: not state.moves)
    assert player.do(("up", "index")).game == ["forty-thieves", 1]


def test_turning_the_screen_in_mid_drag_puts_the_cards_back(player):
    stage(player)
    start, end = player.ask("path", "t1-t5")
    player.do(("down", "index", start), *slide(start, end))
    player.until(lambda state: state.held)
    assert not player.turn(ON_ITS_SIDE).held
    start, end = player.ask("path", "t1-t5")
    assert player.do(("move", "index", end), ("up", "index")).moves == []
    assert player.do(*drag(start, end)).moves == ["t1-t5"]


def test_the_tap_that_stops_a_coasting_list_opens_nothing(player):
    player.ask("open", "gallery")
    player.until()
    player.do(*tap(player.ask("control", "shelf: all")))
    state = player.do(*drag((150, 800), (150, 300)), *tap((150, 500)))
    assert (state.page, state.coasting) == ("GalleryPage", False)
    assert state.scrolled >= 499


def test_a_swipe_after_a_rest_scrolls_and_toggles_nothing(player):
    player.ask("open", "options")
    player.until()
    point = player.ask("control", "move_runs")
    player.do(("down", "index", point))
    landed = time.monotonic()
    player.until(lambda _state: time.monotonic() - landed > 0.6)
    player.do(*slide(point, beside(point, 0, -250)))
    player.until(lambda state: state.scrolled == pytest.approx(250, abs=2))
    assert not player.do(("up", "index")).move_runs


def test_the_review_keeps_its_table_still_while_the_timeline_is_dragged(player):
    for move in player.ask("deal_to_win", "forty-thieves")[:12]:
        path = player.ask("path", move)
        player.do(*(drag(*path) if len(path) == 2 else tap(*path)))
    player.ask("open", "review")
    player.until()
    _cursor, places = player.ask("review_places")
    middle = player.ask("control", "timeline")
    player.do(("down", "index", middle))
    assert player.ask("review_places") == [6, places]
    player.do(*slide(middle, (1, middle[1])), ("up", "index"))
    assert player.ask("review_places") == [0, places]


def test_a_search_and_a_deal_number_are_typed_without_keys(player):
    for page, field, text in (("gallery", "search", "golf"), ("deals", "number", "407")):
        player.ask("open", page)
        player.until()
        player.do(*tap(player.ask("control", field)))
        keys = player.ask("keys")
        assert player.do(*(event for key in text for event in tap(keys[key]))).typed == text
        state = player.do(*tap(keys["↵"]))
    assert (state.game, state.page, state.has_keys) == (["golf", 407], None, False)


@pytest.mark.soak
def test_a_thousand_gestures_with_stalls_and_a_resting_thumb_make_the_moves_that_were_meant(player):
    chance, made, kinds = random.Random(1), [], []
    while len(kinds) < 1000:
        found = player.ask("some_move", len(kinds)) if len(made) < 40 else None
        if not (found and player.screen.fingers):
            player.do(*(("up", finger) for finger in player.screen.fingers))
            player.turn(chance.choice([PHONE, ON_ITS_SIDE, LAPTOP]))
            games = ["forty-thieves", "rouge-forty", "klondike", "freecell", "spider", "yukon"]
            player.ask("deal", chance.choice(games), chance.randrange(1, 10**6))
            player.until()
            made = player.do(("down", "thumb", player.ask("felt"))).moves
            continue
        move, path, can_tap = found
        kinds.append("tap" if can_tap and chance.random() < 0.8 else "drag")
        if kinds[-1] == "tap":
            player.pause()
            pieces = [tap(path[0])]
        else:
            events = drag(
                path[0], path[1] if len(path) == 2 else beside(path[0], 0, 30 if path[0][1] < 200 else -40)
            )
            pieces = [events[:3], *([event] for event in events[3:])]
        late = chance.choice([0, chance.randrange(len(pieces))])  # at the landing at least half of the time
        for number, piece in enumerate(pieces):
            if number == late:
                player.ask("stall", chance.uniform(0, 0.2))
            player.screen.send(*piece)
            time.sleep(1 / 60)  # the pace of a finger
        made.append(move)
        state = player.until()
        assert (state.moves, state.zoom) == (made, 1), (len(kinds), kinds[-1], state.game, state.size)
    assert min(kinds.count("tap"), kinds.count("drag")) > 200


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
def test_a_lesson_is_started_from_the_rules_and_followed(player, size):
    player.turn(size)
    player.ask("open", "help")
    player.until()
    player.do(*tap(player.ask("control", "show me")))
    for step in range(1, 6):
        state = player.until(lambda state, step=step: state.notice.startswith(f"Step {step} of 5"))
        path = player.ask("path", state.lesson_move)
        player.do(*(drag(*path) if len(path) == 2 else tap(*path)))
    player.until(lambda state: state.notice.startswith("Now you can play"))
    state = player.do(*tap(player.ask("control", "Play")))
    if size == LAPTOP:  # on a phone, the rules have made way for the lesson
        player.do(*tap(player.ask("control", "back")))
    assert (state.game, state.moves) == (["forty-thieves", 1], [])


def test_a_long_press_gives_a_piles_rule_and_a_flick_sends_cards_home(player):
    stage(player)
    player.do(("down", "index", player.ask("card", "t2")))
    player.until(lambda state: state.resting)
    assert player.do(("up", "index")).notice.startswith("Column 2: Build down")
    felt = player.ask("felt")
    with player.late_frame():  # so that a busy machine cannot make a long press of it
        player.screen.send(*drag(felt, beside(felt, 0, -90)))
    assert {"t2-f1", "t3-f2"} <= set(player.until().moves)


def test_a_slow_frame_does_not_split_a_double_tap(player):
    stage(player, blocked(t1="AS AH"))
    point = player.ask("card", "t1")
    with player.late_frame():
        player.screen.send(*tap(point), *tap(point))
    for _frame in range(4):  # each press and each release is read in a frame of its own
        player.ask("stall", 0.3)
    assert player.until().moves == ["t1-f1"]

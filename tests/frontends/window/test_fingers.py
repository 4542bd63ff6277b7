"""Several fingers on the table, long presses, zoom, and cards that are smaller than a finger."""

import pytest

from fortyfold import Move
from tests.frontends.driver import Finger
from tests.frontends.window.staging import blocked, played, staged

PHONE, ON_ITS_SIDE = (390, 844), (844, 390)
FELT = (640, 300)  # in the usual window, beneath columns of one card


def beside(point, across, up):
    return point[0] + across, point[1] + up


@pytest.fixture
def table(start):
    """Forty Thieves, in which the Two of hearts can go on the Three, and two Aces can go home."""

    def table(piles=None, **options):
        driver = start(**options)
        columns = blocked(t1="2H", t2="AS", t3="AD", t5="3H")
        driver.show(staged("forty-thieves", **columns | {"stock": "<9C> <9D>"} | (piles or {})))
        return driver

    return table


def pinch(driver, one, other, zoom):
    """Spread two fingers from two points, and lift them."""
    fingers = Finger(one), Finger(other)
    across, up = ((b - a) * (zoom - 1) / 2 for a, b in zip(one, other, strict=True))
    for share in (0.3, 0.6, 1):
        fingers[0].slide(beside(one, -across * share, -up * share))
        fingers[1].slide(beside(other, across * share, up * share))
    for finger in fingers:
        finger.lift()
    driver.wait()


@pytest.mark.parametrize("seconds", [0, 2])
def test_a_thumb_on_the_felt_hinders_no_tap_drag_swipe_or_autoplay(table, seconds):
    driver = table(autoplay=True)
    thumb = Finger(FELT)
    driver.rest(seconds)
    finger = driver.hold("t1")
    finger.slide(driver.card("t5"))
    thumb.slide(beside(FELT, 16, 0))
    finger.lift()
    driver.settle()
    Finger(driver.card("stock")).slide(beside(driver.card("stock"), 60, 0)).lift()
    thumb.lift()
    assert (played(driver), driver.scene.view.zoom) == (["t1-t5", "t2-f1", "t3-f2", "draw"], 1)


def test_taps_that_overlap_all_play_but_never_a_card_that_came_under_the_finger(table):
    driver = table()
    fingers = [Finger(driver.card(pile)) for pile in ("t1", "t2", "t2", "t5", "stock", "stock")]
    for finger in fingers:
        finger.lift()
    assert played(driver) == ["t1-t5", "t2-f1", "draw"]


@pytest.mark.parametrize("slip", [0, 12])
@pytest.mark.parametrize("button", [None, "left"])
@pytest.mark.parametrize("pile", ["t2", "stock"])
def test_a_press_that_is_held_makes_no_move(table, pile, button, slip):
    driver = table()
    finger = Finger(driver.card(pile), button).slide(beside(driver.card(pile), slip, 0))
    driver.rest(0.6)
    finger.lift()
    assert played(driver) == []
    Finger(driver.card(pile), button).slide(beside(driver.card(pile), slip, 0)).lift()
    assert len(played(driver)) == 1


def test_a_tap_whose_release_waits_behind_a_late_frame_is_still_a_tap(table):
    driver = table()
    finger = Finger(driver.card("t2"))
    driver.rest(3, frames=1)
    finger.lift()
    assert played(driver) == ["t2-f1"]


def test_a_card_that_is_dragged_away_and_back_stays(table):
    driver = table()
    driver.hold("t2").slide(driver.card("t2")).lift()
    assert (played(driver), driver.notice) == ([], "")


def test_a_finger_that_rests_on_the_stock_and_slides_off_draws_nothing(table):
    driver = table()
    finger = Finger(driver.card("stock"))
    driver.rest(0.6)
    finger.slide(beside(driver.card("stock"), 60, 0)).lift()
    assert played(driver) == []


def test_turning_the_screen_in_mid_drag_puts_the_cards_back(table):
    driver = table(size=(1024, 768))
    finger = driver.hold("t1")
    driver.resize((768, 1024))
    driver.assert_shows_the_position()
    finger.slide(driver.card("t5")).lift()
    assert (played(driver), driver.presenter.tasks.hands_off) == ([], False)


class TestZoom:
    @pytest.mark.parametrize("piles", [("t2", "t3"), ("t1", "stock"), ("t4", "f8")])
    def test_a_pinch_may_begin_on_any_cards_and_moves_none(self, table, piles):
        driver = table({"t4": "<KS>"}, size=PHONE)
        pinch(driver, *map(driver.card, piles), 2.2)
        assert (driver.scene.view.zoom, played(driver), driver.notice) == (pytest.approx(2.2, 0.01), [], "")

    def test_cards_are_painted_sharp_played_where_they_show_and_kept_off_the_toolbar(self, table):
        driver = table(size=PHONE)
        bars = [(0, 0, 390, 52), (0, 784, 390, 844)]
        before = [driver.picture().crop(bar) for bar in bars]
        pinch(driver, driver.card("t2"), driver.card("t3"), 3)
        driver.table.painter.refresh_atlas()
        picture, width = driver.picture(), driver.scene.geometry.card_width
        assert [picture.crop(bar) for bar in bars] == before
        assert driver.table.painter.atlas.style.pixels((width, 1))[0] > 2.5 * width
        x, y = driver.on_table(*driver.scene.view.on_screen(driver.scene.geometry.places["t2"][:2]))
        assert (
            min(picture.getpixel((x + 6, 844 - y + 80))) > 200 > min(picture.getpixel((x - 2, 844 - y + 80)))
        )
        driver.tap(driver.card("t3"))
        assert played(driver) == ["t3-f1"]

    def test_a_pay_table_is_zoomed_with_the_felt_that_it_is_printed_on(self, start):
        driver = start("poker-squares", size=PHONE)
        x, y, width, height = driver.shell.play.pay_table.box

        def has_gold():
            part = driver.picture().crop((x, 52 + y, x + width, 52 + y + height))
            return any(red > 200 > 130 > blue for _count, (red, _green, blue) in part.getcolors(10**6))

        assert has_gold()
        pinch(driver, (150, 700), (200, 700), 2)
        assert not has_gold()

    def test_the_table_never_leaves_the_screen(self, table):
        driver = table()
        pinch(driver, beside(FELT, -300, 0), beside(FELT, -250, 0), 9)
        view = driver.scene.view
        fingers = Finger(FELT), Finger(beside(FELT, 50, 0))
        for finger in fingers:
            finger.slide(beside(finger.pos, 630, -230))
        assert (view.zoom, view.visible.x) == (170 / driver.scene.geometry.card_width, 0)
        for finger in fingers:
            finger.lift()
        pinch(driver, FELT, beside(FELT, 300, 0), 0.2)
        assert view.visible == (0, 0, *driver.table.size)

    def test_cards_that_are_held_at_an_edge_pan_the_table(self, table):
        driver = table(size=PHONE)
        pinch(driver, driver.card("t1"), driver.card("t2"), 3)
        finger = driver.hold("t2").slide((385, 400))
        for _ in range(60):
            driver.rest(0.05, frames=1)
        assert driver.scene.view.visible.right == pytest.approx(390)
        finger.lift()

    @pytest.mark.parametrize("way", ["double tap", "new deal", "turn", "hint"])
    def test_the_ways_back_to_the_whole_table(self, table, way):
        driver = table()
        pinch(driver, beside(FELT, 500, -200), beside(FELT, 550, -200), 2)
        driver.tap(FELT)
        assert driver.scene.view.zoom > 1
        {
            "double tap": lambda: [driver.tap(FELT, pause=0.2) for _ in range(2)],
            "new deal": lambda: driver.key("n"),
            "turn": lambda: driver.resize((800, 900)),
            "hint": lambda: (driver.key("h"), driver.settle()),
        }[way]()
        assert driver.scene.view.zoom == 1


class TestSmallCards:
    COLUMN = "9D 9C 7D 7C 5D 5C 3D 3C 2D 2C JD JC AS"

    def edge(self, driver):
        card = driver.scene.pointer.spots("t2")[-1]
        return driver.on_table(card.center[0], card.y)

    @pytest.mark.parametrize(("miss", "button", "moves"), [(5, None, 1), (5, "left", 0), (14, None, 0)])
    def test_a_fingers_near_miss_takes_the_card_that_can_move(self, table, miss, button, moves):
        driver = table({"t2": self.COLUMN}, size=ON_ITS_SIDE)
        Finger(beside(self.edge(driver), 0, miss), button).lift()
        assert played(driver) == ["t2-f1"] * moves

    def test_a_card_that_can_be_lifted_is_never_passed_over(self, start):
        driver = start(size=ON_ITS_SIDE)
        driver.show(staged("rouge-forty", t2="9C 9C 7C 7C 5C 5C 3C 3C KD KD 5D 2H AS"))
        Finger(beside(self.edge(driver), 0, 3)).slide((400, 100))
        assert driver.scene.pointer.held.count == 2

    @pytest.mark.parametrize(
        ("size", "button", "rises"), [(PHONE, None, 1), (PHONE, "left", 0), ((1280, 800), None, 0)]
    )
    def test_a_small_card_shows_above_the_finger(self, table, size, button, rises):
        driver = table(size=size)
        Finger(driver.card("t1"), button).slide((200, 300))
        box, _picture = list(driver.cards_drawn())[-1]
        assert (box.y > 300 + 10) == rises

    def test_the_risen_card_may_be_aimed_with_as_well_as_the_finger(self, table):
        driver = table(size=PHONE)
        finger = driver.hold("t2").slide((200, 300))
        card, _picture = list(driver.cards_drawn())[-1]
        goal = driver.on_table(*driver.scene.geometry.places["f7"].center)
        finger.slide(beside(goal, 200 - card.center[0], 300 - card.center[1])).lift()
        assert played(driver) == ["t2-f7"]

    def test_a_finger_on_the_wrong_pile_is_refused_though_the_risen_card_is_below_an_empty_column(
        self, start
    ):
        driver = start(size=PHONE)
        driver.show(staged("union-square", t1="9C", t10="4D", stock="<9D>"))
        places = driver.scene.geometry.places
        assert places["t4"].x == places["t10"].x
        driver.drag(Move("t1", "t10"))
        assert played(driver) == []

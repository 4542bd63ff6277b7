"""Random touches, keys, resizes and changes of screen: 500 in a quick run, and 10,000 more in a soak."""

import random

import pytest

from fortyfold_kivy.screens.index import PAGES
from tests.frontends.driver import SIZES, Finger, Window
from tests.support import GAME_IDS

KEYS = [*"zyhwfvnrpgdsok7", "left", "right", "up", "down", "enter", "enter", "spacebar", "tab", "escape"]
KEYS += ["shift+tab", "f1", "pagedown"]


@pytest.mark.parametrize(
    ("seed", "length"),
    [(0, 200), *(pytest.param(seed, 2500, marks=pytest.mark.soak) for seed in range(1, 5))],
)
def test_random_input_raises_nothing_and_the_table_shows_the_position(start, seed, length):
    random.seed(seed)  # for the deals too
    chance = random.Random(seed)
    driver = start(animation="fast", autoplay=True)
    fingers = []

    def anywhere():
        if driver.shell.pages or chance.random() < 0.3:
            return chance.uniform(0, Window.width), chance.uniform(0, Window.height)
        return driver.card(chance.choice(driver.game.position.names()))

    def lift():
        if fingers:
            fingers.pop(chance.randrange(len(fingers))).slide(anywhere()).lift()

    actions = {
        lambda: Finger(anywhere()).lift(): 25,
        lambda: (
            len(fingers) < 3
            and fingers.append(Finger(anywhere(), chance.choice([None, None, "right", "scrollup"])))
        ): 10,
        lambda: fingers and chance.choice(fingers).slide(anywhere()): 10,
        lift: 14,
        lambda: driver.shell.hover(anywhere()): 4,
        lambda: driver.key(chance.choice(KEYS)): 24,
        lambda: driver.shell.to_table(): 10,
        lambda: driver.shell.open(chance.choice(list(PAGES))): 1,
        lambda: driver.resize(chance.choice(SIZES)): 1,
        lambda: driver.presenter.open(chance.choice(GAME_IDS)): 1,
    }
    for number, action in enumerate(chance.choices(list(actions), list(actions.values()), k=length), 1):
        action()
        driver.time += chance.choice([0.01, 0.1, 1])
        driver.frames(1)
        if number % 125 == 0:
            while fingers:
                lift()
            driver.shell.to_table(driver.table.let_go)
            driver.presenter.assistant.follow_up()
            driver.assert_shows_the_position()

"""Frames and moves, timed through the real widgets."""

import time
from math import sin
from statistics import median, quantiles

from fortyfold import DRAW
from tests.benchmarks.report import report
from tests.frontends.driver import Driver, Finger, Window


def _milliseconds(work, clock=time.perf_counter):
    began = clock()
    work()
    return (clock() - began) * 1000


def frame(driver):
    """Input, layout and the GL calls. Mesa rasterises on other threads, or in the `glFinish` after it."""
    driver.frames(1)
    Window.dispatch("on_draw")


def _dragging(driver, game_id, target):
    driver.presenter.open(game_id, 1)
    driver.settle()
    still = median(cpu_milliseconds(lambda: frame(driver)) for _ in range(100))
    finger = driver.hold("t1")
    path = [(640 + 500 * sin(step / 20), 400 + 250 * sin(step / 13)) for step in range(300)]
    moving = median(cpu_milliseconds(lambda at=at: (finger.slide(at), frame(driver))) for at in path)
    assert driver.scene.pointer.held
    finger.lift()
    cards = len(driver.game.variant.rules.deck)
    report(
        f"A frame while dragging, {cards} cards",
        f"{moving:.2f} ms CPU",
        f"{still:.2f} ms to redraw it at rest",
        f"{target} ms",
        moving <= target,
    )


def cpu_milliseconds(work):
    from kivy.graphics.opengl import glFinish  # only once the driver has set Kivy up

    spent = _milliseconds(work, time.thread_time)
    glFinish()
    return spent


def _moves(driver):
    times = []
    for _ in range(300):
        finger, before = Finger(driver.card("stock")), driver.game.cursor
        times.append(_milliseconds(finger.lift))
        assert driver.game.cursor == before + 1
        assert not driver.presenter.profile.unsaved
        driver.wait()
    return median(times), quantiles(times, n=100)[-1]


def _thinking(driver):
    driver.presenter.open("forty-thieves", 2)
    driver.key("w")
    times = []
    while driver.presenter.tasks.busy:
        times.append(cpu_milliseconds(lambda: frame(driver)))
    worst = quantiles(times, n=100, method="inclusive")[-1]
    report(
        "A frame while the solver works",
        f"{median(times):.1f} ms CPU",
        f"99% within {worst:.1f} ms, of {len(times)} frames",
        "16 ms",
        worst <= 16,
    )


def main(scratch):
    driver = Driver(scratch / "table", "forty-thieves", 1, animation="normal")
    _dragging(driver, "forty-thieves", 2)
    _dragging(driver, "eighty-thieves", 2)
    _thinking(driver)

    driver.presenter.open("unlimited", 1)  # its stock never runs out
    for when, moves in (("first 300", 0), ("from move 5,000", 5000)):
        if moves:
            driver.presenter.session.play(*[DRAW] * (moves - driver.game.cursor))
        usual, worst = _moves(driver)
        report(
            f"A move, release to saved: {when}",
            f"{usual:.1f} ms",
            f"99% within {worst:.1f} ms",
            "3 ms; 99% within 16",
            usual <= 3 and worst <= 16,
        )
    driver.close()

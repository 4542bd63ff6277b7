"""The frame rate at rest."""

import pytest
from kivy.clock import ClockBase

from tests.frontends.driver import Finger, Window


class SteppedClock(ClockBase):
    """Kivy's clock, with time that passes only as it sleeps."""

    now = 0.0

    def time(self):
        return self.now

    def usleep(self, microseconds):
        self.now += microseconds / 1e6

    def get_resolution(self):
        return 1e-6

    def rate_a_second_later(self):
        start = self.now
        while self.now < start + 1:
            self.tick()
        return self.rate()

    def rate(self):
        self.tick()
        return round(1 / self.frametime)


@pytest.fixture
def clock(monkeypatch):
    from fortyfold_kivy import pace  # only once the driver has opened the window

    clock = SteppedClock()
    clock._max_fps = 60
    monkeypatch.setattr(pace, "Clock", clock)
    clock.pace = pace.Pace()
    Window.dispatch("on_flip")
    yield clock
    clock.pace.close()


@pytest.mark.parametrize(
    "wake",
    [
        lambda: Finger((5, 5)).lift(),
        lambda: Window.dispatch("on_key_down", 97, 0, None, []),
        lambda: Window.dispatch("on_flip"),
    ],
    ids=["a touch", "a key", "a frame"],
)
def test_the_rate_is_halved_at_rest_until_something_happens(clock, wake):
    assert clock.rate_a_second_later() == 30
    wake()
    assert clock.rate() == 60
    assert clock.rate_a_second_later() == 30


def test_a_search_that_draws_nothing_keeps_every_frame(clock):
    step = clock.create_trigger(lambda _elapsed: step(), 0)
    step()
    assert clock.rate_a_second_later() == 60
    step.cancel()
    assert clock.rate_a_second_later() == 30


def test_closing_gives_the_full_rate_back(clock):
    assert clock.rate_a_second_later() == 30
    clock.pace.close()
    Window.dispatch("on_flip")
    assert clock.rate_a_second_later() == 60

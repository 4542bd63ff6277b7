"""Reading presses in their order, and fingers as fingers. This is our one reach into Kivy's input code.

Kivy reads all waiting events into one changing touch before it dispatches the press. After a late frame,
a drag would therefore begin somewhere along its path. On a desktop Kivy also drops SDL's fingers, and sees
only the mouse that SDL makes of the first one.
"""

import time
from typing import Any

from kivy.core.window import Window
from kivy.core.window.window_sdl2 import SDL2MotionEventProvider
from kivy.utils import platform

_FINGER_EVENTS = ("fingerdown", "fingermotion", "fingerup")
_PRESSES_AND_RELEASES = ("fingerdown", "fingerup", "mousebuttondown", "mousebuttonup")
# Kivy passes a phone's fingers on by itself. On macOS, the fingers are those on a trackpad.
_DROPS_FINGERS = platform in ("linux", "win")


class OrderedEvents:
    """Stands in for Kivy's SDL window, and ends a frame's reading at each press and each release.

    A release ends it too, so that the next press meets the screen which that release has brought up.
    """

    def __init__(self, sdl_window: Any) -> None:
        self._sdl_window = sdl_window
        self._must_wait = False
        # SDL fetches events in batches, so each event happened after the batch before it was fetched.
        self._fetched_before = time.perf_counter()
        self._fetched: float | None = None  # when this batch was; None once it is read to its end
        self.lateness = 0.0  # seconds that the latest press or release may have waited to be read

    def __getattr__(self, name: str) -> Any:
        return getattr(self._sdl_window, name)

    def poll(self) -> Any:
        """Return the next event, None for one that Kivy ignores, or False if there is none for now."""
        if self._must_wait:
            self._must_wait = False
            return False
        self._fetched = self._fetched or time.perf_counter()
        event = self._sdl_window.poll()
        if event:
            self._must_wait = event[0] in _PRESSES_AND_RELEASES
            if self._must_wait:
                self.lateness = time.perf_counter() - self._fetched_before
            if _DROPS_FINGERS and event[0] in _FINGER_EVENTS:
                SDL2MotionEventProvider.q.appendleft(event)
        elif event is False:
            self._fetched_before, self._fetched = self._fetched, None
        return event

    def wait_event(self) -> None:
        """Sleep until there is an event. Kivy calls this in the background, and then needs that event."""
        self._must_wait = False
        self._sdl_window.wait_event()


def install() -> None:
    """Have the open window read its events through `OrderedEvents`."""
    Window._win = OrderedEvents(Window._win)


def lateness() -> float:
    """Return how long ago the press or release that is being handled may have happened."""
    return float(Window._win.lateness)

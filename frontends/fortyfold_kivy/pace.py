"""Looking for input less often while nothing happens. Kivy wakes for every frame, even if it draws none."""

from kivy.clock import Clock
from kivy.core.window import Window

_QUIET_SECONDS = 0.5
_SIGNS_OF_LIFE = ("on_flip", "on_motion", "on_key_down")  # a frame drawn, a mouse or a finger, a key


class Pace:
    """Halves the frame rate at rest. The touch that ends a rest waits at most one frame longer."""

    def __init__(self) -> None:
        self._full_rate = Clock._max_fps  # Kivy has no public way to change it once it runs
        self._rest_soon = Clock.create_trigger(self._rest, _QUIET_SECONDS)
        Window.bind(**dict.fromkeys(_SIGNS_OF_LIFE, self._wake))

    def close(self) -> None:
        """Go back to the full rate for good."""
        Window.unbind(**dict.fromkeys(_SIGNS_OF_LIFE, self._wake))
        self._rest_soon.cancel()
        Clock._max_fps = self._full_rate

    def _wake(self, *_event: object) -> None:
        Clock._max_fps = self._full_rate
        self._rest_soon.cancel()
        self._rest_soon()

    def _rest(self, _elapsed: float) -> None:
        # Work that asks for the next frame, such as a search, may draw nothing for a while.
        if any(event.timeout == 0 for event in Clock.get_events()):
            self._rest_soon()
        else:
            Clock._max_fps = self._full_rate / 2

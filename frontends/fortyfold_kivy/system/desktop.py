"""What Kivy leaves undone on a desktop: fitting the window to the screen, and scaling on Windows."""

import ctypes
import sys
from typing import Any, NamedTuple

_TITLE_BAR = 40  # room for the window's frame, which lies outside the size that Kivy sets
_UNSCALED_DPI = 96


class Area(NamedTuple):
    """A rectangle on the screen, in the units of the window's size: pixels divided by the scaling."""

    left: int
    top: int
    width: int
    height: int


def fitted(size: tuple[int, int], screen: Area) -> Area:
    """Return a centred place for a window, made smaller where it would overflow the screen."""
    room = screen.height - _TITLE_BAR
    width, height = min(size[0], screen.width), min(size[1], room)
    left, top = screen.left + (screen.width - width) // 2, screen.top + _TITLE_BAR + (room - height) // 2
    return Area(left, top, width, height)


def fit_to_screen(window: Any) -> None:
    """Shrink and centre a window that all but fills the screen. Leave a smaller one where it is."""
    width, height = window.system_size
    screen = _work_area()
    # SDL centres it without regard to its title bar or the task bar, so even a near fit can hide an edge.
    if screen and (width > screen.width or height > screen.height - 3 * _TITLE_BAR):
        place = fitted((width, height), screen)
        window.size = place.width, place.height
        window.left, window.top = place.left, place.top


def correct_scaling(window: Any) -> None:
    """Make Kivy ask Windows about our window's scaling. It asks about the active one, which may be none."""
    if sys.platform == "win32":
        handle = ctypes.c_void_p(window.get_window_info().window)

        def update() -> None:
            window.dpi = ctypes.windll.user32.GetDpiForWindow(handle) or _UNSCALED_DPI
            window._density = window.dpi / _UNSCALED_DPI

        window._update_density_and_dpi = update  # Kivy calls it when the window moves to another display
        update()
        if not window._win_dpi_watch.hwnd:  # it has hooked no window, and would raise on unhooking it
            window._win_dpi_watch.hwnd = None


def _work_area() -> Area | None:
    """Return the main screen without its task bar or dock, or None if there is no real screen to ask."""
    from kivy.core.window import _window_sdl2

    try:  # Kivy does not offer this call, so it goes to the SDL that Kivy has loaded
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else _window_sdl2.__file__)
        driver, usable_bounds = sdl.SDL_GetCurrentVideoDriver, sdl.SDL_GetDisplayUsableBounds
    except (OSError, AttributeError):
        return None
    driver.restype = ctypes.c_char_p
    bounds = (ctypes.c_int * 4)()
    if driver() == b"offscreen" or usable_bounds(0, bounds) != 0:
        return None
    return Area(*bounds)

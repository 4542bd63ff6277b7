"""Setting Kivy up before its first import, and explaining why a window cannot open."""

import logging
import os
import sys
from importlib.util import find_spec

from fortyfold import FortyfoldError
from fortyfold.i18n import _
from fortyfold_kivy.system import desktop

SMALLEST_WINDOW = 360  # pixels, either way
_LARGEST_WINDOW = 8192


def on_a_phone() -> bool:
    """Return whether this is Android or iOS. `kivy.utils.platform` cannot be imported this early."""
    on_android = "P4A_BOOTSTRAP" in os.environ or "ANDROID_ARGUMENT" in os.environ
    return on_android or os.environ.get("KIVY_BUILD") in ("android", "ios")


def check_display() -> None:
    """Raise `FortyfoldError` if Kivy is not installed, or if there is no display for it."""
    if find_spec("kivy") is None:
        raise _no_window(
            _(
                "The window needs Kivy, which is missing: it is ready-made only for Python 3.11 to 3.14 "
                "(on Windows, the x64 build), so install Fortyfold with one of those."
            )
        )
    # Without this, SDL falls back to drawing off screen, and the game runs unseen.
    has_display = os.environ.get("DISPLAY") or os.environ.get("SDL_VIDEODRIVER")
    if sys.platform == "linux" and not has_display and not on_a_phone():
        raise _no_window(
            _(
                "There is no display to open a window on: DISPLAY is not set. Start Fortyfold from a desktop "
                "(Wayland needs XWayland), or connect with `ssh -X`."
            )
        )


def prepare_kivy() -> None:
    """Stop Kivy from reading our arguments, taking over stderr and writing to ~/.kivy when it is imported."""
    os.environ.update(KIVY_NO_ARGS="1", KIVY_NO_CONFIG="1", KIVY_NO_FILELOG="1", KIVY_LOG_MODE="PYTHON")
    os.environ.update(KIVY_WINDOW="sdl2", KIVY_TEXT="sdl2", KIVY_AUDIO="sdl2", KIVY_IMAGE="sdl2,tex")
    os.environ.setdefault("SDL_VIDEO_X11_WMCLASS", "fortyfold")
    if sys.platform != "darwin":  # a finger must not arrive a second time, as a mouse
        os.environ["SDL_TOUCH_MOUSE_EVENTS"] = "0"
    if sys.platform == "linux" and not on_a_phone():
        os.environ.setdefault("SDL_VIDEODRIVER", "x11")  # so that a dead DISPLAY fails instead of hiding
        os.environ.setdefault("KIVY_CLIPBOARD", "sdl2")


def open_window(size: tuple[int, ...]) -> None:
    """Open the window, as large as `size` if the screen allows. Raises `FortyfoldError` if it cannot."""
    prepare_kivy()
    log = _LastError()
    logging.getLogger("kivy").addHandler(log)
    try:
        _configure(size)
        from kivy.core.window import Window  # the import itself opens the window
    except (ImportError, SystemExit) as error:
        raise _no_window(_explain(f"{log.text} {error}".strip())) from None
    if Window is None:
        raise _no_window(_explain(log.text))
    from fortyfold_kivy.system import input_events  # it needs the window

    input_events.install()
    if not on_a_phone():
        desktop.correct_scaling(Window)
        desktop.fit_to_screen(Window)


def _configure(size: tuple[int, ...]) -> None:
    from kivy.config import Config

    Config.set("kivy", "exit_on_escape", "0")
    Config.set("graphics", "multisamples", "0")  # the cards are smooth already
    if on_a_phone():
        return
    for name, length in zip(("width", "height"), size, strict=True):
        Config.set("graphics", name, str(min(max(length, SMALLEST_WINDOW), _LARGEST_WINDOW)))
        Config.set("graphics", f"minimum_{name}", str(SMALLEST_WINDOW))
    Config.set("input", "mouse", "mouse,disable_multitouch")  # no red dots from a right-click
    # SDL has the fingers and the pen already. These providers would deliver them a second time, and those
    # for Windows also crash in a window that opened without the focus.
    for provider in ("%(name)s", "wm_touch", "wm_pen"):
        Config.remove_option("input", provider)


def _explain(failure: str) -> str:
    """Turn Kivy's reason for not opening a window into advice."""
    if "x11 not available" in failure:
        display = os.environ.get("DISPLAY", "")
        return _("The display {display} cannot be reached. Is its desktop running?").format(display=display)
    cause = _("The window needs OpenGL 2, which could not be started: {reason}").format(reason=failure)
    advice = {
        "linux": _(
            "On Debian or Ubuntu: sudo apt install libgl1 libegl1. "
            "On Fedora: sudo dnf install mesa-libGL mesa-libEGL."
        ),
        "win32": _("Install your graphics driver, or set KIVY_GL_BACKEND=angle_sdl2."),
    }.get(sys.platform, _("Update your graphics driver."))
    return f"{cause}\n{advice}"


def _no_window(explanation: str) -> FortyfoldError:
    alternative = _("To play in this terminal instead: fortyfold play GAME --text")
    return FortyfoldError(f"{explanation}\n{alternative}")


class _LastError(logging.Handler):
    """Keeps Kivy's log off the terminal, and remembers its last error."""

    text = ""

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR:
            lines = record.getMessage().splitlines() or [""]
            self.text = next((line for line in lines if "Error" in line), lines[0]).strip()
